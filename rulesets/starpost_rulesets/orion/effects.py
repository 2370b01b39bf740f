"""The one vocabulary in which races, technologies, buildings, cards, bills and rewards speak."""

import re
from functools import lru_cache
from typing import NamedTuple

from starpost_rulesets.orion.planets import PLANET_TYPES

COLONY_MODIFIERS = (
    *("food", "pp", "rp", "bc"),
    *("food_per_farmer", "pp_per_worker", "rp_per_scientist", "bc_per_trader"),
    *("max_pop", "growth", "garrison"),
)
LEADER_MODIFIERS = (
    *("attack", "defence", "damage", "ground"),
    *("speed", "range", "moves", "fleet_size", "supply", "sight", "votes"),
)
LINES = (
    *("guns", "computer", "shields", "armour", "rifles", "battery"),
    *("fuel", "drive", "staff", "habitat", "construction"),
)
LASTING = (*COLONY_MODIFIERS, *LEADER_MODIFIERS, "line", "unlock")
RESHAPING = ("set_type", "clear_hostile")
ONE_SHOT = ("gain_bc", "draw", "add_pop", "steal_subtech", "destroy_building", *RESHAPING)

_TYPE = f"(?:{'|'.join(PLANET_TYPES)})"
_SIGNED = "(?P<amount>[+-]?[0-9]{1,2})"
_ARGUMENTS = {
    **dict.fromkeys((*COLONY_MODIFIERS, *LEADER_MODIFIERS, "gain_bc"), (_SIGNED, "-99 to +99")),
    **dict.fromkeys(("draw", "add_pop"), (r"\+?(?P<amount>[1-9])", "1 to 9")),
    **dict.fromkeys(("steal_subtech", "destroy_building", "clear_hostile"), ("", "nothing more")),
    "line": (
        f"(?P<subject>{'|'.join(LINES)}) (?P<amount>[1-5])",
        f"a line ({', '.join(LINES)}) and a level from 1 to 5",
    ),
    "unlock": (r"(?P<subject>\w+)", "a building or project"),
    "set_type": (
        f"(?P<subject>{_TYPE})(?: from(?P<only>(?: {_TYPE})+))?",
        "a planet type, and perhaps `from` and the types that it changes",
    ),
}


class Effect(NamedTuple):
    name: str
    amount: int
    subject: str
    only: tuple[str, ...]
    """The planet types that a `set_type` changes. Empty means all."""


@lru_cache(maxsize=4096)
def read_effects(texts: tuple[str, ...]) -> tuple[Effect, ...]:
    """Effects as the tables spell them, such as `pp +2`. Raises `ValueError`."""
    return tuple(map(_read, texts))


def _read(text: str) -> Effect:
    name, _, rest = " ".join(text.lower().split()).partition(" ")
    if name not in _ARGUMENTS:
        raise ValueError(f"there is no effect `{name}`")
    pattern, wanted = _ARGUMENTS[name]
    found = re.fullmatch(pattern, rest)
    if not found:
        raise ValueError(f"in `{text}`, `{name}` takes {wanted}")
    parts = found.groupdict("")
    amount, only = int(parts.get("amount", 0)), tuple(parts.get("only", "").split())
    return Effect(name, amount, parts.get("subject", ""), only)
