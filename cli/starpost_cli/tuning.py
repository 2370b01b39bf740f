"""Sets up the interpreter of a process that serves requests for months."""

import ctypes
import gc
import platform
import sys

_LARGE_BLOCK = 1 << 20
_MOST_KEPT_FREE = 4 << 20
# The numbers of mallopt's parameters, from glibc's malloc.h.
_M_TRIM_THRESHOLD = -1
_M_MMAP_THRESHOLD = -3


def give_back_large_blocks() -> None:
    """Has a large block of memory go back to the system as soon as it is freed.

    By default glibc stops doing that for any size that it has freed once. Each thread that has
    hashed a password would then keep its 19 MiB for good.
    """
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)
        mallopt(_M_TRIM_THRESHOLD, _MOST_KEPT_FREE)


def keep_pauses_short() -> None:
    """Call it once the services have been imported."""
    # Or each full collection would stall requests while it looked through all the libraries.
    gc.freeze()
    # While a thread computes, the event loop waits this long after each call to the system.
    sys.setswitchinterval(0.001)
