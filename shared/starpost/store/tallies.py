"""Rates that are counted in the database, so that they hold across processes and restarts."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Executable, bindparam, case

from starpost.mail.addresses import digest_of
from starpost.rates import read_rate
from starpost.store.queries import Reader, Writer, insert_for, table_of
from starpost.store.tables.mail import Tally


@dataclass(frozen=True)
class Allowance:
    """A tally, locked until the transaction ends."""

    db: Writer
    tally: Tally
    used_up: bool

    async def use(self) -> None:
        await self.db.update(self.tally, Tally, count=self.tally.count + 1)

    async def give_back(self) -> None:
        await self.db.update(self.tally, Tally, count=max(0, self.tally.count - 1))


async def allowance(db: Writer, now: datetime, rate: str, *what: str) -> Allowance:
    (most, seconds), key = read_rate(rate), digest_of(*what)
    fresh = Tally(key=key, ends_at=now + timedelta(seconds=seconds))
    await db.add(fresh, if_absent=True)
    tally = await db.lock(Tally, key=key) or fresh
    if tally.ends_at <= now:
        await db.update(tally, Tally, count=0, ends_at=fresh.ends_at)
        tally = fresh
    return Allowance(db, tally, used_up=tally.count >= most)


async def within(db: Writer, now: datetime, rate: str, *what: str) -> bool:
    """Counts one more, unless that is over the rate."""
    left = await allowance(db, now, rate, *what)
    if not left.used_up:
        await left.use()
    return not left.used_up


async def add(db: Writer, now: datetime, period: timedelta, amount: int, *what: str) -> int:
    """Adds to a total that starts again once its period is over, and gives the new total."""
    values = _addition(now, period, amount, what)
    return int((await db.execute(_adding(db.dialect, returning=True), values)).scalar_one())


async def add_to_each(
    db: Writer, now: datetime, period: timedelta, amount: int, totals: Sequence[Sequence[str]]
) -> None:
    """`add` for several totals at once. It locks them in the order given."""
    await db.execute(_adding(db.dialect), [_addition(now, period, amount, each) for each in totals])


def _addition(now: datetime, period: timedelta, amount: int, what: Sequence[str]) -> dict[str, Any]:
    return {"key": digest_of(*what), "count": amount, "ends_at": now + period, "now": now}


@functools.cache
def _adding(dialect: str, returning: bool = False) -> Executable:
    table = table_of(Tally)
    insert = insert_for(dialect, table)
    new, is_over = insert.excluded, table.c.ends_at <= bindparam("now")
    changes = {
        "count": case((is_over, new["count"]), else_=table.c["count"] + new["count"]),
        "ends_at": case((is_over, new.ends_at), else_=table.c.ends_at),
    }
    upsert = insert.on_conflict_do_update(index_elements=["key"], set_=changes)
    return upsert.returning(table.c["count"]) if returning else upsert


async def total(db: Reader, now: datetime, *what: str) -> int:
    tally = await db.get(Tally, key=digest_of(*what))
    return tally.count if tally and tally.ends_at > now else 0


async def mark(db: Writer, until: datetime, *what: str) -> None:
    """Notes that something has happened. Only its digest is stored."""
    tally = Tally(key=digest_of(*what), ends_at=until)
    await db.add(tally, if_absent=True)
    await db.update(tally, Tally, ends_at=until)


async def is_marked(db: Writer, now: datetime, *what: str) -> bool:
    tally = await db.get(Tally, key=digest_of(*what))
    return tally is not None and tally.ends_at > now
