"""The queue for a few child processes, in which no payer can keep another waiting for long.

A payer never has all the places, and each waits with only as many jobs as it may run, so payers
take turns. Heavy work, which is large or from a payer who has used much of late, gets half of the
places at most. The others stay free for ordinary requests, however many payers are heavy.
"""

import asyncio
import contextlib
import math
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from starpost.errors import unavailable
from starpost.shares import Payer, Shares, over_share
from starpost.shares import payer as present_payer

MOST_JOBS_OF_A_PAYER = 64
HEAVY_JOB_SECONDS = 0.1
STALL_PART_OF_WAIT = 0.2
"""No write takes this much of the longest wait, unless the database has stalled."""


@dataclass
class _Jobs:
    """One payer's jobs, waiting or running."""

    places: asyncio.Semaphore
    count: int = 0
    expected_seconds: float = 0


class FairQueue:
    def __init__(
        self, shares: Shares, places: int, bursts: int = 1, most_jobs: int = MOST_JOBS_OF_A_PAYER
    ) -> None:
        """With more `bursts`, this queue still serves a payer whom the others already refuse."""
        self._shares, self._bursts, self._most_jobs = shares, bursts, most_jobs
        self._places, self._heavy_places = asyncio.Semaphore(places), asyncio.Semaphore(places // 2)
        self._places_of_a_payer = places - 1
        self._jobs: dict[str, _Jobs] = {}

    @contextlib.asynccontextmanager
    async def place(self, payer: Payer | None) -> AsyncIterator[bool]:
        """Waits for a place, and says if the work is heavy. A payer past its share gets a 429."""
        turn = self._turn(payer) if payer else contextlib.nullcontext(False)
        async with turn as is_heavy, self._places:
            yield is_heavy

    @contextlib.asynccontextmanager
    async def _turn(self, payer: Payer) -> AsyncIterator[bool]:
        shares, name = self._shares, payer.name
        jobs = self._jobs.get(name) or _Jobs(asyncio.Semaphore(self._places_of_a_payer))
        shares.admit(name, jobs.expected_seconds, self._bursts)
        if jobs.count >= self._most_jobs:
            raise over_share(wait=1)
        self._jobs[name] = jobs
        jobs.count += 1
        jobs.expected_seconds += payer.expected_seconds
        try:
            async with jobs.places:
                # The jobs ahead of this one may have cost more than was expected.
                shares.admit(name, bursts=self._bursts)
                is_heavy = shares.has_used_much(name) or payer.expected_seconds > HEAVY_JOB_SECONDS
                async with self._heavy_places if is_heavy else contextlib.nullcontext():
                    yield is_heavy
        finally:
            jobs.count -= 1
            jobs.expected_seconds -= payer.expected_seconds
            if not jobs.count:
                del self._jobs[name]


@dataclass
class _Places:
    """One payer's places in a `Turns`."""

    free: asyncio.Semaphore
    taken_at: list[float] = field(default_factory=list)
    stalled_at: float = -math.inf
    """When one was last given back after being held for too long."""


class Turns:
    """Lets each payer have only a few places in a queue, so that others need not wait for more."""

    def __init__(self, places: int, seconds: float) -> None:
        """A payer waits `seconds` at most for one of its own places."""
        self._places, self._seconds = places, seconds
        self._stall = seconds * STALL_PART_OF_WAIT
        self._by_payer: WeakValueDictionary[str, _Places] = WeakValueDictionary()

    @contextlib.asynccontextmanager
    async def of_payer(self) -> AsyncIterator[None]:
        if (paying := present_payer.get()) is None:
            yield
            return
        own = self._by_payer.setdefault(paying.name, _Places(asyncio.Semaphore(self._places)))
        await self._wait_for(own)
        own.taken_at.append(taken_at := time.monotonic())
        try:
            yield
        finally:
            own.taken_at.remove(taken_at)
            if (now := time.monotonic()) - taken_at > self._stall:
                own.stalled_at = now
            own.free.release()

    async def _wait_for(self, own: _Places) -> None:
        """Raises a 429 if the payer's own queue was too long, and a 503 if it stood still."""
        began = time.monotonic()
        try:
            async with asyncio.timeout(self._seconds if own.free.locked() else None):
                await own.free.acquire()
        except TimeoutError:
            is_stalled = any(time.monotonic() - at > self._stall for at in own.taken_at)
            if is_stalled or own.stalled_at > began:
                raise unavailable("The database is slow to answer. Try again.") from None
            raise over_share(wait=1) from None
