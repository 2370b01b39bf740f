"""Runs ruleset code in child processes, so that no game can stall or crash a service."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar, TypeVarTuple, cast

from starpost import children
from starpost.errors import ApiError, invalid
from starpost.fair_queue import FairQueue
from starpost.host import Host
from starpost.monitoring.metrics import HOST_FAULTS
from starpost.play.limits import Job
from starpost.rules import Refusal
from starpost.shares import payer
from starpost.store.database import in_write_transaction

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

_TRIES = 2
"""A child may have been killed while it was idle, and the next one may well work."""


class RulesFailed(ApiError):
    """The child raised, crashed or ran out of time. Only the log has the details: they may leak."""

    def __init__(self, how: str) -> None:
        super().__init__(422, "rules_failed", f"The game's rules {how}.")


class HostFailed(ApiError):
    """The machine could not start a child, or killed it. The same work may succeed later."""

    CAUSE = "The server is short of memory or processes."

    def __init__(self) -> None:
        super().__init__(503, "unavailable", f"{self.CAUSE} Try again.", retry_after=2)


class Sandbox:
    """Some child processes, shared fairly. Work that must not wait for other work gets its own."""

    def __init__(
        self, host: Host, time_limit: timedelta | None = None, *, fair: bool = True, **queueing: int
    ) -> None:
        """`queueing` is for the `FairQueue`. If not `fair`, work is charged but never held."""
        self._fair = fair
        settings, self._shares = host.settings, host.shares
        self._seconds = (time_limit or settings.request_time_limit).total_seconds()
        self._memory_mb = settings.child_memory_mb
        self._queue = FairQueue(host.shares, settings.children, **queueing)

    async def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """`work` must live in a module that is cheap to import. A `Refusal` becomes a 422.

        Its time is charged to the present payer, who gets a 429 if it is past its share.
        """
        if in_write_transaction():
            raise RuntimeError("a child process must not be awaited while the database is locked")
        try:
            async with self._queue.place(payer.get() if self._fair else None) as heavy:
                return await self._run_and_charge(work, args, heavy)
        except Refusal as refusal:
            raise invalid(refusal.code, refusal.message) from None
        except ApiError:
            raise
        except children.OutOfTime:
            log.error("%s ran out of time", work.__name__)
            raise RulesFailed("took too long") from None
        except MemoryError:
            log.error("%s ran out of memory", work.__name__)
            raise RulesFailed("needed too much memory") from None
        except Exception:
            log.exception("%s failed", work.__name__)
            raise RulesFailed("met an error") from None

    async def _run_and_charge(
        self, work: Callable[..., T], args: tuple[Any, ...], heavy: bool
    ) -> T:
        job = Job(work, args, self._seconds, self._memory_mb)
        for _ in range(_TRIES):
            try:
                outcome = await children.run(job, heavy)
            except children.ChildLost as fault:
                HOST_FAULTS.inc()
                log.warning("the machine could not run %s: %s", work.__name__, fault)
                continue
            if paying := payer.get():
                self._shares.charge(paying.name, outcome.seconds)
            if outcome.error is None:
                return cast(T, outcome.result)
            try:
                raise outcome.error
            finally:
                # Or the error and this frame would keep each other, and the job's arguments, alive.
                del outcome
        raise HostFailed
