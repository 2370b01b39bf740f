import re

import pytest

from starpost.rules import Awaiting, Dice, Notice
from starpost_rulesets.sectors import RULESET
from tests.rulesets.sectors.table import Table, set_up

ROUND_H4 = {"bs1": "g3", "bs2": "g4", "bs3": "h3", "bs4": "i4"}


@pytest.mark.rule("FS-143", "FS-147")
def test_a_step_waits_for_one_seat_and_the_others_may_send_any_time_orders():
    table = Table(judge=True).ships("red", bs1="a1")
    assert RULESET.awaiting(table.state) == Awaiting(1, must=(1,), may=(2, 3), master=True)

    table.play("white", "pass", red="move bs1 a2; more; say all hello")

    assert table.verdicts("red") == ["not_your_turn", "not_your_turn", "done"]
    assert RULESET.awaiting(table.state) == Awaiting(2, must=(2,), may=(1, 3), master=True)


@pytest.mark.rule("FS-147")
def test_off_turn_orders_run_first_from_the_seat_after_the_active_one():
    table = Table()

    table.play("red", "say all C", white="say all B", green="say all A", inputs=[Notice("0")])

    assert re.findall("says: (.)", table.news()) == ["0", "A", "B", "C"]


@pytest.mark.rule("FS-144", "FS-147")
def test_example_18_live_play():
    table = Table().scores(white=10).ships("white", **ROUND_H4)
    table.send("white", "offer red give peace 5")

    table.play("white", "colonise h4 bs1 bs2; more", 2)
    assert (RULESET.awaiting(table.state).turn, table.active) == (1, "white")
    assert "die 2" in table.view("white").outcomes[0].message
    table.play("white", "colonise h4 bs3 bs4", 3, red="accept white-1")

    assert table.news().index("takes effect") < table.news().index("die 3")
    assert (table.score("white"), table.active) == (13, "red")


@pytest.mark.rule("FS-144")
def test_more_carries_the_turn_over_from_any_line_but_only_within_the_limit():
    table = Table(steps_per_turn=2).ships("white", bs1="a1")

    table.play("white", "move bs1 a2; more")
    assert table.play("white", "move bs1 a3; more") == ["already_moved", "noted"]
    assert table.play("red", "more; pass") == ["done", "done"]

    assert (table.active, Table().state.settings.steps_per_turn) == ("red", 12)


@pytest.mark.rule("FS-144", "FS-151")
@pytest.mark.parametrize("key", [b"one", b"two", b"three"])
def test_splitting_a_script_does_not_change_its_dice(key):
    table = Table("green red").ships("green", bs1="e9", bs2="e8", bs3="e10")
    table.ships("red", bs1="f9", bs2="f8", bs3="f10")
    script = [f"attack bs{n} red.bs{n}" for n in (1, 2, 3)]

    whole, split = RULESET.resolve(table.state, {1: "\n".join(script)}, [], Dice(key)), table.state
    for line in script:
        split = RULESET.resolve(split, {1: f"{line}\nmore"}, [], Dice(key))

    assert split.battles == whole.battles
    assert len({(battle.attack_die, battle.defence_die) for battle in whole.battles}) > 1


@pytest.mark.rule("FS-145")
def test_a_bad_line_costs_nothing_and_says_why():
    table = Table().ships("white", bs1="c4").ships("red", bs1="a1")

    table.send("white", "atack bs1 a1; attack bs1 a1; colonise d4 bs1", 6)

    reasons = [outcome.message for outcome in table.view("white").outcomes[:2]]
    assert reasons == [
        "There is no order `atack`. Did you mean `attack`?",
        "Red's bs1 is not next to bs1.",
    ]
    assert (table.score("white"), table.state.strikes) == (1, [])


@pytest.mark.rule("FS-146")
def test_then_and_else_read_the_last_plain_line_of_the_turn():
    table = Table().ships("white", bs1="c4")

    first = table.play("white", "then pass; colonise d4 bs1; then dock d4; else mkae; else more", 2)
    second = table.play(
        "white", "else make bs; else make bs; move bs1 a1; then pass; pass; then pass"
    )

    assert first == ["no_earlier_line", "done", "skipped", "malformed_order", "done"]
    assert second == ["done", "done", "wrong_kind_of_turn", "skipped", "done", "done"]
    assert table.play("white", "else pass") == ["no_earlier_line"]


@pytest.mark.rule("FS-148")
def test_a_turn_ends_with_trophy_debts_income_and_deals_in_that_order():
    table = Table().planets("white", "h4:base k4:base o11:base").planets("red", "h8")
    table.scores(red=9).deal("white", "green give owe vp 1 by 2 get pact 1").struck("white", "red")
    table.play("red", "protest white; offer green give vp 2 get pact 1")
    table.play("green", "accept red-1")

    table.play("white", "pass")

    log = table.view("public").score_log
    sources = list(dict.fromkeys(change.source for change in log if change.turn == 4))
    assert sources == ["planet", "penalty", "base_income", "deal"]


@pytest.mark.rule("FS-148")
def test_income_comes_after_an_allys_breach_so_it_cannot_make_the_breach_free():
    table = Table().planets("white", "h4:base k4:base o11:base").ships("red", bs1="a1")
    table.deal("white", "green give defend 1 vs red").play("white", "pass")
    table.scores(white=99)

    table.play("white", "pass")

    assert (table.score("white"), table["white"].untouchable) == (96, None)


@pytest.mark.rule("FS-149")
def test_silence_is_a_build_turn_and_answers_nothing():
    table = Table("blue red").ships("blue", bs1="repair")
    table.step(red="offer blue give pact 3")

    assert table.fleet("blue") == dict.fromkeys(["bs1", "bs2", "bs3"], "reserve")
    assert (table["blue"].researching, table.deals) == (True, {"red-1": "offered"})


@pytest.mark.rule("FS-149")
def test_an_empty_sheet_or_silence_after_more_only_ends_the_turn():
    table = Table()

    table.play("white", "")
    table.play("red", "more")
    table.step()

    assert (table.state.ships, table.active) == ([], "green")


@pytest.mark.rule("FS-152")
def test_orders_are_read_in_any_case_and_with_comments():
    table = Table().ships("white", bs1="e9").ships("red", bs1="f9")

    table.play("white", "# Plan; ATTACK Bs1 RED.BS1 # now; Say ALL “No. #1, you”", 6, 1)

    assert table.fleet("red") == {"bs1": "repair"}
    assert "White says: No. #1, you" in table.news()


@pytest.mark.rule("FS-152")
def test_a_sheet_has_a_hundred_orders_and_a_turn_twenty_messages():
    table = Table()

    verdicts = table.play("white", "say all hello; # aside;" * 20_000)

    assert verdicts == ["done"] * 20 + ["too_many_messages"] * 80 + ["too_many_lines"]
    assert table.send("white", "say all again") == ["done"]


def test_the_manuals_first_turn_checks_clean():
    manual = RULESET.manual
    wishes, first_turn = re.findall(r"```text\n(.*?)```", manual, re.DOTALL)[:2]

    state = set_up(wishes, "")

    assert {outcome.status for outcome in RULESET.view(state, 1).outcomes} == {"done"}
    assert RULESET.check(RULESET.view(state, 1), first_turn) == []


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("protest pink", "unknown_player"),
        ("offer white give pact 1", "yourself"),
        ("consent red yes z99", "unknown_planet"),
        ("offer red give tech 2 get vp 9", "unknown_technology"),
    ],
)
def test_an_order_names_what_is_in_the_game(line, code):
    assert Table(tables={"technologies": {"2": None}}).play("white", line) == [code]
