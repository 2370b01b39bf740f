"""Gives committed events their ids, so that no transaction of a game waits for another game's.

An event is stored without an id, and nobody sees it. Whoever is about to read the log first numbers
all such events, under one lock. Ids therefore rise in the order in which they appear, and a reader
that follows them cannot skip one.

An id is about the time of numbering, in microseconds. So the gap between two does not count the
hidden events between them, and a restored database does not give out the ids of its lost time.
"""

import secrets
import time

from sqlalchemy import exists
from sqlmodel import col, select

from starpost.store.database import Store
from starpost.store.prepared import Prepared
from starpost.store.queries import Writer, update_by
from starpost.store.tables import Event, EventCounter

BATCH = 500
PERIOD = 60_000_000
"""The ids of one minute. The start of a period is a cursor that tells nothing of any event."""

_UNNUMBERED = col(Event.id).is_(None)
_STATUS = Prepared(select(EventCounter.last, exists().where(_UNNUMBERED)))
_WAITING = (
    select(Event.serial)
    .where(_UNNUMBERED)
    .order_by(col(Event.serial))
    .limit(BATCH)
    # Only the deletion of a game locks its events.
    .with_for_update(skip_locked=True)
)


async def number_events(store: Store, *, reach_this_period: bool = False) -> int:
    """Numbers all that has been committed. Gives a number that every later id will be above."""
    [(last, any_waiting)] = await store.run(_STATUS)
    if any_waiting or (reach_this_period and last < start_of_period(_clock())):
        async with store.writing() as db:
            return await number_events_in(db)
    return int(last)


async def number_events_in(db: Writer) -> int:
    """The same in the caller's transaction, which then holds the lock until it ends."""
    await db.limit_lock_time()
    counter = await db.lock(EventCounter)
    assert counter
    last = max(counter.last, _clock())
    while True:
        ids = []
        for serial in (await db.execute(_WAITING)).scalars():
            last += _random_gap()
            ids.append({"is_serial": serial, "id": last})
        if ids:
            await db.execute(update_by(Event, ("serial",)), ids)
        if len(ids) < BATCH:
            await db.update(counter, EventCounter, last=last)
            return last


def start_of_period(event_id: int) -> int:
    return event_id - event_id % PERIOD


def _clock() -> int:
    return time.time_ns() // 1000


def _random_gap() -> int:
    """From 1 to 1,024, of every order of size alike, so that a sum of gaps looks like one gap."""
    return 1 + secrets.randbits(secrets.randbelow(11))
