"""What a child process does to read another server's file."""

import secrets
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from starpost.play.handles import make_handle
from starpost.play.packing import pack
from starpost.play.referee import Referee, save_state
from starpost.play.registry import load_ruleset
from starpost.play.setup import (
    DEFAULT_MAX_TURNS,
    as_json,
)
from starpost.rules import (
    AnyRuleset,
    Entrant,
    Refusal,
)
from starpost_engine.child import Position, Terms, restore

_LONGEST_SEAT_NAME = 40


@dataclass(frozen=True)
class FileToRead:
    ruleset: str
    text: str
    is_setup: bool
    """It describes a new game. Otherwise it is the state of a running one."""
    name: str | None
    max_turns: int | None


@dataclass
class PersonalData:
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
class _FileContents:
    name: str
    options: Any
    entrants: list[Entrant[Any]]
    state: Any
    warnings: list[str]


@dataclass(frozen=True)
class ImportedGame:
    name: str
    options: Any
    entrants: list[Entrant[Any]]
    personal: PersonalData
    max_turns: int
    time_limit: timedelta | None
    position: Position
    warnings: list[str]


def read_import(file: FileToRead, key: bytes) -> ImportedGame:
    ruleset, personal = load_ruleset(file.ruleset), PersonalData()
    if file.is_setup:
        found = _read_setup(Referee(ruleset, key, DEFAULT_MAX_TURNS), file, personal)
    else:
        found = _read_state(ruleset, file, personal)
    turn = max(1, ruleset.awaiting(found.state).turn)
    max_turns = file.max_turns or turn - 1 + DEFAULT_MAX_TURNS
    if max_turns < turn:
        raise Refusal("invalid_max_turns", f"Turn {turn} is next, so `max_turns` is too low.")
    terms = Terms(ruleset.id, len(found.entrants), key, max_turns, rollbacks=0)
    return ImportedGame(
        name=found.name,
        options=as_json(found.options),
        entrants=[Entrant(**as_json(entrant)) for entrant in found.entrants],
        personal=personal,
        max_turns=max_turns,
        time_limit=ruleset.time_limit(found.options),
        position=restore(terms, pack(save_state(found.state)), ruleset.state_format),
        warnings=found.warnings,
    )


def _read_setup(referee: Referee, file: FileToRead, personal: PersonalData) -> _FileContents:
    ruleset = referee.ruleset
    if ruleset.files.read_setup is None:
        raise Refusal("not_supported", f"{ruleset.name} has no set-up files.")
    setup = ruleset.files.read_setup(file.text)
    _require_seats(ruleset, len(setup.addresses), ruleset.min_seats)
    entrants = []
    for seat, address in enumerate(setup.addresses, 1):
        personal.keep(seat, "address", address)
        entrants.append(personal.entrant(ruleset, seat, None))
    try:
        state = referee.start(setup.options, entrants)
    except Refusal as refusal:
        # A misspelt key in the file, which only drew a warning, may well be the cause.
        raise Refusal(refusal.code, " ".join([refusal.message, *setup.warnings])) from None
    return _FileContents(file.name or setup.name, setup.options, entrants, state, setup.warnings)


def _read_state(ruleset: AnyRuleset, file: FileToRead, personal: PersonalData) -> _FileContents:
    if ruleset.files.read_state is None:
        raise Refusal("not_supported", f"{ruleset.name} has no state files.")
    if file.name is None:
        raise Refusal("invalid_name", "Give the game's `name`.")
    options, state = ruleset.files.read_state(file.text, file.name, personal.keep)
    names = {place.seat: place.name for place in ruleset.standings(state).places}
    _require_seats(ruleset, len(names), 1)
    entrants = [personal.entrant(ruleset, s, names[s][:_LONGEST_SEAT_NAME]) for s in sorted(names)]
    return _FileContents(file.name, options, entrants, state, [])


def _require_seats(ruleset: AnyRuleset, seats: int, fewest: int) -> None:
    if not fewest <= seats <= ruleset.max_seats:
        span = f"{ruleset.min_seats} to {ruleset.max_seats}"
        raise Refusal("invalid_seats", f"{ruleset.name} takes {span} seats; the file has {seats}.")
