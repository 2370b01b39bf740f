"""What the bot makes of its report, and what its orders so far have used up."""

from starpost.rules import Order, Stream
from starpost_rulesets.silverfall.bot.styles import Style
from starpost_rulesets.silverfall.gravity import EVENT_HORIZON, FIRST_PULL_TURN, total_pull
from starpost_rulesets.silverfall.markets import MARK_UP
from starpost_rulesets.silverfall.orders.ships import LoadFuel
from starpost_rulesets.silverfall.ship_types import PROBE, SHIP_TYPES
from starpost_rulesets.silverfall.space import Point, distance
from starpost_rulesets.silverfall.state import NOBODY, Special
from starpost_rulesets.silverfall.view import (
    Empire,
    KnownPlanet,
    PlanetReport,
    ShipReport,
    SilverfallView,
    Surface,
)

GUARDED_RANGE = 30
"""Of one of Sauran's stations."""
HAULER_HOLD = 30
FORESIGHT = 3
"""It wants only planets that last this many turns."""
LAST_PUSH_TURNS = 13
CROWDED = 10
"""Players."""


class Situation:
    def __init__(self, view: SilverfallView, empire: Empire, style: Style, dice: Stream) -> None:
        self.view, self.empire, self.style, self.dice = view, empire, style, dice
        self.turns_left = view.options.last_turn - view.turn
        """After this one."""
        self.hostile = view.turn >= style.hostile_from
        self.credits = empire.credits
        """What the orders so far have left."""
        self.home = next(p.at.point for p in view.planets if p.number == empire.origin)
        self.below: dict[Point, PlanetReport | Surface] = {
            **{p.at.point: p.surface for p in view.planets_in_sight if p.surface},
            **{planet.at.point: planet for planet in view.planets},
        }
        self.fuel = {at: planet.fuel for at, planet in self.below.items()}
        self.refuels_itself = any(s.number == Special.AUTOMATIC_REFUELLING for s in view.specials)
        self.markets = {market.at.point: market for market in view.markets}

        tables = view.options.tables
        edge = tables.map.ordinary_radius.high - total_pull(range(view.turn), tables)
        self.rim = max(edge, 3 * EVENT_HORIZON)
        """How far out the ordinary planets now reach."""
        self.last_push = self._needs_last_push()
        """Whether it goes all out for the few planets that will outlast the black hole."""
        lasting = self.turns_left + 1
        self.danger = self._doomed_within(lasting if self.last_push else min(FORESIGHT, lasting))
        self.prizes = [p for p in view.known_planets[len(view.planets) :] if self._is_prize(p)]
        self.claimed: set[int] = set()
        """Planets that one of its ships is already bound for."""

        mobile = [
            ship for ship in view.ships if ship.move_range and not (ship.carrier or ship.disabled)
        ]
        holds = [s for s in mobile if SHIP_TYPES[s.type].cargo >= HAULER_HOLD and not s.fire]
        self.haulers = holds if self.trade_lasts(0) else []
        self.warships = [ship for ship in mobile if ship.fire][
            : 0 if self.last_push else style.warships
        ]
        busy = {ship.number for ship in self.warships + self.haulers}
        self.scouts = [ship for ship in mobile if ship.number not in busy]

    def _needs_last_push(self) -> bool:
        """In a crowded game nobody holds enough planets until most have been swallowed."""
        view = self.view
        if not self.style.push_percent or self.turns_left >= LAST_PUSH_TURNS:
            return False
        # It builds Probes for nothing else, so one shows that it has already begun.
        begun = any(ship.type == PROBE for ship in view.ships)
        contends = 100 * self.empire.score >= self.style.push_percent * view.highest_score
        if len(view.players) < CROWDED:
            # With room to grow, an empire that has most of what it needs gets there as usual.
            return (begun or contends) and 4 * len(view.planets) < 3 * view.planets_to_win
        # The rim has room for one or two winners, so a latecomer would only spoil their chance.
        joins = contends and view.turn <= FIRST_PULL_TURN
        return (begun or joins) and len(view.planets) < view.planets_to_win

    def _is_prize(self, planet: KnownPlanet) -> bool:
        at = planet.at.point
        return (
            planet.kind == "independent"
            and planet.owner not in self.empire.allies
            and (self.hostile or planet.owner == NOBODY)
            and self.is_safe(at)
            and not (at in self.below and self.below[at].pdus)
            and all(distance(at, each.point) > GUARDED_RANGE for each in self.view.charted_stations)
        )

    def _doomed_within(self, turns: int) -> int:
        """The radius that the black hole will have swallowed after so many turns."""
        coming = range(self.view.turn, self.view.turn + turns)
        return EVENT_HORIZON + total_pull(coming, self.view.options.tables)

    def is_safe(self, at: Point) -> bool:
        return distance(at) > self.danger

    def trade_lasts(self, turns: int) -> bool:
        """Whether ore can still be sold after so many turns."""
        radius = self._doomed_within(turns)
        return turns <= self.turns_left and any(distance(at) > radius for at in self.markets)

    def afford(self, cost: int, reserve: int = 0) -> bool:
        """Sets the credits aside, if they are there."""
        if self.credits - cost < reserve:
            return False
        self.credits -= cost
        return True

    def fill_up(self, ship: ShipReport, wanted: int) -> tuple[list[Order], int]:
        """The order to load fuel, if one is of use, and the least that the ship then has."""
        at, units = ship.at.point, min(wanted, SHIP_TYPES[ship.type].max_fuel) - ship.fuel
        if market := self.markets.get(at):
            units *= units > 0 and self.afford(units * MARK_UP * market.prices.fuel)
        elif (units := min(units, self.fuel.get(at, 0))) > 0:
            self.fuel[at] -= units
        needs_order = units > 0 and not self.refuels_itself
        return [LoadFuel(ship.number, units)] if needs_order else [], ship.fuel + max(0, units)

    def claim_prize(self, at: Point, reach: int, contested: bool) -> int | None:
        """The best known planet to take within reach: a Ring's, then a free one, then a far one."""
        rings = self.empire.rings_sensed if self.style.hunts_rings else ()
        prizes = [
            (
                planet.number in rings,
                planet.owner == NOBODY,
                distance(planet.at.point),
                planet.number,
            )
            for planet in self.prizes
            if (contested or planet.owner == NOBODY)
            and planet.number not in self.claimed
            and 0 < distance(at, planet.at.point) <= reach
        ]
        if not prizes:
            return None
        *_, number = max(prizes)
        self.claimed.add(number)
        return number
