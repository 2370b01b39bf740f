"""Which battle order each ship has: its own, its fleet's or one carried over."""

from collections import defaultdict
from typing import Any, NamedTuple

from msgspec.structs import replace

from starpost.rules import Line, Refusal, Remark
from starpost_rulesets.silverfall.defences import planet_to_bombard
from starpost_rulesets.silverfall.game import Game, no_target
from starpost_rulesets.silverfall.news import Event
from starpost_rulesets.silverfall.officers import comm_range
from starpost_rulesets.silverfall.orders import battle
from starpost_rulesets.silverfall.orders.battle import BattleOrder
from starpost_rulesets.silverfall.orders.fields import ENEMIES, EVERYONE, LAST_FLEET
from starpost_rulesets.silverfall.space import distance
from starpost_rulesets.silverfall.state import Player, Ship

WARP_RADIUS = 350
HYPERDRIVE_COST = 1
MOST_TRIES = 20
"""Refused orders to one fleet. Each asks every ship, so this keeps a turn's cost linear."""
_TOO_MANY_TRIES = f"{MOST_TRIES} later orders to this fleet were refused, so this was not tried."


class Command(NamedTuple):
    """A line of a sheet, with the ships that took its battle order."""

    player: Player
    line: Line[Any]
    ships: list[Ship]
    to_fleet: bool


def give_orders(game: Game) -> list[Command]:
    latest: dict[tuple[int, int], Command] = {}
    # Backwards, since the last valid order counts and those before it need no check.
    for player, line in reversed(game.battle_lines):
        order: Any = line.order
        with game.sheets[player.number].attempt(line):
            if later := latest.get((player.number, order.ship)):
                raise Refusal("replaced", f"The order on line {later.line.number} replaces this.")
            ships = _able_ships(game, player, order)
            latest[player.number, order.ship] = Command(
                player, line, ships, order.ship <= LAST_FLEET
            )
    ordered: set[int] = set()
    commands = sorted(latest.values(), key=lambda command: command.to_fleet)
    for _, line, ships, _ in commands:
        order = line.order
        ships[:] = [ship for ship in ships if ship.number not in ordered]
        for ship in ships:
            ship.order = replace(order, ship=ship.number)
            ordered.add(ship.number)
    for ship in game.ships.values():
        if ship.order and ship.number not in ordered:
            _carry_over(game, ship, ship.order)
    return commands


def _able_ships(game: Game, player: Player, order: BattleOrder) -> list[Ship]:
    if order.ship > LAST_FLEET:
        ship = game.own_ship(player, order.ship)
        check(game, ship, order)
        return [ship]
    fleet = game.fleet(player, order.ship)
    game.check_limit(key := ("refused", player.number, order.ship), MOST_TRIES, _TOO_MANY_TRIES)
    able, reason = [], Refusal("no_such_fleet", f"Fleet {order.ship} has no ships left.")
    for ship in fleet:
        if game.is_own(player, ship.number):
            try:
                check(game, ship, order)
                able.append(ship)
            except Refusal as refusal:
                reason = refusal
    if not able:
        game.tally[key] += 1
        raise Refusal(reason.code, f"No ship of fleet {order.ship} can do that. {reason}")
    return able


def _carry_over(game: Game, ship: Ship, order: BattleOrder) -> None:
    try:
        if isinstance(order, battle.Fire) and not (game.forecasting or order.target in game.ships):
            raise no_target()
        check(game, ship, order)
    except Refusal as refusal:
        ship.order = None
        game.set_back(ship, refusal)


def can_perform(game: Game, ship: Ship, order: BattleOrder) -> bool:
    try:
        check(game, ship, order)
    except Refusal:
        return False
    return True


def check(game: Game, ship: Ship, order: BattleOrder) -> None:
    """Raises `Refusal` unless the ship can perform the order."""
    _check_equipment(ship, order)
    player = game.players[ship.owner]
    if isinstance(order, battle.WithWho):
        _check_who(game, player, order)
    if isinstance(order, battle.ToPlanet):
        game.check_planet(order.planet)
    if isinstance(order, battle.Jump):
        _check_warp(game, order)
    if isinstance(order, battle.AtShip):
        _check_target(game, ship, order)
    if isinstance(order, battle.Bombard):
        planet_to_bombard(game, ship)


def _check_equipment(ship: Ship, order: BattleOrder) -> None:
    kind = ship.kind
    if isinstance(order, battle.Flight) and not kind.move:
        raise Refusal("immobile", f"A {kind.name} cannot fly.")
    if isinstance(order, battle.Attack) and not ship.fire:
        raise Refusal("unarmed", f"Ship {ship.number} is unarmed.")
    if isinstance(order, battle.Ambush) and not kind.can_cloak:
        raise Refusal("no_cloak", f"A {kind.name} has no cloaking device.")
    if isinstance(order, battle.Jump) and not kind.can_warp:
        raise Refusal("no_warp", f"A {kind.name} cannot warp.")
    if isinstance(order, battle.Hyperdrive):
        if not kind.can_hyperdrive or ship.hyperdrive_used:
            raise Refusal("no_hyperdrive", f"Ship {ship.number} has no hyperdrive left to use.")
        check_strength(ship, HYPERDRIVE_COST)


def check_strength(ship: Ship, cost: int) -> None:
    if ship.defence <= cost:
        raise Refusal("too_weak", f"The jump costs {cost} defence, and the ship must keep 1.")


def _check_who(game: Game, player: Player, order: battle.WithWho) -> None:
    to_own_planet = isinstance(order, battle.FindPlanet) and order.who == player.number
    if order.who in player.allies:
        raise Refusal("ally", f"{game.player_title(order.who)} is your ally.")
    if order.who not in (EVERYONE, ENEMIES) and not to_own_planet:
        game.other_player(player, order.who)


def _check_warp(game: Game, order: battle.Jump) -> None:
    if isinstance(order, battle.Warp):
        radius = distance((order.x, order.y, order.z))
    else:
        radius = distance(game.planets[order.planet].at) if order.planet in game.planets else 0
    if radius > WARP_RADIUS:
        raise Refusal("too_far", f"A warp must end within {WARP_RADIUS} of Silverfall.")


def _check_target(game: Game, ship: Ship, order: battle.AtShip) -> None:
    target = game.ships.get(order.target)
    if target and target.owner == ship.owner:
        if target is ship or not isinstance(order, battle.Copy):
            raise Refusal("own_ship", f"Ship {target.number} cannot be the target of that order.")
    elif not isinstance(order, battle.Fire) and not _can_follow(game, ship, order):
        raise no_target()


def _can_follow(game: Game, ship: Ship, order: battle.Copy | battle.Pursue) -> bool:
    """Whether a foreign ship can be copied or pursued. A forecast takes it that it can."""
    target, player = game.ships.get(order.target), game.players[ship.owner]
    if target is None:
        return game.forecasting
    reach = comm_range(ship, player, game.tables)
    if isinstance(order, battle.Pursue):
        reach = -1 if target.owner in player.allies else 2 * reach
    return target.visible and distance(ship.at, target.at) <= reach


def quarry(game: Game, ship: Ship, order: battle.Pursue) -> Ship | None:
    """The pursued ship, unless it has got away."""
    return game.ships.get(order.target) if _can_follow(game, ship, order) else None


def expire_orders(game: Game) -> None:
    """Ends the orders whose target is gone, as far as their owners can tell."""
    kills = {
        (player.number, hit.other_ship)
        for player in game.player_order
        for hit in player.news.hits
        if hit.destroyed and not hit.taken
    }
    for ship in game.ships.values():
        order = ship.order
        try:
            if isinstance(order, battle.ToPlanet):
                game.check_planet(order.planet)
            elif isinstance(order, battle.Copy | battle.Pursue):
                _check_target(game, ship, order)
            elif isinstance(order, battle.Fire) and (ship.owner, order.target) in kills:
                ship.order = None
        except Refusal:
            ship.order = None


def report_orders(game: Game, commands: list[Command]) -> None:
    for ship, reason in game.setbacks.values():
        game.players[ship.owner].news.setbacks[ship.number] = reason.code
    for command in commands:
        _report_line(game, command)
    carried: defaultdict[tuple[int, str, str], list[int]] = defaultdict(list)
    for number, (ship, reason) in sorted(game.setbacks.items()):
        carried[ship.owner, reason.code, reason.message].append(number)
    for (owner, code, message), numbers in carried.items():
        if game.players[owner].status == "playing":
            game.players[owner].news.lapses.append(
                Event(code, _naming(numbers, message), numbers[0])
            )


def _report_line(game: Game, command: Command) -> None:
    player, line, ships, to_fleet = command
    failed = [game.setbacks.pop(ship.number) for ship in ships if ship.number in game.setbacks]
    result: Remark | None = None
    if not to_fleet and ships[0].carrier:
        return game.record(player, line.refused(Refusal("docked", "The ship is docked.")))
    if failed and not to_fleet:
        reason = failed[0][1]
        if isinstance(reason, Refusal):
            return game.record(player, line.refused(reason))
        result = reason
    elif failed:
        by_message: defaultdict[str, list[int]] = defaultdict(list)
        for ship, reason in failed:
            by_message[reason.message].append(ship.number)
        told = " ".join(_naming(numbers, message) for message, numbers in by_message.items())
        result = Remark(failed[0][1].code, told)
    return game.record(player, line.done(result))


def _naming(ships: list[int], message: str) -> str:
    return f"Ship{'s' if len(ships) > 1 else ''} {', '.join(map(str, ships))}: {message}"
