"""What a child process does for the engine: starts and steps, on stored bytes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import msgspec

from starpost.play.guidance import find_lesson
from starpost.play.handles import fill_in
from starpost.play.packing import pack, unpack, unpack_view
from starpost.play.referee import Referee, fingerprint, load_state, save_state
from starpost.play.registry import load_ruleset
from starpost.play.setup import (
    read_entrants,
    read_options,
    settle_options,
)
from starpost.rules import (
    MASTER,
    PUBLIC,
    Awaiting,
    Correspondent,
    Dice,
    Entrant,
    HostInput,
    Level,
    Refusal,
    Standings,
    Viewer,
)


@dataclass(frozen=True)
class Terms:
    """What stays the same from step to step."""

    ruleset: str
    seats: int
    key: bytes
    max_turns: int
    rollbacks: int
    lesson: str | None = None
    dice_offset: int = 0
    map_key: bytes | None = None

    def referee(self) -> Referee:
        ruleset = load_ruleset(self.ruleset)
        return Referee(
            ruleset, self.key, self.max_turns, self.rollbacks, self.dice_offset, self.map_key
        )


@dataclass(frozen=True)
class ClosedStep:
    number: int
    state: bytes
    state_format: int
    sheets: dict[int, str]
    inputs: list[HostInput]
    bot_views: dict[int, bytes]
    levels: dict[int, Level]
    """Of the seats that bots hold. Any other seat in `bot_views` is covered at `normal`."""
    goals_reached: int


@dataclass(frozen=True)
class Position:
    """The game after a step, or at its start."""

    state: bytes
    state_format: int
    state_hash: str
    rules_version: int
    views: dict[Viewer, bytes]
    awaiting: Awaiting
    standings: Standings
    correspondents: Sequence[Correspondent]
    bot_sheets: dict[int, str] = field(default_factory=dict)
    """What the bots sent for the step that led here."""
    goals_reached: int = 0
    """In a lesson, how many of its goals the learner has reached."""


def start(
    terms: Terms, stored_options: Any, entrants: list[Entrant[Any]]
) -> tuple[Position, timedelta | None]:
    """The first position, and the ruleset's own time limit."""
    referee = terms.referee()
    options = read_options(referee.ruleset, stored_options)
    state = referee.start(options, read_entrants(referee.ruleset, entrants))
    return _position(terms, state, {}), referee.ruleset.time_limit(options)


def objection_to_size(ruleset_id: str, options: Any, seats: int) -> str | None:
    """Why a game with these options cannot have this many seats, if it cannot."""
    try:
        settle_options(load_ruleset(ruleset_id), options, seats)
    except Refusal as refusal:
        return refusal.message
    return None


def resolve(terms: Terms, step: ClosedStep) -> Position:
    referee = terms.referee()
    views = {seat: unpack_view(referee.ruleset, view) for seat, view in step.bot_views.items()}
    bot_sheets = referee.bot_sheets(views, step.number, step.levels)
    state = load_state(referee.ruleset, unpack(step.state), step.state_format)
    state = referee.resolve(state, step.sheets | bot_sheets, step.inputs)
    return _position(terms, state, bot_sheets, step.goals_reached)


def restore(terms: Terms, state: bytes, state_format: int, goals_reached: int = 0) -> Position:
    restored = load_state(terms.referee().ruleset, unpack(state), state_format)
    return _position(terms, restored, {}, goals_reached)


def imagine(terms: Terms, packed_view: bytes) -> Position:
    """A sandbox's first position. The view's handles are dropped, since they are another game's."""
    referee, view_json = terms.referee(), fill_in(unpack(packed_view), {}, otherwise="")
    ruleset = referee.ruleset
    view = msgspec.json.decode(view_json, type=ruleset.view_type)
    state = ruleset.imagine(view, Dice(terms.key, holder="imagined"))
    is_out = any(place.out for place in ruleset.standings(state).places if place.seat == view.seat)
    if is_out or referee.result(state):
        raise Refusal("nothing_to_try", "Your seat has no more turns to play from this step.")
    return _position(terms, state, {})


def _position(
    terms: Terms, state: Any, bot_sheets: dict[int, str], goals_reached: int = 0
) -> Position:
    referee = terms.referee()
    ruleset, saved = referee.ruleset, save_state(state)
    # A state that cannot be read back must fail this step, while its orders can still be mended.
    load_state(ruleset, saved, ruleset.state_format)
    viewers: list[Viewer] = [*range(1, terms.seats + 1), PUBLIC, MASTER]
    views = (pack(msgspec.json.encode(view)) for view in ruleset.views(state, viewers))
    if lesson := find_lesson(ruleset, terms.lesson):
        goals_reached = lesson.goals_reached([ruleset.view(state, lesson.seat)], goals_reached)
    return Position(
        state=pack(saved),
        state_format=ruleset.state_format,
        state_hash=fingerprint(saved),
        rules_version=ruleset.rules_version,
        views=dict(zip(viewers, views, strict=True)),
        awaiting=ruleset.awaiting(state),
        standings=ruleset.standings(state),
        correspondents=ruleset.mail.correspondents(state) if ruleset.mail else (),
        bot_sheets=bot_sheets,
        goals_reached=goals_reached,
    )
