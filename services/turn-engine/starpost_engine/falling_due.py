"""Decides whether a step that has fallen due closes now, or gets more time."""

from starpost.bus.messages import PULSE_GATEWAY, StepDue
from starpost.games import banks, closing, outages
from starpost.games.schedule import Schedule
from starpost.host import Host
from starpost.store.queries import Writer
from starpost.store.tables import Game, GameStatus


class _NoPulse(Exception):
    """For all that is known, players have been unable to submit since before the step fell due."""


async def claim(host: Host, due: StepDue) -> Game | None:
    """The game, if this step is its open one and its time is up. It then takes no more sheets."""
    try:
        return await _attempt(host, due)
    except _NoPulse:
        await outages.pass_pulse(host, PULSE_GATEWAY)
    try:
        return await _attempt(host, due)
    except _NoPulse:
        async with host.store.writing() as db:
            if (game := await lock_running(db, due)) and _is_due(host, game):
                await db.update(game, Game, wake_at=host.now() + host.settings.retry_after)
        return None


async def lock_running(db: Writer, due: StepDue) -> Game | None:
    return await db.lock(Game, id=due.game_id, step=due.step, status=GameStatus.running)


async def _attempt(host: Host, due: StepDue) -> Game | None:
    async with host.store.writing() as db:
        game = await lock_running(db, due)
        if game is None:
            return None
        if game.closed:
            await db.update(game, Game, wake_at=host.now() + host.settings.redeliver_after)
            return game
        # A player may have taken back "ready" since the step was announced.
        if not _is_due(host, game):
            await db.update(game, Game, wake_at=game.due_at)
            return None
        if _waited_for_players(game) and await _given_more_time(host, db, game):
            return None
        await closing.close_step(host, db, game)
        return game


def _is_due(host: Host, game: Game) -> bool:
    return game.due_at is not None and game.due_at <= host.now()


def _waited_for_players(game: Game) -> bool:
    """It is due because time ran out, in which somebody might have wanted to send a sheet."""
    if game.bots_only:
        return False
    return game.due_at == game.deadline or bool(Schedule.of(game.schedule).early_delay)


async def _given_more_time(host: Host, db: Writer, game: Game) -> bool:
    assert game.due_at
    if not await outages.accounted_for(db, game.due_at):
        raise _NoPulse
    if await outages.give_back(host, db, game):
        return True
    return game.due_at == game.deadline and await banks.hold_turn(host, db, game)
