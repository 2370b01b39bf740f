"""A player that settles what is near, builds up its colonies, and attacks in growing waves."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator

from starpost.rules import Order, Stream
from starpost_rulesets.galaxyng.orders import declarations as orders
from starpost_rulesets.galaxyng.orders.language import LANGUAGE
from starpost_rulesets.galaxyng.view import GalaxyView, OwnGroup, OwnPlanet, Site

SETTLER = orders.DesignShip("Settler", 6.0, 0, 0.0, 0.0, 2.0)
CRUISER = orders.DesignShip("Cruiser", 22.0, 3, 6.0, 15.5, 0.0)
RESEARCH = ("DRIVE", "WEAPONS", "SHIELDS")
ENOUGH_SETTLERS = 10
SETTLING_TURNS = 5
"""The longest flight to a new colony."""
DEVELOPED = 0.8
"""A planet makes capital until its industry is this share of its population."""
SHIPYARD_POINTS = 250
ODDS = 1.5
"""The advantage in mass that it wants before attacking ships that it can see."""


def bot_sheet(view: GalaxyView, dice: Stream) -> str:
    if view.levels is None:
        return ""
    bot = _Bot(view, dice)
    return LANGUAGE.sheet([*bot.design(), *bot.produce(), *bot.settle(), *bot.attack()])


def _word(planet: Site | OwnPlanet) -> str:
    return f"#{planet.id}"


def _distance(start: Site, end: Site | OwnPlanet) -> float:
    return math.sqrt((end.x - start.x) ** 2 + (end.y - start.y) ** 2)


class _Bot:
    """It goes by what ships can do, not by their names, so it can take over a player's race."""

    def __init__(self, view: GalaxyView, dice: Stream) -> None:
        self.view, self.dice = view, dice
        self.sites = {site.id: site for site in view.galaxy}
        self.own = {planet.id: planet for planet in view.planets}
        self.free = [site for site in view.galaxy if not site.inhabited]
        mobile = {kind.name: kind for kind in view.ship_types if kind.drive}
        groups = [group for group in view.groups if group.type in mobile]
        self.warships = [group for group in groups if mobile[group.type].guns]
        self.transports = [
            group for group in groups if mobile[group.type].cargo and not mobile[group.type].guns
        ]
        self.fleet_names = {fleet.name.casefold() for fleet in view.fleets}

    def design(self) -> Iterator[Order]:
        taken = self.fleet_names | {kind.name.casefold() for kind in self.view.ship_types}
        return (design for design in (SETTLER, CRUISER) if design.name.casefold() not in taken)

    def produce(self) -> Iterator[Order]:
        wanted = min(ENOUGH_SETTLERS, len(self.free)) - sum(g.ships for g in self.transports)
        best_first = sorted(self.view.planets, key=lambda planet: -planet.points)
        for rank, planet in enumerate(best_first):
            if rank == 0 and wanted > ENOUGH_SETTLERS // 2:
                product = SETTLER.name
            elif planet.industry < DEVELOPED * planet.population:
                product = "CAP"
            elif planet.points >= SHIPYARD_POINTS and rank % 3 != 1:
                product = CRUISER.name
            else:
                product = RESEARCH[(self.view.turn + rank) % len(RESEARCH)]
            possible = product.casefold() not in self.fleet_names
            if possible and product != (planet.ship_type or planet.product):
                yield orders.Produce(_word(planet), product)

    def settle(self) -> Iterator[Order]:
        """Colonists go to free planets first, and then to colonies that have room."""
        promised = {group.destination_id for group in self.transports if group.distance}
        colonists = {planet.id: planet.col for planet in self.view.planets}
        hold = {k.name: k.cargo + k.cargo**2 / 10 for k in self.view.ship_types}
        for group in (group for group in self.transports if not group.distance):
            here = self.sites[group.destination_id]
            if group.cargo or here.id not in self.own or self._has_room(self.own[here.id]):
                yield from self._return_home(group, here)
                continue
            for _ in range(group.ships):
                target = self._next_colony(here, group, promised)
                if target is None or colonists[here.id] < 1 or not group.levels.cargo:
                    break
                promised.add(target.id)
                colonists[here.id] -= hold[group.type] * group.levels.cargo
                yield orders.BreakOff(group.number, 1)
                yield orders.Load("MAX", "COL")
                yield orders.SendGroup("MAX", _word(target))

    @staticmethod
    def _has_room(planet: OwnPlanet) -> bool:
        return planet.population < planet.size and planet.col < 1

    def _next_colony(self, here: Site, group: OwnGroup, promised: set[int]) -> Site | None:
        reach = SETTLING_TURNS * group.speed
        roomy = [self.sites[p.id] for p in self.view.planets if p.population < 0.7 * p.size]
        for sites in (self.free, roomy):
            open_sites = (site for site in sites if site.id not in promised and site is not here)
            if (site := self._nearest(here, open_sites)) and _distance(here, site) <= reach:
                return site
        return None

    def _return_home(self, group: OwnGroup, here: Site) -> Iterator[Order]:
        if group.cargo and (here.id in self.own or not here.inhabited):
            yield orders.Unload(group.number)
        crowded = (self.sites[p.id] for p in self.view.planets if not self._has_room(p))
        if (home := self._nearest(here, crowded)) and home is not here:
            yield orders.SendGroup(group.number, _word(home))

    def attack(self) -> Iterator[Order]:
        """Warships gather at their strongest planet until they are a wave, then press on."""
        view, forces = self.view, defaultdict(list)
        for group in self.warships:
            if not group.distance:
                forces[group.destination_id].append(group)
        friendly = {p.id for p in view.foreign_planets if p.race_id in view.peace_with}
        if view.turn >= view.settings.peace > 0 and len(view.peace_with) == len(view.races) - 1:
            yield from (orders.DeclareWar(race.name) for race in view.races if race.id != view.seat)
        targets = [s for s in view.galaxy if s.inhabited and s.id not in self.own]
        targets = [site for site in targets if site.id not in friendly]
        mass = {at: math.fsum(g.ships * g.mass for g in groups) for at, groups in forces.items()}
        wave = 100 + 12 * view.turn
        for at, groups in forces.items():
            here = self.sites[at]
            if mass[at] >= wave * self.dice.uniform(0.5, 1):
                target = self._nearest(here, (s for s in targets if s is not here))
            else:
                stronger = (self.sites[other] for other in forces if mass[other] > mass[at])
                target = self._nearest(here, stronger)
            if target and mass[at] >= ODDS * self._defenders(target):
                yield from (orders.SendGroup(group.number, _word(target)) for group in groups)

    def _defenders(self, site: Site) -> float:
        seen = (group for group in self.view.foreign_groups if group.planet_id == site.id)
        return math.fsum(group.ships * group.mass for group in seen if group.levels.weapons)

    @staticmethod
    def _nearest(here: Site, sites: Iterable[Site]) -> Site | None:
        return min(sites, key=lambda site: _distance(here, site), default=None)
