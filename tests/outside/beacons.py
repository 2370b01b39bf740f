"""A tiny outside ruleset for testing the host. Seats take turns to dig, with a secret hoard.

Unlike a real ruleset it can be told to fail: see `Options.fault`.
"""

from datetime import timedelta
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from starpost import rules
from starpost.rules import Language, Order, layout


class Dig(Order, frozen=True):
    """Dig for ore, in your own turn."""

    syntax = "dig {shifts}"
    example = "dig 2"
    shifts: Annotated[int, Meta(ge=1, le=3)]


class Say(Order, frozen=True):
    """Talk, at any time."""

    syntax = "say {text...}"
    example = "say Hello there"
    text: str


class More(Order, frozen=True):
    """Keep the turn for one more step."""

    syntax = example = "more"


class Options(rules.Form, frozen=True):
    goal: Annotated[int, Meta(ge=1, le=100_000)] = 60
    together: bool = False
    judge: bool = False
    seconds: Annotated[int, Meta(ge=0, le=1000)] | None = None
    fault: Literal["raise", "hang", "hog", "crash", "gate"] | None = None
    gate: str = ""
    """With the fault `gate`, resolving waits until this named pipe is opened and closed."""


class Choices(rules.Form, frozen=True):
    colour: Literal["red", "blue"] = "red"


class Miner(Struct):
    name: str
    ore: int = 0
    resigned: bool = False
    outcomes: list[rules.Outcome] = []


class State(Struct):
    options: Options
    miners: list[Miner]
    turn: int = 1
    extra_step: bool = False
    talk: list[str] = []
    time_up: bool = False


class View(rules.View):
    names: list[str]
    talk: list[str]
    hoards: dict[int, int]
    my_turn: bool
    fault: str | None


def misbehave(fault, gate=""):
    if fault == "raise":
        raise RuntimeError("a secret in an exception")
    if fault == "crash":
        __import__("os")._exit(3)
    if fault == "gate":
        Path(gate).read_text()
    hoard = []
    while fault in ("hang", "hog"):
        if fault == "hog":
            hoard.append(bytearray(100_000_000))


class Beacons(rules.Ruleset[Options, Choices, State, View]):
    id = "beacons"
    name = "Beacons"
    summary = "Dig for ore in turn."
    min_seats, max_seats = 2, 8
    options_type, choices_type, state_type, view_type = Options, Choices, State, View
    forecast_type = int
    language = Language(Dig | Say | More)

    def check_entrant(self, options, entrant, others):
        if entrant.name and entrant.name in [other.name for other in others]:
            raise rules.Refusal("name_taken", "Another miner has that name.")

    def time_limit(self, options):
        return None if options.seconds is None else timedelta(seconds=options.seconds)

    def start(self, options, entrants, dice):
        return State(options, [Miner(each.name or f"Miner {each.seat}") for each in entrants])

    def awaiting(self, state):
        playing = [seat for seat, miner in enumerate(state.miners, 1) if not miner.resigned]
        active = playing[(state.turn - 1) % len(playing)] if playing else None
        must = tuple(seat for seat in playing if state.options.together or seat == active)
        may = tuple(seat for seat in playing if seat not in must)
        return rules.Awaiting(state.turn, must, may, master=state.options.judge)

    def resolve(self, state, sheets, inputs, dice):
        misbehave(state.options.fault, state.options.gate)
        must, state = self.awaiting(state).must, rules.clone(state)
        state.talk = [f"Judge: {each.sheet}" for each in inputs if isinstance(each, rules.Ruling)]
        state.time_up = rules.TimeUp() in inputs
        more = False
        for seat, miner in enumerate(state.miners, 1):
            lines = self.language.read(sheets.get(seat, ""))
            miner.outcomes = self._judge(lines, seat in must)
            for line in lines:
                if isinstance(line.order, Say):
                    state.talk.append(line.order.text)
                elif isinstance(line.order, Dig) and seat in must:
                    miner.ore += line.order.shifts * dice.stream("dig", state.turn, seat).die()
                more |= isinstance(line.order, More) and seat in must
            miner.resigned |= rules.Resignation(seat) in inputs
        state.extra_step = more and not state.extra_step
        state.turn += not state.extra_step
        return state

    def view(self, state, viewer):
        seat = viewer if isinstance(viewer, int) else None
        hoards = {number: miner.ore for number, miner in enumerate(state.miners, 1)}
        return View(
            turn=state.turn,
            seat=seat,
            outcomes=state.miners[seat - 1].outcomes if seat else [],
            names=[miner.name for miner in state.miners],
            talk=state.talk,
            hoards={n: ore for n, ore in hoards.items() if viewer in (n, rules.MASTER)},
            my_turn=seat in self.awaiting(state).must,
            fault=state.options.fault,
        )

    def standings(self, state):
        miners = dict(enumerate(state.miners, 1))
        rank = rules.ranks({seat: (not m.resigned, m.ore) for seat, m in miners.items()})
        ending = None
        if state.time_up or any(miner.ore >= state.options.goal for miner in state.miners):
            ending = "time_up" if state.time_up else "goal"
        elif sum(not miner.resigned for miner in state.miners) < 2:
            ending = "last_miner"
        places = [
            rules.Place(seat, m.name, rank[seat], float(m.ore), m.resigned, won)
            for seat, m in miners.items()
            for won in [ending is not None and rank[seat] == 1]
        ]
        return rules.Standings(places, ending)

    def check(self, view, sheet):
        outcomes = self._judge(self.language.read(sheet), view.my_turn)
        return [outcome.problem for outcome in outcomes if outcome.problem]

    def preview(self, view, sheet):
        if "explode" in sheet:
            misbehave(view.fault)
        orders = [line.order for line in self.language.read(sheet)]
        shifts = sum(order.shifts for order in orders if isinstance(order, Dig))
        return rules.Preview(self.check(view, sheet), f"{shifts} shifts", shifts, ["The dice."])

    def text(self, view):
        hoards = [(view.names[seat - 1], ore) for seat, ore in view.hoards.items()]
        return layout.page(
            f"Beacons, turn {view.turn}",
            layout.section("Hoards", layout.table(("Miner", "Ore"), hoards)),
            layout.section("Talk", layout.bullets(view.talk)),
            layout.section("Orders", layout.outcomes(view.outcomes)),
        )

    def scene(self, view):
        sides = [rules.Side(seat, name) for seat, name in enumerate(view.names, 1)]
        bodies = [
            rules.Body(
                id=f"m{s.id}", kind="mine", owner=s.id, label=s.name, x=s.id, y=1, radius=0.2
            )
            for s in sides
        ]
        return rules.Scene(
            title="Beacons", left=0, top=0, width=9, height=2, sides=sides, bodies=bodies
        )

    def bot(self, view, dice):
        return self.language.sheet([Dig(dice.between(1, 3))] if view.my_turn else [])

    def _judge(self, lines, my_turn):
        outcomes = []
        for line in lines:
            refusal = line.mistake
            if isinstance(line.order, Dig) and not my_turn:
                refusal = rules.Refusal("not_your_turn", "You can dig in your own turn only.")
            outcomes.append(line.refused(refusal) if refusal else line.done())
        return outcomes


RULESET = Beacons()
