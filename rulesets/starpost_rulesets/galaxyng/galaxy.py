"""Laying out a new galaxy."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

from starpost.rules import Refusal, Stream
from starpost_rulesets.galaxyng.limits import MOST_PLANETS
from starpost_rulesets.galaxyng.options import HomePlanet, Options
from starpost_rulesets.galaxyng.planets import Planet

Position = tuple[float, float]

TRIES = 4000
LAYOUTS = 12
"""Early races may leave no place for later ones, so a galaxy is begun up to this many times."""
RIM = 4
"""First home planets keep this far from the edge."""
PACKING = 0.4
"""The share of the galaxy that races' territories can cover and still be placed at random."""
SPARE_SPACING = 1 / 8
"""That share allows for further home planets within this part of the spacing."""
HOME_RESOURCES = 10.0
GRID_MARGIN = 5
CENTRE_PRIZE_SIZE = 5000.0
CORNER_PRIZE_SIZE = 4000.0


def side_of(options: Options) -> float:
    if options.team_game:
        return max(options.rows, options.columns) * options.race_spacing + 2 * GRID_MARGIN
    return options.size


def check_layout(options: Options, seats: int) -> None:
    """Refuse options from which no galaxy, or not one for certain, can be made for these races."""
    check_plan(options, seats)
    homes = [options.homes_of(seat) for seat in range(1, seats + 1)]
    if any(each[0].position is None for each in homes) and not options.team_game:
        width = _territory(options, max(map(len, homes)))
        radius = max(1.2 * width, width / 2 * (math.sqrt(seats / PACKING) - 1))
        if options.size < (needed := math.ceil(2 * (radius + RIM))):
            raise _invalid(f"{seats} races, {width:.3g} apart, need a `size` of {needed} or more.")


def _territory(options: Options, homes: int) -> float:
    """How far apart races end up, since every home planet keeps later races away."""
    spacing = options.race_spacing
    clustered = max(spacing, (1 - SPARE_SPACING) * spacing + options.secondary_radius)
    return min(clustered, spacing * math.sqrt(homes))


def check_plan(options: Options, seats: int) -> None:
    """Refuse options that no luck could make a galaxy from."""
    named = [player.seat for player in options.players]
    if len(set(named)) < len(named) or max(named, default=0) > seats:
        raise _invalid(f"`players` may name each of the seats 1 to {seats} once.")
    homes = [options.homes_of(seat) for seat in range(1, seats + 1)]
    if (
        sum(map(len, homes)) + seats * (options.empty_planets + options.stuff_planets)
        > MOST_PLANETS
    ):
        raise _invalid(f"A galaxy may have {MOST_PLANETS:,} planets.")
    _check_coordinates([home for each in homes for home in each], side_of(options))
    if options.team_game:
        _check_grid(options, seats)


def _check_coordinates(homes: list[HomePlanet], side: float) -> None:
    if any((home.x is None) != (home.y is None) for home in homes):
        raise _invalid("Give a home planet both coordinates or neither.")
    given = [home.position for home in homes if home.position]
    if len(set(given)) < len(given) or any(max(position) >= side for position in given):
        raise _invalid("Home planets must lie inside the galaxy, each in a place of its own.")


def _check_grid(options: Options, seats: int) -> None:
    for team in (0, 1):
        members = sum(options.team_of(seat) == team for seat in range(1, seats + 1))
        if members > len(list(_cells(options, team))):
            raise _invalid(f"The grid needs more `rows` or `columns` to hold team {team}.")


def _invalid(message: str) -> Refusal:
    return Refusal("invalid_options", message)


def _cells(options: Options, team: int) -> Iterator[Position]:
    """The centres of a team's cells, which alternate like the squares of a chessboard."""
    for row, column in product(range(options.rows), range(options.columns)):
        if (row + column) % 2 == team:
            yield _on_grid(options, column + 0.5, row + 0.5)


def _on_grid(options: Options, column: float, row: float) -> Position:
    return GRID_MARGIN + column * options.race_spacing, GRID_MARGIN + row * options.race_spacing


def _cut(value: float) -> float:
    return math.floor(value * 100) / 100


def make_planets(options: Options, seats: int, dice: Stream) -> dict[int, Planet]:
    for _ in range(LAYOUTS - 1):
        with suppress(Refusal):
            return _lay_out(options, seats, dice)
    return _lay_out(options, seats, dice)


def _lay_out(options: Options, seats: int, dice: Stream) -> dict[int, Planet]:
    builder = _Builder(options, seats, dice)
    for seat in range(1, seats + 1):
        builder.add_race(seat)
    if options.team_game:
        builder.add_prizes()
    unowned = [planet for planet in builder.planets if planet.owner is None]
    dice.shuffle(unowned)
    planets = {}
    for number, made in enumerate(builder.planets, 1):
        planets[number] = planet = unowned.pop() if made.owner is None else made
        planet.id, planet.name = number, str(number)
    return planets


class _Builder:
    def __init__(self, options: Options, seats: int, dice: Stream) -> None:
        self.options, self.dice = options, dice
        self.side = side_of(options)
        self.planets: list[Planet] = []
        self.cells = [_cells(options, team) for team in (0, 1)]
        everyones = (home for seat in range(1, seats + 1) for home in options.homes_of(seat))
        self.homes = [home.position for home in everyones if home.position]
        self.taken = set(self.homes)

    def add_race(self, seat: int) -> None:
        options, dice = self.options, self.dice
        first, *others = options.homes_of(seat)
        capital = first.position or self._place_capital(seat)
        self._add_home(seat, capital, first.size)
        for home in others:
            position = home.position or self._place_near(capital, 1, options.secondary_radius)
            self._add_home(seat, position, home.size)
        for size in self._empty_sizes():
            position = self._place_near(capital, 0.2, options.empty_radius)
            self._add(position, size, resources=0.3 + 8 ** dice.uniform(-1, 1))
        for _ in range(options.stuff_planets):
            position = self._place(lambda: (dice.uniform(0, self.side), dice.uniform(0, self.side)))
            self._add(position, dice.uniform(2, 172), resources=2 ** dice.uniform(-1, 1))

    def add_prizes(self) -> None:
        options = self.options
        centre = (self.side / 2, self.side / 2)
        self._add(self._place_at(centre), CENTRE_PRIZE_SIZE, HOME_RESOURCES)
        for row, column in product(range(1, options.rows), range(1, options.columns)):
            position = self._place_near(_on_grid(options, column, row), 0.5, 1.5)
            prize = self._add(position, CORNER_PRIZE_SIZE, HOME_RESOURCES)
            prize.population = prize.industry = prize.size

    def _add(self, position: Position, size: float, resources: float) -> Planet:
        x, y = position
        self.planets.append(Planet(id=0, name="", x=x, y=y, size=size, resources=_cut(resources)))
        return self.planets[-1]

    def _add_home(self, seat: int, position: Position, size: float) -> None:
        home = self._add(position, size, HOME_RESOURCES)
        home.owner, home.product = seat, "DRIVE"
        home.population = home.industry = size
        self.homes.append(position)

    def _empty_sizes(self) -> list[float]:
        """Random sizes, nudged until every race has about as much room."""
        sizes = [self.dice.uniform(80, 1000) for _ in range(self.options.empty_planets)]
        while sizes and not 600 <= (average := math.fsum(sizes) / len(sizes)) <= 700:
            chosen, step = self.dice.between(0, len(sizes) - 1), self.dice.uniform(7.5, 12.5)
            if average < 600 and sizes[chosen] + step <= 980:
                sizes[chosen] += step
            elif average > 700 and sizes[chosen] - step >= 20:
                sizes[chosen] -= step
        return sizes

    def _place_capital(self, seat: int) -> Position:
        if self.options.team_game:
            return self._place_at(next(self.cells[self.options.team_of(seat)]))
        middle = self.side / 2
        return self._place(
            lambda: self._around((middle, middle), 0, middle - RIM),
            lambda here: all(math.dist(here, h) > self.options.race_spacing for h in self.homes),
        )

    def _place_at(self, wanted: Position) -> Position:
        """This place, or one beside it if a planet is there already."""
        position = _cut(wanted[0]), _cut(wanted[1])
        if position in self.taken:
            return self._place_near(position, 0.1, 0.5)
        self.taken.add(position)
        return position

    def _place_near(self, centre: Position, nearest: float, farthest: float) -> Position:
        return self._place(lambda: self._around(centre, nearest, farthest))

    def _around(self, centre: Position, nearest: float, farthest: float) -> Position:
        angle, distance = self.dice.uniform(0, math.tau), self.dice.uniform(nearest, farthest)
        return centre[0] + distance * math.cos(angle), centre[1] + distance * math.sin(angle)

    def _place(
        self, draw: Callable[[], Position], suits: Callable[[Position], bool] = lambda _: True
    ) -> Position:
        for _ in range(TRIES):
            x, y = map(_cut, draw())
            inside = 0 <= x < self.side and 0 <= y < self.side
            if inside and (x, y) not in self.taken and suits((x, y)):
                self.taken.add((x, y))
                return x, y
        raise _invalid("The galaxy is too crowded. Raise `size` or lower `race_spacing`.")
