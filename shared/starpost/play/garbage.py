"""Tunes Python's cycle collector for work that makes many objects and few cycles."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""Python's own figure is 700, which a turn passes every few lines."""


def collect_less_often() -> None:
    """Call it after imports: what exists by then is never looked at again.

    It is not for a service, in which one cycle may hold megabytes of a request.
    """
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
