import pytest

from starpost.play.simulation import Simulation
from starpost.rules import Dice
from starpost_rulesets.sectors import RULESET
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
    games = [Simulation(RULESET, 2, seed, silent=[2]).run() for seed in range(1, 21)]

    assert sum([p.seat for p in game.standings if p.won] == [1] for game in games) >= 19


@pytest.mark.slow
@pytest.mark.parametrize("seats", range(2, 10))
def test_bots_end_a_game_by_its_own_rules_and_write_no_error(seats):
    game = Simulation(RULESET, seats, seed=seats)
    while not game.result:
        sheets = game.bot_sheets()
        for seat in RULESET.awaiting(game.state).must:
            problems = RULESET.check(RULESET.view(game.state, seat), sheets[seat])
            assert [problem for problem in problems if problem.severity == "error"] == []
        game.step(sheets)
        check_invariants(game.state)

    assert game.result.reason in ("threshold", "round_limit")
