"""Offers to answer an attack, to make one, and to follow one up."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from starpost.rules import Choice, Field, Offer, Order, wording
from starpost_rulesets.galaxy2 import blockades, military, orders, plans
from starpost_rulesets.galaxy2.offers import forces
from starpost_rulesets.galaxy2.offers.draft import Draft
from starpost_rulesets.galaxy2.sight import MOST_SUGGESTED
from starpost_rulesets.galaxy2.state import Force
from starpost_rulesets.galaxy2.turn_context import Turn
from starpost_rulesets.galaxy2.view import AttackNotice

Plan = tuple[orders.Column, ...]


def answer(draft: Draft, notice: AttackNotice) -> Iterator[Offer]:
    """Battles come first in a turn, so the defenders are the forces as they stand now."""
    if any(draft.has_order(kind, attacker=notice.force) for kind in (orders.Defend, orders.Flee)):
        return
    seat = draft.untouched
    there = sorted(seat.forces_at(notice.planet, notice.kind), key=lambda force: -force.size)
    for force in there[:MOST_SUGGESTED]:
        fight = f"Fight {draft.names.of(notice.force)} at {draft.names.of(notice.planet)}"
        label = f"{fight} with {draft.names.of(force.id)} ({forces.size_of(force)})"
        order = orders.Defend(notice.force, force.id, _first_plan(force, attacking=False))
        fields = _formation(force, attacking=False)
        yield Offer(label, order, *fields, group="Answer", at=notice.planet)
    besieged = draft.opening.besieged(seat)
    refuges = [planet for planet in seat.planets.values() if planet.id not in besieged]
    if there and refuges and notice.kind == "fleet":
        refuges.sort(key=lambda planet: -planet.population)
        field = Field.choice("refuge", "To", draft.planet_choices(refuges))
        yield draft.offer("Answer", notice.planet, orders.Flee(notice.force, refuges[0].id), field)


def targets(draft: Draft) -> list[Choice]:
    """Own planets under foreign fleets, then foreign planets, the likely unguarded ones first."""
    view = draft.view
    fleets = {o.planet: [f.faction for f in o.fleets if f.seat != view.seat] for o in view.orbits}
    choices = [
        draft.choice(colony.id, f"yours, under the fleets of {wording.listed(dict.fromkeys(by))}")
        for colony in view.planets
        if (by := fleets[colony.id])
    ]
    foreign = [known for known in view.known if known.kind == "planet" and known.faction]
    foreign.sort(key=lambda known: (bool(fleets.get(known.id)), not known.id[-1].isdigit()))
    for known in foreign:
        notes = [f"held by {known.faction}"] * (not known.id.startswith(f"{known.faction}."))
        if known.id in fleets:
            notes.append("guarded" if known.faction in fleets[known.id] else "unguarded")
        choices.append(draft.choice(known.id, ", ".join(notes)))
    return choices


def attack(draft: Draft, fleet: Force, among: Sequence[Choice], at: str | None) -> Iterator[Offer]:
    """A fleet that carries an army is offered the invasion too, if the army is free for it."""
    if fleet.kind != "fleet" or not forces.is_free_to_travel(draft, fleet):
        return
    among = [
        choice
        for choice in among
        if draft.allows(military.check_attack, orders.Attack(fleet.id, choice.value))
    ]
    if not among:
        return
    army, names = draft.seat.cargo(fleet), draft.names
    taken = {each.planet for each in draft.turn.state.attacks if each.kind == "army"}
    guarded = {o.planet for o in draft.view.orbits if any(f.seat == o.seat for f in o.fleets)}
    barred = taken | guarded | {planet.id for planet in draft.seat.planets.values()}
    invader = army if army and draft.is_ready(army, "invade") else None

    def label(planet: str = among[0].value, plan: Plan = ()) -> str:
        target = "the foreign fleets above " * (planet.lower() in draft.seat.planets)
        text = (
            f"Attack {target}{names.of(planet)} with {names.of(fleet.id)} ({forces.size_of(fleet)})"
        )
        if invader and planet not in barred:
            return f"{text}, and invade with {names.of(invader.id)} unless a fleet guards it"
        return text

    def lines(planet: str = among[0].value, plan: Plan = ()) -> list[Order]:
        first = orders.Attack(fleet.id, planet, plan=plan or _first_plan(fleet, attacking=True))
        if invader and planet not in barred:
            return [first, orders.Invade(invader.id, _first_plan(invader, attacking=True))]
        return [first]

    target = [Field.choice("planet", "Planet", among, among[0].value)] * (len(among) > 1)
    yield Offer(label, lines, *target, *_formation(fleet, attacking=True), group="War", at=at)


def press_on(draft: Draft, force: Force, at: str | None) -> Iterator[Offer]:
    """What a force above a foreign planet can do to it."""
    planet = draft.seat.whereabouts(force)
    if planet and planet.lower() not in draft.seat.planets:
        yield from (_invade if force.kind == "army" else _blockade)(draft, force, at)


def _invade(draft: Draft, army: Force, at: str | None) -> Iterator[Offer]:
    follow_up = _FollowUp.of(draft, army)
    order, first = orders.Invade(army.id), _first_plan(army, attacking=True)
    if draft.is_ready(army, "invade") and draft.allows(
        military.check_invade, order, follow_up.turn
    ):
        invader = f"{draft.names.of(army.id)} ({forces.size_of(army)})"
        yield Offer(
            f"Invade {follow_up.planet} with {invader}{follow_up.proviso}",
            lambda plan=first: follow_up.order(orders.Invade(army.id, plan)),
            *_formation(army, attacking=True),
            group="War",
            at=at,
        )


def _blockade(draft: Draft, fleet: Force, at: str | None) -> Iterator[Offer]:
    follow_up, order = _FollowUp.of(draft, fleet), orders.Blockade(fleet.id)
    planet = draft.turn.state.planet(fleet.at)
    is_new = planet and fleet.id not in planet.blockaders and draft.is_ready(fleet, "blockade")
    if is_new and draft.allows(blockades.check_blockade, order, follow_up.turn):
        label = f"Blockade and starve {follow_up.planet} with {draft.names.of(fleet.id)}"
        yield Offer(label + follow_up.proviso, follow_up.order(order), group="War", at=at)


class _FollowUp(NamedTuple):
    """How an operation against the planet below depends on a pending battle."""

    planet: str
    turn: Turn
    """The turn in which the operation must be possible."""
    proviso: str = ""
    condition: tuple[Literal["won", "lost"], str] | None = None

    @classmethod
    def of(cls, draft: Draft, force: Force) -> "_FollowUp":
        fleet, pending = force.aboard or force.id, {each.force for each in draft.view.attacks}
        planet = draft.names.of(draft.seat.whereabouts(force) or "")
        if {"move", "attack"} & draft.turn.military_operations[fleet]:
            return cls(planet, draft.turn)
        if fleet in pending:
            proviso = f", if {draft.names.of(fleet)} wins its battle"
            return cls(planet, draft.winning, proviso, ("won", fleet))
        if force.id in pending:
            return cls(planet, draft.turn, ", if its first try fails", ("lost", force.id))
        return cls(planet, draft.turn)

    def order(self, then: orders.Military) -> Order:
        return orders.If(*self.condition, then) if self.condition else then


def _first_plan(force: Force, attacking: bool) -> Plan:
    return next(iter(plans.formations(force, attacking).values()))


def _formation(force: Force, attacking: bool) -> list[Field]:
    """A field for the battle plan, if the force has more than one way to form up."""
    choices = forces.formation_choices(force, attacking)
    return [Field.choice("plan", "Formation", choices, choices[0].value)] * (len(choices) > 1)
