import pytest

from starpost.play.simulation import Simulation
from starpost.rules import Dice
from starpost_rulesets.sectors import RULESET
from tests.rulesets.bots import play_without_an_error, wins_against_silence
from tests.rulesets.sectors.invariants import check_invariants
from tests.rulesets.sectors.table import Table


def sheet(table, name):
    return RULESET.bot(table.view(name), Dice(b"bot").stream("sheet")).splitlines()


def test_off_turn_the_bot_answers_offers_and_otherwise_keeps_quiet():
    table = Table("red white green").scores(red=9)
    table.send("red", "offer white give peace 3; offer white give vp 1 get access end")

    assert sheet(table, "white") == ["accept red-1", "decline red-2"]
    assert sheet(table, "green") == []


def test_a_peacemaker_bot_strikes_only_back():
    table = Table().ships("white", bs1="a1").ships("red", bs1="b1").in_round(20)
    assert "attack bs1 red.bs1" not in sheet(table, "white")

    assert "attack bs1 red.bs1" in sheet(table.struck("red", "white"), "white")


@pytest.mark.slow
def test_the_bot_outranks_a_silent_seat():
    assert wins_against_silence(RULESET) >= 19


@pytest.mark.slow
@pytest.mark.parametrize("seats", range(2, 10))
def test_bots_end_a_game_by_its_own_rules_and_write_no_error(seats):
    game = Simulation(RULESET, seats, seed=seats)

    play_without_an_error(game, check_invariants)

    assert game.result.reason in ("threshold", "round_limit")
