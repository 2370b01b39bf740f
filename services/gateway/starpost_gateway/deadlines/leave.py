"""Banks of extra time, and booking leave from them."""

from datetime import datetime, timedelta

import strawberry
from sqlmodel import col, select

from starpost.errors import conflict, invalid, not_found
from starpost.games import access, acts, banks
from starpost.games.schedule import NO_TIME, Schedule
from starpost.games.timing import in_words, iso_duration
from starpost.store import tables
from starpost.store.queries import Reader
from starpost.store.tables import deadlines
from starpost_gateway.api.callers import Caller
from starpost_gateway.api.operations import Feature
from starpost_gateway.api.scopes import Scope
from starpost_gateway.api.values import Id, Input
from starpost_gateway.deadlines.dates import Moment

api = Feature("Deadlines")

MOST_BOOKINGS = 20


@strawberry.input
class NewLeave(Input):
    ends_at: Moment
    starts_at: Moment | None = None


@strawberry.type
class Leave:
    id: str
    starts_at: datetime
    ends_at: datetime


@strawberry.type(description="A seat's extra time, less the leave that is booked.")
class Bank:
    seat: int
    left: str
    leave: list[Leave]


@api.query("GET /v1/games/{game}/bank", scope=Scope.read)
async def get_bank(caller: Caller, game: Id) -> Bank:
    """What is left in your seat's bank, and your leave that is not yet over."""
    async with caller.host.store.reading() as db:
        found = await access.find_game(db, game)
        seat = await acts.played_seat(db, game, caller.account_id)
        booked = await _booked(db, seat, caller.host.now())
    left = banks.balance(Schedule.of(found.schedule), seat)
    return Bank(seat=seat.number, left=iso_duration(left), leave=[_shown(each) for each in booked])


@api.mutation("POST /v1/games/{game}/bank/leave", status=201, scope=Scope.play)
async def book_leave(caller: Caller, game: Id, body: NewLeave) -> Leave:
    """Pay from your bank for time away, from now by default. A turn that needs you waits."""
    async with caller.host.store.writing() as db:
        locked, now = await access.lock_game(db, game), caller.host.now()
        seat = await acts.held_seat(db, game, caller.account_id)
        acts.require_under_way(locked)
        leave = deadlines.Leave(
            game_id=game,
            seat=seat.number,
            account_id=caller.account_id,
            starts_at=max(body.starts_at or now, now),
            ends_at=body.ends_at,
        )
        left = banks.balance(Schedule.of(locked.schedule), seat)
        _require_bookable(leave, await _booked(db, seat, now), left)
        await db.add(leave)
        await db.update(seat, tables.Seat, bank_left=left - (leave.ends_at - leave.starts_at))
    return _shown(leave)


def _require_bookable(
    leave: deadlines.Leave, booked: list[deadlines.Leave], left: timedelta
) -> None:
    length = leave.ends_at - leave.starts_at
    if length <= NO_TIME:
        raise invalid("invalid_request", "ends_at: leave must end in the future, after it starts")
    if length > left:
        detail = f"That leave takes {in_words(length)}, and your bank holds {in_words(left)}."
        raise conflict("bank_too_small", detail)
    if any(each.starts_at < leave.ends_at and leave.starts_at < each.ends_at for each in booked):
        raise conflict("leave_overlaps", "You have booked part of that time already.")
    if len(booked) >= MOST_BOOKINGS:
        raise conflict("too_much_leave", f"A seat can book ahead {MOST_BOOKINGS} times.")


@api.mutation("DELETE /v1/games/{game}/bank/leave/{leave}", status=204, scope=Scope.play)
async def cancel_leave(caller: Caller, game: Id, leave: Id) -> None:
    """Call off leave, or come back early. What no turn has waited for returns to your bank."""
    async with caller.host.store.writing() as db:
        locked, now = await access.lock_game(db, game), caller.host.now()
        seat = await acts.held_seat(db, game, caller.account_id)
        found = next((each for each in await _booked(db, seat, now) if each.id == leave), None)
        if found is None:
            raise not_found("unknown_leave", "You have no such leave to come.")
        # A deadline that has moved stays where it is, so the time until then has been had.
        held_until = locked.deadline or now + (locked.time_left or NO_TIME)
        used_until = max(now, held_until) if locked.overtime and found.starts_at <= now else now
        unused = max(NO_TIME, found.ends_at - max(found.starts_at, used_until))
        left = banks.balance(Schedule.of(locked.schedule), seat)
        await db.update(seat, tables.Seat, bank_left=left + unused)
        await db.delete(deadlines.Leave, id=leave)


async def _booked(db: Reader, seat: tables.Seat, now: datetime) -> list[deadlines.Leave]:
    own = select(deadlines.Leave).filter_by(
        game_id=seat.game_id, seat=seat.number, account_id=seat.account_id
    )
    coming = own.where(deadlines.Leave.ends_at > now)
    return await db.rows(coming.order_by(col(deadlines.Leave.starts_at)))


def _shown(leave: deadlines.Leave) -> Leave:
    return Leave(id=leave.id, starts_at=leave.starts_at, ends_at=leave.ends_at)
