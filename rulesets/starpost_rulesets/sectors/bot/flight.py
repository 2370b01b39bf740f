"""The bot's flight turns: cargo on its round, and the other ships to whatever pays best."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from starpost.rules import Order, Stream
from starpost_rulesets.sectors import colonisation, combat, movement, orders, raids
from starpost_rulesets.sectors.bot import routes
from starpost_rulesets.sectors.bot.draft import Draft
from starpost_rulesets.sectors.bot.worth import Appraiser
from starpost_rulesets.sectors.game import allowed
from starpost_rulesets.sectors.orders import Kind
from starpost_rulesets.sectors.state import Planet, Ship

USUAL_RANGE = 3
TURNS_OF_A_RAID = 8
OVERHEAD = 1.0
"""Added to the moves that an errand takes, so that short ones are not prized beyond reason."""
WHIM = 0.1
"""How much an errand's worth varies by chance, so that bots do not all think alike."""


class Errand(NamedTuple):
    """Ships to send next to a cell: a planet's, or that of a ship to attack."""

    worth_per_move: float
    cell: str
    ships: list[Ship]


def fly(draft: Draft, dice: Stream) -> None:
    game = draft.game
    _run_cargo(draft)
    free = [
        ship
        for ship in game.fleet(draft.player)
        if ship.kind != Kind.CARGO and ship.place != "repair"
        if ship.name not in (*game.progress.acted, *draft.kept_back)
    ]
    goals = _planets_wanted(draft, dice)
    while free and movement.logistics_left(game) > 0:
        errands = [*_voyages(draft, goals, free), *_sorties(draft, free)]
        if not errands:
            return
        best = max(errands, key=lambda errand: errand.worth_per_move)
        goals.pop(best.cell, None)
        for ship in best.ships:
            free.remove(ship)
            _send(draft, ship, best.cell)


def _planets_wanted(draft: Draft, dice: Stream) -> dict[str, float]:
    if draft.game.free_tokens(draft.player) < 1:
        return {}
    appraiser = Appraiser(draft)
    worths = {cell: appraiser.planet(planet) for cell, planet in draft.game.planets.items()}
    return {cell: w * dice.uniform(1 - WHIM, 1 + WHIM) for cell, w in worths.items() if w > 0}


def _voyages(draft: Draft, goals: dict[str, float], free: list[Ship]) -> Iterator[Errand]:
    game = draft.game
    pads, turns_left = _launch_pads(draft), draft.turns_left
    ships = [ship for ship in free if ship.cell or pads]
    for cell, worth in goals.items():
        steps = routes.steps_to_orbit(game.board, cell)
        from_reserve = USUAL_RANGE + min((steps[pad.cell] for pad in pads), default=0)
        away = [steps[ship.cell] if ship.cell else from_reserve for ship in ships]
        needed = colonisation.ships_needed(game.planets[cell])
        nearest = sorted(range(len(ships)), key=away.__getitem__)[:needed]
        moves = [math.ceil(away[each] / USUAL_RANGE) for each in nearest]
        if len(moves) == needed and moves[-1] <= turns_left + 1:
            yield Errand(worth / (sum(moves) + OVERHEAD), cell, [ships[each] for each in nearest])


def _sorties(draft: Draft, free: list[Ship]) -> Iterator[Errand]:
    """Attacks and boardings that one move brings within reach."""
    game = draft.game
    ships = [ship for ship in free if ship.cell and ship.name not in game.progress.arrived]
    ships = [ship for ship in ships if ship.name not in game.progress.moved]
    targets = [ship for name in draft.prey() for ship in game.fleets[name] if ship.cell]
    for target in targets:
        cell = game.cell_of(target)
        near = [s for s in ships if routes.walk(game.board, game.cell_of(s), cell) <= USUAL_RANGE]
        if not near:
            continue
        ship = min(near, key=lambda each: game.board.distance(game.cell_of(each), cell))
        points = combat.victory_points(game, ship, target) + combat.heroism(game, draft.player)
        yield Errand(points * combat.attack_chance(game, ship, target), cell, [ship])
        pirates = near[: combat.PIRATES_NEEDED]
        boardable = target.kind == Kind.CARGO and game.is_anarchy(draft.player)
        if boardable and len(pirates) == combat.PIRATES_NEEDED:
            worth = combat.PIRACY_POINTS * combat.BOARDING_CHANCE + points / len(pirates)
            yield Errand(worth / len(pirates), cell, pirates)


def _launch_pads(draft: Draft) -> list[Planet]:
    return [each for each in draft.game.planets_of(draft.player) if each.special in ("hq", "dock")]


def _send(draft: Draft, ship: Ship, goal: str) -> None:
    board = draft.game.board
    if goal in draft.game.planets:
        steps = routes.steps_to_orbit(board, goal)
        _advance(draft, ship, steps.__getitem__, routes.STEPS_OF_A_JUMP - 1)
    else:
        _advance(draft, ship, lambda cell: routes.walk(board, cell, goal), routes.FAR)


def _run_cargo(draft: Draft) -> None:
    game = draft.game
    cargo = [ship for ship in game.fleet(draft.player) if ship.kind == Kind.CARGO]
    for hq in game.specials(draft.player, "hq") if cargo else []:
        turns = routes.turns_to_end_raid(game.board, hq.cell, USUAL_RANGE)
        under_way = [turns.get((s.cell, s.raid or 0), routes.FAR) for s in cargo if s.cell]
        if min([*under_way, TURNS_OF_A_RAID]) <= draft.turns_left + 2:
            for ship in cargo:
                _advance(draft, ship, _raid_ahead(draft, ship, hq), routes.TURNS_OF_A_JUMP)


def _raid_ahead(draft: Draft, ship: Ship, hq: Planet) -> Callable[[str], float]:
    """How much of its raid the ship would have left after stopping at a cell."""
    board = draft.game.board
    if ship.raid is None and ship.cell:
        return routes.steps_to_orbit(board, hq.cell).__getitem__
    turns, made = routes.turns_to_end_raid(board, hq.cell, USUAL_RANGE), ship.raid or 0
    needed = raids.next_sector(draft.player, made) if made < raids.CHECK_INS else None
    return lambda cell: turns.get((cell, made + (board.sectors[cell] == needed)), routes.FAR)


def _advance(draft: Draft, ship: Ship, left: Callable[[str], float], jump_cost: float) -> None:
    """Fly the ship to where the least is `left`, by portal if that gains more than it costs."""
    game = draft.game
    if ship.cell is None:
        _launch(draft, ship, left)
        return
    if not allowed(movement.check_move, game, ship):
        return
    start = ship.cell
    stops = [start, *movement.destinations(game, ship)]
    stop = min(stops, key=left)
    jump: Order | None = None
    least = left(stop) - jump_cost
    portals = routes.cargo_portals(game.board) if ship.kind == Kind.CARGO else game.board.portals
    for entry in portals:
        if not (doorsteps := [cell for cell in stops if cell in entry.zone]):
            continue
        for way_out in portals:
            arrival = min(game.free(way_out.zone), key=left, default=None)
            if way_out is not entry and arrival and left(arrival) < least:
                least, stop = left(arrival), doorsteps[0]
                jump = orders.Jump(entry.name, way_out.name, (orders.Jumper(ship.name, arrival),))
    if stop != start:
        draft.add(orders.Move(ship.name, stop))
    if jump:
        draft.add(jump)


def _launch(draft: Draft, ship: Ship, left: Callable[[str], float]) -> None:
    game = draft.game
    pads = game.specials(draft.player, "hq") if ship.kind == Kind.CARGO else _launch_pads(draft)
    berths = [(pad.cell, cell) for pad in pads for cell in game.free(game.board.around(pad.cell))]
    if berths:
        draft.add(orders.Launch(ship.name, *min(berths, key=lambda berth: left(berth[1]))))
