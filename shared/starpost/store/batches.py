"""Makes one query serve the loads that are asked for together, such as those of 50 games."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Mapping, Sequence
from contextvars import ContextVar
from typing import Any, TypeVar, TypeVarTuple

import sqlalchemy as sa

from starpost.store.database import Store

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Terms = TypeVarTuple("Terms")

LARGEST_BATCH = 200

loads_alone = ContextVar("loads_alone", default=False)
"""Set by a request that asks for one thing at a time, which is quicker without a batch."""

_open: dict[Hashable, tuple[set[Any], asyncio.Task[Any]]] = {}
"""The batches that have not begun, by their store, function and terms."""


async def batched(
    store: Store,
    load: Callable[[Store, list[Key], *Terms], Awaitable[Mapping[Key, Value]]],
    key: Key,
    *terms: *Terms,
) -> Value | None:
    """What `load` finds for the key. Never await it while holding a connection.

    Calls with the same terms in one pass of the event loop share one call of `load`. That begins
    after all of them, so each sees whatever was committed before it asked.
    """
    if loads_alone.get():
        return (await load(store, [key], *terms)).get(key)
    name = (store, load, terms)
    if name not in _open or len(_open[name][0]) >= LARGEST_BATCH:
        keys: set[Key] = set()

        async def run() -> Mapping[Key, Value]:
            if name in _open and _open[name][0] is keys:
                del _open[name]
            return await load(store, list(keys), *terms)

        _open[name] = keys, asyncio.create_task(run())
    wanted, loading = _open[name]
    wanted.add(key)
    # A caller that gives up must not cancel the others' query.
    found: Mapping[Key, Value] = await asyncio.shield(loading)
    return found.get(key)


def among_keys(*columns: Any) -> sa.ColumnElement[bool]:
    """True of the rows whose columns are one of some keys. `key_values` gives its parameters."""
    # SQLite uses no index for a list of tuples, so each column has a list of its own too.
    each = [c.in_(sa.bindparam(f"keys_{n}", expanding=True)) for n, c in enumerate(columns)]
    return sa.and_(*each, sa.tuple_(*columns).in_(sa.bindparam("keys", expanding=True)))


def key_values(keys: Sequence[tuple[Any, ...]]) -> dict[str, Any]:
    columns = enumerate(zip(*keys, strict=True))
    return {"keys": keys} | {f"keys_{n}": list(set(column)) for n, column in columns}
