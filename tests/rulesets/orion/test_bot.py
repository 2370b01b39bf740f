import pytest

from benchmarks.orion_exploits import guardian_rush, science_rush
from starpost.rules import LEVELS, Dice
from starpost.testing import Simulation, random_sheet
from starpost_rulesets.orion import RULESET
from tests.rulesets.bots import play_without_an_error, wins_against_silence
from tests.rulesets.orion.game import Game
from tests.rulesets.orion.invariants import check_invariants


def sheet(game, level="normal", seat=1):
    return RULESET.bot_at_level(game.view(seat), Dice(b"bot").stream("sheet"), level)


def test_the_bot_takes_a_win_that_is_within_reach():
    scientist = Game().knows_everything().colony("E3", 7).money(20)
    assert scientist.play(sheet(scientist)).ending == ("technology", [1])

    favourite = Game(3, turn=13).colonies("E2 E4").money(5)
    assert favourite.play(sheet(favourite)).play().ending == ("diplomacy", [1])

    settler = Game().knows("fuel1").planet("E5").ships("E4", "destroyer colony")
    assert settler.play(sheet(settler)).ending == ("conquest", [1])


@pytest.mark.parametrize(
    ("turn", "treaty", "colonies", "backs"),
    [
        (15, "alliance", "G4", True),
        (14, "alliance", "G4", False),
        (15, "pact", "G4", False),
        (15, "alliance", "", False),
    ],
)
def test_the_bot_elects_only_an_ally_who_leads_late_in_the_game(turn, treaty, colonies, backs):
    game = Game(3, turn=turn).treaty(treaty).colonies(colonies, owner=2)
    game.state.candidates = [2]

    assert ("vote P2" in sheet(game)) == backs


def test_the_bot_blockades_a_rival_near_the_top_of_the_tree_unless_it_is_gentle():
    game = Game().levels(2, physics=5).knows("fuel3").hand("unrest").ships("E6", "corvette tanks")

    assert {"move S1 E7", "play unrest E7"} <= set(sheet(game).splitlines())
    assert "E7" not in sheet(game, "gentle")


def test_the_hard_bot_lands_on_an_open_colony_and_keeps_away_from_a_fort():
    def game(**colony):
        position = Game().knows("fuel1").colony("E4", owner=2, **colony)
        return position.ships("E3", "frigate troops")

    assert "move S1 E4\ninvade E4" in sheet(game(), "hard")
    assert "move" not in sheet(game(base="fort"), "hard")


@pytest.mark.parametrize("level", LEVELS)
def test_the_bot_farms_at_home_for_colonies_without_farmland(level):
    game = Game().colony("E3", 5).colony("E2", 2, type="barren").colony("E4", 4, type="toxic")

    game.play(sheet(game, level))

    assert min(game.output(hex).growth for hex in ("E2", "E3", "E4")) == 0


def test_the_bot_keeps_one_colony_alive_before_it_lets_another_grow():
    game = Game().money(5).colony("E2", 1, type="barren").colony("E4", 3, type="toxic")

    game.play(sheet(game))

    assert (game.population("E2"), game.population("E4")) == (1, 3)


def test_a_blockaded_colony_of_the_bots_farms_even_tundra():
    game = Game().colony("E4", 3, type="tundra").ships("E4", "corvette tanks", owner=2)

    assert game.play(sheet(game)).population("E4") == 3


@pytest.mark.slow
@pytest.mark.parametrize("rush", [science_rush, guardian_rush])
def test_a_rush_wins_early_only_under_tables_that_allow_it(rush):
    def early_wins(**options):
        games = [
            Simulation(RULESET, 2, seed, max_turns=13, players={1: rush, 2: "gentle"}, **options)
            for seed in range(1, 6)
        ]
        return sum(game.run().reason in ("technology", "conquest") for game in games)

    guardian = {"hull_points": 70, "shields": 3, "guns": 4, "damage": 10}
    soft = {"research": {"complete_fields": 0}, "monsters": {"guardian": guardian}}
    assert early_wins(options={"tables": soft}) >= 3
    assert early_wins() == 0


@pytest.mark.slow
def test_the_bot_outranks_a_silent_seat():
    assert wins_against_silence(RULESET) >= 19


@pytest.mark.slow
@pytest.mark.parametrize("seats", range(2, 7))
def test_bots_write_no_error_and_their_reports_fit_the_page(seats):
    def fits(view):
        assert max(map(len, RULESET.text(view).splitlines())) <= 100

    for seed in range(1, 4):
        players = {seat: LEVELS[(seat + seed) % 3] for seat in range(1, seats + 1)}
        game = Simulation(RULESET, seats, seed, players=players)
        play_without_an_error(game, check_invariants, fits)


@pytest.mark.slow
@pytest.mark.parametrize("seats", range(2, 7))
def test_random_orders_after_the_bots_own_break_no_invariant(seats):
    game, dice = Simulation(RULESET, seats, seed=seats), Dice(b"noise").stream("sheets")
    while not game.result:
        sheets = game.bot_sheets()
        for seat in sheets:
            view = RULESET.view(game.state, seat)
            sheets[seat] += random_sheet(RULESET, view, dice, lines=10)
            RULESET.preview(view, sheets[seat])
        game.step(sheets)
        check_invariants(game.state)
