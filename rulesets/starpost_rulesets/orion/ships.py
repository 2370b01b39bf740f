"""Hulls, parts and orbital bases: what fits, and what it costs."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec import Struct

from starpost.rules import Refusal

HullName = Literal["corvette", "frigate", "destroyer", "cruiser", "dreadnought", "titan"]
PartName = Literal["gun", "computer", "shields", "armour", "thruster", "tanks", "colony", "troops"]
Parts = tuple[str, ...]
"""One entry for each part, with its variants in alphabetical order: `gun:hr`."""

MOST_GUNS = 6
MARINES_PER_TRANSPORT = 2
RAPID_FIRE_ATTACK = 2


class Hull(NamedTuple):
    size: int
    capacity: int
    defence: int
    price: int
    yard: int = 0
    """The rank of the base that it needs in orbit."""


class Base(NamedTuple):
    name: str
    rank: int
    """Also the ships that it supplies, and the level of Construction that it needs."""
    price: int
    parts: Parts


class Variant(NamedTuple):
    space: int
    price: int
    strength: int = 0
    """Added to a gun's damage, or to another part's rating."""


HULLS = {
    "corvette": Hull(size=1, capacity=2, defence=8, price=2),
    "frigate": Hull(size=2, capacity=5, defence=7, price=4),
    "destroyer": Hull(size=3, capacity=9, defence=6, price=6),
    "cruiser": Hull(size=4, capacity=14, defence=5, price=8, yard=1),
    "dreadnought": Hull(size=5, capacity=20, defence=4, price=10, yard=2),
    "titan": Hull(size=6, capacity=28, defence=3, price=12, yard=3),
}

_SMALL_GUNS = ("gun", "gun", "gun:lor", "gun:lor")
_STARBASE = ("computer", "shields", "armour", "gun:hr", *_SMALL_GUNS)
_STATION = ("computer:p", "shields:r", "armour", "gun:hr", "gun:hr", *_SMALL_GUNS)
_FORT = ("computer:p", "shields:r", "armour:r", *["gun:hr"] * 4, "gun:h", "gun:h")
BASES = {
    "starbase": Base("star base", rank=1, price=9, parts=_STARBASE),
    "station": Base("battle station", rank=2, price=16, parts=_STATION),
    "fort": Base("star fort", rank=3, price=27, parts=_FORT),
}

# Shields and armour are priced by the hull's size.
_SPACE = {"gun": 2, "shields": 2, "armour": 2, "colony": 9, "troops": 5}
_PRICE = {"gun": 1, "thruster": 1, "computer": 1, "tanks": 0, "colony": 1, "troops": 0}
_PLATING = {"l": Variant(-1, -1, -1), "r": Variant(1, 2, 1)}
_VARIANTS = {
    "gun": {
        "o": Variant(-1, -1, -2),
        "l": Variant(-1, -1, -2),
        "r": Variant(1, 1),
        "f": Variant(1, 1),
        "h": Variant(1, 1, 2),
    },
    "computer": {"o": Variant(0, -1, -1), "p": Variant(1, 1, 1)},
    "shields": _PLATING,
    "armour": _PLATING,
}
LINE_OF_PART = {"gun": "guns", "computer": "computer", "shields": "shields", "armour": "armour"}


class Levels(Struct, frozen=True):
    """The technology levels at which parts were fitted; 0 for a part that is not aboard."""

    drive: int = 0
    guns: int = 0
    computer: int = 0
    shields: int = 0
    armour: int = 0


class Part(NamedTuple):
    kind: str
    variants: str

    @property
    def figures(self) -> list[Variant]:
        return [_VARIANTS[self.kind][letter] for letter in self.variants]

    @property
    def space(self) -> int:
        return max(1, _SPACE.get(self.kind, 1) + sum(each.space for each in self.figures))

    @property
    def strength(self) -> int:
        return sum(each.strength for each in self.figures)

    def price(self, hull: Hull) -> int:
        changes = [each.price for each in self.figures]
        reduced = _PRICE.get(self.kind, hull.size) + sum(min(0, change) for change in changes)
        return max(0, reduced) + sum(max(0, change) for change in changes)


@lru_cache(maxsize=1024)
def unpack(parts: Parts) -> tuple[Part, ...]:
    return tuple(Part(*part.partition(":")[::2]) for part in parts)


@lru_cache(maxsize=1024)
def list_price(hull: str, parts: Parts) -> int:
    return HULLS[hull].price + sum(part.price(HULLS[hull]) for part in unpack(parts))


def space_taken(parts: Parts) -> int:
    return sum(part.space for part in unpack(parts))


def is_armed(parts: Parts) -> bool:
    return any(part.kind == "gun" for part in unpack(parts))


def marines_carried(parts: Parts) -> int:
    return MARINES_PER_TRANSPORT * parts.count("troops")


def half(price: int) -> int:
    return (price + 1) // 2


def spell(parts: Iterable[str]) -> str:
    """Parts as a design order writes them."""
    runs = ((part, len(list(run))) for part, run in groupby(parts))
    return " ".join(part if count == 1 else f"{part}*{count}" for part, count in runs)


def check_design(hull: str, parts: Parts) -> None:
    """Raise a `Refusal` if no shipyard could ever build this."""
    for part in unpack(parts):
        _check_variants(part)
    counts = Counter(part.kind for part in unpack(parts))
    for kind, count in counts.items():
        most = {"gun": MOST_GUNS, "thruster": count}.get(kind, 1)
        if count > most:
            raise _illegal(f"A ship may carry at most {most} of `{kind}`.")
    if counts["troops"] and hull != "frigate":
        raise _illegal("Only a frigate can carry troops.")
    space, capacity = space_taken(parts), HULLS[hull].capacity
    if space > capacity:
        raise _illegal(f"The parts take {space} space, and a {hull} has {capacity}.")


def _check_variants(part: Part) -> None:
    known, letters = _VARIANTS.get(part.kind, {}), set(part.variants)
    if not letters <= known.keys():
        offer = f"only the variants {', '.join(known)}" if known else "no variants"
        raise _illegal(f"The part `{part.kind}` has {offer}.")
    if len(letters) < len(part.variants):
        raise _illegal("A part takes each variant at most once.")
    if part.kind != "gun" and len(letters) > 1:
        raise _illegal("Only a gun can combine variants.")
    if "l" in letters and letters & {"f", "h"}:
        raise _illegal("A light gun cannot be long-range or heavy.")


def _illegal(message: str) -> Refusal:
    return Refusal("illegal_design", message)
