"""Stores a new position: its step, its views, and what it does to the hosted game."""

from collections.abc import Callable
from datetime import timedelta

from starpost.game import lifecycle, results
from starpost.game.change import Change
from starpost.game.model import Duty, Game
from starpost.play.setup import as_json
from starpost.rules import MASTER, PUBLIC, Awaiting, Viewer
from starpost.store import tables
from starpost.store.games import StoredGame
from starpost.store.tables import MASTER_SEAT, PUBLIC_SEAT, Step, StoredView
from starpost_engine import advance, correspondents
from starpost_engine.child import Position, Terms

COMPACT_AFTER = timedelta(minutes=10)


def terms_of(game: tables.Game) -> Terms:
    offset = game.dice_offsets[-1][1] if game.dice_offsets else 0
    return Terms(
        game.ruleset,
        game.seats,
        game.key,
        game.max_turns,
        game.rollbacks,
        game.lesson,
        offset,
        game.map_key,
    )


async def open_step(
    stored: StoredGame, position: Position, act: Callable[[Game, lifecycle.Position], Change]
) -> None:
    """Applies the act that opens a step from this position: a start, a commit or a rollback."""
    db, game, awaiting = stored.db, stored.game, position.awaiting
    number = game.step.number + 1 if game.started_at else 1
    over = results.by_rules(position.standings, awaiting.turn, game.max_turns, resigned=())
    duties = {} if over else _duties(awaiting)
    sheets = await advance.submit_due(db, game.id, number, awaiting.turn, duties)
    stored.apply(act(game, lifecycle.Position(awaiting, position.standings, sheets)))
    step = Step(
        game_id=game.id,
        number=number,
        turn=awaiting.turn,
        opened_at=stored.now,
        state=position.state,
        state_format=position.state_format,
        state_hash=position.state_hash,
        rules_version=position.rules_version,
        standings=as_json(position.standings),
        continues_turn=stored.game.step.continues_turn,
        goals_reached=position.goals_reached,
        compact_at=stored.now + COMPACT_AFTER,
    )
    views = [
        {"game_id": game.id, "step": number, "seat": seat, "duty": duties.get(seat), "data": data}
        for viewer, data in position.views.items()
        for seat in [_seat_of(viewer)]
    ]
    await db.add(step)
    await db.add_values(StoredView, views)
    # A sandbox has the names of its real game, and must not take that game's mail.
    if not stored.row.sandbox_of:
        await correspondents.store(db, game.id, position.correspondents)


def _seat_of(viewer: Viewer) -> int:
    return viewer if isinstance(viewer, int) else {MASTER: MASTER_SEAT, PUBLIC: PUBLIC_SEAT}[viewer]


def _duties(awaiting: Awaiting) -> dict[int, Duty]:
    return lifecycle.duties(awaiting) | ({MASTER_SEAT: Duty.may} if awaiting.master else {})
