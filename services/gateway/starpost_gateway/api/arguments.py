"""Checks that hold for every argument of every operation."""

import dataclasses
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from starpost.errors import ApiError, invalid

DEEPEST = 24
LARGEST_NUMBER = 2**53
_SURROGATE = re.compile("[\ud800-\udfff]")


def require_storable(value: object, where: str, depth: int = 0) -> None:
    """Refuses what JSON, UTF-8 or PostgreSQL cannot hold, wherever it is nested."""
    if depth > DEEPEST:
        raise _refused(where, f"values may nest {DEEPEST} deep")
    if isinstance(value, str):
        if "\0" in value or (not value.isascii() and _SURROGATE.search(value)):
            raise _refused(where, "text cannot hold NUL or half of a surrogate pair")
    elif isinstance(value, int | float):
        if abs(value) > LARGEST_NUMBER or math.isnan(value):
            raise _refused(where, "a number must be finite and at most 2^53")
    elif isinstance(value, list):
        for item in value:
            require_storable(item, where, depth + 1)
    elif isinstance(value, dict):
        require_storable([*value, *value.values()], where, depth)
    elif dataclasses.is_dataclass(value):
        for name, inner in vars(value).items():
            require_storable(inner, name, depth + 1)


def _refused(where: str, why: str) -> ApiError:
    return invalid("invalid_request", f"{where}: {why}")


def invalid_request(errors: Iterable[Mapping[str, Any]], within: str = "") -> ApiError:
    """An `ApiError` from pydantic's errors. It never quotes the input, which may be a password."""
    faults = []
    for error in errors:
        path = [str(part)[:40] for part in (within, *error["loc"]) if part != ""]
        where = ".".join(path[1:] if path[0] in ("body", "query", "path") else path) or path[0]
        if error["type"] == "unexpected_keyword_argument":
            faults.append(f"{where}: there is no such field")
        else:
            faults.append(f"{where}: {error['msg'].removeprefix('Value error, ')}")
    return invalid("invalid_request", "; ".join(faults[:10]).encode(errors="replace").decode())
