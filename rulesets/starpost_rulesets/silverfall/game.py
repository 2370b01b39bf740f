"""A turn in progress: the state, the orders, and what is counted for this turn only."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any, TypeVar, get_args

from starpost.rules import (
    Dice,
    Line,
    Order,
    Outcome,
    Refusal,
    Remark,
    Reply,
    SheetRun,
    Sheets,
    Skip,
    Stream,
)
from starpost_rulesets.silverfall.orders import LANGUAGE
from starpost_rulesets.silverfall.orders.battle import BattleOrder
from starpost_rulesets.silverfall.orders.fields import FIRST_SHIP, LAST_SHIP
from starpost_rulesets.silverfall.ship_types import Design
from starpost_rulesets.silverfall.space import Grid, Point
from starpost_rulesets.silverfall.state import Planet, Player, Ship, State, fleets_of

OrderT = TypeVar("OrderT", bound=Order)

MOST_SWEEPS = 200
"""Orders of one sheet that cover a range of ships or all planets. It keeps a turn's cost linear."""

_BATTLE_ORDERS = frozenset(get_args(BattleOrder))


def shortfall(message: str) -> Remark:
    """An order was carried out, but not in full."""
    return Remark("shortfall", message)


class Unknowable(Skip):
    """In a forecast: what comes of this order depends on facts that the player cannot see."""

    def __init__(self) -> None:
        super().__init__("unknown", "This depends on facts that your report does not show.")


def no_target() -> Refusal:
    """The one answer about a foreign ship, so that a refusal tells nothing about it."""
    return Refusal("no_target", "There was no such ship within reach.")


def planet_grid(planets: Iterable[Planet]) -> Grid[list[Planet]]:
    grid: Grid[list[Planet]] = Grid(list)
    for planet in planets:
        grid.at(planet.at).append(planet)
    return grid


class Game:
    """Changes the state that it is given. For a forecast, that holds only what one player knows."""

    def __init__(self, state: State, sheets: Sheets, dice: Dice, forecasting: bool = False) -> None:
        self.forecasting = forecasting
        self.state, self.turn, self.tables = state, state.turn, state.options.tables
        self.players, self.planets, self.ships = state.players, state.planets, state.ships
        self._dice = dice
        self.player_order = state.empires
        self.dice("player order").shuffle(self.player_order)

        self.roster = state.ships_by_owner()
        """Each player's ships as of the last report."""
        self.fleets = {
            (owner, number): fleet
            for owner, ships in self.roster.items()
            for number, fleet in fleets_of(ships)
            if number
        }
        self.berths: defaultdict[int, list[Ship]] = defaultdict(list)
        for ship in self.ships.values():
            if ship.carrier:
                self.berths[ship.carrier].append(ship)
        self.planet_at = {planet.at: planet for planet in reversed(self.planets.values())}
        self._numbers_used = {*self.ships, *state.lost_ships}

        self.tally: Counter[Hashable] = Counter()
        """How much of each per-turn limit is used."""
        self.newcomers: set[int] = set()
        """Ships built or given this turn, which take no orders."""
        self.fought_sauran: set[int] = set()
        self.anchored: set[Point] = set()
        self.discoveries: Counter[int] = Counter()
        """Special abilities won by Technology, by player."""
        self.stations_collapsed = 0
        self.thefts: Counter[tuple[int, int, str]] = Counter()
        """What was taken from other players' planets, by planet, thief and kind of goods."""
        self.unplaced: set[int] = set()
        """In a forecast: the ships whose course the player cannot know."""
        self.travellers: set[int] = set()
        self.setbacks: dict[int, tuple[Ship, Refusal | Remark]] = {}
        """Why a ship's battle order was not carried out in full, by ship."""

        self.sheets: dict[int, SheetRun[Any]] = {number: SheetRun(()) for number in self.players}
        self.battle_lines: list[tuple[Player, Line[Any]]] = []
        self._general_lines: defaultdict[tuple[int, type], list[Line[Any]]] = defaultdict(list)
        """By player and kind of order."""
        for player in self.player_order:
            if player.status == "playing":
                self._read(player, sheets.get(player.number, ""))

    def _read(self, player: Player, text: str) -> None:
        sheet = self.sheets[player.number] = SheetRun(LANGUAGE.read(text))
        for line in sheet.without_outcome():
            if type(line.order) in _BATTLE_ORDERS:
                self.battle_lines.append((player, line))
            else:
                self._general_lines[player.number, type(line.order)].append(line)

    def dice(self, purpose: str) -> Stream:
        return self._dice.stream(purpose, self.turn)

    def run(self, kind: type[OrderT], carry_out: Callable[["Game", Player, OrderT], Reply]) -> None:
        """One step: every general order of this kind, player by player and line by line."""

        def action(player: Player, line: Line[OrderT]) -> Reply:
            assert line.order is not None
            return carry_out(self, player, line.order)

        for player in self.player_order:
            if lines := self._general_lines.get((player.number, kind)):
                self.sheets[player.number].run(lines, partial(action, player))

    def record(self, player: Player, outcome: Outcome) -> None:
        self.sheets[player.number].record(outcome)

    def set_back(self, ship: Ship, reason: Refusal | Remark) -> None:
        self.setbacks[ship.number] = ship, reason

    def is_own(self, player: Player, number: int) -> bool:
        """Whether this ship takes the player's orders."""
        ship = self.ships.get(number)
        return ship is not None and ship.owner == player.number and number not in self.newcomers

    def own_ship(self, player: Player, number: int) -> Ship:
        if not self.is_own(player, number):
            raise Refusal("no_such_ship", f"You have no ship {number} that can take orders.")
        return self.ships[number]

    def undocked_ship(self, player: Player, number: int) -> Ship:
        ship = self.own_ship(player, number)
        if ship.carrier:
            raise Refusal("docked", f"Ship {number} is docked.")
        return ship

    def ship_beside(self, player: Player, ship: Ship, number: int) -> Ship:
        """Another of the player's ships at the same location."""
        other = self.own_ship(player, number)
        if other is ship:
            raise Refusal("same_ship", "That takes two different ships.")
        if other.at != ship.at:
            raise Refusal("apart", f"Ships {ship.number} and {number} are not at one location.")
        return other

    def ship_range(self, player: Player, first: int, last: int) -> list[Ship]:
        if last < first:
            raise Refusal("empty_range", "The last ship's number is below the first's.")
        self.count_sweep(player)
        return [
            ship
            for ship in self.roster[player.number]
            if first <= ship.number <= last and self.is_own(player, ship.number)
        ]

    def fleet(self, player: Player, number: int) -> list[Ship]:
        """A fleet as the last report had it. Some of its ships may have been given away since."""
        if (player.number, number) not in self.fleets:
            raise Refusal("no_such_fleet", f"You have no fleet {number}.")
        return self.fleets[player.number, number]

    def check_planet(self, number: int) -> None:
        """Any existing planet may be named, and a forecast knows only some of them."""
        unseen = self.forecasting and number <= self.tables.map.size(len(self.player_order))
        if number not in self.planets and not unseen:
            raise Refusal("no_such_planet", f"There is no planet {number}.")

    def planet(self, number: int) -> Planet:
        self.check_planet(number)
        if number not in self.planets:
            raise Unknowable
        return self.planets[number]

    def own_planet(self, player: Player, number: int) -> Planet:
        planet = self.planets.get(number)
        if planet is None or planet.owner != player.number:
            raise Refusal("not_your_planet", f"You do not control planet {number}.")
        return planet

    def planet_below(self, ship: Ship) -> Planet:
        if self.forecasting and ship.number in self.travellers:
            raise Unknowable
        if ship.at not in self.planet_at:
            raise Refusal("no_planet_below", f"Ship {ship.number} is not above a planet.")
        return self.planet_at[ship.at]

    def player_title(self, number: int) -> str:
        """Such as `Player 4 (Ada)`, to start a sentence with."""
        other = self.players.get(number)
        return f"Player {number} ({other.name})" if other else f"Player {number}"

    def other_player(self, player: Player, number: int) -> Player:
        if number == player.number:
            raise Refusal("yourself", f"You are player {number} yourself.")
        other = self.players.get(number)
        if other is None or other.status == "eliminated":
            raise Refusal("no_such_player", f"There is no player {number} in the game.")
        return other

    def check_limit(self, key: Hashable, most: int, message: str) -> None:
        """The caller adds to `tally[key]` once its order can no longer fail."""
        if self.tally[key] >= most:
            raise Refusal("limit_reached", message)

    def count_sweep(self, player: Player) -> None:
        key = ("sweeps", player.number)
        message = f"Only {MOST_SWEEPS} orders a turn may cover a range of ships or all planets."
        self.check_limit(key, MOST_SWEEPS, message)
        self.tally[key] += 1

    def check_credits(self, player: Player, cost: int) -> None:
        if cost > max(player.credits, 0):
            message = f"That costs {cost:,} credits, and you have {player.credits:,}."
            raise Refusal("too_few_credits", message)

    def spend(self, player: Player, item: str, cost: int) -> None:
        self.check_credits(player, cost)
        player.book(item, -cost)

    @property
    def out_of_numbers(self) -> bool:
        return len(self._numbers_used) > LAST_SHIP - FIRST_SHIP

    def launch(self, owner: int, design: Design, at: Point) -> Ship:
        """A new ship without fuel, under a number that no ship has had."""
        number = self.dice("ship numbers").between(FIRST_SHIP, LAST_SHIP)
        while number in self._numbers_used:
            number = number + 1 if number < LAST_SHIP else FIRST_SHIP
        self._numbers_used.add(number)
        self.newcomers.add(number)
        self.ships[number] = Ship(
            number=number,
            owner=owner,
            at=at,
            type=design.kind.type,
            full_fire=design.fire,
            full_defence=design.defence,
            fire=design.fire,
            defence=design.defence,
        )
        return self.ships[number]

    def place(self, ship: Ship, at: Point) -> None:
        """Docked ships go where their carrier goes."""
        ship.at = at
        for docked in self.berths.get(ship.number, ()):
            docked.at = at
