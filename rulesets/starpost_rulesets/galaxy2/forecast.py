"""Checks and previews. A line is an error only if it fails in every outlook that is rehearsed."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from starpost.rules import (
    Line,
    Order,
    Outcome,
    Preview,
    Problem,
    Scene,
    abridged_outcomes,
    abridged_problems,
    layout,
    wording,
)
from starpost_rulesets.galaxy2 import glossary, report, scene, sight
from starpost_rulesets.galaxy2.names import Names
from starpost_rulesets.galaxy2.orders import (
    Attack,
    Flee,
    If,
    Migrate,
    Move,
    Resign,
)
from starpost_rulesets.galaxy2.rehearsal import OTHER_OUTLOOKS, rehearse
from starpost_rulesets.galaxy2.sheets import read_sheet
from starpost_rulesets.galaxy2.state import State
from starpost_rulesets.galaxy2.view import Forecast, View

UNKNOWNS = (
    "The dice: each exploration counts as void, and a Democracy vetoes nothing.",
    "The pending battles, and so every line that starts with `if`.",
    "The other seats' orders. Only an offer that is already open counts as a deal.",
    "The size of foreign planets and forces, and the losses from blockades at the end of the turn.",
)
MAY_YET_WORK = "It can still work if the dice, a battle or another seat changes that."


def check(view: View, sheet: str) -> list[Problem]:
    lines = read_sheet(sheet)
    if view.seat is None:
        return _unseated(lines)
    return judge(view, view.seat, lines, rehearse(view, view.seat, lines))


def preview(view: View, sheet: str) -> Preview[Forecast]:
    lines = read_sheet(sheet)
    if view.seat is None:
        return Preview(_unseated(lines), "Only a seat gives orders.\n", Forecast(), list(UNKNOWNS))
    state = rehearse(view, view.seat, lines)
    seat, names = state.seat(view.seat), Names(view)
    forecast = Forecast(
        empire=sight.empire(state, seat),
        planets=list(sight.colonies(seat)),
        claims=list(sight.claims(seat)),
        forces=list(sight.forces(state, seat)),
        attacks=[sight.sealed(state, attack) for attack in state.attacks],
        outcomes=abridged_outcomes(seat.report.outcomes),
        events=[event for event in seat.report.events if event.code != "explored"],
    )
    # The forecast keeps the ids, as the report that it foretells does. The page is for people.
    outcomes = (
        replace(each, message=each.message and glossary.message(names, each.message))
        for each in forecast.outcomes
    )
    events = (names.within(event.message) for event in forecast.events)
    page = layout.page(
        f"Forecast for {seat.faction} after turn {view.turn}",
        layout.section("Your orders", layout.outcomes(outcomes)),
        layout.section("Events", layout.bullets(events)),
        layout.section("Empire", report.empire(sight.empire(state, seat))),
        layout.section("Planets", report.planets(forecast.planets, seat.faction)),
        layout.section("Forces", report.forces(forecast.forces, seat.faction)),
    )
    problems = judge(view, view.seat, lines, state)
    return Preview(problems, page, forecast, list(UNKNOWNS), _planned_moves(view, lines, problems))


def judge(view: View, number: int, lines: Sequence[Line[Any]], rehearsed: State) -> list[Problem]:
    """The problems of a sheet, given its rehearsal as things stand."""
    outcomes = rehearsed.seat(number).report.outcomes
    doubtful = [
        outcome.code == "undecided" or (outcome.status == "refused" and not line.mistake)
        for line, outcome in zip(lines, outcomes, strict=True)
    ]
    others = [
        rehearse(view, number, lines, outlook).seat(number).report.outcomes
        for outlook in (OTHER_OUTLOOKS if any(doubtful) else ())
    ]
    names, found = Names(view), map(_problem, lines, outcomes, *others)
    return [
        replace(problem, message=glossary.message(names, problem.message))
        for problem in abridged_problems(filter(None, found))
    ]


def _planned_moves(view: View, lines: Sequence[Line[Any]], problems: list[Problem]) -> Scene:
    names, refused = Names(view), {each.line for each in problems if each.severity == "error"}
    moves = []
    for line in lines:
        route = _route(line.order) if line.number not in refused else None
        if route and (start := names.at(route[0])) and (end := names.at(route[1])):
            moves.append((start, end, route[2]))
    return scene.scene(view).arrows(moves)


def _route(order: Order | None) -> tuple[str, str, str] | None:
    """From where to where an order sends something, and a label for its arrow."""
    match order:
        case If():
            return _route(order.then)
        case Migrate():
            return order.source, order.destination, wording.count(order.amount, "settler")
        case Move():
            return order.force, order.destination, "move"
        case Attack():
            return order.fleet, order.planet, "attack"
        case Flee(refuge=str(refuge)):
            return order.attacker, refuge, "flee"
    return None


def _problem(line: Line[Any], outcome: Outcome, *otherwise: Outcome) -> Problem | None:
    carried_out = [other for other in otherwise if other.status in ("done", "noted")]
    if isinstance(line.order, Resign) and outcome.status == "done":
        return Problem(line.number, "warning", "resigning", outcome.message or "")
    if outcome.code == "undecided":
        tried = carried_out or [other for other in otherwise if other.status == "refused"]
        return tried[0].problem if tried else None
    if outcome.status == "skipped":
        return Problem(line.number, "warning", outcome.code or "skipped", outcome.message or "")
    problem = outcome.problem
    if problem and problem.severity == "error" and carried_out:
        return replace(problem, severity="warning", message=f"{problem.message} {MAY_YET_WORK}")
    return problem


def _unseated(lines: Sequence[Line[Any]]) -> list[Problem]:
    return [Problem(line.number, "error", "no_seat", "Only a seat gives orders.") for line in lines]
