"""What still wants an order. A ship or planet is named once, for its most pressing matter."""

from collections.abc import Iterator

from starpost.rules import Todo, wording
from starpost_rulesets.silverfall import defences, mines
from starpost_rulesets.silverfall.atlas import Atlas, planet_id, ship_id
from starpost_rulesets.silverfall.gravity import drifted, swallowed
from starpost_rulesets.silverfall.ship_types import SCOUT, SHIP_TYPES
from starpost_rulesets.silverfall.view import PlanetReport, ShipReport

MOST_PLANETS_LISTED = 3
"""Routine work on planets, so that a large empire's list stays short."""
TURNS_TO_HAUL = 4
"""A new mine or ship is advised only while it has this many turns to pay for itself."""


def todo(atlas: Atlas) -> Iterator[Todo]:
    view = atlas.view
    for number in atlas.rings_sensed:
        own = any(planet.number == number for planet in view.planets)
        advice = "Search it." if own else "Take the planet, and then search it."
        text = f"A Ring of Darkness is hidden on {atlas.planet(number)}. {advice}"
        yield Todo(text, atlas.planet_shape(number), ("find_artifact",) if own else ())
    for ship in view.ships:
        if matter := _ship_matter(atlas, ship):
            yield Todo(f"{atlas.ship(ship.number)} {matter}", ship_id(ship.number))
    chores = [
        Todo(wording.sentence(f"{atlas.planet(planet.number)} {matter}"), planet_id(planet.number))
        for planet in sorted(view.planets, key=lambda planet: -planet.industry)
        if planet.number not in atlas.rings_sensed and (matter := _planet_matter(atlas, planet))
    ]
    yield from chores[:MOST_PLANETS_LISTED]


def _ship_matter(atlas: Atlas, ship: ShipReport) -> str | None:
    view, kind = atlas.view, SHIP_TYPES[ship.type]
    if ship.carrier or ship.disabled or not view.empire:
        return None
    if kind.builds_per_turn:
        in_time = not view.pull and view.turn + TURNS_TO_HAUL <= view.options.last_turn
        return (
            "can build ships."
            if in_time and view.empire.credits >= SHIP_TYPES[SCOUT].cost
            else None
        )
    if not ship.move_range:
        return None
    if any(ship.ore) and any(market.at == ship.at for market in view.markets):
        return "has ore to sell here."
    if not ship.fuel:
        can_load = any(planet.at == ship.at for planet in atlas.planets.values())
        return "needs fuel." if can_load else None
    if ship.setback == "no_planet_in_reach":
        return "found no planet within reach. Move it somewhere else."
    if ship.order:
        return None
    if swallowed(drifted(ship.at.point, range(view.turn, view.turn + 2), view.options.tables)):
        return "falls into the black hole within two turns unless it flies away."
    return "has no orders."


def _planet_matter(atlas: Atlas, planet: PlanetReport) -> str | None:
    view = atlas.view
    open_to_capture = planet.kind == "independent" and not planet.pdus
    if open_to_capture and planet.population >= defences.PEOPLE_TO_BUILD:
        return "has no defence unit, so any ship can take it."
    coming = range(view.turn, view.turn + TURNS_TO_HAUL)
    trade = any(
        not swallowed(drifted(m.at.point, coming, view.options.tables)) for m in view.markets
    )
    can_mine = planet.population >= mines.PEOPLE_TO_START and any(planet.ground)
    return "has ore in the ground and no mine." if can_mine and not planet.mines and trade else None
