import pytest

from starpost.play.simulation import Simulation
from starpost.rules import Dice
from starpost_rulesets.galaxy2 import RULESET
from tests.rulesets.bots import play_without_an_error, wins_against_silence
from tests.rulesets.galaxy2.galaxy import outpost
from tests.rulesets.galaxy2.invariants import check_invariants


def test_the_bot_answers_an_invasion_with_its_largest_army():
    galaxy = outpost().army("Blue.Army", 3, at="Blue.Post").army("Blue.Host", 9, at="Blue.Post")

    sheet = RULESET.bot(galaxy.play(red="invade Army").view("blue"), Dice(b"").stream("bot"))

    assert "defend Red.Army with Blue.Host 1000:B1" in sheet.splitlines()


@pytest.mark.slow
def test_the_bot_outranks_a_silent_seat():
    assert wins_against_silence(RULESET) >= 19


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 4, 6])
def test_bots_end_a_game_by_its_own_rules_and_write_no_error(seats):
    game = Simulation(RULESET, seats, seed=seats, max_turns=120)

    play_without_an_error(game, check_invariants)

    assert game.result.reason in ("two_thirds", "last_seat")
