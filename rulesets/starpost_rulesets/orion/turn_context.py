"""A turn while it is being played: all that the phases share and the state need not keep."""

from collections import Counter
from collections.abc import Callable, Hashable
from itertools import count
from typing import TypeVar

from starpost.rules import (
    NOTABLE,
    Dice,
    Line,
    Order,
    Refusal,
    Remark,
    Reply,
    SheetRun,
    Sheets,
    Skip,
    Stream,
)
from starpost_rulesets.orion.hexes import ORION, distance
from starpost_rulesets.orion.orders import read_sheet
from starpost_rulesets.orion.powers import Boost, Powers
from starpost_rulesets.orion.records import Accounts, Event, History, Payment, Stock
from starpost_rulesets.orion.state import (
    CONTACT_TURN,
    Colony,
    Leader,
    Ship,
    State,
    Treaty,
    code,
    seat_of,
)
from starpost_rulesets.orion.tables import Field

OrderT = TypeVar("OrderT", bound=Order)


class Player:
    """A leader in the course of one turn."""

    def __init__(self, state: State, leader: Leader, sheet: str) -> None:
        self.state, self.leader, self.seat = state, leader, leader.seat
        self.powers = Powers(state, leader)
        self.sheet = SheetRun(read_sheet(sheet))
        self.roster = dict(leader.ships)
        """The ships with which the turn began."""
        self.new_levels: dict[Field, int] = {}
        self.new_subtechs: list[str] = []
        """Discoveries wait here until the turn ends, since they take effect only then."""
        self.cards_played: set[str] = set()
        self.docked: set[str] = set()
        """Ships built or refitted this turn."""
        self.arrivals: dict[str, int] = {}
        """For each ship that has moved, when its fleet arrived."""
        self.idle: Counter[str] = Counter()
        self.research = Stock()
        self.kills = 0
        self.captures = 0
        self._opening = leader.reserve
        self._payments: Counter[str] = Counter()
        self._deciding: dict[Hashable, Line[Order]] = {}

    def obey(
        self,
        kind: type[OrderT],
        action: Callable[[OrderT], Reply],
        topic: Callable[[OrderT], Hashable] = lambda _: None,
    ) -> None:
        """Carry out each order of a kind. Of those on one topic, the last valid one counts."""

        def carry_out(line: Line[Order]) -> Reply:
            assert isinstance(line.order, kind)
            reply = action(line.order)
            self._decide(topic(line.order), line)
            return reply

        due = (line for line in self.sheet.lines if isinstance(line.order, kind))
        self.sheet.run(due, carry_out)

    def remark_on(self, topic: Hashable, remark: Remark) -> None:
        """Add an afterthought to the line that decided a topic, if there is one."""
        if (line := self._deciding.get(topic)) and (outcome := self.sheet.outcome(line)):
            message = f"{outcome.message} {remark.message}" if outcome.message else remark.message
            self.sheet.record(line.done(Remark(remark.code, message)))

    def receive(self, item: str, amount: int) -> None:
        self.leader.reserve += amount
        self._payments[item] += amount

    def pay(self, item: str, price: int) -> None:
        if price > self.leader.reserve:
            raise Skip("cannot_pay", f"It takes {price} BC, and you have {self.leader.reserve}.")
        self.receive(item, -price)

    def accounts(self) -> Accounts:
        payments = [Payment(item, amount) for item, amount in self._payments.items() if amount]
        return Accounts(self.seat, self._opening, self.leader.reserve, payments, self.research)

    def colonies(self) -> list[Colony]:
        return self.state.colonies_of(self.seat)

    def colony(self, hex: str, failure: type[Refusal] = Refusal) -> Colony:
        colony = self.state.colonies.get(hex)
        if colony is None or colony.owner != self.seat:
            raise failure("not_your_colony", f"You have no colony at {hex}.")
        return colony

    def ship(self, ship_id: str) -> Ship:
        """A ship with which the turn began, even if it has been lost since."""
        if ship_id in self.roster:
            return self.roster[ship_id]
        if ship_id in self.leader.ships:
            raise Refusal("new_ship", f"{ship_id} is built this turn, and takes no orders yet.")
        raise Refusal("unknown_ship", f"You have no ship {ship_id}.")

    def levels(self) -> dict[Field, int]:
        """With this turn's discoveries."""
        return self.leader.levels | self.new_levels

    def _decide(self, topic: Hashable, line: Line[Order]) -> None:
        if topic is None:
            return
        if earlier := self._deciding.get(topic):
            message = f"Line {line.number} replaces this one."
            self.sheet.record(earlier.skipped("superseded", message))
        self._deciding[topic] = line


class Turn:
    """In a rehearsal one seat's sheet is tried on what that seat knows, and nothing is fought."""

    def __init__(self, state: State, sheets: Sheets, dice: Dice, rehearsal: bool = False) -> None:
        state.history = History()
        self.state, self.tables, self.dice, self.rehearsal = state, state.tables, dice, rehearsal
        self.players = {
            seat: Player(state, state.leader(seat), sheets.get(seat, ""))
            for seat in state.turn_order()
            if seat in sheets or not rehearsal
        }
        """By seat, in turn order."""
        self.cards: list[Boost] = []
        self.broken: list[Treaty] = []
        self.offers: set[tuple[int, int, str]] = set()
        """Holder, receiver and sub-technology."""
        self.clock = count(1)
        self.hull_left: dict[tuple[int | None, str, str], int] = {}
        """Of units that have fought. All damage is repaired when the turn is thrown away."""
        self.callers: list[int] = []
        self.emperor: int | None = None

    def stream(self, purpose: str, where: str | int) -> Stream:
        return self.dice.stream(purpose, self.state.turn, where)

    def tell(
        self,
        seat: int | None,
        kind: str,
        message: str,
        hex: str | None = None,
        importance: int = NOTABLE,
    ) -> None:
        self.state.history.events.append(Event(seat, kind, message, hex, importance))

    def name(self, seat: int) -> str:
        return self.state.leader(seat).name

    def name_and_code(self, seat: int) -> str:
        """Such as `Ada (P2)`, where the player may have to type the code."""
        return f"{self.name(seat)} ({code(seat)})"

    def review_powers(self, player: Player) -> None:
        player.powers = Powers(self.state, player.leader, self.cards)

    def need_contact(self) -> None:
        if not self.state.in_contact:
            raise Refusal("no_contact", f"You meet the other leaders on turn {CONTACT_TURN}.")

    def need_on_map(self, hex: str) -> None:
        if distance(hex, ORION) > self.state.radius:
            raise Refusal("off_map", f"{hex} is not on the map.")

    def rival(self, player: Player, named: str) -> int:
        """The seat of the other leader whom an order names."""
        self.need_contact()
        seat = seat_of(named)
        if seat == player.seat:
            raise Refusal("not_a_rival", f"You are {self.name_and_code(seat)} yourself.")
        if seat not in self.state.turn_order():
            raise Refusal("unknown_leader", f"There is no leader {named} in the game.")
        return seat
