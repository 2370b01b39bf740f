"""The hex map. A hex is a column letter and a row digit, so sorting names gives hex order."""

from functools import cache

ORION = "E5"
HEX_PATTERN = "[A-I][1-9]"


def axial(hex: str) -> tuple[int, int]:
    return ord(hex[0]) - ord(ORION[0]), int(hex[1]) - int(ORION[1])


@cache
def distance(start: str, end: str) -> int:
    (q1, r1), (q2, r2) = axial(start), axial(end)
    return max(abs(q1 - q2), abs(r1 - r2), abs(q1 - q2 + r1 - r2))


@cache
def galaxy(radius: int) -> tuple[str, ...]:
    """The hexes of a map, in hex order."""
    names = (column + row for column in "ABCDEFGHI" for row in "123456789")
    return tuple(hex for hex in names if distance(hex, ORION) <= radius)


@cache
def around(centre: str, reach: int, radius: int) -> tuple[str, ...]:
    """The hexes of a map within `reach` of one of them, which is included."""
    return tuple(hex for hex in galaxy(radius) if distance(hex, centre) <= reach)
