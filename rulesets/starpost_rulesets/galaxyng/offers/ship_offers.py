"""What groups and fleets might do. The rules' own checks then decide which of it is offered."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from starpost.rules import Field, Offer, Order, wording
from starpost_rulesets.galaxyng import words
from starpost_rulesets.galaxyng.economy import upgrade_cost
from starpost_rulesets.galaxyng.limits import SLACK
from starpost_rulesets.galaxyng.names import LONGEST_NAME, unused_name
from starpost_rulesets.galaxyng.offers.draft import Draft, Force
from starpost_rulesets.galaxyng.orders import declarations as orders
from starpost_rulesets.galaxyng.planets import CARGOES, Planet
from starpost_rulesets.galaxyng.ships import Cargo

COLONISE, ATTACK, MOVE, CARGO = "Colonise", "Attack", "Move", "Cargo"
FLEETS, SHIPYARD = "Groups and fleets", "Upgrade and scrap"


class ShipOffers:
    """The offers for one force, listed at the shape `at`."""

    def __init__(self, draft: Draft, force: Force, at: str, most_choices: int) -> None:
        self.draft, self.force, self.at, self.most_choices = draft, force, at, most_choices
        self.group = force.first
        self.here = draft.game.planets[self.group.destination]
        self.is_member = self.group.fleet is not None and force.fleet is None

    def journeys(self, only: Planet | None = None) -> Iterator[Offer]:
        """The usual reasons to fly, to the planet `only` or else to the best choice of all."""
        draft, force = self.draft, self.force
        if self.group.in_hyperspace or self.is_member or not force.speed:
            return
        planets = [only] if only else draft.around(self.here.id)
        own = [planet for planet in planets if planet.owner == draft.race.id]
        free = [planet for planet in planets if planet.owner is None]
        free.sort(key=lambda planet: planet.id in draft.awaiting_colonists)
        yield from self._haul("COL", free)
        hostile = [planet for planet in planets if force.armed and draft.is_hostile(planet)]
        if hostile:
            yield self._send(hostile, ATTACK)
        yield from self._haul("COL", [p for p in own if p.population < p.size])
        yield from self._haul("CAP", [p for p in own if p.industry < p.population])
        if planets and not (only and hostile):
            yield self._send(self._likeliest_first(planets), MOVE)

    def _likeliest_first(self, planets: list[Planet]) -> list[Planet]:
        """Empty transports go for colonists, warships to own planets, and the rest exploring."""
        seat = self.draft.race.id
        if self.force.armed:
            best = (planet for planet in planets if planet.owner == seat)
        elif self.group.hold and not self.group.cargo:
            best = (planet for planet in planets if planet.owner == seat and planet.stock["COL"])
        else:
            best = (planet for planet in planets if planet.owner != seat)
        first = next(best, planets[0])
        return [first, *(planet for planet in planets if planet is not first)]

    def _destinations(self, planets: list[Planet], speed: float) -> Field:
        return self.draft.destinations(self.here.id, planets[: self.most_choices], speed)

    def _ship_count(self, most: int, value: int) -> list[Field]:
        several = self.force.fleet is None and most > 1
        return [Field.number("ships", "Ships", 1, most, value)] if several else []

    def _some(self, ships: int) -> str:
        if ships in (0, self.group.ships):
            return self.force.title
        ship_type = self.draft.type_name(self.group)
        return f"{words.ships(ships, ship_type)} of group {self.group.number}"

    def _send(self, planets: list[Planet], heading: str) -> Offer:
        draft, force, group = self.draft, self.force, self.group

        def label(to: int, ships: int = 0) -> str:
            who, place = self._some(ships), draft.place(to)
            deed = f"Attack {place} with {who}" if heading == ATTACK else f"Send {who} to {place}"
            return f"{deed}: {draft.flight(self.here.id, to, force.speed)}"

        def lines(to: int, ships: int = 0) -> Order:
            if force.fleet:
                return orders.SendFleet(force.fleet, draft.word(to))
            return orders.SendGroup(group.number, draft.word(to), ships % group.ships)

        fields = self._destinations(planets, force.speed), *self._ship_count(*[group.ships] * 2)
        return Offer(label, lines, *fields, group=heading, at=self.at)

    def _haul(self, cargo: Cargo, planets: list[Planet]) -> Iterator[Offer]:
        """Load and send in one action. The cargo is unloaded on arrival, by AutoUnload."""
        draft, group, stock = self.draft, self.group, self.here.stock[cargo]
        must_load = group.cargo is None
        has_cargo = stock >= 1 if must_load else group.cargo == cargo
        if self.force.fleet or not (planets and group.hold and has_cargo):
            return
        most = min(group.ships, math.ceil(stock / group.hold)) if must_load else group.ships
        settling = planets[0].owner is None
        first_count = 1 if settling else most

        def load(ships: int) -> float:
            return min(group.hold, stock / ships) if must_load else group.load

        def speed(ships: int) -> float:
            return replace(group, load=load(ships)).speed

        def label(to: int, ships: int = 1) -> str:
            deed = "Colonise" if settling else f"Take {words.CARGOES[cargo]} to"
            flight = draft.flight(self.here.id, to, speed(ships))
            return f"{deed} {draft.place(to)} with {self._some(ships)}: {flight}"

        def lines(to: int, ships: int = 1) -> list[Order]:
            part, word = ships % group.ships, draft.word(to)
            if not must_load:
                return [orders.SendGroup(group.number, word, part)]
            loading = orders.Load(group.number, cargo, part)
            return [loading, orders.SendGroup("MAX" if part else group.number, word)]

        yield Offer(
            label,
            lines,
            self._destinations(planets, speed(first_count)),
            *self._ship_count(most, first_count),
            group=COLONISE if settling else CARGO,
            at=self.at,
            cost=lambda to, ships=1: words.cargo(ships * load(ships), cargo) if must_load else None,
        )

    def unloading(self) -> Iterator[Offer]:
        group, place = self.group, self.draft.place(self.here.id)
        if group.cargo and not (group.in_hyperspace or self.force.fleet):
            load = words.cargo(group.ships * group.load, group.cargo)
            label = f"Unload {load} from {self.force.title} at {place}"
            settling = group.cargo == "COL" and self.here.owner is None
            yield self._plain(label, orders.Unload(group.number), COLONISE if settling else CARGO)

    def others(self) -> Iterator[Offer]:
        """The orders that are needed less often."""
        force, group = self.force, self.group
        if not self.is_member and group.in_hyperspace and not group.leaving:
            recall = orders.RecallFleet(force.fleet) if force.fleet else None
            label = f"Turn {force.title} back to {self.draft.place(group.origin)}"
            yield self._plain(label, recall or orders.RecallGroup(group.number), MOVE)
        if group.in_hyperspace:
            return
        if force.armed and force.speed and not self.is_member:
            yield from self._intercept()
        yield from self._fleet_changes(force.fleet) if force.fleet else self._group_changes()

    def _plain(self, label: str, order: Order, heading: str, cost: str | None = None) -> Offer:
        return Offer(label, order, group=heading, at=self.at, cost=cost)

    def _intercept(self) -> Iterator[Offer]:
        draft, force = self.draft, self.force

        def lines(to: int) -> Order:
            if force.fleet:
                return orders.InterceptWithFleet(force.fleet, draft.word(to))
            return orders.InterceptWithGroup(self.group.number, draft.word(to))

        if planets := [p for p in draft.around(self.here.id) if p.owner != draft.race.id]:
            yield Offer(
                lambda to: f"Chase ships leaving {draft.place(to)} with {force.title}",
                lines,
                self._destinations(planets, force.speed),
                group=MOVE,
                at=self.at,
            )

    def _fleets_here(self) -> dict[str, str]:
        return {
            fleet.fleet: words.name(fleet.fleet)
            for fleet in self.draft.fleets
            if fleet.fleet
            and fleet.first.fleet != self.group.fleet
            and (fleet.first.destination, fleet.first.distance) == (self.here.id, 0)
        }

    def _fleet_changes(self, fleet: str) -> Iterator[Offer]:
        title = self.force.title
        if others := self._fleets_here():
            yield Offer(
                lambda into: f"Merge {title} into fleet {words.name(into)}",
                orders.MergeFleets(fleet, next(iter(others))),
                Field.choice("into", "Fleet", others),
                group=FLEETS,
                at=self.at,
            )
        yield Offer(
            lambda name: f"Rename {title} to {words.name(name)}",
            orders.Rename(fleet, unused_name("Armada", self.draft.names_in_use)),
            Field.text("name", "New name", LONGEST_NAME),
            group=FLEETS,
            at=self.at,
        )
        yield self._plain(f"Dissolve {title}", orders.Eliminate(fleet), FLEETS)

    def _group_changes(self) -> Iterator[Offer]:
        group, title = self.group, self.force.title
        yield from self._loading()
        yield from self._joining()
        if group.ships > 1:
            yield Offer(
                lambda ships: f"Split off {self._some(ships)} as a new group",
                orders.BreakOff(group.number, group.ships // 2),
                Field.number("ships", "Ships", 1, group.ships - 1),
                group=FLEETS,
                at=self.at,
            )
        if (points := upgrade_cost(group.design, group.levels, self.draft.race.levels)) > SLACK:
            label = f"Upgrade {title} to your latest technology"
            price = wording.number(points, 1) if points >= 0.1 else "under 0.1"
            cost = f"{price} production for each ship"
            yield self._plain(label, orders.Upgrade(group.number), SHIPYARD, cost)
        yield Offer(
            lambda ships=1: (
                f"Scrap {self._some(ships)} for {words.cargo(ships * group.design.mass, 'MAT')}"
            ),
            lambda ships=1: orders.Scrap(group.number, ships % group.ships),
            *self._ship_count(group.ships, group.ships),
            group=SHIPYARD,
            at=self.at,
        )

    def _loading(self) -> Iterator[Offer]:
        group = self.group
        for cargo in CARGOES if group.hold else ():
            amount = min(self.here.stock[cargo], group.ships * (group.hold - group.load))
            if amount > SLACK:
                label = f"Load {words.cargo(amount, cargo)} onto {self.force.title}"
                yield self._plain(label, orders.Load(group.number, cargo), CARGO)

    def _joining(self) -> Iterator[Offer]:
        group, title = self.group, self.force.title
        if self.is_member:
            label = f"Take {title} out of its fleet"
            yield self._plain(label, orders.LeaveFleet(group.number), FLEETS)
        elif group.speed:
            yield self._new_fleet()
        if group.speed and (fleets := self._fleets_here()):
            yield Offer(
                lambda fleet: f"Put {title} into fleet {words.name(fleet)}",
                orders.JoinFleet(group.number, next(iter(fleets))),
                Field.choice("fleet", "Fleet", fleets),
                group=FLEETS,
                at=self.at,
            )

    def _new_fleet(self) -> Offer:
        """A warship brings along the other loose warships at its planet."""
        draft, group = self.draft, self.group
        comrades = [
            other.number
            for other in draft.race.groups
            if other is not group
            and (other.destination, other.distance, other.fleet) == (self.here.id, 0, None)
            and (group.armed and other.armed and other.speed)
        ]
        who = self.force.title + (" and the other warships there" if comrades else "")
        name = unused_name(f"Squadron{group.number}", draft.names_in_use)
        return Offer(
            lambda name: f"Form fleet {words.name(name)} from {who}",
            lambda name: [
                orders.CreateFleet(name),
                *(orders.JoinFleet(number, name) for number in (group.number, *comrades)),
            ],
            Field.text("name", "Name of the fleet", LONGEST_NAME, name),
            group=FLEETS,
            at=self.at,
        )
