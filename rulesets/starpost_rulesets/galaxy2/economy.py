"""Collecting, building and losing improvements."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from starpost.rules import Refusal, Reply
from starpost_rulesets.galaxy2 import standing_orders
from starpost_rulesets.galaxy2.limits import MOST_FORCES, MOST_IMPROVEMENTS, MOST_NAMES
from starpost_rulesets.galaxy2.orders import Build, Demolish, Weight
from starpost_rulesets.galaxy2.state import Force, Improvement, Planet, Seat
from starpost_rulesets.galaxy2.terms import (
    BASES,
    BUILDING_NAMES,
    COLLECTED,
    NATURAL_PRODUCE,
    PRODUCERS,
    Building,
    Government,
    Stock,
    a_building,
    share,
    spell_stocks,
    tally,
)
from starpost_rulesets.galaxy2.turn_context import Turn, tell

WARRIOR_PRODUCER_COST = 3


def collect_and_build(turn: Turn) -> None:
    building = {(e.seat.number, e.seat.key(e.order.planet)) for e in turn.due(Build)}
    waiting: dict[int, list[Planet]] = {}
    income: dict[int, Counter[Stock]] = {}
    for seat in turn.seats():
        first, waiting[seat.number] = list[Planet](), []
        for key, planet in seat.planets.items():
            waits = (seat.number, key) in building and seat.government is not Government.UTOPIA
            (waiting[seat.number] if waits else first).append(planet)
        income[seat.number] = _collect(seat, first)
    turn.carry_out({Build: _build})
    for seat in turn.seats():
        idle = [planet for planet in waiting[seat.number] if planet.id not in turn.built_on]
        total = income[seat.number] + _collect(seat, idle)
        amounts = spell_stocks({stock: total[stock] for stock in COLLECTED})
        tell(seat, "collected", f"Your planets collected {amounts}.")


def produces(planet: Planet) -> list[Stock]:
    added = {PRODUCERS.get(improvement.kind) for improvement in planet.improvements}
    return [stock for stock in COLLECTED if stock in added or stock in NATURAL_PRODUCE[planet.type]]


def harvests(seat: Seat, planets: Iterable[Planet]) -> list[dict[Stock, int]]:
    """What each of these planets would collect now."""
    stopped = {seat.whereabouts(force) for force in seat.forces.values() if not force.supported}
    return [
        {} if p.blockaders or p.id in stopped else harvest(p, standing_orders.weights(seat, p))
        for p in planets
    ]


def harvest(planet: Planet, wishes: tuple[Weight, ...]) -> dict[Stock, int]:
    """What the planet collects with these weights, if nothing stops it."""
    kinds = tuple(produces(planet))
    return dict(_divided(planet.spare_people, kinds, wishes)) if kinds else {}


@lru_cache(maxsize=1024)
def _divided(
    people: int, kinds: tuple[Stock, ...], wishes: tuple[Weight, ...]
) -> tuple[tuple[Stock, int], ...]:
    """Cached, because a list of actions plays the same planets' harvests many times."""
    weights = [sum(wish.weight for wish in wishes if wish.kind == kind) for kind in kinds]
    return tuple(zip(kinds, share(people, weights), strict=True))


def demolish(turn: Turn, seat: Seat, order: Demolish) -> Reply:
    planet = seat.planet(order.planet)
    force = seat.force(order.force).id if order.force else None
    for improvement in reversed(planet.improvements):
        if improvement.kind is order.improvement and force in (None, improvement.force):
            tear_down(seat, planet, improvement)
            return f"{improvement.force} is now unsupported." if improvement.force else None
    name, whose = BUILDING_NAMES[order.improvement], f" for {force}" if force else ""
    raise Refusal("no_such_improvement", f"{planet.id} has no {name}{whose}.")


def scrap_excess(seat: Seat, planet: Planet) -> list[Improvement]:
    """Destroy the improvements that the population can no longer keep up, and return them."""
    if planet.spare_people >= 0:
        return []
    wishes, newest_first = standing_orders.scrap_list(seat, planet), planet.improvements[::-1]
    rank = {kind: place for place, kind in enumerate(dict.fromkeys(wishes))}
    first_to_go = sorted(newest_first, key=lambda each: rank.get(each.kind, len(rank)))
    lost = first_to_go[: -planet.spare_people]
    for improvement in lost:
        tear_down(seat, planet, improvement)
    kinds = tally(BUILDING_NAMES[improvement.kind] for improvement in lost)
    tell(seat, "scrapped", f"{planet.id} has too few people, and lost: {kinds}.")
    return lost


def tear_down(seat: Seat, planet: Planet, improvement: Improvement) -> None:
    # By identity: an older improvement of the same kind is equal to this one.
    planet.improvements = [each for each in planet.improvements if each is not improvement]
    if improvement.force:
        seat.force(improvement.force).supported = False


def building_cost(seat: Seat, kind: Building) -> int:
    """In minerals."""
    charged = kind in PRODUCERS and seat.government is Government.WARRIOR
    return WARRIOR_PRODUCER_COST if charged else 0


def check_build(turn: Turn, seat: Seat, order: Build) -> Planet:
    planet, kind = seat.planet(order.planet), order.improvement
    planet.require_open()
    if planet.id in turn.built_on:
        raise Refusal("already_built", f"{planet.id} has already built this turn.")
    if planet.spare_people <= 0:
        raise Refusal("no_room", f"{planet.id} has no people to spare for another improvement.")
    if len(planet.improvements) >= MOST_IMPROVEMENTS:
        raise Refusal("no_room", f"A planet may have {MOST_IMPROVEMENTS} improvements.")
    if kind in BASES:
        _check_base(turn, seat, planet, order)
    elif order.name or order.force:
        raise Refusal("not_a_base", "Only a barracks or a starbase takes the name of a force.")
    seat.afford(building_cost(seat, kind), Stock.MINERALS)
    return planet


def _collect(seat: Seat, planets: list[Planet]) -> Counter[Stock]:
    income: Counter[Stock] = Counter()
    for collected in harvests(seat, planets):
        for stock, amount in collected.items():
            income[stock] += amount
            seat.stocks[stock] += amount
    return income


def _check_base(turn: Turn, seat: Seat, planet: Planet, order: Build) -> None:
    kind = BASES[order.improvement]
    if order.name and order.force:
        raise Refusal("malformed_order", "Name a new force, or build `for` an old one; not both.")
    seat.require_unused(order.name)
    if not order.force and len(seat.forces) >= MOST_FORCES:
        raise Refusal("too_many_forces", f"You may have {MOST_FORCES} armies and fleets.")
    if not order.force and len(seat.names) >= MOST_NAMES:
        raise Refusal("too_many_names", f"A faction may give {MOST_NAMES:,} names in a game.")
    if kind == "fleet" and planet.id in turn.besieged(seat):
        raise Refusal("foreign_fleet", f"A foreign fleet is above {planet.id}.")
    if order.force and (force := seat.force(order.force, kind)).supported:
        raise Refusal("has_base", f"{force.id} already has a base.")


def _build(turn: Turn, seat: Seat, order: Build) -> Reply:
    planet, kind = check_build(turn, seat, order), order.improvement
    seat.pay(building_cost(seat, kind), Stock.MINERALS)
    force = _force_for_base(seat, planet, order) if kind in BASES else None
    planet.improvements.append(Improvement(kind, force.id if force else None))
    turn.built_on.add(planet.id)
    supported = f", which supports {force.id}" if force else ""
    return f"{planet.id} built {a_building(kind)}{supported}."


def _force_for_base(seat: Seat, planet: Planet, order: Build) -> Force:
    if order.force:
        force = seat.force(order.force)
        force.supported, force.homeworld = True, planet.id
        return force
    kind = BASES[order.improvement]
    force = Force.raised(seat.christen(order.name, kind.title()), seat.number, kind, planet.id)
    seat.forces[force.id.lower()] = force
    return force
