"""Works on only a few of a payer's reads at a time.

A save needs many passes of the event loop, and in each it waits for every other request that has
work to do. So it is the number of a payer's requests in hand that delays others, and not only
their cost.
"""

import asyncio
import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from starlette.types import Message, Send

from starpost.shares import over_share

AT_ONCE = 3
LONGEST_WAIT = 20
"""In seconds. A request that has not had its turn by then gets a 429."""


@dataclass
class _Request:
    """A GraphQL request asks once for each of its fields, and all of them share one turn."""

    asking: asyncio.Lock = field(default_factory=asyncio.Lock)
    turn: asyncio.Semaphore | None = None
    answered: bool = False

    def end_turn(self) -> None:
        self.answered = True
        if self.turn:
            self.turn.release()
            self.turn = None


_request: ContextVar[_Request | None] = ContextVar("request", default=None)


@contextlib.contextmanager
def as_one_request() -> Iterator[_Request]:
    """The reads in this block share one turn, which ends with it."""
    request, outer = _Request(), _request.get()
    _request.set(request)
    try:
        yield request
    finally:
        request.end_turn()
        _request.set(outer)


@contextlib.contextmanager
def until_answered(send: Send) -> Iterator[Send]:
    """A request's turn ends when its answer begins, so no stream or socket keeps one."""

    async def answer(message: Message) -> None:
        request.end_turn()
        await send(message)

    with as_one_request() as request:
        yield answer


class ReadsInHand:
    def __init__(self) -> None:
        self._turns: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def wait_for_turn(self, payer_name: str) -> None:
        if (request := _request.get()) is None:
            return
        try:
            async with asyncio.timeout(LONGEST_WAIT), request.asking:
                if not (request.turn or request.answered):
                    turn = self._turns.setdefault(payer_name, asyncio.Semaphore(AT_ONCE))
                    await turn.acquire()
                    request.turn = turn
        except TimeoutError:
            raise over_share(wait=1) from None
        if request.answered:
            request.end_turn()
