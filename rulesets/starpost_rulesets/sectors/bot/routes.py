"""How far it is from every cell to a planet's orbit, or round a raid. Each is worked out once."""

import functools
import heapq

from starpost_rulesets.sectors.board import Board, Portal, clockwise
from starpost_rulesets.sectors.raids import CHECK_INS

STEPS_OF_A_JUMP = 3
"""A jump ends the move and risks the ship, so it counts as this much walking."""
TURNS_OF_A_JUMP = 0.7
FAR = 1000


@functools.lru_cache(maxsize=256)
def steps_to_orbit(board: Board, planet: str) -> dict[str, int]:
    steps = {cell: walk(board, cell, planet) for cell in board.xy}
    exits = [steps[cell] for portal in board.portals for cell in portal.zone]
    after_entry = STEPS_OF_A_JUMP + min(exits, default=FAR)
    to_portal = _steps_to_a_portal(board)
    return {cell: min(on_foot, to_portal[cell] + after_entry) for cell, on_foot in steps.items()}


@functools.lru_cache(maxsize=8)
def _steps_to_a_portal(board: Board) -> dict[str, int]:
    portals = [cell for portal in board.portals for cell in portal.cells]
    return {cell: min((walk(board, cell, p) for p in portals), default=FAR) for cell in board.xy}


def walk(board: Board, start: str, body: str) -> int:
    """The steps to come within one cell of a planet or portal."""
    (x1, y1), (x2, y2) = board.xy[start], board.xy[body]
    return max(0, abs(x1 - x2) - 1) + max(0, abs(y1 - y2) - 1)


def cargo_portals(board: Board) -> list[Portal]:
    return [portal for portal in board.portals if not portal.central]


@functools.lru_cache(maxsize=64)
def turns_to_end_raid(board: Board, hq: str, reach: int) -> dict[tuple[str, int], float]:
    """By cell and check-ins made: a search backwards from the HQ's orbit."""
    zones = [cell for portal in cargo_portals(board) for cell in portal.zone]
    entries = sorted({near for cell in zones for near in (cell, *board.reach(cell, reach))})
    route = [clockwise(board.sectors[hq], made) for made in range(CHECK_INS + 1)]
    turns: dict[tuple[str, int], float] = {}
    jumped_to: set[tuple[int, int]] = set()
    frontier = [(0.0, cell, CHECK_INS) for cell in sorted(board.around(hq))]
    while frontier:
        taken, cell, made = heapq.heappop(frontier)
        if (cell, made) in turns:
            continue
        turns[cell, made] = taken
        checks_in = made > 0 and board.sectors[cell] == route[made]
        for before in (made, made - 1) if checks_in else (made,):
            starts = [(taken + 1, start) for start in board.reach(cell, reach)]
            if cell in zones and (before, made) not in jumped_to:
                jumped_to.add((before, made))
                starts += [(taken + 1 + TURNS_OF_A_JUMP, start) for start in entries]
            for total, start in starts:
                if (start, before) not in turns:
                    heapq.heappush(frontier, (total, start, before))
    return turns
