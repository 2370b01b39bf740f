"""What a seat can do with one of its planets or claims."""

from collections.abc import Iterator

from msgspec.structs import replace

from starpost.rules import Field, Offer, Order, wording
from starpost_rulesets.galaxy2 import economy, expansion, glossary, orders, standing_orders
from starpost_rulesets.galaxy2.offers.draft import Draft
from starpost_rulesets.galaxy2.orders import GOODS, NOTHING, Weight
from starpost_rulesets.galaxy2.state import Planet
from starpost_rulesets.galaxy2.terms import (
    BUILDING_NAMES,
    COLLECTED,
    PRODUCERS,
    Building,
    Government,
    Stock,
    spell_stocks,
)

SETTLERS = 2
"""How many people an offer suggests moving."""
WEIGHTS = {Stock(kind): Weight(1, kind) for kind in GOODS}


def colonise(draft: Draft, claim: Planet) -> Iterator[Offer]:
    """With settlers from the planet that can best spare them, if there is energy for any."""
    seat, order, name = draft.seat, orders.Colonise(claim.id), draft.names.of(claim.id)
    if not draft.allows(expansion.check_colonise, order):
        return
    source = max(seat.planets.values(), key=lambda p: (not p.blockaders, p.spare_people))
    fee = expansion.fee(seat)
    most = 0 if source.blockaders else min(source.spare_people, seat.stocks[Stock.ENERGY] - fee)
    produce = wording.listed(stock.noun for stock in economy.produces(claim))
    facts = f"{claim.type}, produces {produce}" + (f", has {claim.resource}" * bool(claim.resource))

    def label(settlers: int = 0) -> str:
        sent = f" with {wording.count(settlers, 'settler')} from {draft.names.of(source.id)}"
        return f"Colonise {name} ({facts}){sent if settlers else ''}"

    def lines(settlers: int = 0) -> list[Order]:
        return [order, orders.Migrate(settlers, source.id, claim.id)] if settlers else [order]

    yield Offer(
        label,
        lines,
        *([Field.number("settlers", "Settlers", 0, most, min(SETTLERS, most))] if most else []),
        group="Expand",
        at=draft.place(claim),
        cost=lambda settlers=0: price({Stock.ENERGY: fee + settlers}),
    )


def everyday(draft: Draft, planet: Planet) -> Iterator[Offer]:
    yield from _build(draft, planet)
    yield from _collect(draft, planet)
    if draft.allows(expansion.check_grow, grow := orders.Grow(planet.id)):
        cost = price({Stock.FOOD: expansion.GROWTH_COST})
        yield draft.offer("Population", draft.place(planet), grow, cost=lambda _: cost)
    yield from _migrate(draft, planet)


def rare(draft: Draft, planet: Planet) -> Iterator[Offer]:
    at = draft.place(planet)
    if not draft.has_order(orders.Stance, planet=planet.id):
        answers = {"flee": "Fleets flee", "fight": "Fight"}
        now = standing_orders.stance(draft.seat, planet.id)
        stance = orders.Stance(planet.id, "fight" if now and now.stance == "flee" else "flee")
        yield draft.offer("Standing orders", at, stance, Field.choice("stance", "Answer", answers))
    if not draft.has_order(orders.Refuge):
        yield draft.offer("Standing orders", at, orders.Refuge(planet.id))
    names = _building_names(planet)
    if len(names) > 1 and not draft.has_order(orders.Scrap, planet=planet.id):
        field = Field.several("improvements", "Give up first", names)
        yield draft.offer(
            "Standing orders", at, orders.Scrap(planet.id, (next(iter(names)),)), field
        )


def demolish(draft: Draft, planet: Planet, most_kinds: int | None = None) -> Iterator[Offer]:
    """The newest buildings first. Each kind costs a replay of the sheet, hence `most_kinds`."""
    names = _building_names(planet)
    tried = list(names)[:most_kinds]
    if unneeded := [kind for kind in tried if draft.tolerates(orders.Demolish(planet.id, kind))]:
        field = Field.choice("improvement", "Building", {kind: names[kind] for kind in unneeded})
        order = orders.Demolish(planet.id, unneeded[0])
        yield draft.offer("Remove", draft.place(planet), order, field)


def can_build(draft: Draft, order: orders.Build) -> bool:
    """There must be room both when it is built and after the sheet's migrations."""
    return (
        draft.allows(economy.check_build, order)
        and draft.allows(economy.check_build, order, draft.opening)
        and draft.can_spare(_outlay(draft, order))
    )


def building_price(draft: Draft, order: orders.Build) -> str:
    outlay = _outlay(draft, order)
    forgone = f"{spell_stocks(outlay)} this turn, and " if any(outlay.values()) else ""
    return f"{forgone}1 population to run it"


def price(amounts: dict[Stock, int]) -> str | None:
    return spell_stocks(amounts) if any(amounts.values()) else None


def _building_names(planet: Planet) -> dict[Building, str]:
    return {i.kind: BUILDING_NAMES[i.kind].capitalize() for i in reversed(planet.improvements)}


def _outlay(draft: Draft, order: orders.Build) -> dict[Stock, int]:
    """The harvest that the planet forgoes by building, and any charge."""
    seat = draft.opening.state.seat(draft.number)
    outlay = dict.fromkeys(COLLECTED, 0)
    if seat.government is not Government.UTOPIA:
        outlay |= draft.harvests[seat.planet(order.planet).id]
    outlay[Stock.MINERALS] += economy.building_cost(seat, order.improvement)
    return outlay


def _build(draft: Draft, planet: Planet) -> Iterator[Offer]:
    produced = economy.produces(planet)
    kinds = [
        kind
        for kind in dict.fromkeys([*_wanted(draft, planet), *glossary.BUILDINGS])
        if PRODUCERS.get(kind) not in produced and can_build(draft, orders.Build(planet.id, kind))
    ]
    if kinds:
        uses = {k: f"{BUILDING_NAMES[k].capitalize()}: {glossary.BUILDINGS[k]}" for k in kinds}
        yield draft.offer(
            "Build",
            draft.place(planet),
            orders.Build(planet.id, kinds[0]),
            Field.choice("improvement", "Building", uses),
            cost=lambda order: building_price(draft, order),
        )


def _wanted(draft: Draft, planet: Planet) -> Iterator[Building]:
    """The buildings to suggest first."""
    seat, working = draft.seat, draft.turn.buildings(draft.seat)
    if not economy.produces(planet):
        yield Building.BIOSPHERE
    if not working[Building.LAB]:
        yield Building.LAB
    if len(seat.claims) > 2 * working[Building.COLONY]:
        yield Building.COLONY
    if draft.view.exploration_closed:
        yield Building.STARBASE if seat.forces_at(planet.id, "army") else Building.BARRACKS


def _collect(draft: Draft, planet: Planet) -> Iterator[Offer]:
    """The mixes that leave enough of each stock for the sheet."""
    seat = draft.opening.state.seat(draft.number)
    before, kinds = seat.planets.get(planet.id.lower()), economy.produces(planet)
    if not before or len(kinds) < 2 or draft.has_order(orders.Collect, planet=planet.id):
        return
    now = draft.harvests[planet.id]
    collects = now and (
        planet.id not in draft.turn.built_on or seat.government is Government.UTOPIA
    )
    mixes: list[tuple[Stock, ...]] = [(kind,) for kind in kinds]
    mixes += [tuple(k for k in kinds if k is not kind) for kind in kinds if len(kinds) > 2]
    choices: dict[tuple[Weight, ...] | str, str] = {}
    for mix in [*mixes, ()]:
        weights = tuple(WEIGHTS[kind] for kind in mix)
        then = economy.harvest(before, weights)
        if not collects or draft.can_spare({kind: now[kind] - then[kind] for kind in now}):
            title = wording.listed((kind.noun for kind in mix), empty="each kind evenly")
            choices[weights or NOTHING] = f"{title.capitalize()}: {spell_stocks(then)} a turn"
    if choices:
        field = Field.choice("weights", "Collect", choices)
        order = orders.Collect(planet.id, field.choices[0].value)
        yield draft.offer("Collect", draft.place(planet), order, field)


def _migrate(draft: Draft, planet: Planet) -> Iterator[Offer]:
    """Only spare people are offered, so that no building is lost."""
    most = min(planet.spare_people, draft.seat.stocks[Stock.ENERGY])
    order = orders.Migrate(min(SETTLERS, most), planet.id, planet.id)
    destinations = [
        other
        for other in sorted(draft.seat.planets.values(), key=lambda other: other.population)
        if most and draft.allows(expansion.check_migrate, replace(order, destination=other.id))
    ]
    if destinations:
        yield draft.offer(
            "Population",
            draft.place(planet),
            replace(order, destination=destinations[0].id),
            Field.choice("destination", "To", draft.planet_choices(destinations)),
            Field.number("amount", "People", 1, most),
            cost=lambda order: price({Stock.ENERGY: order.amount}),
        )
