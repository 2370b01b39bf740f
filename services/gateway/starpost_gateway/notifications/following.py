"""Reading the event log from a cursor: as a page, as server-sent events or as a subscription."""

import contextlib
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import msgspec
from pydantic import Field
from starlette.responses import StreamingResponse

from starpost.errors import invalid
from starpost.failures import explain
from starpost.store import audience
from starpost.store.audience import Follower
from starpost.store.numbering import PERIOD, number_events, start_of_period
from starpost.store.tables import Event
from starpost_gateway.api.callers import Visitor
from starpost_gateway.api.event_stream import EventStreamResponse
from starpost_gateway.api.feed import Stream
from starpost_gateway.api.parameters import InHeader

Shown = TypeVar("Shown")

_RECONNECT_MS = 1000

Cursor = Annotated[
    str, Field(max_length=100, description="An event's `id` or a `cursor`. `0` is the beginning.")
]
LastEventId = Annotated[
    str | None, InHeader("Last-Event-ID"), Field(description="Takes the place of `after`.")
]
STREAM_RESPONSES: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "Each event has its `id`, its kind as `event`, and itself as `data`.",
        "content": {"text/event-stream": {"schema": {"type": "string"}}},
    }
}


async def read_page(
    visitor: Visitor, follower: Follower, after: str, limit: int, shape: Callable[..., Shown]
) -> dict[str, Any]:
    """The `items`, `next` and `cursor` of a page of events."""
    period = await _present_period(visitor)
    start = _position(after, period)
    async with visitor.host.store.reading() as db:
        found = await follower.read(db, start, limit + 1)
    following = str(found[limit - 1].id) if len(found) > limit else None
    return {
        "items": [_shown(event, shape) for event in found[:limit]],
        "next": following,
        "cursor": following or str(max([start, period, *(event.id for event in found)])),
    }


@dataclass(frozen=True)
class OpenStream:
    start: int
    events: AsyncGenerator[Event | None, None]
    """None marks a quiet spell."""

    async def as_subscription(self, shape: Callable[..., Shown]) -> AsyncGenerator[Shown, None]:
        async with contextlib.aclosing(self.events):
            try:
                async for event in self.events:
                    if event:
                        yield _shown(event, shape)
            except Exception as failure:
                raise explain(failure) from None

    def as_response(self) -> StreamingResponse:
        return EventStreamResponse(self._frames())

    async def _frames(self) -> AsyncIterator[bytes]:
        # With an id from the outset, a client that is cut off before any event still misses none.
        yield b"retry: %d\nid: %d\n\n" % (_RECONNECT_MS, self.start)
        async with contextlib.aclosing(self.events):
            try:
                async for event in self.events:
                    yield _frame(event) if event else b":\n\n"
            except Exception as failure:
                # The status has been sent. The client learns of a lasting fault when it reconnects.
                yield b": %s\n\n" % explain(failure).code.encode()


async def open_stream(visitor: Visitor, follower: Follower, after: str | None) -> OpenStream:
    """From the cursor or, without one, from now."""
    if after is None:
        start = await follower.present_cursor(visitor.host.store)
    else:
        start = _position(after, await _present_period(visitor))
    digest = visitor.token.digest if visitor.token else None
    stream = Stream(follower, digest, caller=visitor.payer_name)
    visitor.gateway.feed.require_room(stream)
    return OpenStream(start, visitor.gateway.feed.follow(stream, start))


def _frame(event: Event) -> bytes:
    data = msgspec.json.encode(audience.published(event))
    return b"id: %d\nevent: %s\ndata: %s\n\n" % (event.id, event.kind.encode(), data)


async def _present_period(visitor: Visitor) -> int:
    return start_of_period(await number_events(visitor.host.store, reach_this_period=True))


def _position(cursor: str, period: int) -> int:
    """The event id in a cursor. One beyond the present period is from elsewhere, and is refused."""
    is_number = cursor.isascii() and cursor.isdecimal() and len(cursor) < 20
    if not (is_number and int(cursor) < period + PERIOD):
        raise invalid("invalid_cursor", "That is not the id of an event on this server, or `0`.")
    return int(cursor)


def _shown(event: Event, shape: Callable[..., Shown]) -> Shown:
    return shape(**audience.published(event) | {"at": event.created_at})
