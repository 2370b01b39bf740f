"""What the bot makes of its report."""

from typing import NamedTuple

from starpost.rules import Stream
from starpost_rulesets.silverfall.gravity import EVENT_HORIZON, total_pull
from starpost_rulesets.silverfall.ship_types import SHIP_TYPES
from starpost_rulesets.silverfall.space import Point, distance
from starpost_rulesets.silverfall.view import Empire, PlanetReport, SilverfallView, Surface

GUARDED_RANGE = 30
FREIGHTER_HOLD = 30


class Temper(NamedTuple):
    """Bots differ, so that their games do."""

    scouts: int
    warships: int
    foresight: int
    """It wants only planets that will last this many turns, or to the end."""
    raids: bool = False


TEMPERS = (
    Temper(scouts=20, warships=3, foresight=17),
    Temper(scouts=10, warships=14, foresight=3, raids=True),
    Temper(scouts=14, warships=4, foresight=3),
    Temper(scouts=8, warships=8, foresight=3),
    Temper(scouts=12, warships=6, foresight=3),
    Temper(scouts=7, warships=3, foresight=3),
)


class Situation:
    def __init__(self, view: SilverfallView, empire: Empire, dice: Stream) -> None:
        self.view, self.empire, self.dice = view, empire, dice
        self.temper = TEMPERS[empire.origin % len(TEMPERS)]
        self.turns_left = view.options.last_turn - view.turn
        self.credits = empire.credits
        """What the orders so far have left."""
        self.home = next(p.at.point for p in view.planets if p.number == empire.origin)
        self.below: dict[Point, PlanetReport | Surface] = {
            **{p.at.point: p.surface for p in view.planets_in_sight if p.surface},
            **{planet.at.point: planet for planet in view.planets},
        }
        self.fuel = {at: planet.fuel for at, planet in self.below.items()}
        self.markets = {market.at.point: market for market in view.markets}

        tables = view.options.tables
        edge = tables.map.ordinary_radius.high - total_pull(range(view.turn), tables)
        self.rim = max(edge - EVENT_HORIZON, 3 * EVENT_HORIZON)
        self._danger = self._doomed_within(min(self.temper.foresight, self.turns_left + 1))
        self.prizes = [
            planet
            for planet in view.known_planets[len(view.planets) :]
            if planet.kind == "independent"
            and planet.owner not in empire.allies
            and self.is_safe(planet.at.point)
            and all(
                distance(planet.at.point, s.point) > GUARDED_RANGE for s in view.charted_stations
            )
        ]
        self.claimed: set[int] = set()
        """Planets that one of its ships is already bound for."""

        mobile = [ship for ship in view.ships if ship.move_range and not ship.carrier]
        holds = [ship for ship in mobile if SHIP_TYPES[ship.type].cargo >= FREIGHTER_HOLD]
        self.warships = [ship for ship in mobile if ship.fire]
        self.freighters = [ship for ship in holds if not ship.fire] if self.trade_lasts(2) else []
        busy = {ship.number for ship in self.warships + self.freighters}
        self.scouts = [ship for ship in mobile if ship.number not in busy]

    def _doomed_within(self, turns: int) -> int:
        """The radius that the black hole will have swallowed after so many turns."""
        coming = range(self.view.turn, self.view.turn + turns)
        return EVENT_HORIZON + total_pull(coming, self.view.options.tables)

    def is_safe(self, at: Point) -> bool:
        return distance(at) > self._danger

    def trade_lasts(self, turns: int) -> bool:
        return any(distance(at) > self._doomed_within(turns) for at in self.markets)

    def afford(self, cost: int, reserve: int = 0) -> bool:
        """Sets the credits aside, if they are there."""
        if self.credits - cost < reserve:
            return False
        self.credits -= cost
        return True
