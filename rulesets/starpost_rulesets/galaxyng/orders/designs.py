"""Orders that create, rename and remove ship types and fleets."""

from starpost.rules import Refusal
from starpost_rulesets.galaxyng import limits, names
from starpost_rulesets.galaxyng.orders import declarations as orders
from starpost_rulesets.galaxyng.orders.desk import Desk, unknown
from starpost_rulesets.galaxyng.ships import Design, ShipType


def design_ship(desk: Desk, order: orders.DesignShip) -> None:
    names.check_type_name(order.name)
    _check_free(desk, order.name)
    types = desk.race.types
    if len(types) >= limits.MOST_TYPES:
        raise Refusal("too_many_types", f"A race may have {limits.MOST_TYPES} ship types.")
    design = _repaired(desk, order)
    if not design.mass:
        raise Refusal("empty_design", "A ship needs at least one component of size 1 or more.")
    if design.cargo and not design.drive:
        desk.remark("no_drive", "This ship has a hold but no drive.")
    if order.cargo is None:
        desk.remark("missing_values", "A design has five values. The missing ones count as 0.")
    key = desk.types[order.name.casefold()] = max(types, default=0) + 1
    types[key] = ShipType(order.name, design)


def _repaired(desk: Desk, order: orders.DesignShip) -> Design:
    def component(name: str, value: float | None) -> float:
        if value and value < 1:
            desk.remark("design_repaired", f"The {name} must be 0 or at least 1, and is now 0.")
            return 0.0
        return value or 0.0

    guns, weapons = order.guns or 0, order.weapons or 0.0
    if guns and weapons < 1:
        desk.remark("design_repaired", "Guns must have a size of at least 1, so they are removed.")
        guns = 0
    return Design(
        drive=component("drive", order.drive),
        guns=guns,
        weapons=weapons if guns else 0.0,
        shields=component("shields value", order.shields),
        cargo=component("cargo value", order.cargo),
    )


def create_fleet(desk: Desk, order: orders.CreateFleet) -> None:
    names.check_fleet_name(order.name)
    _check_free(desk, order.name)
    fleets = desk.race.fleets
    if len(fleets) >= limits.MOST_FLEETS:
        raise Refusal("too_many_fleets", f"A race may have {limits.MOST_FLEETS} fleets.")
    key = desk.fleets[order.name.casefold()] = max(fleets, default=0) + 1
    fleets[key] = order.name


def _check_free(desk: Desk, name: str) -> None:
    if name.casefold() in desk.types or name.casefold() in desk.fleets:
        raise Refusal("name_taken", f"You already have a ship type or fleet called {name}.")


def eliminate(desk: Desk, order: orders.Eliminate) -> None:
    name = order.name.casefold()
    if name in desk.types:
        _check_unused(desk, desk.types[name])
        del desk.race.types[desk.types.pop(name)]
    elif name in desk.fleets:
        for group in desk.landed_members(desk.fleets[name]):
            group.fleet = None
        del desk.race.fleets[desk.fleets.pop(name)]
    else:
        raise unknown("type or fleet", order.name)


def _check_unused(desk: Desk, ship_type: int) -> None:
    desk.inspect(len(desk.race.groups) + len(desk.game.planets))
    if any(group.type == ship_type for group in desk.race.groups):
        raise Refusal("type_in_use", "You still have a group of this type.")
    for planet in desk.game.planets.values():
        if planet.owner == desk.race.id and planet.ship_type == ship_type:
            raise Refusal("type_in_use", f"Planet {planet.name} is building this type.")


def rename(desk: Desk, order: orders.Rename) -> None:
    old, new = order.old_name.casefold(), order.name.casefold()
    if old not in desk.types and old not in desk.fleets:
        raise unknown("type or fleet", order.old_name)
    _check_free(desk, order.name)
    if old in desk.types:
        names.check_type_name(order.name)
        desk.types[new] = desk.types.pop(old)
        desk.race.types[desk.types[new]].name = order.name
    else:
        names.check_fleet_name(order.name)
        desk.fleets[new] = desk.fleets.pop(old)
        desk.race.fleets[desk.fleets[new]] = order.name
