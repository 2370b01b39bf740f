"""Acting on each event of the log exactly once, among any number of replicas."""

from collections.abc import Awaitable, Callable, Sequence

from sqlalchemy import bindparam, func
from sqlmodel import select

from starpost.store.audience import events_after
from starpost.store.database import Store
from starpost.store.numbering import number_events
from starpost.store.prepared import Prepared
from starpost.store.queries import Writer
from starpost.store.tables import Event
from starpost.store.tables.deliveries import Follower

BATCH = 200

_PLACE = select(Follower.last).where(Follower.name == bindparam("name")).scalar_subquery()
_BEHIND = Prepared(select(func.max(Event.id)).having(func.max(Event.id) > func.coalesce(_PLACE, 0)))


async def catch_up(
    store: Store, name: str, handle: Callable[[Writer, Sequence[Event]], Awaitable[None]]
) -> None:
    """Hands over the events that this follower has not had. A new one starts at the beginning.

    What `handle` writes commits together with the follower's place. So it should send nothing
    itself, but queue a `Delivery`.
    """
    await number_events(store)
    while await store.run(_BEHIND, name=name):
        async with store.writing() as db:
            await db.add(Follower(name=name), if_absent=True)
            follower = await db.lock(Follower, name=name)
            assert follower
            events = await events_after(db, follower.last, BATCH)
            if events:
                await handle(db, events)
                await db.update(follower, Follower, last=events[-1].id)
        if len(events) < BATCH:
            return
