"""The things in one report: what to call them, where they are, and their shapes on the map."""

from functools import cached_property

from starpost_rulesets.silverfall import view as shown
from starpost_rulesets.silverfall.options import DARK_LORD
from starpost_rulesets.silverfall.orders import battle
from starpost_rulesets.silverfall.orders.fields import ENEMIES, EVERYONE, LAST_FLEET, SAURAN
from starpost_rulesets.silverfall.space import Point, distance, spelled
from starpost_rulesets.silverfall.state import NOBODY, planet_title

SAURANS_SIDE = 0
BLACK_HOLE_ID = "silverfall"
NEAR = 60
"""A place is named after a planet that is no further off than this."""


def side_of(owner: int) -> int | None:
    return {NOBODY: None, SAURAN: SAURANS_SIDE}.get(owner, owner)


def planet_id(number: int) -> str:
    return f"planet-{number}"


def ship_id(number: int) -> str:
    return f"ship-{number}"


def fleet_id(fleet: shown.FleetReport) -> str:
    """Fleets are renumbered every turn, so the id comes from the first ship."""
    return f"fleet-of-{fleet.ships[0]}"


class Atlas:
    """Every method also takes the number of a thing that the report does not show."""

    def __init__(self, view: shown.SilverfallView) -> None:
        self.view = view
        self.rings_sensed = view.empire.rings_sensed if view.empire else []

    @cached_property
    def planets(self) -> dict[int, shown.KnownPlanet | shown.Market]:
        known: list[shown.KnownPlanet | shown.Market] = [*self.view.known_planets]
        return {planet.number: planet for planet in (*known, *self.view.markets)}

    @cached_property
    def own_ships(self) -> dict[int, shown.ShipReport]:
        return {ship.number: ship for ship in self.view.ships}

    @cached_property
    def ships(self) -> dict[int, shown.ShipReport | shown.ShipSighting]:
        return {**{ship.number: ship for ship in self.view.ships_in_sight}, **self.own_ships}

    @cached_property
    def fleets(self) -> dict[int, shown.FleetReport]:
        return {fleet.number: fleet for fleet in self.view.fleets if fleet.number}

    def player(self, number: int) -> str:
        if 1 <= number <= len(self.view.players):
            return self.view.players[number - 1].name
        return DARK_LORD if number == SAURAN else f"player {number}"

    def who(self, number: int) -> str:
        """Whom the `who` of a battle order means."""
        groups = {EVERYONE: "anyone but your allies", ENEMIES: "your enemies"}
        return groups.get(number) or self.player(number)

    def planet(self, number: int) -> str:
        planet = self.planets.get(number)
        return planet_title(number, planet.name if planet else None)

    def ship(self, number: int) -> str:
        """A ship, or a fleet if the number is a fleet's."""
        if ship := self.ships.get(number):
            return f"{ship.type_name} {number}"
        return f"fleet {number}" if number <= LAST_FLEET else f"ship {number}"

    def planet_near(self, at: Point) -> tuple[str, int] | None:
        """Words such as `near planet 7`, and that planet's number, unless none is near."""
        far, planet = min(
            ((distance(at, planet.at.point), planet.number) for planet in self.planets.values()),
            default=(NEAR + 1, 0),
        )
        return None if far > NEAR else (f"{'near' if far else 'at'} {self.planet(planet)}", planet)

    def whereabouts(self, at: Point) -> str:
        near = self.planet_near(at)
        return near[0] if near else f"in open space at {spelled(at)}"

    def planet_shape(self, number: int | None) -> str | None:
        return planet_id(number) if number and number in self.planets else None

    def ship_shape(self, number: int | None) -> str | None:
        """The shape of a ship or a fleet. A fleet of one ship is drawn as that ship."""
        if fleet := self.fleets.get(number or 0):
            return fleet_id(fleet) if len(fleet.ships) > 1 else ship_id(fleet.ships[0])
        return ship_id(number) if number and number in self.ships else None

    def location_of(self, number: int) -> Point | None:
        """Where a ship or a fleet is."""
        found = self.fleets.get(number) or self.ships.get(number)
        return found.at.point if found else None

    def goal_of(self, order: battle.ToLocation | battle.ToPlanet | battle.Pursue) -> Point | None:
        if isinstance(order, battle.ToLocation):
            return order.x, order.y, order.z
        if isinstance(order, battle.Pursue):
            return self.location_of(order.target)
        planet = self.planets.get(order.planet)
        return planet.at.point if planet else None
