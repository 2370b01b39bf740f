"""A game's options and entrants, between their stored JSON and the ruleset's own types."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from starpost.rules import AnyRuleset, Entrant, Refusal
from starpost.rules.options import fill_in

DEFAULT_MAX_TURNS = 200


def settle_options(ruleset: AnyRuleset, given: Mapping[str, Any], seats: int) -> Any:
    """The whole options for a new game. Raises `Refusal`."""
    if not ruleset.min_seats <= seats <= ruleset.max_seats:
        span = f"{ruleset.min_seats} to {ruleset.max_seats}"
        raise Refusal("invalid_seats", f"{ruleset.name} takes {span} seats.")
    options = fill_in(ruleset.options_type, given, "options")
    ruleset.check_options(options, seats)
    return options


def read_options(ruleset: AnyRuleset, stored: Any) -> Any:
    return msgspec.convert(stored, ruleset.options_type, str_keys=True)


def read_entrants(ruleset: AnyRuleset, stored: Sequence[Entrant[Any]]) -> list[Entrant[Any]]:
    """The entrants with their choices filled in and typed. Raises `Refusal`."""
    return [
        msgspec.structs.replace(
            entrant, choices=fill_in(ruleset.choices_type, entrant.choices, "choices")
        )
        for entrant in stored
    ]


def as_json(value: Any) -> Any:
    """A typed value as plain JSON values."""
    return msgspec.json.decode(msgspec.json.encode(value))
