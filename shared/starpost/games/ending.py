"""Finishes a game. Callers hold its lock."""

from starpost.games import timing
from starpost.games.events import GameEnded
from starpost.host import Host
from starpost.play import stopping
from starpost.play.referee import Result, Stop
from starpost.play.setup import as_json
from starpost.sandbox import Sandbox
from starpost.store.queries import Writer
from starpost.store.tables import Game, GameStatus, Seat, Step


async def finish(host: Host, db: Writer, game: Game, result: Result) -> None:
    """Every game ends here, however it ends."""
    now = host.now()
    finished = {"status": GameStatus.finished, "finished_at": now, "result": as_json(result)}
    await db.update(game, Game, **finished, **timing.STOPPED, **timing.UNPAUSED)
    db.log(game.id, GameEnded(result.reason), now)


async def stop(host: Host, db: Writer, sandbox: Sandbox, game: Game, why: Stop) -> None:
    """Ends the game as it stood when its step opened. That step is never played."""
    if game.step is None:
        await db.update(game, Game, start_at=None, halt_reason=None)
        await finish(host, db, game, Result("cancelled", []))
        return
    step = await db.one(Step, game_id=game.id, number=game.step)
    result = await sandbox.run(stopping.result, game.ruleset, step.state, step.state_format, why)
    for seat in await db.find(Seat, game_id=game.id):
        await db.update(seat, Seat, duty=None)
    await db.update(game, Game, stop=as_json(why), closed=False, halt_reason=None)
    await finish(host, db, game, result)
