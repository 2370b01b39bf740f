"""Closes a step, which fixes its sheets and the host's inputs. Callers hold the game's lock."""

from collections.abc import Sequence

from sqlmodel import select, update

from starpost.host import Host
from starpost.play.setup import as_json
from starpost.rules import HostInput, Ruling, TimeUp
from starpost.store.queries import Writer
from starpost.store.tables import MASTER_SEAT, Game, Step, Submission


async def close_step(host: Host, db: Writer, game: Game) -> None:
    now = host.now()
    rulings = await db.find(Submission, game_id=game.id, step=game.step, seat=MASTER_SEAT)
    inputs: list[HostInput] = [Ruling(last.text) for last in rulings[-1:]]
    if game.time_up_at and game.time_up_at <= now:
        inputs.append(TimeUp())
    await add_inputs(db, game, inputs)
    wake_at = now + host.settings.redeliver_after
    await db.update(game, Game, closed=True, wake_at=wake_at, remind_at=None)


async def add_inputs(db: Writer, game: Game, inputs: Sequence[HostInput]) -> None:
    """To the game's step, which must not have closed."""
    if inputs:
        step = {"game_id": game.id, "number": game.step}
        earlier = (await db.execute(select(Step.inputs).filter_by(**step))).scalar_one()
        await db.execute(update(Step).filter_by(**step).values(inputs=earlier + as_json(inputs)))
