"""This process's children, which are kept for the next job. `starpost.sandbox` shares them out.

The usual process pools do not say how a child ended, and that tells whose fault it was.
"""

import asyncio
import atexit
import os
import pickle
import signal
import socket
import subprocess
import sys
import time
from collections import deque

from starpost.play.limits import LENGTH, READY, Job, Outcome, Prepare, framed

START_SECONDS = 120
"""How long a child may take to start and to import a ruleset, on top of its job's time limit."""
_IDLE_SECONDS = 300
_BYTES_AT_ONCE = 100_000
_MAIN = "import sys; from starpost.play.limits import serve; serve(int(sys.argv[1]))"


class ChildLost(Exception):
    """The machine could not start the child, or killed it. The job is not to blame."""


class OutOfTime(Exception):
    pass


class Crashed(Exception):
    pass


class _Ended(OSError):
    """The child ended after it had read all that it was sent. Otherwise its socket is reset."""


class _Child:
    def __init__(self) -> None:
        self.idle_since = 0.0
        self._modules: set[str] = set()
        self._link, theirs = socket.socketpair()
        with theirs:
            try:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _MAIN, str(theirs.fileno())],
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                    pass_fds=[theirs.fileno()],
                    # What rules print may be a game's secret.
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )
            except OSError:
                self._link.close()
                raise
        self._link.setblocking(False)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    async def run(self, job: Job) -> Outcome:
        loop = asyncio.get_running_loop()
        if (module := job.work.__module__) not in self._modules:
            await loop.sock_sendall(self._link, framed(Prepare(module)))
            await self._receive(len(READY))
            self._modules.add(module)
        await loop.sock_sendall(self._link, framed(job))
        began = time.monotonic()
        try:
            answer = await self._read_answer()
        except _Ended:
            # Its socket closes only as it exits, so killing it does not change its status.
            status = self.end()
            if status == -signal.SIGKILL:
                raise ChildLost("it was killed, most likely for want of memory") from None
            error = OutOfTime() if status == -signal.SIGALRM else Crashed(f"status {status}")
            return Outcome(time.monotonic() - began, error=error)
        outcome: Outcome = pickle.loads(answer)
        return outcome

    async def _read_answer(self) -> memoryview:
        data = bytearray()
        while len(data) < LENGTH.size or len(data) < LENGTH.size + LENGTH.unpack_from(data)[0]:
            data += await self._receive(_BYTES_AT_ONCE)
        return memoryview(data)[LENGTH.size :]

    async def _receive(self, most: int) -> bytes:
        if data := await asyncio.get_running_loop().sock_recv(self._link, most):
            return data
        raise _Ended("the child has ended")

    def end(self) -> int:
        self._link.close()
        self._process.kill()
        return self._process.wait()


_idle: deque[_Child] = deque()


async def run(job: Job, heavy: bool = False) -> Outcome:
    """Runs the job in an idle child, or in a new one. Cancelling kills the child.

    A `heavy` job leaves the child that other jobs last used, so that they wait for no start-up.
    """
    child = None
    try:
        child = _take_idle(heavy) or _Child()
        async with asyncio.timeout(START_SECONDS + job.seconds):
            outcome = await child.run(job)
    except BaseException as failure:
        if child:
            child.end()
        if isinstance(failure, OSError):
            raise ChildLost(str(failure) or "it did not start in time") from None
        raise
    child.idle_since = time.monotonic()
    _idle.insert(0 if heavy else len(_idle), child)
    return outcome


def _take_idle(heavy: bool) -> _Child | None:
    while len(_idle) > 1 and time.monotonic() - _idle[0].idle_since > _IDLE_SECONDS:
        _idle.popleft().end()
    while len(_idle) > (1 if heavy else 0):
        if (child := _idle.popleft() if heavy else _idle.pop()).alive:
            return child
        child.end()
    return None


@atexit.register
def end_idle() -> None:
    while _idle:
        _idle.pop().end()
