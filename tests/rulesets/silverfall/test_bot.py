from collections import Counter

import pytest

from starpost.play.simulation import Simulation
from starpost.rules import Dice
from starpost_rulesets.silverfall import RULESET
from tests.rulesets.bots import play_without_an_error
from tests.rulesets.silverfall.invariants import check_invariants
from tests.rulesets.silverfall.position import SAURAN, Position, off


def sheet(game):
    return RULESET.bot(game.view(), Dice(b"bot").stream("sheet")).splitlines()


def test_the_bot_sells_its_ore_and_fortifies_its_planets():
    game = Position().market().ship(100, "Large Cargo", ore=[500, 0, 0, 0, 0])
    game.planet(10, off(50), 1, population=5000, industry=5000, ore=[900, 0, 0, 0, 0])

    assert {"UL 100 0", "MP 100 10", "BU 10 1"} <= set(sheet(game))


@pytest.mark.parametrize(("foe", "attacks"), [("Small Fighter", True), ("Dreadnought", False)])
def test_the_bot_attacks_only_what_it_outguns(foe, attacks):
    game = Position().ship(100, "Small Destroyer").ship(900, foe, SAURAN, off(24))

    assert ("EN 100 0 224 0 0" in sheet(game)) == attacks


@pytest.mark.slow
def test_the_bot_outranks_the_silent_seats():
    games = [Simulation(RULESET, 4, seed, silent=[2, 3, 4]).run() for seed in range(1, 21)]

    assert (
        sum(game.standings[0].seat == 1 and game.standings[0].score > 10**6 for game in games) >= 19
    )


@pytest.mark.slow
@pytest.mark.parametrize("seats", [5, 8, 20])
def test_bots_mine_trade_build_and_fight_to_an_ending_and_write_no_error(seats):
    game, items = Simulation(RULESET, seats, seed=1), Counter()

    def count(view):
        items.update(entry.item for entry in view.ledger)
        items["Hits"] += len(view.hits)

    play_without_an_error(game, check_invariants, count)

    assert game.result.reason in ("high_score", "sauran_wins")
    assert min(items[item] for item in ("Mines", "Ore sold", "Ships built", "Hits")) > seats
