"""Keeps a step open while a sheet that reached a gateway in time is still being saved."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Iterator
from datetime import datetime, timedelta

from sqlmodel import col, delete

from starpost.bus.messages import SaveSheet
from starpost.failures import log_failure
from starpost.game import lifecycle
from starpost.game.model import Collecting
from starpost.host import Host
from starpost.store import access
from starpost.store.games import announce, changing_game
from starpost.store.tables.columns import new_id
from starpost.store.tables.deadlines import SheetInHand
from starpost.tasks import set_within

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=6)
"""If the gateway dies, the step waits this much longer at most."""


@contextlib.asynccontextmanager
async def holding_step_open(
    host: Host, request: SaveSheet, received: datetime
) -> AsyncIterator[None]:
    """Keeps the sheet's step from closing until the block ends.

    A quick save writes nothing for this, since a step closes only `closing_delay` after its time.
    """
    done, holding = asyncio.Event(), []

    def start_holding() -> None:
        holding.append(asyncio.create_task(_hold(host, request, received, done)))

    delay = host.settings.closing_delay.total_seconds() / 2
    timer = asyncio.get_running_loop().call_later(delay, start_holding)
    try:
        yield
    finally:
        timer.cancel()
        done.set()
        if holding:
            await holding[0]


async def _hold(host: Host, request: SaveSheet, received: datetime, done: asyncio.Event) -> None:
    hold_id, written = new_id(), False
    while not done.is_set():
        with _logging_failure():
            async with host.store.writing() as db:
                if not await access.find_seat(db, request.game_id, request.account_id):
                    return
                written, now = True, host.now()
                mine_or_lapsed = (col(SheetInHand.id) == hold_id) | (col(SheetInHand.until) < now)
                await db.execute(
                    delete(SheetInHand).filter_by(game_id=request.game_id).where(mine_or_lapsed)
                )
                hold = SheetInHand(
                    id=hold_id,
                    game_id=request.game_id,
                    step=request.step,
                    received_at=received,
                    until=now + LEASE,
                )
                await db.add(hold)
        await set_within(done, LEASE / 3)
    if written:
        with _logging_failure():
            await _release(host, request, hold_id)


async def _release(host: Host, request: SaveSheet, hold_id: str) -> None:
    """If all are ready, as this very sheet may have made them, the step need wait no longer."""
    async with changing_game(host, request.game_id) as stored:
        await stored.db.delete(SheetInHand, id=hold_id)
    game, phase = stored.game, stored.game.phase
    if (
        isinstance(phase, Collecting)
        and phase.due_at != phase.deadline
        and lifecycle.is_due(game, stored.now)
    ):
        await announce(host, game.id, phase.step.number, game.low_priority)


async def give_time_back(host: Host, request: SaveSheet, received: datetime) -> None:
    """For a sheet that the server could not take, by no fault of its sender."""
    with _logging_failure():
        async with changing_game(host, request.game_id) as stored:
            lost = (request.account_id, request.step, received)
            stored.apply(lifecycle.turn_away_sheet(stored.game, *lost, stored.now))


@contextlib.contextmanager
def _logging_failure() -> Iterator[None]:
    """Logs and swallows any error, so that the sender still gets the save's own answer."""
    try:
        yield
    except Exception as failure:
        log_failure(log, "keeping a step open for a sheet", failure)
