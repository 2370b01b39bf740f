"""Announces the starts and steps that are due. It asks the database, so the bus may lose any."""

import asyncio

from sqlalchemy import bindparam
from sqlmodel import col, select

from starpost.host import Host
from starpost.store.games import announce, postpone_waking
from starpost.store.prepared import Prepared
from starpost.store.tables import Game

BATCH = 500

_OLDEST_DUE = Prepared(
    select(Game.id, Game.step, Game.low_priority)
    .where(col(Game.wake_at) <= bindparam("now"))
    .order_by(col(Game.wake_at))
    .limit(BATCH)
)


async def sweep(host: Host) -> None:
    due = await host.store.run(_OLDEST_DUE, now=host.now())
    if not due or not host.bus.connected:
        return
    await postpone_waking(host, [game_id for game_id, _, _ in due])
    # A game that was locked is announced too: endless saves must not delay its deadline.
    await asyncio.gather(*(announce(host, *game) for game in due))
