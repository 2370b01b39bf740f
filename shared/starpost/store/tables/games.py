"""Games and who is in them."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from starpost.store.tables.columns import by_name, new_id

MASTER_SEAT = 0
"""Stands for the game master where a column holds a seat's number."""
PUBLIC_SEAT = -1


class GameStatus(StrEnum):
    open = "open"
    running = "running"
    paused = "paused"
    halted = "halted"
    finished = "finished"


class Duty(StrEnum):
    must = "must"
    may = "may"


class Role(StrEnum):
    player = "player"
    overseer = "overseer"


class Visibility(StrEnum):
    public = "public"
    unlisted = "unlisted"
    invitation_only = "invitation_only"
    private = "private"


class PressRule(StrEnum):
    full = "full"
    public = "public"
    none = "none"


class MissPolicy(StrEnum):
    rules = "rules"
    cover = "cover"


class Game(SQLModel, table=True):
    """Its row is the game's lock, and holds all that changes while a step is open."""

    __table_args__ = (
        Index(None, "created_at", "id"),
        Index(None, "status", "created_at", "id"),
        Index(None, "status", "counted_at", "finished_at"),
    )

    id: str = Field(default_factory=new_id, primary_key=True)
    name: str
    ruleset: str
    seats: int
    max_turns: int
    schedule: dict[str, Any] = Field(sa_type=JSON)
    master_id: str = Field(foreign_key="account.id", index=True)
    key: bytes
    imported: bool = False
    """Its first state came from a file, so the archive must hold it."""
    rollbacks: int = 0
    status: GameStatus = Field(default=GameStatus.open, sa_type=by_name(GameStatus))
    created_at: datetime
    started_at: datetime | None = None
    finished_at: datetime | None = None
    counted_at: datetime | None = None
    """When its result went into the ratings and its league's standings."""
    time_up_at: datetime | None = None
    """When the ruleset's own time limit passes."""

    visibility: Visibility = Field(default=Visibility.public, sa_type=by_name(Visibility))
    rated: bool = True
    anonymous: bool = False
    press: PressRule = Field(default=PressRule.full, sa_type=by_name(PressRule))
    miss_policy: MissPolicy = Field(default=MissPolicy.rules, sa_type=by_name(MissPolicy))
    offer_after: int = 2
    """How many covered turns in a row put a seat on offer."""
    min_reliability: int = 0
    start_when_full: bool = False
    start_at: datetime | None = Field(default=None, index=True)
    """When the turn engine next tries to start the game unasked."""

    step: int | None = None
    turn: int | None = None
    deadline: datetime | None = None
    """None while the game is paused, and in a game without deadlines."""
    ticking_since: datetime | None = None
    """Since when the deadline has been nearing, with no outage given back."""
    overtime: timedelta | None = None
    """How long the seats' banks have held up this turn."""
    remind_at: datetime | None = Field(default=None, index=True)
    paused_at: datetime | None = None
    time_left: timedelta | None = None
    """While the game is paused, in place of its deadline."""
    resume_at: datetime | None = Field(default=None, index=True)
    """When a pause that the players voted for runs out."""
    due_at: datetime | None = None
    """When the step may close: its deadline, or the moment that all were ready."""
    wake_at: datetime | None = Field(default=None, index=True)
    """When the scheduler next announces the step. Whoever is working on it keeps this ahead."""
    closed: bool = False
    """The step takes no more sheets, and its result is not yet committed."""
    bots_only: bool = False
    failures: int = 0
    halt_reason: str | None = None

    stop: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    result: dict[str, Any] | None = Field(default=None, sa_type=JSON)


class GameOptions(SQLModel, table=True):
    """Apart from the game's row, because house tables are large and that row is read often."""

    __tablename__ = "game_options"

    game_id: str = Field(foreign_key="game.id", primary_key=True)
    options: dict[str, Any] = Field(sa_type=JSON)


class Seat(SQLModel, table=True):
    __table_args__ = (UniqueConstraint("account_id", "game_id"),)

    game_id: str = Field(foreign_key="game.id", primary_key=True)
    number: int = Field(primary_key=True)
    account_id: str | None = Field(default=None, foreign_key="account.id")
    bot: bool = False
    name: str | None = None
    choices: dict[str, Any] = Field(sa_type=JSON)
    salt: bytes
    """Makes the handles of this seat's personal data."""
    password_handle: str
    address_handle: str
    duty: Duty | None = Field(default=None, sa_type=by_name(Duty))
    ready: bool = False
    missed_turns: int = 0
    """By its present holder."""
    missed_in_a_row: int = 0
    on_offer: bool = False
    """A replacement may take it. Until then its holder, if it has one, may come back."""
    stand_in_id: str | None = Field(default=None, foreign_key="account.id", index=True)
    bank_left: timedelta | None = None
    """None until the seat has drawn on its bank."""
    excused: bool = False
    """Silence in the step that has closed is not a miss."""
    resigned: bool = False
    out: bool = False
    """The rules have put it out of the game. That may be hidden, so it is never shown."""


class Insider(SQLModel, table=True):
    """An account has held a seat in a game, or has seen all of it. The key forbids both."""

    game_id: str = Field(foreign_key="game.id", primary_key=True)
    account_id: str = Field(foreign_key="account.id", primary_key=True)
    role: Role = Field(sa_type=by_name(Role))
