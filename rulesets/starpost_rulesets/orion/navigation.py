"""Where a leader's ships may go."""

from collections.abc import Iterable

from starpost_rulesets.orion.hexes import ORION, distance, galaxy
from starpost_rulesets.orion.powers import Powers
from starpost_rulesets.orion.state import Leader, Ship, State

STAGE_ONE_LEASH = 1


def surveyed(state: State, leader: Leader | None) -> set[str]:
    """The hexes whose contents a leader, or the public, knows."""
    if state.in_contact:
        return set(state.explored)
    return {ORION, leader.home, *leader.explored} if leader else {ORION}


def prospects(state: State, leader: Leader, powers: Powers) -> set[str]:
    """The hexes to which a colony ship may be sent one way, as far as its leader knows."""
    known, homes = surveyed(state, leader), {each.home for each in state.leaders}
    unknown = set(galaxy(state.radius)) - known - homes
    free = (state.planets[hex] for hex in known - state.colonies.keys() if hex in state.planets)
    return (unknown | {planet.hex for planet in free if powers.can_settle(planet)}) - {*leader.bans}


def depots(state: State, seat: int) -> list[str]:
    """The colonies from which a leader's range is measured."""
    friends = {seat, *state.allies(seat)}
    return [hex for hex, colony in state.colonies.items() if colony.owner in friends]


def fleet_speed(powers: Powers, ships: Iterable[Ship]) -> int:
    return min(powers.speed(ship.levels.drive) for ship in ships)


def is_leashed(state: State, leader: Leader, hex: str) -> bool:
    return not state.in_contact and distance(hex, leader.home) > STAGE_ONE_LEASH


def may_step(ports: list[str], reach: int, start: str, end: str) -> bool:
    """A ship stays in range or, if it is stranded, heads for a colony."""
    if any(distance(end, port) <= reach for port in ports):
        return True
    stranded = all(distance(start, port) > reach for port in ports)
    return stranded and any(distance(end, port) < distance(start, port) for port in ports)
