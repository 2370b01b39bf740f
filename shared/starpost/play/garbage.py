"""Tunes Python's cycle collector for work that makes many objects and few cycles."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""Python's own figure is 700, which a turn passes every few lines."""


def collect_less_often() -> None:
    """Call it once a process has started up: what exists by then is never looked at again."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
