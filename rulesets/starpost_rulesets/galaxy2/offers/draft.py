"""A seat's turn as its sheet so far leaves it, and what further orders that leaves room for."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from starpost.rules import Choice, Field, Line, Offer, Order, allows
from starpost_rulesets.galaxy2 import economy, expansion, military, rehearsal, sentences
from starpost_rulesets.galaxy2.names import Names
from starpost_rulesets.galaxy2.rehearsal import AS_THINGS_STAND, OTHER_OUTLOOKS, Outlook
from starpost_rulesets.galaxy2.sheets import read_sheet
from starpost_rulesets.galaxy2.state import Force, Planet, Seat
from starpost_rulesets.galaxy2.terms import Stock
from starpost_rulesets.galaxy2.turn import run_dealings, run_military
from starpost_rulesets.galaxy2.turn_context import Turn
from starpost_rulesets.galaxy2.view import View

OrderT = TypeVar("OrderT", bound=Order)


class Draft:
    """`turn` and `seat` are as they will be after the sheet, with only what is surely spare.

    Where the sheet has lines that need luck, what they would use counts as used. So a further
    order that passes the rules' own check on `turn` takes nothing that the sheet needs.
    """

    def __init__(self, view: View, number: int, sheet: str) -> None:
        self.view, self.number, self.names = view, number, Names(view)
        self.lines = read_sheet(sheet)
        self._orders_by_kind: dict[type, list[object]] = {}
        for line in self.lines:
            self._orders_by_kind.setdefault(type(line.order), []).append(line.order)
        self._planet_choice = cache(lambda id, people: self.choice(id, f"population {people}"))
        self.turn = self._play(self.lines, AS_THINGS_STAND)
        self.seat = self.turn.state.seat(number)
        self._turns = {AS_THINGS_STAND: self.turn}
        if self._failed(self.turn):
            for outlook in OTHER_OUTLOOKS:
                self._turns[outlook] = self._play(self.lines, outlook)
                self._reserve(self._turns[outlook])
        self._failures = {outlook: self._failed(turn) for outlook, turn in self._turns.items()}

    @property
    def has_errors(self) -> bool:
        """Whether some order fails however the turn goes."""
        return bool(set.intersection(*self._failures.values()))

    @cached_property
    def untouched(self) -> Seat:
        """The seat as it is now."""
        return rehearsal.as_it_stands(self.view, self.number)

    @cached_property
    def opening(self) -> Turn:
        """The turn just before the planets collect and build."""
        turn = rehearsal.begin(self.view, self.number, self.lines, AS_THINGS_STAND)
        run_dealings(turn)
        return turn

    @cached_property
    def harvests(self) -> dict[str, dict[Stock, int]]:
        """What each planet collects this turn unless it builds, by its id."""
        seat = self.opening.state.seat(self.number)
        planets = seat.planets.values()
        return dict(zip((p.id for p in planets), economy.harvests(seat, planets), strict=True))

    @cached_property
    def winning(self) -> Turn:
        """The turn after the sheet, if the seat wins all its pending battles."""
        return self._turns.get(rehearsal.WINNING) or self._play(self.lines, rehearsal.WINNING)

    def allows(
        self, check: Callable[[Turn, Seat, OrderT], object], order: OrderT, turn: Turn | None = None
    ) -> bool:
        turn = turn or self.turn
        return allows(check, turn, turn.state.seat(self.number), order)

    def tolerates(self, order: Order) -> bool:
        """Whether the order works, and every line of the sheet still does.

        It plays the sheet again, so it is for the few orders that run early and change much.
        """
        lines = [*self.lines, Line(self.lines[-1].number + 1 if self.lines else 1, "", order)]
        return all(
            self._failed(self._play(lines, outlook)) <= failed
            for outlook, failed in self._failures.items()
        )

    def is_ready(self, force: Force, operation: str) -> bool:
        return allows(military.require_ready, self.turn, self.seat, force, operation)

    def is_busy(self, thing: Planet | Force) -> bool:
        """Whether the sheet has the planet build, or gives the force an operation."""
        return thing.id in self.turn.built_on or bool(self.turn.military_operations[thing.id])

    def can_spare(self, amounts: dict[Stock, int]) -> bool:
        return all(amount <= self.seat.stocks[stock] for stock, amount in amounts.items())

    def has_order(self, kind: type[Order], **values: object) -> bool:
        """Whether the sheet has an order of this kind whose fields name these things."""
        key = self.seat.key
        return any(
            all(key(getattr(order, name)) == key(str(value)) for name, value in values.items())
            for order in self._orders_by_kind.get(kind, ())
        )

    def place(self, thing: Planet | Force) -> str | None:
        """Its shape on the map. A force that this sheet raises has none, so its planet's."""
        home = thing.homeworld if isinstance(thing, Force) else None
        return self.names.at(thing.id) or self.names.at(home)

    def choice(self, id: str, note: str = "") -> Choice:
        name = self.names.of(id)
        return Choice(id, f"{name} ({note})" if note else name, self.names.at(id))

    def planet_choices(self, planets: Iterable[Planet]) -> list[Choice]:
        return [self._planet_choice(planet.id, planet.population) for planet in planets]

    def offer(
        self,
        group: str,
        at: str | None,
        order: OrderT,
        *fields: Field,
        cost: Callable[[OrderT], str | None] = lambda order: None,
    ) -> Offer:
        """An offer of one order, labelled with its sentence. Fields with no choice are left out."""
        return Offer(
            lambda **values: sentences.sentence(self.names, replace(order, **values)),
            order,
            *(field for field in fields if field.kind != "choice" or len(field.choices) > 1),
            group=group,
            at=at,
            cost=lambda **values: cost(replace(order, **values)),
        )

    def _play(self, lines: Sequence[Line[Any]], outlook: Outlook) -> Turn:
        """Stages 0 to 4e. What runs automatically only takes leftovers, so those stay free."""
        turn = rehearsal.begin(self.view, self.number, lines, outlook)
        run_dealings(turn)
        economy.collect_and_build(turn)
        expansion.run_orders(turn)
        ordered = turn.expansion_operations.copy()
        expansion.explore_automatically(turn)
        turn.expansion_operations = ordered
        run_military(turn)
        return turn

    def _failed(self, turn: Turn) -> set[int]:
        """The numbers of the lines with an order that was not carried out."""
        return {
            entry.line.number
            for entry in turn.entries(turn.state.seat(self.number))
            if entry.line.order and not entry.is_carried_out
        }

    def _reserve(self, other: Turn) -> None:
        """Count as used all that the sheet uses in another outlook."""
        seat = other.state.seat(self.number)
        self.seat.stocks = {kind: min(n, seat.stocks[kind]) for kind, n in self.seat.stocks.items()}
        self.seat.names |= seat.names
        self.turn.built_on |= other.built_on
        for force, operations in other.military_operations.items():
            self.turn.military_operations[force] |= operations
