"""Shares a process's children among accounts, by the CPU time that their work takes.

Work adds to its payer's debt, and the debt is paid off at a steady rate. Each process keeps its own
accounts, since it is its own children that it shares out.
"""

import math
import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass

import msgspec
from cachetools import LRUCache

from starpost.errors import ApiError
from starpost.settings import Settings

MOST_PAYERS = 100_000
HEAVY_PART_OF_BURST = 0.1
OVER_SHARE = "over_share"


class Payer(msgspec.Struct, frozen=True, array_like=True):
    """Whom work is charged to. It travels with each request, from service to service."""

    name: str
    """An account's id or, for a caller with no token, its address."""
    expected_seconds: float = 0
    """A guess from the size of the work. It is counted until the true cost is known."""


payer: ContextVar[Payer | None] = ContextVar("payer", default=None)
"""None for the host's own work, such as a mail that it writes."""

_SECONDS_PER_BYTE = 1e-5
"""The cost of checking unreadable lines, assumed for any text until its true cost is known."""
_LONGEST_GUESS = 5


def expected_seconds(size: int) -> float:
    """A guess at the work that a text of this many bytes brings."""
    return min(size * _SECONDS_PER_BYTE, _LONGEST_GUESS)


@dataclass(slots=True)
class _Debt:
    seconds: float
    at: float


class Shares:
    def __init__(
        self, settings: Settings, clock: Callable[[], float] = time.monotonic, part: float = 1
    ) -> None:
        """A payer may be ahead by this `part` of the burst that the settings give."""
        self._rate, self._clock = settings.work_share, clock
        self.burst = settings.work_burst.total_seconds() * part
        self._debts: LRUCache[str, _Debt] = LRUCache(MOST_PAYERS)

    def debt(self, name: str) -> float:
        """The payer's present debt, in seconds of CPU."""
        debt = self._debts.get(name)
        return max(0, debt.seconds - (self._clock() - debt.at) * self._rate) if debt else 0

    def charge(self, name: str, seconds: float) -> None:
        self._debts[name] = _Debt(self.debt(name) + seconds, self._clock())

    def has_used_much(self, name: str) -> bool:
        return self.debt(name) > HEAVY_PART_OF_BURST * self.burst

    def seconds_to_wait(self, name: str) -> float:
        """How long until the payer is within its share again."""
        return max(0, self.debt(name) - self.burst) / self._rate

    def admit(self, name: str, in_hand: float = 0, bursts: int = 1) -> None:
        """Refuses a payer whose debt, with the work that it has in hand, is past the limit."""
        excess = self.debt(name) + in_hand - bursts * self.burst
        if excess > 0:
            raise over_share(math.ceil(excess / self._rate))


def over_share(wait: int) -> ApiError:
    detail = f"You have used your share of the server's time for now. Wait {wait} s."
    return ApiError(429, OVER_SHARE, detail, retry_after=wait)
