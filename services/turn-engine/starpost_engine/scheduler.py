"""Announces the steps that are due. It asks the database, so nothing lost on the bus stays lost."""

import asyncio

from sqlmodel import col, select, update

from starpost.bus.messages import StepDue
from starpost.games.timing import announce
from starpost.host import Host
from starpost.store.tables import Game

BATCH = 500


async def sweep(host: Host) -> None:
    now = host.now()
    is_due = col(Game.wake_at) <= now
    oldest = select(Game.id, Game.step, Game.bots_only).where(is_due).order_by(col(Game.wake_at))
    async with host.store.reading() as reader:
        due = (await reader.execute(oldest.limit(BATCH))).all()
    if not due or not host.bus.connected:
        return
    # Moving `wake_at` keeps every scheduler off these games until the announcement is overdue.
    # A locked game is not waited for, but is still announced: endless saves must not delay it.
    unlocked = select(Game.id).where(is_due, col(Game.id).in_([game.id for game in due]))
    postpone = (
        update(Game)
        .where(col(Game.id).in_(unlocked.with_for_update(skip_locked=True, key_share=True)))
        .values(wake_at=now + host.settings.redeliver_after)
    )
    async with host.store.writing() as db:
        await db.execute(postpone)
    await asyncio.gather(
        *(announce(host, StepDue(game.id, game.step), game.bots_only) for game in due)
    )
