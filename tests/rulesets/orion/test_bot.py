import pytest

from starpost.rules import Dice
from starpost.testing import Simulation, random_sheet
from starpost_rulesets.orion import RULESET
from tests.rulesets.bots import play_without_an_error, wins_against_silence
from tests.rulesets.orion.game import Game
from tests.rulesets.orion.invariants import check_invariants


def sheet(game):
    return RULESET.bot(game.view(), Dice(b"bot").stream("sheet"))


def test_the_bot_takes_a_win_that_is_within_reach():
    scientist = Game().levels(weapons=5, physics=5, planetology=5).colony("E3", 7).money(20)
    assert scientist.play(sheet(scientist)).ending == ("technology", [1])

    favourite = Game(3, turn=13).colonies("E2 E4").money(5)
    assert favourite.play(sheet(favourite)).play().ending == ("diplomacy", [1])

    settler = Game().knows("fuel1").planet("E5").ships("E4", "destroyer colony")
    assert settler.play(sheet(settler)).ending == ("conquest", [1])


@pytest.mark.slow
def test_the_bot_outranks_a_silent_seat():
    assert wins_against_silence(RULESET) >= 19


@pytest.mark.slow
@pytest.mark.parametrize("seats", range(2, 7))
def test_bots_write_no_error_and_their_reports_fit_the_page(seats):
    def fits(view):
        assert max(map(len, RULESET.text(view).splitlines())) <= 100

    for seed in range(1, 7):
        play_without_an_error(Simulation(RULESET, seats, seed), check_invariants, fits)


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
