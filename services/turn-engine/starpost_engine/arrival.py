"""What a child process does for an import: from another server's file to a first position."""

import secrets
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from starpost.bus.messages import FileKind, ImportGame
from starpost.play.handles import make_handle
from starpost.play.packing import pack
from starpost.play.referee import Referee, save_state
from starpost.play.registry import load_ruleset
from starpost.play.setup import DEFAULT_MAX_TURNS, as_json
from starpost.rules import AnyRuleset, Entrant, Refusal
from starpost_engine import resolver
from starpost_engine.resolver import Position, Terms

_LONGEST_SEAT_NAME = 40


@dataclass
class Safe:
    """The personal data of a file, by seat and kind."""

    values: dict[tuple[int, str], str] = field(default_factory=dict)
    salt: bytes = field(default_factory=lambda: secrets.token_bytes(32))

    def handle(self, seat: int, kind: str) -> str:
        return make_handle(self.salt, kind, str(seat))

    def keep(self, seat: int, kind: str, value: str) -> str:
        self.values[seat, kind] = value
        return self.handle(seat, kind)

    def entrant(self, ruleset: AnyRuleset, seat: int, name: str | None) -> Entrant[Any]:
        if not self.values.get((seat, "password")):
            self.keep(seat, "password", secrets.token_hex(8))
        handles = (self.handle(seat, "password"), self.handle(seat, "address"))
        return Entrant(seat, name, ruleset.choices_type(), *handles)


@dataclass(frozen=True)
class _Contents:
    name: str
    options: Any
    entrants: list[Entrant[Any]]
    state: Any
    warnings: list[str]


@dataclass(frozen=True)
class Arrival:
    name: str
    options: Any
    entrants: list[Entrant[Any]]
    safe: Safe
    max_turns: int
    time_limit: timedelta | None
    position: Position
    warnings: list[str]


def arrive(request: ImportGame, key: bytes) -> Arrival:
    ruleset, safe = load_ruleset(request.ruleset), Safe()
    if request.kind == FileKind.setup:
        found = _begin(Referee(ruleset, key, DEFAULT_MAX_TURNS), request, safe)
    else:
        found = _carry_on(ruleset, request, safe)
    turn = max(1, ruleset.awaiting(found.state).turn)
    max_turns = request.max_turns or turn - 1 + DEFAULT_MAX_TURNS
    if max_turns < turn:
        raise Refusal("invalid_max_turns", f"Turn {turn} is next, so `max_turns` is too low.")
    terms = Terms(ruleset.id, len(found.entrants), key, max_turns, rollbacks=0)
    return Arrival(
        name=found.name,
        options=as_json(found.options),
        entrants=[Entrant(**as_json(entrant)) for entrant in found.entrants],
        safe=safe,
        max_turns=max_turns,
        time_limit=ruleset.time_limit(found.options),
        position=resolver.restore(terms, pack(save_state(found.state)), ruleset.state_format),
        warnings=found.warnings,
    )


def _begin(referee: Referee, request: ImportGame, safe: Safe) -> _Contents:
    ruleset = referee.ruleset
    if ruleset.files.read_setup is None:
        raise Refusal("not_supported", f"{ruleset.name} has no set-up files.")
    setup = ruleset.files.read_setup(request.file)
    _require_seats(ruleset, len(setup.addresses), ruleset.min_seats)
    entrants = []
    for seat, address in enumerate(setup.addresses, 1):
        safe.keep(seat, "address", address)
        entrants.append(safe.entrant(ruleset, seat, None))
    state = referee.start(setup.options, entrants)
    return _Contents(request.name or setup.name, setup.options, entrants, state, setup.warnings)


def _carry_on(ruleset: AnyRuleset, request: ImportGame, safe: Safe) -> _Contents:
    if ruleset.files.read_state is None:
        raise Refusal("not_supported", f"{ruleset.name} has no state files.")
    if request.name is None:
        raise Refusal("invalid_name", "Give the game's `name`.")
    options, state = ruleset.files.read_state(request.file, request.name, safe.keep)
    names = {place.seat: place.name for place in ruleset.standings(state).places}
    _require_seats(ruleset, len(names), 1)
    entrants = [safe.entrant(ruleset, s, names[s][:_LONGEST_SEAT_NAME]) for s in sorted(names)]
    return _Contents(request.name, options, entrants, state, [])


def _require_seats(ruleset: AnyRuleset, seats: int, fewest: int) -> None:
    if not fewest <= seats <= ruleset.max_seats:
        span = f"{ruleset.min_seats} to {ruleset.max_seats}"
        raise Refusal("invalid_seats", f"{ruleset.name} takes {span} seats; the file has {seats}.")
