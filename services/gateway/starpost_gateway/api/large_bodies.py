"""Works on only a few of an account's large bodies at a time. The others wait, unread.

Each takes megabytes of memory, and milliseconds of the event loop at every stage of its request.
Each route has turns of its own, so that a sheet does not wait for previews.
"""

import asyncio
from collections.abc import AsyncIterator
from weakref import WeakValueDictionary

from starpost.errors import ApiError
from starpost.shares import over_share

AT_ONCE = 2
"""So that a sheet need not wait for the draft that was sent just before it."""
LONGEST_WAIT = 20
"""In seconds. A request that has not had its turn by then gets a 429."""
LONGEST_SILENCE = 15
"""In seconds. A phone that has lost its signal must not keep a turn from its next try."""


class LargeBodies:
    def __init__(self) -> None:
        self._turns: WeakValueDictionary[tuple[str, str], asyncio.Semaphore] = WeakValueDictionary()

    async def wait_for_turn(self, account_id: str, route: str) -> asyncio.Semaphore:
        """Release the result when the request is over."""
        turn = self._turns.setdefault((account_id, route), asyncio.Semaphore(AT_ONCE))
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await turn.acquire()
        except TimeoutError:
            raise over_share(wait=1) from None
        return turn


async def next_chunk(chunks: AsyncIterator[bytes]) -> bytes | None:
    """Of a body that has its turn. None at its end."""
    try:
        async with asyncio.timeout(LONGEST_SILENCE):
            return await anext(chunks, None)
    except TimeoutError:
        detail = f"No more of the body came for {LONGEST_SILENCE} s. Send the request again."
        raise ApiError(408, "body_stalled", detail) from None
