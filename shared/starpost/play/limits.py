"""The child's side of the sandbox: it takes one job after another from its parent.

The child keeps the time limit itself, with an alarm that ends it. So the limit counts from when
the work begins, and holds even if the parent is frozen or dead.
"""

import contextlib
import functools
import gc
import importlib
import os
import pickle
import signal
import socket
import struct
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from starpost.play.garbage import collect_less_often

LENGTH = struct.Struct("!Q")
"""Goes before each pickle."""
READY = b"+"
"""Answers `Prepare`, once the module is imported."""

_is_child = False


@dataclass(frozen=True)
class Prepare:
    """Goes before a child's first job from a module, so that a failed start is not the job's."""

    module: str


@dataclass(frozen=True)
class Job:
    work: Callable[..., Any]
    args: tuple[Any, ...]
    seconds: float
    memory_mb: int


@dataclass(frozen=True)
class Outcome:
    seconds: float
    """The CPU time that the work took or, if it ended its child, the time that passed."""
    result: Any = None
    error: Exception | None = None


def framed(value: object) -> bytes:
    data = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data


@contextlib.contextmanager
def untimed() -> Iterator[None]:
    """In a child, stops the clock for the rest of its start-up, such as importing a ruleset."""
    left = signal.setitimer(signal.ITIMER_REAL, 0)[0] if _is_child else 0
    try:
        yield
    finally:
        if left:
            signal.setitimer(signal.ITIMER_REAL, left)


def serve(descriptor: int) -> None:
    """Returns when the parent has closed its end of the socket."""
    global _is_child
    _is_child = True
    # Only the parent reacts to a signal to the process group. It lets running work finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    # A copy is used, so that however this ends, the parent sees the socket close only at the exit.
    with socket.socket(fileno=os.dup(descriptor)) as parent, parent.makefile("rb") as jobs:
        while header := jobs.read(LENGTH.size):
            parent.sendall(_answer(jobs.read(*LENGTH.unpack(header))))


def _answer(pickled: bytes) -> bytes:
    began = time.process_time()
    try:
        job: Job | Prepare = pickle.loads(pickled)
        if isinstance(job, Prepare):
            return _prepare(job.module)
        _limit_memory(job.memory_mb)
        signal.setitimer(signal.ITIMER_REAL, job.seconds)
        began = time.process_time()
        result = job.work(*job.args)
        return framed(Outcome(time.process_time() - began, result))
    except Exception as error:
        # Pickling drops the traceback, but keeps notes. Its frames may hold much memory.
        traceback.clear_frames(error.__traceback__)
        error.add_note("In the child:\n" + "".join(traceback.format_tb(error.__traceback__)))
        return framed(Outcome(time.process_time() - began, error=error))
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _prepare(module: str) -> bytes:
    # If the import fails, it does so again in the job, which reports it.
    with contextlib.suppress(Exception):
        importlib.import_module(module)
    gc.collect()
    collect_less_often()
    return READY


@functools.lru_cache(maxsize=1)
def _limit_memory(megabytes: int) -> None:
    if sys.platform == "linux":
        import resource

        ceiling, wanted = resource.getrlimit(resource.RLIMIT_AS)[1], megabytes << 20
        unlimited = ceiling == resource.RLIM_INFINITY
        resource.setrlimit(
            resource.RLIMIT_AS, (wanted if unlimited else min(wanted, ceiling), ceiling)
        )
