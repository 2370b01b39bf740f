"""Spreads out the work of long downloads, so that other requests are served in between."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator

from starpost.shares import Shares

PART_OF_TIME = 1 / 3
"""How much of a gateway's time all of its downloads may take together."""
_PIECE_BYTES = 32 << 10
_SECONDS_TO_SEND_A_BYTE = 4e-8
"""Mostly for compressing it, which happens in a task that is not metered."""
_LONGEST_WORK = 0.1
"""A part that took longer to make has mostly waited, for the database or for other requests."""


class Downloads:
    """Each download rests after its work. The more that are resting, the longer each does."""

    def __init__(self, shares: Shares) -> None:
        self._shares = shares
        self._resting = Counter[str]()
        """By payer. A download that waits for a slow client takes no time, and is not counted."""

    async def with_rests(self, payer: str, parts: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
        """Rests after making each part."""
        began = time.monotonic()
        async for part in parts:
            await self.rest(payer, min(time.monotonic() - began, _LONGEST_WORK))
            yield part
            began = time.monotonic()

    async def in_pieces(self, payer: str, part: bytes) -> AsyncIterator[bytes]:
        """For an answer that is under way, and so can be slowed to the share but not refused."""
        for start in range(0, len(part), _PIECE_BYTES):
            piece = part[start : start + _PIECE_BYTES]
            yield piece
            self._shares.charge(payer, seconds := len(piece) * _SECONDS_TO_SEND_A_BYTE)
            await self.rest(payer, seconds)
            if wait := self._shares.seconds_to_wait(payer):
                await asyncio.sleep(wait)

    async def rest(self, payer: str, seconds_of_work: float) -> None:
        """Payers get equal parts of the time, and each payer's downloads equal parts of that."""
        self._resting[payer] += 1
        own_part = PART_OF_TIME / len(self._resting) / self._resting[payer]
        try:
            await asyncio.sleep(seconds_of_work / own_part - seconds_of_work)
        finally:
            self._resting[payer] -= 1
            if not self._resting[payer]:
                del self._resting[payer]
