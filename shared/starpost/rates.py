"""Reads a rate such as `60/minute`."""

_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400}


def read_rate(rate: str) -> tuple[int, int]:
    """How many, in how many seconds."""
    most, _, unit = rate.partition("/")
    return int(most), _SECONDS[unit]
