"""A thin layer over SQLAlchemy Core, which costs half of what a session does.

Rows come back as plain read-only rows with the table class's fields, and are typed as that class.
"""

import collections
import functools
from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, TypeVar, cast

import msgspec
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel import SQLModel
from sqlmodel.sql.expression import SelectOfScalar

from starpost.notices.season_events import SeasonEvent
from starpost.store.tables import Event

Row = TypeVar("Row", bound=SQLModel)

_GAME_TABLES = ("game", "seat", "tenure")
LONGEST_IDLE_WITH_SHARED_LOCK = "5s"
LONGEST_WAIT_FOR_SHARED_LOCK = "5s"
"""Without this limit, each queued transaction of a frozen process would take its turn."""
_SET_TIMEOUTS = sa.text(
    "SELECT set_config('idle_in_transaction_session_timeout', :idle, true),"
    " set_config('lock_timeout', :wait, true)"
)


def table_of(model: type[SQLModel]) -> sa.Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


def side_by_side(*models: type[SQLModel]) -> sa.Select[Any]:
    """Whole rows of several tables, to be joined, and then `taken_apart`."""
    return sa.select(*map(table_of, models)).set_label_style(sa.LABEL_STYLE_TABLENAME_PLUS_COL)


def taken_apart(joined: Sequence[Any], *models: type[SQLModel]) -> list[Any]:
    """A row for each table, or None where an outer join found none."""
    rows, start = [], 0
    for kind in map(_row_type, models):
        values = joined[start : start + len(kind._fields)]
        rows.append(None if values[0] is None else kind._make(values))
        start += len(values)
    return rows


@functools.cache
def _row_type(model: type[SQLModel]) -> Any:
    return collections.namedtuple(model.__name__, table_of(model).columns.keys())


def _matching(table: sa.Table, columns: tuple[str, ...]) -> list[sa.ColumnElement[bool]]:
    return [table.c[name] == sa.bindparam(f"is_{name}") for name in columns]


def _bound(where: Mapping[str, object]) -> dict[str, object]:
    return {f"is_{name}": value for name, value in where.items()}


@functools.cache
def _select(model: type[SQLModel], columns: tuple[str, ...]) -> sa.Select[Any]:
    table = table_of(model)
    return table.select().where(*_matching(table, columns)).order_by(*table.primary_key)


@functools.cache
def _locking(model: type[SQLModel], columns: tuple[str, ...], shared: bool) -> sa.Executable:
    # FOR SHARE or FOR NO KEY UPDATE: rows that refer to the locked one can still be inserted.
    return _select(model, columns).with_for_update(read=shared, key_share=not shared)


@functools.cache
def update_by(model: type[SQLModel], columns: tuple[str, ...]) -> sa.Executable:
    """An UPDATE of the rows whose columns equal the parameters `is_<column>`."""
    return table_of(model).update().where(*_matching(table_of(model), columns))


def insert_for(dialect: str, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can be given an ON CONFLICT clause."""
    return postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)


@functools.cache
def _insert(dialect: str, table: sa.Table, if_absent: bool) -> sa.Executable:
    return insert_for(dialect, table).on_conflict_do_nothing() if if_absent else table.insert()


class Reader:
    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection
        self.execute = connection.execute
        self.dialect = connection.dialect.name

    async def get(self, model: type[Row], **where: object) -> Row | None:
        result = await self.execute(_select(model, tuple(where)), _bound(where))
        return cast(Row | None, result.first())

    async def one(self, model: type[Row], **where: object) -> Row:
        """A row that is known to be there."""
        return cast(Row, (await self.execute(_select(model, tuple(where)), _bound(where))).one())

    async def find(self, model: type[Row], **where: object) -> list[Row]:
        """The matching rows, in the order of their key."""
        result = await self.execute(_select(model, tuple(where)), _bound(where))
        return cast(list[Row], result.all())

    async def rows(self, query: SelectOfScalar[Row], **values: object) -> list[Row]:
        return cast(list[Row], (await self.execute(query, values)).all())


class Snapshot(Reader):
    """All of its queries see the database as it was at one moment."""


class Writer(Reader):
    """One transaction."""

    def __init__(self, connection: AsyncConnection) -> None:
        super().__init__(connection)
        self.execute = self._execute_guarded  # type: ignore[assignment]
        self.events: list[dict[str, Any]] = []
        self.bytes_added = 0
        """About how much `add` and `emit` have stored. Whoever replaces a row may subtract it."""
        self.after_commit: list[Callable[[], Awaitable[None]]] = []
        """Called after the commit. A call may be lost, so a sweep must also find its work."""

    async def _execute_guarded(self, statement: sa.Executable, values: Any = None) -> Any:
        if isinstance(statement, sa.UpdateBase) and statement.table.description in _GAME_TABLES:
            raise RuntimeError("only starpost.store.games may write games, seats and tenures")
        return await self.connection.execute(statement, values)

    async def lock(self, model: type[Row], shared: bool = False, **where: object) -> Row | None:
        """The row as it is once we hold its lock. On SQLite a writer holds every lock.

        A `shared` lock keeps the row from changing, and lets others take the same lock.
        """
        result = await self.execute(_locking(model, tuple(where), shared), _bound(where))
        return cast(Row | None, result.first())

    async def add(self, *rows: SQLModel, if_absent: bool = False) -> None:
        """Insert rows of one table."""
        if rows:
            names = table_of(model := type(rows[0])).columns.keys()
            values = [{name: getattr(row, name) for name in names} for row in rows]
            await self.add_values(model, values, if_absent)

    async def add_values(
        self, model: type[SQLModel], values: list[dict[str, Any]], if_absent: bool = False
    ) -> None:
        """As `add`, for many rows, since making an object for each takes as long as storing it."""
        if values:
            self.bytes_added += len(msgspec.msgpack.encode(values))
            await self.execute(_insert(self.dialect, table_of(model), if_absent), values)

    async def update(self, row: SQLModel, model: type[SQLModel], /, **values: object) -> None:
        """Changes the row in the database. The object that is passed in stays as it was."""
        key = {column.name: getattr(row, column.name) for column in table_of(model).primary_key}
        await self.execute(update_by(model, tuple(key)), _bound(key) | values)

    async def delete(self, model: type[SQLModel], **where: object) -> int:
        table = table_of(model)
        statement = table.delete().where(*_matching(table, tuple(where)))
        return (await self.execute(statement, _bound(where))).rowcount

    def emit(
        self,
        about: str,
        event: msgspec.Struct,
        at: datetime,
        seat: int | None = None,
        account: str | None = None,
    ) -> None:
        """Adds an event of the game or season with this id, for all, one seat or one account."""
        data = msgspec.json.decode(msgspec.json.encode(event))
        kind = data.pop("kind")
        self.bytes_added += len(msgspec.msgpack.encode(data))
        game_id, season_id = (None, about) if isinstance(event, SeasonEvent) else (about, None)
        audience = {"game_id": game_id, "season_id": season_id, "seat": seat, "account_id": account}
        self.events.append(audience | {"kind": kind, "data": data, "created_at": at})

    async def limit_lock_time(self) -> None:
        """Call before taking a lock that all games need, so that a frozen process soon loses it."""
        if self.dialect == "postgresql":
            limits = {"idle": LONGEST_IDLE_WITH_SHARED_LOCK, "wait": LONGEST_WAIT_FOR_SHARED_LOCK}
            await self.execute(_SET_TIMEOUTS, limits)

    async def write_events(self) -> None:
        """Stores the events, in one statement. They get their ids after the commit."""
        if self.events:
            await self.execute(_insert(self.dialect, table_of(Event), False), self.events)
            self.events = []
