"""The response for server-sent events, of which a gateway keeps thousands open."""

import asyncio
from collections.abc import AsyncIterator

from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

# nginx would otherwise hold events back until its buffer is full.
_HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}


class EventStreamResponse(StreamingResponse):
    """Starlette's own waits for the client's end in an AnyIO task group, which takes 5 kB more."""

    def __init__(self, frames: AsyncIterator[bytes]) -> None:
        super().__init__(frames, 200, _HEADERS, "text/event-stream")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            async with asyncio.timeout(None) as until_disconnected:
                listening = asyncio.create_task(
                    self._end_on_disconnect(receive, until_disconnected)
                )
                try:
                    await self.stream_response(send)
                finally:
                    listening.cancel()
        except TimeoutError:
            if not until_disconnected.expired():
                raise

    async def _end_on_disconnect(self, receive: Receive, sending: asyncio.Timeout) -> None:
        await self.listen_for_disconnect(receive)
        sending.reschedule(0)
