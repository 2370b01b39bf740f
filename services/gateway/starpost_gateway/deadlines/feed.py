"""A player's deadlines as a calendar to subscribe to.

Calendar programs send no token, so the feed's address holds a secret that opens nothing else.
"""

import secrets
from datetime import datetime, timedelta

import icalendar
import strawberry
from sqlmodel import col, select
from starlette.requests import Request
from starlette.responses import Response

from starpost.errors import not_found
from starpost.game.model import Duty, GameStatus
from starpost.store import access
from starpost.store.queries import Reader
from starpost.store.tables import Account, Game, Seat
from starpost.store.tables.deadlines import CalendarFeed as StoredFeed
from starpost_gateway.api.arguments import require_storable
from starpost_gateway.api.callers import Caller, stranger, token_digest
from starpost_gateway.api.operations import Feature
from starpost_gateway.api.values import Id

api = Feature("Deadlines")

_REFRESH = timedelta(minutes=15)


@strawberry.type(description="Put the server's address in front of `path`.")
class CalendarFeed:
    path: str


@api.mutation("POST /v1/me/calendar-feed", status=201, secret=True)
async def create_calendar_feed(caller: Caller) -> CalendarFeed:
    """A private address for your deadlines. It is shown once, and replaces any earlier one."""
    secret, account = secrets.token_urlsafe(32), caller.account_id
    feed = StoredFeed(account_id=account, digest=token_digest(secret), created_at=caller.host.now())
    async with caller.writing(lock_account=True) as db:
        await db.delete(StoredFeed, account_id=account)
        await db.add(feed)
    caller.headers["Cache-Control"] = "no-store"
    return CalendarFeed(path=f"/v1/calendar-feeds/{secret}.ics")


@api.mutation("DELETE /v1/me/calendar-feed", status=204)
async def delete_calendar_feed(caller: Caller) -> None:
    """Make your feed's address stop working."""
    async with caller.writing() as db:
        await db.delete(StoredFeed, account_id=caller.account_id)


@api.endpoints.add(
    "GET /v1/calendar-feeds/{secret}.ics",
    name="get_calendar_feed",
    response_class=Response,
    responses={200: {"content": {"text/calendar": {"schema": {"type": "string"}}}}},
    openapi_extra={"security": [{}]},
)
async def calendar_feed(request: Request, secret: Id) -> Response:
    """The deadline of each running game that the feed's owner plays, as iCalendar."""
    # Any query is let through: people add one to make a calendar program fetch the feed afresh.
    visitor = stranger(request)
    require_storable(secret, "secret")
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Starpost//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Starpost deadlines")
    calendar.add("refresh-interval", icalendar.vDuration(_REFRESH), {"VALUE": "DURATION"})
    async with visitor.host.store.reading() as db:
        playing = access.plays(await _owner(db, secret))
        seats = {seat.game_id: seat for seat in await db.rows(_SEATS.where(playing))}
        games = await db.rows(_GAMES.where(playing))
    for game in games:
        if game.id in seats:
            calendar.add_component(_event(game, seats[game.id], visitor.host.now()))
    headers = {"Cache-Control": "private, no-store", "X-Content-Type-Options": "nosniff"}
    return Response(calendar.to_ical(), media_type="text/calendar", headers=headers)


_TICKING = (col(Game.status) == GameStatus.running, col(Game.deadline).is_not(None))
_SEATS = select(Seat).join(Game).where(*_TICKING)
_GAMES = select(Game).join(Seat).where(*_TICKING).order_by(col(Game.deadline))


async def _owner(db: Reader, secret: str) -> str:
    feed = await db.get(StoredFeed, digest=token_digest(secret))
    owner = await db.get(Account, id=feed.account_id) if feed else None
    if owner is None or owner.suspended_at or owner.deleted_at:
        raise not_found("unknown_feed", "There is no such calendar. It may have been replaced.")
    return owner.id


def _event(game: Game, seat: Seat, now: datetime) -> icalendar.Event:
    state = "orders due" if seat.duty == Duty.must else "not waiting for you"
    event = icalendar.Event()
    # One id for the whole turn, so that a deadline which moves is not shown twice.
    event.add("uid", f"{game.id}-{game.turn}@starpost")
    event.add("dtstamp", now)
    event.add("dtstart", game.deadline)
    event.add("summary", f"{game.name}, turn {game.turn}: {'ready' if seat.ready else state}")
    event.add("description", f"Step {game.step} of game {game.id}.")
    event.add("transp", "TRANSPARENT")
    return event
