from collections import Counter

import pytest

from benchmarks.silverfall_exploits import cheap_ships, people_thief
from starpost.play.simulation import Simulation
from starpost.rules import LEVELS, Dice
from starpost_rulesets.silverfall import RULESET
from starpost_rulesets.silverfall.state import Special
from tests.rulesets.bots import play_without_an_error
from tests.rulesets.silverfall.invariants import check_invariants
from tests.rulesets.silverfall.position import RING, SAURAN, Position, off, officer


def sheet(game, level="normal"):
    return RULESET.bot_at_level(game.view(), Dice(b"bot").stream("sheet"), level).splitlines()


def test_the_bot_sells_its_ore_and_fortifies_its_planets():
    game = Position().market().ship(100, "Large Cargo", ore=[500, 0, 0, 0, 0])
    game.planet(10, off(50), 1, population=5000, industry=5000, ore=[900, 0, 0, 0, 0])

    assert {"UL 100 0", "MP 100 10", "BU 10 1"} <= set(sheet(game))


@pytest.mark.parametrize("specials", [[], [Special.AUTOMATIC_REFUELLING]])
def test_the_bot_loads_fuel_unless_its_tanks_fill_themselves(specials):
    game = Position().player(specials=specials).ship(100, "Scout Ship", fuel=0)
    game.planet(10, owner=1, fuel=900).planet(11, off(50))

    assert any(line.startswith("LF 100") for line in sheet(game)) == (not specials)


@pytest.mark.parametrize(("foe", "attacks"), [("Small Fighter", True), ("Dreadnought", False)])
def test_the_bot_attacks_only_what_it_outguns(foe, attacks):
    game = Position().ship(100, "Small Destroyer").ship(900, foe, SAURAN, off(24))

    assert ("EN 100 0 224 0 0" in sheet(game)) == attacks


@pytest.mark.parametrize(("level", "takes"), [("gentle", False), ("hard", True)])
def test_the_gentle_bot_leaves_another_players_planets_alone(level, takes):
    game = Position().ship(100, "Small Destroyer").planet(10, off(20), 2)

    assert (game.play("; ".join(sheet(game, level))).planets[10].owner == 1) == takes


def test_the_bot_takes_the_planet_with_a_ring_first_and_searches_it():
    game = Position().ship(100, "Scout Ship").planet(10, off(-20), hidden=[RING])
    game.planet(11, off(20)).play()

    assert "MP 100 10" in sheet(game)
    assert "FA 10" in sheet(game.play("MP 100 10"))


def test_only_the_hard_bot_makes_an_enterprising_officer_a_governor():
    game = Position().planet(10, owner=1, industry=6000)
    game.ship(100, "Scout Ship", officer=officer(enterprise=2))

    assert ["TO 100" in sheet(game, level) for level in LEVELS] == [False, False, True]


@pytest.mark.slow
def test_each_level_outranks_the_one_below_and_normal_outranks_the_scripts():
    players = {1: "hard", 2: "normal", 3: "gentle", 4: cheap_ships, 5: people_thief}
    games = [Simulation(RULESET, 5, seed, players=players).run() for seed in range(1, 7)]
    ranks = [{place.seat: place.rank for place in game.standings} for game in games]

    for better, worse in ((1, 2), (2, 3), (2, 4), (2, 5)):
        assert sum(rank[better] < rank[worse] for rank in ranks) >= 5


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
    assert items["Rings of Darkness"]
