"""Connections and transactions, alike on PostgreSQL and SQLite."""

import logging
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from contextvars import ContextVar
from datetime import timedelta
from functools import partial
from typing import Any

import msgspec
from sqlalchemy import URL, NullPool, event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from starpost.failures import is_outage
from starpost.fair_queue import Turns
from starpost.store.fair_lock import FairLock
from starpost.store.postgres import Connector
from starpost.store.postgres_url import read_url
from starpost.store.prepared import DirectPool, Prepared
from starpost.store.queries import Reader, Snapshot, Writer

log = logging.getLogger(__name__)

_writer: ContextVar[Writer | None] = ContextVar("writer", default=None)


def in_write_transaction() -> bool:
    writer = _writer.get()
    return writer is not None and not writer.connection.closed


class Store:
    writers: AsyncEngine
    readers: AsyncEngine
    unhurried: AsyncEngine
    """For writing that may rightly take very long, such as a migration."""

    def __init__(
        self, url: str | URL, connections: int = 10, timeout: timedelta = timedelta(seconds=30)
    ) -> None:
        """`timeout` bounds each wait: for a connection from the pool, a lock or an answer."""
        self.failures = 0
        """How often work has failed because of an outage of the database."""
        self._direct: DirectPool | None = None
        self._only_writer: Callable[[], AbstractAsyncContextManager[None]] = nullcontext
        wait = timeout.total_seconds()
        if str(url).startswith("sqlite"):
            url = make_url(url).set(drivername="sqlite+aiosqlite")
            # SQLite has one writer at a time. Queueing for one connection beats its busy loop.
            self.writers = self.unhurried = _sqlite_engine(url, 1, wait, begin="BEGIN IMMEDIATE")
            self.readers = _sqlite_engine(url, 4, wait, begin=None)
            self._turns = Turns(1, wait)
            self._only_writer = FairLock(wait).held
        else:
            server, direct = Connector(read_url(str(url))), max(1, connections // 2)
            self.writers = _postgres_engine(
                server, timeout, writes=True, **_pool(connections, wait)
            )
            others = _pool(max(1, connections - direct), wait)
            self.readers = _postgres_engine(server, timeout, isolation_level="AUTOCOMMIT", **others)
            self._turns = Turns(max(1, connections // 2), wait)
            self._direct = DirectPool(server, direct, timeout)
            self.unhurried = _postgres_engine(server, None, poolclass=NullPool)

    async def run(self, prepared: Prepared, **values: object) -> Sequence[Any]:
        """The rows of one statement, which is a transaction by itself. Never call it inside one."""
        if self._direct:
            with self._counting_failures():
                return await self._direct.run(prepared, values)
        async with self.writing() if prepared.statement.is_dml else self.reading() as db:
            return (await db.execute(prepared.statement, values)).all()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Reader]:
        """Each query sees what has been committed by then. Nothing is locked."""
        with self._counting_failures():
            async with self.readers.connect() as connection:
                yield Reader(connection)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Snapshot]:
        """Sees the database as it was at one moment, and holds up no writer."""
        async with self.readers.connect() as connection:
            if connection.dialect.name == "postgresql":
                await connection.execution_options(isolation_level="REPEATABLE READ")
            else:
                await connection.exec_driver_sql("BEGIN")
            yield Snapshot(connection)

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Writer]:
        """A transaction, committed when the block ends without an error. Never nest two."""
        with self._counting_failures():
            async with (
                self._turns.of_payer(),
                self._only_writer(),
                self.writers.begin() as connection,
            ):
                writer = Writer(connection)
                _writer.set(writer)
                yield writer
                await writer.write_events()
        for wake in writer.after_commit:
            try:
                await wake()
            except Exception as error:
                log.warning("a wake-up call was lost, and is left to the sweep: %r", error)

    async def close(self) -> None:
        if self._direct:
            self._direct.close()
        await self.writers.dispose()
        await self.readers.dispose()

    @contextmanager
    def _counting_failures(self) -> Iterator[None]:
        try:
            yield
        except Exception as failure:
            self.failures += is_outage(failure)
            raise


def _pool(connections: int, seconds: float) -> dict[str, Any]:
    return {"pool_size": connections, "max_overflow": 0, "pool_timeout": seconds}


def _engine(url: str | URL, **options: Any) -> AsyncEngine:
    return create_async_engine(
        url,
        # Errors are logged, and a statement's values may be secrets.
        hide_parameters=True,
        json_serializer=lambda value: msgspec.json.encode(value).decode(),
        json_deserializer=msgspec.json.decode,
        **options,
    )


def _postgres_engine(
    server: Connector, timeout: timedelta | None, writes: bool = False, **options: Any
) -> AsyncEngine:
    connect = partial(server.connect, timeout, writes)
    engine = _engine("postgresql+asyncpg://", async_creator=connect, **options)
    event.listen(engine.sync_engine, "handle_error", server.on_error)
    event.listen(engine.sync_engine, "checkout", server.on_checkout)
    return engine


def _sqlite_engine(url: URL, connections: int, seconds: float, begin: str | None) -> AsyncEngine:
    engine = _engine(url, connect_args={"timeout": seconds}, **_pool(connections, seconds))

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # The driver would begin only at the first write, too late to protect what was read.
        connection.isolation_level = None
        cursor = connection.cursor()
        # On macOS a plain fsync leaves a commit in the drive's cache. Others ignore fullfsync.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    if begin:
        event.listen(engine.sync_engine, "begin", lambda db: db.exec_driver_sql(begin))
    return engine
