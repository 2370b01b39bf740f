"""A season's events. They have routes of their own, since a game's events always have a `game`."""

from collections.abc import AsyncGenerator
from datetime import datetime

import strawberry
from starlette.responses import StreamingResponse

from starpost.store.audience import Follower
from starpost_gateway.api.arguments import require_storable
from starpost_gateway.api.callers import Visitor
from starpost_gateway.api.operations import Feature
from starpost_gateway.api.rest import UncheckedVisitor, about
from starpost_gateway.api.scopes import Need, Scope
from starpost_gateway.api.values import Id, JsonObject, Page, PageSize
from starpost_gateway.leagues.records import find_season
from starpost_gateway.notifications import following
from starpost_gateway.notifications.following import Cursor, LastEventId

api = Feature("Events")

_NEED = Need(Scope.read)


@strawberry.type(description="Something that happened in a season. Ignore unknown kinds.")
class SeasonEvent:
    id: str
    kind: str
    season: str
    at: datetime
    data: JsonObject


@strawberry.type(description="Part of the log. `cursor` is where to go on from, even at its end.")
class SeasonEvents(Page[SeasonEvent]):
    items: list[SeasonEvent]  # Named again, or OpenAPI would lose its type.
    cursor: str = "0"


@api.query("GET /v1/seasons/{season}/events/history", scope=Scope.read)
async def list_season_events(
    visitor: Visitor, season: Id, after: Cursor = "0", limit: PageSize = 100
) -> SeasonEvents:
    """The season's public events, and those that are for you, oldest first."""
    follower = await _follower(visitor, season)
    return SeasonEvents(**await following.read_page(visitor, follower, after, limit, SeasonEvent))


@api.subscription(scope=Scope.read)
async def follow_season_events(
    visitor: Visitor, season: Id, after: Cursor | None = None
) -> AsyncGenerator[SeasonEvent, None]:
    """A season's events, as they happen. With `after`, first those that you missed."""
    stream = await following.open_stream(visitor, await _follower(visitor, season), after)
    return stream.as_subscription(SeasonEvent)


@api.endpoints.add(
    "GET /v1/seasons/{season}/events",
    name="follow_season_events",
    response_class=StreamingResponse,
    responses=following.STREAM_RESPONSES,
    openapi_extra=about(_NEED),
)
async def season_events_over_rest(
    visitor: UncheckedVisitor,
    season: Id,
    after: Cursor | None = None,
    last_event_id: LastEventId = None,
) -> StreamingResponse:
    """A season's events, as they happen. With a cursor, first those that you missed."""
    require_storable(season, "season")
    with _NEED.held_to(visitor, {}) as held:
        follower = await _follower(held, season)
        return (await following.open_stream(held, follower, last_event_id or after)).as_response()


async def _follower(visitor: Visitor, season: str) -> Follower:
    async with visitor.host.store.reading() as db:
        await find_season(db, season)
    return Follower(visitor.account_id, season_id=season)
