"""Works on only a few of an account's large bodies at a time. The others wait, unread.

Each takes megabytes of memory, and milliseconds of the event loop at every stage of its request.
"""

import asyncio
from weakref import WeakValueDictionary

from starpost.shares import over_share

AT_ONCE = 2
"""So that a sheet need not wait for the draft that was sent just before it."""
LONGEST_WAIT = 20
"""In seconds. A request that has not had its turn by then gets a 429."""


class LargeBodies:
    def __init__(self) -> None:
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def wait_for_turn(self, account_id: str) -> asyncio.Semaphore:
        """Release the result when the request is over."""
        turn = self._turns.setdefault(account_id, asyncio.Semaphore(AT_ONCE))
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await turn.acquire()
        except TimeoutError:
            raise over_share(wait=1) from None
        return turn
