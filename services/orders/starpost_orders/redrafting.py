"""Replaces a seat's sheet in one statement, if that changes nothing else in its game.

Most saves are of that kind, since clients save as the player writes. The statement takes the game's
lock like any other save. If the lock is held or anything is not as expected, it writes nothing, and
the sheet is saved the long way, which also finds the right refusal.
"""

from collections.abc import Hashable

import asyncpg
from cachetools import LRUCache
from sqlalchemy import Integer, String, bindparam, func
from sqlalchemy.orm import aliased
from sqlmodel import col, or_, select, update

from starpost.bus.messages import SaveSheet
from starpost.game.model import GameStatus
from starpost.store import access
from starpost.store.database import Store
from starpost.store.prepared import Prepared
from starpost.store.tables import Game, Seat, Submission

_KEPT_BYTES = 8 << 20
_BYTES_OF_ROWS = 4000

_GAME = bindparam("game", type_=String)
_STEP = bindparam("open_step", type_=Integer)
_SEAT = bindparam("own_seat", type_=Integer)
_SEEN = bindparam("seen", type_=Integer)
_other = aliased(Submission)

_NOTHING_ELSE_CHANGES = (
    select(Game.id)
    .join(Seat, col(Seat.game_id) == Game.id)
    .where(col(Game.id) == _GAME, col(Game.step) == _STEP, ~col(Game.closed))
    .where(Game.status != GameStatus.finished, col(Game.expires_at).is_(None))
    .where(col(Seat.number) == _SEAT, access.plays(bindparam("account")), ~col(Seat.on_offer))
    .where(col(Seat.sheet_step) == _STEP, col(Seat.ready) == bindparam("is_ready"))
    # The seat is locked too, so that PostgreSQL looks at it again if it has just changed.
    .with_for_update(key_share=True, skip_locked=True)
)
_LAST_REVISION = select(func.max(_other.revision)).where(
    col(_other.game_id) == _GAME, col(_other.step) == _STEP, col(_other.seat) == _SEAT
)
_REPLACE = Prepared(
    update(Submission)
    .where(col(Submission.game_id) == _NOTHING_ELSE_CHANGES.scalar_subquery())
    .where(col(Submission.step) == _STEP, col(Submission.seat) == _SEAT)
    .where(col(Submission.revision) == _LAST_REVISION.scalar_subquery())
    .where(or_(_SEEN.is_(None), col(Submission.revision) == _SEEN))
    .where(col(Submission.saved_at) <= bindparam("sent_at"))
    .values(
        revision=col(Submission.revision) + 1,
        text=bindparam("new_text"),
        ready=bindparam("is_ready"),
        account_id=bindparam("account"),
        saved_at=bindparam("sent_at"),
    )
    .returning(col(Submission.revision))
)


class Drafters:
    """Keeps what was read for each recent redraft, so that its author's next one needs no read.

    The game may have moved on since, as it may during any check. Every write looks again, and
    nothing is answered before the write. A visit is kept only for as long as redrafts succeed.
    """

    def __init__(self) -> None:
        self._visits: LRUCache[Hashable, access.Visit] = LRUCache(_KEPT_BYTES, _size_of)

    def take(self, request: SaveSheet) -> access.Visit | None:
        return self._visits.pop(_author_and_step(request), None)

    def keep(self, request: SaveSheet, visit: access.Visit) -> None:
        if _size_of(visit) <= _KEPT_BYTES:
            self._visits[_author_and_step(request)] = visit


def _author_and_step(request: SaveSheet) -> Hashable:
    return request.game_id, request.step, request.account_id, request.seat


def _size_of(visit: access.Visit) -> int:
    return _BYTES_OF_ROWS + (len(visit.view.data) if visit.view else 0)


def may_do(request: SaveSheet, seat: Seat | None) -> bool:
    """Whether it is worth trying. A mail or an idempotency key needs a record of its own."""
    if seat is None or request.mail or request.keyed or request.sent_at is None:
        return False
    is_simple_condition = request.if_revisions is None or len(request.if_revisions) == 1
    return is_simple_condition and (seat.sheet_step, seat.ready) == (request.step, request.ready)


async def replace_sheet(store: Store, request: SaveSheet, seat: int, text: str) -> int | None:
    """The new revision, once it is committed, or None if nothing was written."""
    try:
        rows = await store.run(
            _REPLACE,
            game=request.game_id,
            open_step=request.step,
            own_seat=seat,
            account=request.account_id,
            is_ready=request.ready,
            seen=request.if_revisions[0] if request.if_revisions else None,
            sent_at=request.sent_at,
            new_text=text,
        )
    except asyncpg.UniqueViolationError:
        # Another save added the next revision just before this one took the lock.
        return None
    return rows[0][0] if rows else None
