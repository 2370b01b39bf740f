"""The board's geometry. A cell is known by its name, such as `h8`."""

import functools
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Literal

from starpost.rules import Refusal

Sector = Literal["NW", "NE", "SE", "SW"]
CLOCKWISE: tuple[Sector, ...] = ("NW", "NE", "SE", "SW")
Direction = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
COMPASS: dict[Direction, tuple[int, int]] = {
    "n": (0, -1),
    "ne": (1, -1),
    "e": (1, 0),
    "se": (1, 1),
    "s": (0, 1),
    "sw": (-1, 1),
    "w": (-1, 0),
    "nw": (-1, -1),
}
ORDINARY, HQ_SITE, PORTAL, CENTRAL_PORTAL = ".", "H", "O", "C"
PLANET_LEVELS = {"1": 1, "2": 2, "3": 3, HQ_SITE: 1}


@dataclass(frozen=True)
class Portal:
    name: str
    cells: tuple[str, ...]
    zone: tuple[str, ...]
    central: bool


class Board:
    """Dicts of cells are in reading order. Orbits and zones list the default cell first."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.side = len(rows)
        self._middle = (self.side - 1) / 2
        self.xy = {
            f"{ascii_lowercase[x]}{y + 1}": (x, y)
            for y in range(self.side)
            for x in range(self.side)
        }
        self._names = {xy: cell for cell, xy in self.xy.items()}
        self.marks = {cell: rows[y][x] for cell, (x, y) in self.xy.items()}
        self.sectors = {cell: self._sector(x, y) for cell, (x, y) in self.xy.items()}
        self._around: dict[str, tuple[str, ...]] = {}
        self._reach: dict[tuple[str, int], tuple[str, ...]] = {}
        self.portals = [self._portal((cell,), central=False) for cell in self.marked(PORTAL)]
        if centre := self.marked(CENTRAL_PORTAL):
            self.portals.append(self._portal(centre, central=True))

    def marked(self, mark: str) -> tuple[str, ...]:
        return tuple(cell for cell, found in self.marks.items() if found == mark)

    def is_ordinary(self, cell: str | None) -> bool:
        return cell is not None and self.marks.get(cell) == ORDINARY

    def towards(self, cell: str, direction: Direction) -> str | None:
        (x, y), (across, down) = self.xy[cell], COMPASS[direction]
        return self._names.get((x + across, y + down))

    def around(self, cell: str) -> tuple[str, ...]:
        """The ordinary cells within one cell: for a planet, its orbit."""
        if cell not in self._around:
            near = (self.towards(cell, direction) for direction in COMPASS)
            ordinary = [each for each in near if each and self.is_ordinary(each)]
            self._around[cell] = tuple(sorted(ordinary, key=self._centre_first))
        return self._around[cell]

    def distance(self, start: str, end: str) -> int:
        (x1, y1), (x2, y2) = self.xy[start], self.xy[end]
        return abs(x1 - x2) + abs(y1 - y2)

    def reach(self, cell: str, steps: int) -> tuple[str, ...]:
        """The other ordinary cells at most this far away."""
        if (cell, steps) not in self._reach:
            x, y = self.xy[cell]
            near = (
                self._names.get((x + across, y + down))
                for down in range(-steps, steps + 1)
                for across in range(abs(down) - steps, steps - abs(down) + 1)
                if across or down
            )
            self._reach[cell, steps] = tuple(c for c in near if c and self.is_ordinary(c))
        return self._reach[cell, steps]

    def cells_from_centre(self, cell: str) -> int:
        """1 for the four central cells, 2 for the ring around them, and so on."""
        return int(max(abs(along - self._middle) for along in self.xy[cell])) + 1

    def _centre_first(self, cell: str) -> tuple[float, int, int]:
        x, y = self.xy[cell]
        return abs(x - self._middle) + abs(y - self._middle), y, x

    def _sector(self, x: int, y: int) -> Sector:
        if y < self._middle:
            return "NW" if x < self._middle else "NE"
        return "SW" if x < self._middle else "SE"

    def _portal(self, cells: tuple[str, ...], central: bool) -> Portal:
        zone = {near for cell in cells for near in self.around(cell)}
        return Portal(cells[0], cells, tuple(sorted(zone, key=self._centre_first)), central)


@functools.lru_cache(maxsize=8)
def board_of(rows: tuple[str, ...]) -> Board:
    return Board(rows)


def clockwise(sector: Sector, quarters: int) -> Sector:
    return CLOCKWISE[(CLOCKWISE.index(sector) + quarters) % len(CLOCKWISE)]


MOST_PLANETS = 100
MOST_PORTALS = 12


def check_board(rows: tuple[str, ...], seats: int) -> None:
    if fault := _fault_in_rows(rows) or _fault_in_layout(board_of(rows), seats):
        raise Refusal("invalid_options", f"The board {fault}.")


def _fault_in_rows(rows: tuple[str, ...]) -> str | None:
    if len(rows) % 2 or any(len(row) != len(rows) for row in rows):
        return "must be a square with an even number of rows"
    if unknown := set("".join(rows)) - {ORDINARY, PORTAL, CENTRAL_PORTAL, *PLANET_LEVELS}:
        return f"has the unknown mark {min(unknown)!r}"
    return None


def _fault_in_layout(board: Board, seats: int) -> str | None:
    sites = board.marked(HQ_SITE)
    if len(sites) < seats:
        return f"needs {seats} HQ sites for {seats} players"
    for site in sites:
        if board.cells_from_centre(site) != board.side // 2 - 1:
            return f"has an HQ site at {site}, which is not one cell from the edge"
    rings = [board.cells_from_centre(cell) for cell in board.marked(CENTRAL_PORTAL)]
    if rings not in ([], [1, 1, 1, 1]):
        return "may have its central portal only on all four central cells"
    planets = sum(mark in PLANET_LEVELS for mark in board.marks.values())
    if planets > MOST_PLANETS or len(board.portals) > MOST_PORTALS:
        return f"may have at most {MOST_PLANETS} planets and {MOST_PORTALS} portals"
    return None
