"""Finding targets: the ships that are neither cloaked nor docked, by location and owner."""

from collections.abc import Collection

from starpost_rulesets.silverfall.game import Game
from starpost_rulesets.silverfall.ship_types import SHIP_TYPES
from starpost_rulesets.silverfall.space import Grid, Point
from starpost_rulesets.silverfall.state import Ship

LARGEST_SIZE_COUNTED = 20


def _weight(fire: int, size: int, damage: int) -> int:
    return 1 + 4 * fire + min(size, LARGEST_SIZE_COUNTED) + 2 * damage


_HEAVIEST = max(_weight(kind.fire_max, kind.size, kind.defence_max) for kind in SHIP_TYPES.values())


class Radar:
    def __init__(self, game: Game) -> None:
        self._ships, self._dice = game.ships, game.dice("targets")
        self._grid: Grid[dict[int, list[int]]] = Grid(dict)
        self._plotted: dict[int, Point] = {}
        for number in sorted(game.ships):
            self.track(game.ships[number])

    def track(self, ship: Ship) -> None:
        """Call it after a ship may have moved, cloaked, uncloaked or been destroyed."""
        was, now = (
            self._plotted.get(ship.number),
            ship.at if ship.visible and ship.defence else None,
        )
        if was == now:
            return
        if was:
            del self._plotted[ship.number]
            there = self._grid.at(was)
            there[ship.owner].remove(ship.number)
            if not there[ship.owner]:
                del there[ship.owner]
            if not there:
                self._grid.clear(was)
        if now:
            self._plotted[ship.number] = now
            self._grid.at(now).setdefault(ship.owner, []).append(ship.number)

    def draw_target(self, ship: Ship, foes: Collection[int]) -> Ship | None:
        """A ship within fire range, drawn by its weight."""
        fleets = [
            fleet
            for _, there in self._grid.near(ship.at, ship.kind.fire_range)
            for owner, fleet in there.items()
            if owner in foes
        ]
        if not fleets:
            return None
        sizes = [len(fleet) for fleet in fleets]
        # Draw any ship and keep it in proportion to its weight. Unlike weighing every ship for
        # every shot, that costs no more in a battle of thousands.
        while True:
            target = self._ships[self._dice.choice(self._dice.weighted(fleets, sizes))]
            damage = target.full_defence - target.defence
            if self._dice.die(_HEAVIEST) <= _weight(target.fire, target.kind.size, damage):
                return target
