"""What a child process does for the engine: a whole step, from and to stored bytes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import msgspec

from starpost.play.packing import pack, unpack, unpack_view
from starpost.play.referee import Referee, Result, fingerprint, load_state, save_state
from starpost.play.registry import load_ruleset
from starpost.play.setup import read_entrants, read_options
from starpost.rules import MASTER, PUBLIC, Awaiting, Correspondent, Entrant, HostInput, Viewer


@dataclass(frozen=True)
class Terms:
    """What stays the same from step to step."""

    ruleset: str
    seats: int
    key: bytes
    max_turns: int
    rollbacks: int

    def referee(self) -> Referee:
        return Referee(load_ruleset(self.ruleset), self.key, self.max_turns, self.rollbacks)


@dataclass(frozen=True)
class ClosedStep:
    number: int
    state: bytes
    state_format: int
    sheets: dict[int, str]
    inputs: list[HostInput]
    bot_views: dict[int, bytes]


@dataclass(frozen=True)
class Position:
    """The game after a step, or at its start."""

    state: bytes
    state_format: int
    state_hash: str
    rules_version: int
    views: dict[Viewer, bytes]
    awaiting: Awaiting
    result: Result | None
    out: frozenset[int]
    correspondents: Sequence[Correspondent]
    bot_sheets: dict[int, str] = field(default_factory=dict)
    """What the bots sent for the step that led here."""


def start(
    terms: Terms, stored_options: Any, entrants: list[Entrant[Any]]
) -> tuple[Position, timedelta | None]:
    """The first position, and the ruleset's own time limit."""
    referee = terms.referee()
    options = read_options(referee.ruleset, stored_options)
    state = referee.start(options, read_entrants(referee.ruleset, entrants))
    return _position(terms, state, {}), referee.ruleset.time_limit(options)


def resolve(terms: Terms, step: ClosedStep) -> Position:
    referee = terms.referee()
    views = {seat: unpack_view(referee.ruleset, view) for seat, view in step.bot_views.items()}
    bot_sheets = referee.bot_sheets(views, step.number)
    state = load_state(referee.ruleset, unpack(step.state), step.state_format)
    state = referee.resolve(state, step.sheets | bot_sheets, step.inputs)
    return _position(terms, state, bot_sheets)


def restore(terms: Terms, state: bytes, state_format: int) -> Position:
    return _position(terms, load_state(terms.referee().ruleset, unpack(state), state_format), {})


def _position(terms: Terms, state: Any, bot_sheets: dict[int, str]) -> Position:
    referee = terms.referee()
    ruleset, saved = referee.ruleset, save_state(state)
    # A state that cannot be read back must fail this step, while its orders can still be mended.
    load_state(ruleset, saved, ruleset.state_format)
    viewers: list[Viewer] = [*range(1, terms.seats + 1), PUBLIC, MASTER]
    views = (pack(msgspec.json.encode(view)) for view in ruleset.views(state, viewers))
    return Position(
        state=pack(saved),
        state_format=ruleset.state_format,
        state_hash=fingerprint(saved),
        rules_version=ruleset.rules_version,
        views=dict(zip(viewers, views, strict=True)),
        awaiting=ruleset.awaiting(state),
        result=referee.result(state),
        out=frozenset(place.seat for place in ruleset.standings(state).places if place.out),
        correspondents=ruleset.mail.correspondents(state) if ruleset.mail else (),
        bot_sheets=bot_sheets,
    )
