"""The games' events as a paged list, as server-sent events and as a GraphQL subscription."""

from collections.abc import AsyncGenerator
from datetime import datetime
from typing import Annotated

import strawberry
from pydantic import Field
from starlette.responses import StreamingResponse

from starpost.errors import token_required
from starpost.store import access
from starpost.store.audience import Follower, follower_for
from starpost_gateway.api.arguments import require_storable
from starpost_gateway.api.callers import Visitor
from starpost_gateway.api.operations import Feature
from starpost_gateway.api.rest import UncheckedVisitor, about
from starpost_gateway.api.scopes import Need, Scope
from starpost_gateway.api.values import Id, JsonObject, Page, PageSize
from starpost_gateway.notifications import following
from starpost_gateway.notifications.following import Cursor, LastEventId

api = Feature("Events")

_NEED = Need(Scope.read, checks_token_seat=True)

Followed = Annotated[
    Id, Field(description="Any one game, also as a spectator. By default, all of yours.")
]


@strawberry.type(description="Something that happened. Ignore kinds that you do not know.")
class Event:
    id: str
    """Also the cursor from which to get the later events."""
    kind: str
    game: str
    seat: int | None
    """The one seat that it is for, if it is not for all."""
    at: datetime
    data: JsonObject
    """What it says. The fields depend on `kind`."""


@strawberry.type(description="Part of the log. `cursor` is where to go on from, even at its end.")
class Events(Page[Event]):
    items: list[Event]  # Named again, or OpenAPI would lose its type.
    cursor: str = "0"


@api.query("GET /v1/events/history", scope=Scope.read, checks_token_seat=True)
async def list_events(
    visitor: Visitor, after: Cursor = "0", game: Followed | None = None, limit: PageSize = 100
) -> Events:
    """The events that you may see, oldest first."""
    follower = await _follower(visitor, game)
    return Events(**await following.read_page(visitor, follower, after, limit, Event))


@api.subscription(scope=Scope.read, checks_token_seat=True)
async def follow_events(
    visitor: Visitor, after: Cursor | None = None, game: Followed | None = None
) -> AsyncGenerator[Event, None]:
    """The events that you may see, as they happen. With `after`, first those that you missed."""
    stream = await following.open_stream(visitor, await _follower(visitor, game), after)
    return stream.as_subscription(Event)


@api.endpoints.add(
    "GET /v1/events",
    name="follow_events",
    response_class=StreamingResponse,
    responses=following.STREAM_RESPONSES,
    openapi_extra=about(_NEED),
)
async def events_over_rest(
    visitor: UncheckedVisitor,
    after: Cursor | None = None,
    game: Followed | None = None,
    last_event_id: LastEventId = None,
) -> StreamingResponse:
    """The events that you may see, as they happen. With a cursor, first those that you missed."""
    require_storable(game, "game")
    with _NEED.held_to(visitor, {"game": game}) as held:
        follower = await _follower(held, game)
        return (await following.open_stream(held, follower, last_event_id or after)).as_response()


async def _follower(visitor: Visitor, game: str | None) -> Follower:
    if visitor.token and visitor.token.game_id:
        return follower_for(visitor.token)
    if game is not None:
        async with visitor.host.store.reading() as db:
            await access.watched_game(db, game, visitor.account_id)
    elif visitor.token is None:
        raise token_required()
    return Follower(visitor.account_id, game)
