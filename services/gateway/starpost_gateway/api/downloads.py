"""Spreads out the work of a long download, so that other requests are served in between."""

import asyncio
import time
from collections.abc import AsyncIterator

from starpost_gateway.api.callers import Visitor

_PIECE_BYTES = 32 << 10
_SECONDS_TO_SEND_A_BYTE = 4e-8
"""Mostly for compressing it, which happens in a task that is not metered."""
_REST_FOR_WORK = 2
_LONGEST_REST = 0.2


async def with_rests(parts: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Rests after making each part, for twice as long as that took, up to a limit."""
    began = time.monotonic()
    async for part in parts:
        await asyncio.sleep(min(_REST_FOR_WORK * (time.monotonic() - began), _LONGEST_REST))
        yield part
        began = time.monotonic()


async def in_pieces(visitor: Visitor, part: bytes) -> AsyncIterator[bytes]:
    """For an answer that is under way, and so can be slowed to the share but no longer refused."""
    shares, name = visitor.gateway.own_shares, visitor.payer_name
    for start in range(0, len(part), _PIECE_BYTES):
        piece = part[start : start + _PIECE_BYTES]
        yield piece
        shares.charge(name, seconds := len(piece) * _SECONDS_TO_SEND_A_BYTE)
        await asyncio.sleep(max(_REST_FOR_WORK * seconds, shares.seconds_to_wait(name)))
