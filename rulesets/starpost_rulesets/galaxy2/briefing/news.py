"""What happened last turn, as sentences tied to the map."""

from collections import Counter
from collections.abc import Iterator

from starpost.rules import MAJOR, NOTABLE, ROUTINE, News, Outcome, wording
from starpost_rulesets.galaxy2 import glossary, orders, sentences, standings
from starpost_rulesets.galaxy2.briefing import battles
from starpost_rulesets.galaxy2.names import Names
from starpost_rulesets.galaxy2.orders import LANGUAGE
from starpost_rulesets.galaxy2.records import Finding, ForceRecon, PlanetRecon
from starpost_rulesets.galaxy2.terms import BUILDING_NAMES, GOVERNMENT_NAMES, TROOP_NAMES, tally
from starpost_rulesets.galaxy2.upgrades import UPGRADES
from starpost_rulesets.galaxy2.view import View

MAJOR_EVENTS = ("blockaded", "planet_removed")
ROUTINE_EVENTS = ("collected", "grew", "retreated", "fled", "explored")
TOLD_WITH_THEIR_BATTLE = ("planet_lost", "planet_captured")
NOTABLE_ORDERS = (orders.Colonise, orders.Research, orders.Government, orders.Trade)
UNTOLD_ORDERS = orders.StandingOrder | orders.Answer | orders.Attack | orders.Invade
"""Their outcomes only repeat the order. The battles that follow are news of their own."""


def news(view: View, names: Names) -> Iterator[News]:
    if view.ending:
        factions = [faction.name for faction in view.factions]
        yield News("ending", standings.summary(view.ending, factions), MAJOR)
    if view.turn == 1 and names.faction:
        text = (
            f"You lead {names.faction}. This galaxy has no distances: each row of the map is one "
            "faction's planets and forces, and a fleet reaches any known planet in one turn."
        )
        yield News("start", text, NOTABLE, names.star_of(names.faction))
    for event in view.announcements:
        yield News(event.code, event.message, MAJOR)
    yield from () if view.ending else _pending_battles(view, names)
    for battle in view.battles:
        yield battles.news(names, battle)
    for finding in view.findings:
        yield News("recon", _found(names, finding), NOTABLE, names.at(finding.target))
    yield from filter(None, (_of_outcome(names, outcome) for outcome in view.outcomes))
    yield from _events(view, names)
    if view.status_turn and view.status_turn == view.turn - 1:
        text = "The weekly status report is out, so the map shows every faction's planets."
        yield News("status_report", text)


def _pending_battles(view: View, names: Names) -> Iterator[News]:
    for notice in view.notices:
        deed = "invading your planet" if notice.kind == "army" else "attacking your fleets at"
        text = f"{names.of(notice.force)} is {deed} {names.of(notice.planet)}."
        yield News("attacked", text, MAJOR, names.at(notice.planet))
    for attack in view.attacks:
        deed = "invading" if attack.kind == "army" else f"attacking {attack.against} at"
        text = f"Your {names.of(attack.force)} is {deed} {names.of(attack.planet)}."
        text += " The battle is fought at the start of this turn."
        yield News("attacking", text, NOTABLE, names.at(attack.planet))


def _events(view: View, names: Names) -> Iterator[News]:
    for event, times in Counter(view.events).items():
        if event.code in TOLD_WITH_THEIR_BATTLE:
            continue
        place = names.place_in(event.message)
        importance = MAJOR if event.code in MAJOR_EVENTS else NOTABLE
        if event.code in ROUTINE_EVENTS and not (event.code == "explored" and place):
            importance = ROUTINE
        text = names.within(event.message)
        if event.code == "reconnoitred":
            spy, _, target = text.partition(" ran recon on ")
            text = f"{spy} spied on {'you.' if target == f'{names.faction}.' else target}"
        if times > 1:
            text += f" This happened {'twice' if times == 2 else f'{times} times'}."
        yield News(event.code, text, importance, place)


def _of_outcome(names: Names, outcome: Outcome) -> News | None:
    if not outcome.message or outcome.status == "skipped":
        return None
    message, place = glossary.message(names, outcome.message), names.place_in(outcome.message)
    written = LANGUAGE.read_line(outcome.line, outcome.text).order
    if not written:
        return News("order_refused", f"Line {outcome.line} was not carried out. {message}")
    if outcome.status == "refused":
        told = sentences.describe(names, written)
        return News("order_refused", f"“{told.text}” failed. {message}", NOTABLE, told.at)
    order = written.then if isinstance(written, orders.If) else written
    if isinstance(order, UNTOLD_ORDERS):
        return None
    notable = isinstance(order, NOTABLE_ORDERS) or (isinstance(order, orders.Explore) and place)
    return News(type(order).__name__.lower(), message, NOTABLE if notable else ROUTINE, place)


def _found(names: Names, finding: Finding) -> str:
    if status := finding.seat:
        kinds = Counter(force.kind for force in status.forces)
        held = {"planet": len(status.planets), "army": kinds["army"], "fleet": kinds["fleet"]}
        government = GOVERNMENT_NAMES[status.government]
        return (
            f"Your spies report that {status.faction}, a {government}, has {wording.counts(held)}."
        )
    target = names.of(finding.target)
    if finding.planet:
        return f"Your spies report that {target} is {_planet(names, finding.planet)}."
    if finding.force:
        return f"Your spies report that {target} is {_force(names, finding.force)}."
    return f"Your spies could not find {target}."


def _planet(names: Names, planet: PlanetRecon) -> str:
    buildings = tally(BUILDING_NAMES[kind] for kind in planet.improvements) or "none"
    forces = wording.listed((names.of(force.id) for force in planet.forces), empty="none")
    return (
        f"{wording.possessive(planet.faction)} {planet.type} planet of population "
        f"{planet.population}, with {planet.resource or 'no unique resource'}. "
        f"Buildings: {buildings}. Forces there: {forces}"
    )


def _force(names: Names, force: ForceRecon) -> str:
    size = wording.count(force.size, TROOP_NAMES[force.kind])
    upgrades = wording.listed(UPGRADES[code].name for code in dict.fromkeys(force.upgrades))
    place = f"at {names.of(force.planet)}" if force.planet else "adrift"
    cargo = f". It carries {names.of(force.carrying)}" if force.carrying else ""
    return f"{force.experience} and {place}, with {size}, {upgrades}{cargo}"
