"""A game as the API shows it, to anybody."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa
import strawberry
from sqlmodel import col

from starpost.play.referee import fingerprint
from starpost.store import tables
from starpost.store.queries import Reader, table_of
from starpost.store.tables import Duty, GameStatus
from starpost_gateway.accounts import Account

strawberry.enum(GameStatus)
strawberry.enum(
    Duty, description="Whether the open step waits for a seat, or only takes its orders."
)


@strawberry.type
class Schedule:
    every: str


@strawberry.type
class Seat:
    seat: int
    name: str | None
    account: Account | None
    bot: bool
    duty: Duty | None
    ready: bool
    missed_turns: int


@strawberry.type
class Place:
    seat: int
    name: str
    rank: int
    score: float
    out: bool
    won: bool


@strawberry.type
class Result:
    reason: str
    standings: list[Place]


@strawberry.type
class Game:
    id: str
    name: str
    ruleset: str
    status: GameStatus
    step: int | None
    turn: int | None
    deadline: datetime | None
    seats: int
    players: list[Seat]
    my_seat: int | None
    master: Account
    schedule: Schedule
    max_turns: int
    key_hash: str
    key: str | None
    halt_reason: str | None
    result: Result | None
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None


_SEATS = (
    sa.select(table_of(tables.Seat), col(tables.Account.name).label("account_name"))
    .outerjoin(tables.Account, col(tables.Account.id) == tables.Seat.account_id)
    .where(col(tables.Seat.game_id).in_(sa.bindparam("games", expanding=True)))
    .order_by(col(tables.Seat.number))
)
_NAMES = sa.select(col(tables.Account.id), col(tables.Account.name)).where(
    col(tables.Account.id).in_(sa.bindparam("accounts", expanding=True))
)


async def describe(db: Reader, games: Sequence[tables.Game], reader: str | None) -> list[Game]:
    """Two queries, however many games there are."""
    seats: defaultdict[str, list[Seat]] = defaultdict(list)
    for row in await db.execute(_SEATS, {"games": [game.id for game in games]}):
        seats[row.game_id].append(_seat(row))
    rows = await db.execute(_NAMES, {"accounts": [game.master_id for game in games]})
    masters = {row.id: Account(id=row.id, name=row.name) for row in rows}
    return [_game(game, seats[game.id], masters[game.master_id], reader) for game in games]


def _seat(row: Any) -> Seat:
    return Seat(
        seat=row.number,
        name=row.name,
        account=Account(id=row.account_id, name=row.account_name) if row.account_id else None,
        bot=row.bot,
        duty=row.duty,
        ready=row.ready,
        missed_turns=row.missed_turns,
    )


def _game(game: tables.Game, seats: list[Seat], master: Account, reader: str | None) -> Game:
    result = None
    if game.result:
        standings = [Place(**place) for place in game.result["standings"]]
        result = Result(reason=game.result["reason"], standings=standings)
    return Game(
        id=game.id,
        name=game.name,
        ruleset=game.ruleset,
        status=game.status,
        step=game.step,
        turn=game.turn,
        deadline=game.deadline,
        seats=game.seats,
        players=seats,
        my_seat=next((s.seat for s in seats if s.account and s.account.id == reader), None),
        master=master,
        schedule=Schedule(**game.schedule),
        max_turns=game.max_turns,
        key_hash=fingerprint(game.key),
        key=game.key.hex() if game.status == GameStatus.finished else None,
        halt_reason=game.halt_reason,
        result=result,
        created_at=game.created_at,
        started_at=game.started_at,
        finished_at=game.finished_at,
    )
