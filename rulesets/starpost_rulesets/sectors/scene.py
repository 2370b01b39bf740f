"""The map: the board with its planets, portals and ships."""

from collections.abc import Iterator
from typing import Literal

from starpost.rules import Body, Cell, Fleet, Link, Scene, Side, wording
from starpost_rulesets.sectors.board import PLANET_LEVELS, Board, board_of
from starpost_rulesets.sectors.colonisation import ships_needed
from starpost_rulesets.sectors.names import (
    LEVELS,
    SECTOR_NAMES,
    headline,
    raid_goal,
    special_name,
)
from starpost_rulesets.sectors.orders import KIND_NAMES, Kind
from starpost_rulesets.sectors.scoring import PLANET_POINTS
from starpost_rulesets.sectors.state import Planet, Ship
from starpost_rulesets.sectors.view import SectorsView

PLANET_RADII = {1: 0.13, 2: 0.19, 3: 0.25}
SHIP_RADII = {Kind.BASIC: 0.19, Kind.CARGO: 0.16}
CRUISER_RADIUS = 0.24
LIFT = 0.15
"""Pieces stand a little above the middle of their cell, to leave room for a label."""
MARKS: dict[str | None, Literal["disc", "star", "square", "diamond"]] = {
    None: "disc",
    "hq": "star",
    "dock": "square",
    "base": "diamond",
}
CAPTION = (
    "Discs are planets, with their level; a star is an HQ, a square a dock and a diamond a base. "
    "Rings are portals. Tinted cells are an owner's orbits; in your turn, your ships can reach "
    "the bright, named cells."
)


def scene(view: SectorsView) -> Scene:
    board = board_of(view.board)
    seats: dict[str | None, int] = {player.civilisation: player.seat for player in view.players}
    colours = {card.name: card.colour for card in view.civilisations}
    return Scene(
        title=f"Four Sectors: {headline(view)}",
        left=-0.5,
        top=-0.5,
        width=board.side,
        height=board.side,
        viewer=view.seat,
        sides=[
            Side(player.seat, f"{player} {player.score}", colours.get(player.civilisation))
            for player in view.players
        ],
        cells=list(_cells(view, board, seats)),
        links=_borders(board),
        bodies=[*(_planet(p, board, seats.get(p.owner)) for p in view.planets), *_portals(board)],
        fleets=[_ship(view, s, board.xy[s.cell], seats[s.owner]) for s in view.ships if s.cell],
        caption=CAPTION,
    )


def planet_id(cell: str) -> str:
    return f"planet-{cell}"


def portal_id(cell: str) -> str:
    return f"portal-{cell}"


def shape_at(view: SectorsView, cell: str) -> str | None:
    """The id of the planet or portal at a cell, or else of the cell if it is on the board."""
    board = board_of(view.board)
    if board.marks.get(cell) in PLANET_LEVELS:
        return planet_id(cell)
    portals = (portal_id(portal.name) for portal in board.portals if cell in portal.cells)
    return next(portals, cell if cell in board.marks else None)


def _cells(view: SectorsView, board: Board, seats: dict[str | None, int]) -> Iterator[Cell]:
    reachable = {cell for move in view.moves for cell in move.cells}
    owned = (planet for planet in view.planets if planet.owner)
    tints = {c: seats[p.owner] for p in owned for c in (p.cell, *board.around(p.cell))}
    occupied, edges = {ship.cell for ship in view.ships}, (0, board.side - 1)
    for cell, (x, y) in board.xy.items():
        ordinary = board.is_ordinary(cell)
        named = cell in reachable or x in edges or y in edges
        yield Cell(
            id=cell,
            kind="cell" if ordinary else "ground",
            word=cell if ordinary else None,
            label=cell if named and ordinary and cell not in occupied else "",
            owner=view.seat if cell in reachable else tints.get(cell),
            x=x,
            y=y,
            radius=0.5,
            highlighted=cell in reachable,
        )


def _borders(board: Board) -> list[Link]:
    first, middle, last = -0.5, board.side / 2 - 0.5, board.side - 0.5
    return [
        Link(id="north-south", kind="border", x1=middle, y1=first, x2=middle, y2=last),
        Link(id="west-east", kind="border", x1=first, y1=middle, x2=last, y2=middle),
    ]


def _planet(planet: Planet, board: Board, owner: int | None) -> Body:
    x, y = board.xy[planet.cell]
    return Body(
        id=planet_id(planet.cell),
        kind="planet",
        word=planet.cell,
        label=f"{planet.cell} {LEVELS[planet.level]}",
        details=tuple(_planet_details(planet)),
        owner=owner,
        x=x,
        y=y - LIFT,
        radius=PLANET_RADII[3 if planet.special == "hq" else planet.level],
        mark=MARKS[planet.special],
    )


def _planet_details(planet: Planet) -> Iterator[str]:
    yield f"Level {LEVELS[planet.level]} planet in the {SECTOR_NAMES[planet.sector]} sector"
    special = special_name(planet)
    if planet.owner:
        yield f"{planet.owner.capitalize()}'s {special if planet.special else 'colony'}"
    elif special:
        yield special
    ships = wording.count(ships_needed(planet), "ship")
    aim = "capture" if planet.owner else "colonise"
    yield f"Worth {PLANET_POINTS[planet.level]} VP; it takes {ships} in orbit to {aim}"


def _portals(board: Board) -> Iterator[Body]:
    for portal in board.portals:
        (left, top), (right, bottom) = board.xy[portal.cells[0]], board.xy[portal.cells[-1]]
        yield Body(
            id=portal_id(portal.name),
            kind="portal",
            word=portal.name,
            label=portal.name,
            details=(
                "Central portal, closed to cargo ships" if portal.central else "Portal",
                "A ship next to it can jump to any other portal",
            ),
            x=(left + right) / 2,
            y=(top + bottom) / 2 - LIFT,
            radius=0.6 if portal.central else 0.25,
            mark="ring",
        )


def _ship(view: SectorsView, ship: Ship, xy: tuple[int, int], owner: int) -> Fleet:
    own = ship.owner == view.civilisation
    details = [f"{ship.owner.capitalize()}'s {KIND_NAMES[ship.kind]} at {ship.cell}"]
    if ship.raid is not None:
        player = next(each for each in view.players if each.seat == owner)
        details.append(f"On a raid, bound for {raid_goal(player, ship.raid)}")
    return Fleet(
        id=str(ship),
        kind="ship" if own else "rival_ship",
        word=ship.name if own else str(ship),
        label=ship.name,
        details=tuple(details),
        owner=owner,
        x=xy[0],
        y=xy[1] - LIFT,
        radius=SHIP_RADII.get(ship.kind, CRUISER_RADIUS),
    )
