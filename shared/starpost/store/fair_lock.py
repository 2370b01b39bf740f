"""The queue for SQLite's one writer, which payers share by time and not by transactions.

This is start-time fair queueing. A clock advances by the time that each payer has had, and a
request waits until the clock has reached the end of its payer's last turn. So a payer who has not
written of late goes next, however many others are waiting.

The host's own work has no payer, and overtakes nobody: a step must not close while a sheet that
came in time is waiting here.
"""

import asyncio
import contextlib
import heapq
import itertools
import time
from collections.abc import AsyncIterator, Callable

from cachetools import LRUCache

from starpost.shares import MOST_PAYERS, payer

MOST_CHARGED = 0.2
"""In seconds. A longer turn is more likely the disk's fault than its payer's."""


class FairLock:
    def __init__(self, longest_wait: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._longest_wait, self._clock = longest_wait, clock
        self._is_held = False
        self._present = self._latest_start = 0.0
        self._last_turn_ends: LRUCache[str, float] = LRUCache(MOST_PAYERS)
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()

    @contextlib.asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        """For the present payer. Raises `TimeoutError` after the longest wait."""
        if paying := payer.get():
            start = max(self._present, self._last_turn_ends.get(paying.name, 0))
        else:
            start = self._latest_start
        self._latest_start = max(self._latest_start, start)
        if self._is_held:
            await self._wait_until(start)
        self._is_held, self._present, began = True, start, self._clock()
        try:
            yield
        finally:
            if paying:
                self._last_turn_ends[paying.name] = start + min(self._clock() - began, MOST_CHARGED)
            self._hand_on()

    async def _wait_until(self, start: float) -> None:
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (start, next(self._arrivals), turn))
        try:
            async with asyncio.timeout(self._longest_wait):
                await turn
        except BaseException:
            # The lock may have been handed over just as the wait was given up.
            if turn.done() and not turn.cancelled():
                self._hand_on()
            raise

    def _hand_on(self) -> None:
        while self._waiting:
            if not (turn := heapq.heappop(self._waiting)[-1]).done():
                turn.set_result(None)
                return
        self._is_held = False
