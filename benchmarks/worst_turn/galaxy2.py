"""The costliest turns of Galaxy II that twelve seats can bring about together.

python -m benchmarks.worst_turn.galaxy2 [PLAN ...]

The game is laid out at every limit of `limits.py`, as seats that worked together for hundreds of
turns could leave it. Each plan is played for two turns, so that the battles are fought too, with
the planets shared evenly and again with nearly all of them in one hand.
"""

import argparse
import itertools
import time

import msgspec

from starpost.play.referee import load_state, save_state
from starpost.play.simulation import Simulation
from starpost.rules import MASTER, PUBLIC
from starpost_rulesets.galaxy2 import RULESET, intelligence, limits
from starpost_rulesets.galaxy2.records import Known
from starpost_rulesets.galaxy2.state import Force, Improvement, Planet
from starpost_rulesets.galaxy2.terms import BASE_OF, Building, Government, Resource, Stock, World

SEATS = 12
MOST_BYTES, MOST_LINES = 1 << 20, 20_000
PLAN = "9:D8/9:D7/9:D6/9:D4/9:D3"


def crowded_game(lopsided):
    game = Simulation(RULESET, SEATS, seed=1, options={"victory_from": 10_000})
    state, numbers = game.state, itertools.count()
    kinds = itertools.cycle([kind for kind in Building if kind not in BASE_OF.values()])
    for seat in state.seats:
        seat.government, seat.stocks = Government.HIVE, dict.fromkeys(Stock, 10**7)
        seat.levels = {"A": 5, "B": 10, "C": 5, "D": 10}
        seat.forces, seat.planet("Home").improvements = {}, []
        for number in range(limits.MOST_DISCOVERIES):
            owner = state.seats[0] if lopsided and number >= 10 else seat
            planet = Planet(
                seat.christen(None, "P"), owner.number, World.FERTILE, Resource.GOLD, 60
            )
            owner.planets[planet.id.lower()] = planet
        _add_forces(seat)
        while len(seat.names) < limits.MOST_NAMES:
            gone = seat.christen(f"Gone{next(numbers)}", "Army")
            state.listed[gone.lower()] = Known(gone, "army", None, None, 7)
    for planet in state.planets():
        room = min(planet.population, limits.MOST_IMPROVEMENTS) - len(planet.improvements)
        planet.improvements += [Improvement(next(kinds)) for _ in range(room)]
    state.turn = 13
    intelligence.issue_status_report(state, 7)
    return game


def _add_forces(seat):
    """Half are fleets, each with an army aboard."""
    for number in range(limits.MOST_FORCES):
        kind, line = (("fleet", "D"), ("army", "B"))[number % 2]
        base = seat.planet(f"P{number // limits.MOST_IMPROVEMENTS + 1}")
        force = Force.raised(seat.christen(None, kind.title()), seat.number, kind, base.id)
        force.size, force.level = 100, 5
        force.supports = [f"{line}{n // 5 + 1}" for n in range(limits.MOST_SUPPORTS)]
        if kind == "army":
            force.at, force.aboard = None, seat.full_id(f"Fleet{number // 2 + 1}")
        base.improvements.append(Improvement(BASE_OF[kind], force.id))
        seat.forces[force.id.lower()] = force


def _pairs():
    return range(1, limits.MOST_FORCES // 2 + 1)


def melee(state, seat):
    """Every fleet attacks at one planet, and every invasion and blockade there is refused."""
    rival = state.seats[seat.number % SEATS].faction
    yield from (f"attack Fleet{n} Arkon.P1 vs {rival} {PLAN}" for n in _pairs())
    for n in itertools.cycle(_pairs()):
        yield from (f"defend {rival}.Fleet{n}", f"invade Army{n}", f"blockade Fleet{n}")


def conquest(state, seat):
    """Every army invades another planet, and then tries to again."""
    rival = state.seats[seat.number % SEATS].faction
    theirs = [p.id for p in state.planets() if p.id.startswith(f"{rival}.")]
    for n in _pairs():
        yield from (f"attack Fleet{n} {theirs[-n]}", f"blockade Fleet{n}")
    yield from (f"invade Army{n}" for n in itertools.cycle(_pairs()))


def exodus(state, seat):
    """Planets are emptied and lose all their buildings, between orders that count buildings."""
    for planet in itertools.cycle(seat.planets.values()):
        yield from (f"migrate {max(1, planet.population)} {planet.id} Home", "research B11")
        yield from ("explore", "recon seat Arkon", "upgrade Fleet1 D3")


def dealings(state, seat):
    """The longest offers, and recalls that search for a loan in vain."""
    other = "Belvar" if seat.number == 1 else "Arkon"
    for n in range(limits.MOST_TRADE_LINES):
        yield f"trade {other} give {'loan:Gold ' * 40} get {n + 1}M"
    yield from itertools.cycle((f"recall {other} Omega", f"recall {other} Gold"))


def standing(state, seat):
    """The longest standing orders."""
    return (f"scrap X{n} {'observatory ' * 28}" for n in itertools.count())


def desertion(state, seat):
    """Every fleet gathers at the first seat's planets, and then that seat resigns."""
    if seat.number == 1 and state.attacks:
        yield "resign"
    yield from (f"attack Fleet{n} Arkon.P1" for n in _pairs())


def junk(state, seat):
    """Misspelt orders, each of which is compared with all the right spellings."""
    return (f"atack{n} Fleet{n} Arkon.Home {'9:D8/' * 60}" for n in itertools.count())


def near_misses(state, seat):
    """Long orders that go wrong only at their last word, then good ones that are slow to read."""
    miss = f"if won Fleet1 trade Arkon give {'1F ' * 40} get {'1E ' * 40} ?"
    yield from [miss] * limits.MOST_MALFORMED
    yield from itertools.repeat(f"if won F trade S give {'1F,' * 6} get {'1E,' * 5}1E")


def comments(state, seat):
    """Lines that count against no limit of the rules."""
    return itertools.repeat(f"\u00a0 # {'“x” ' * 5}")


PLANS = (melee, conquest, exodus, dealings, standing, desertion, junk, near_misses, comments)


def full_sheet(lines):
    text = "\n".join(itertools.islice(lines, MOST_LINES)) + "\n"
    return text[: text.rfind("\n", 0, MOST_BYTES)]


def measure(game, saved, plan):
    """CPU seconds to load, resolve and store a turn and to make all its views, and the state."""
    before = load_state(RULESET, saved, RULESET.state_format)
    sheets = {seat.number: full_sheet(plan(before, seat)) for seat in before.playing()}
    start = time.process_time()
    state = game.referee.resolve(load_state(RULESET, saved, RULESET.state_format), sheets)
    saved = save_state(state)
    for view in RULESET.views(state, [*game.seats, PUBLIC, MASTER]):
        msgspec.json.encode(view)
    return time.process_time() - start, saved


def main():
    plans = {plan.__name__: plan for plan in PLANS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plans", nargs="*", help=f"some of: {', '.join(plans)}")
    names = parser.parse_args().plans or plans
    print("| Plan | Planets | First turn | Second turn | State |\n|---|---|---|---|---|")
    for lopsided in (False, True):
        game = crowded_game(lopsided)
        for name in names:
            first, saved = measure(game, save_state(game.state), plans[name])
            second, saved = measure(game, saved, plans[name])
            cells = (
                name,
                "in one hand" if lopsided else "even",
                f"{first:.1f} s",
                f"{second:.1f} s",
            )
            print(f"| {' | '.join(cells)} | {len(saved) / 1e6:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
