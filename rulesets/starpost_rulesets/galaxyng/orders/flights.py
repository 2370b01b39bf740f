"""Orders that move ships, or that move them between groups and fleets."""

from collections.abc import Sequence

from starpost.rules import Refusal
from starpost_rulesets.galaxyng.groups import Speeds
from starpost_rulesets.galaxyng.limits import SLACK
from starpost_rulesets.galaxyng.movement import send, turn_around
from starpost_rulesets.galaxyng.orders import declarations as orders
from starpost_rulesets.galaxyng.orders.desk import Desk
from starpost_rulesets.galaxyng.ships import Group

RECALL_TURNS = 4


def send_group(desk: Desk, order: orders.SendGroup | orders.InterceptWithGroup) -> None:
    group, _ = desk.landed_group(order.group)
    planet = desk.planet(order.planet)
    _check_drives([group])
    group = desk.detach(group, desk.count(group, order.ships or 0))
    group.fleet = None
    send(desk.game, group, planet.id, intercepting=isinstance(order, orders.InterceptWithGroup))


def send_fleet(desk: Desk, order: orders.SendFleet | orders.InterceptWithFleet) -> None:
    members = desk.landed_members(desk.fleet(order.fleet))
    planet = desk.planet(order.planet)
    _check_drives(members)
    for group in members:
        send(desk.game, group, planet.id, intercepting=isinstance(order, orders.InterceptWithFleet))


def _check_drives(groups: Sequence[Group]) -> None:
    for group in groups:
        if not group.design.drive:
            raise Refusal("no_drive", f"The ships of group {group.number} have no drive.")


def recall_group(desk: Desk, order: orders.RecallGroup) -> None:
    group = desk.group(order.group)
    _check_recall(group.distance, group.speed)
    group = desk.detach(group, desk.count(group, order.ships))
    group.fleet = None
    turn_around(desk.game, group)


def recall_fleet(desk: Desk, order: orders.RecallFleet) -> None:
    fleet = desk.fleet(order.fleet)
    members = desk.members(fleet)
    distance = min((group.distance for group in members), default=0.0)
    _check_recall(distance, Speeds(members).of_fleet.get(fleet, 0.0))
    for group in members:
        turn_around(desk.game, group)


def _check_recall(distance: float, speed: float) -> None:
    if not distance:
        raise Refusal("not_in_hyperspace", "Only ships in hyperspace can be recalled.")
    if distance < RECALL_TURNS * speed - SLACK:
        message = f"Ships with less than {RECALL_TURNS} turns to fly cannot be recalled."
        raise Refusal("too_close", message)


def break_off(desk: Desk, order: orders.BreakOff) -> None:
    group = desk.group(order.group)
    if order.ships > group.ships:
        raise Refusal("not_enough_ships", f"Group {group.number} has only {group.ships} ships.")
    desk.split(group, order.ships).fleet = None


def leave_fleet(desk: Desk, order: orders.LeaveFleet) -> None:
    group, _ = desk.landed_group(order.group)
    group.fleet = None


def join_fleet(desk: Desk, order: orders.JoinFleet) -> None:
    group, planet = desk.landed_group(order.group)
    fleet = desk.fleet(order.fleet)
    members = _members_at(desk, fleet, planet.id)
    _enlist(desk.detach(group, desk.count(group, order.ships)), fleet, members)


def merge_fleets(desk: Desk, order: orders.MergeFleets) -> None:
    joining, into = desk.landed_members(desk.fleet(order.fleet)), desk.fleet(order.into)
    members = _members_at(desk, into, joining[0].destination if joining else None)
    for group in joining:
        _enlist(group, into, members)


def _members_at(desk: Desk, fleet: int, planet: int | None) -> list[Group]:
    members = desk.landed_members(fleet)
    if any(group.destination != planet for group in members):
        raise Refusal("fleet_elsewhere", f"Fleet {desk.race.fleets[fleet]} is at another planet.")
    return members


def _enlist(group: Group, fleet: int, members: Sequence[Group]) -> None:
    group.fleet = fleet
    if members:
        # Ships that lie in wait at their own planet can still be joined, and must stay together.
        group.intercepting = members[0].intercepting
