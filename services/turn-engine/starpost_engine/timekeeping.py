"""What falls due between deadlines: reminders, the end of a pause, outages to give back, expiry.

Each game is found by an indexed query and checked again under its lock, so any number of replicas
may do this, and a crash only delays it.
"""

import contextlib
import functools
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, bindparam, exists, true
from sqlmodel import col, or_, select

from starpost.errors import ApiError
from starpost.game import abandoned, lifecycle
from starpost.game.model import GameStatus
from starpost.host import Host
from starpost.pulse import ask_for_pulses
from starpost.store.games import changing_game, renew_expiries
from starpost.store.prepared import Prepared
from starpost.store.tables import Game
from starpost.store.tables.deadlines import Outage, Pulse
from starpost.tasks import for_each

MOST_TO_EXPIRE = 20
"""In one sweep, so that a backlog does not crowd out other writers."""
OUTAGE_THAT_RENEWS = timedelta(hours=1)
"""Longer than a restart takes, or a server that is restarted often would never expire a game."""


def _is_due(now: Any) -> ColumnElement[bool]:
    return or_(col(Game.remind_at) <= now, col(Game.resume_at) <= now)


_ANYTHING_DUE = Prepared(
    select(exists().where(_is_due(bindparam("now"))), exists().where(~col(Outage.settled)))
)


async def keep_time(host: Host) -> None:
    now = host.now()
    [(any_game_due, any_outage)] = await host.store.run(_ANYTHING_DUE, now=now)
    if any_game_due:
        await _keep_time_where(host, _is_due(now))
    if not any_outage:
        return
    async with host.store.reading() as reader:
        outage = await reader.get(Outage, settled=False)
    if outage is None:
        return
    ticking = (col(Game.status) == GameStatus.running, col(Game.deadline).is_not(None))
    near = col(Game.deadline) < outage.deadlines_before if outage.deadlines_before else true()
    if await _keep_time_where(host, *ticking, near, col(Game.ticking_since) < outage.ended_at):
        async with host.store.writing() as db:
            is_long = outage.deadlines_before is None
            if is_long and outage.ended_at - outage.began_at >= OUTAGE_THAT_RENEWS:
                await renew_expiries(db, host.now())
            await db.update(outage, Outage, settled=True)


async def expire_games(host: Host) -> None:
    """Expires nothing in time that may have been an outage, or before a long one is settled."""
    async with host.store.reading() as reader:
        if not await reader.rows(select(Game).where(col(Game.expires_at) <= host.now()).limit(1)):
            return
    await ask_for_pulses(host)
    known_until = select(Pulse.at).scalar_subquery()
    unsettled = select(Outage).filter_by(settled=False, deadlines_before=None).exists()
    due = select(Game.id).where(col(Game.expires_at) <= known_until, ~unsettled)
    async with host.store.reading() as reader:
        games = (await reader.execute(due.limit(MOST_TO_EXPIRE))).scalars().all()
    await for_each(games, functools.partial(_expire, host), "the expiry of game")


async def _expire(host: Host, game_id: str) -> None:
    # Another replica may have erased the game since it was found.
    with contextlib.suppress(ApiError):
        async with changing_game(host, game_id) as stored:
            stored.apply(abandoned.expire_if_due(stored.game, stored.now))


async def _keep_time_where(host: Host, *wanted: ColumnElement[bool]) -> bool:
    async with host.store.reading() as reader:
        games = (await reader.execute(select(Game.id).where(*wanted))).scalars().all()
    return await for_each(games, functools.partial(_keep_time_of, host), "the clock of game")


async def _keep_time_of(host: Host, game_id: str) -> None:
    async with changing_game(host, game_id) as stored:
        stored.apply(lifecycle.keep_time(stored.game, stored.now))
