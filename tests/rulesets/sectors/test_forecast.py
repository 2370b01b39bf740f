"""Checks, previews, and the view's lists of legal orders."""

import pytest

from starpost.play.simulation import Simulation
from starpost_rulesets.sectors import RULESET
from tests.rulesets.sectors.table import Table, lines


def preview(table, name, script):
    return RULESET.preview(table.view(name), lines(script))


def test_a_check_follows_the_script_and_accepts_what_some_dice_allow():
    table = Table("green red").ships("green", bs1="c4", bs2="e4", bs3="b3").ships("red", bs1="c3")
    script = "attack bs3 c3; colonise d4 bs1; else colonise d4 bs2; dock d4; dock h4"

    assert table.check("green", script) == [(5, "error", "not_owner")]


def test_a_check_warns_of_lines_that_need_bad_luck_or_never_run():
    table = Table().ships("white", bs1="c4", bs2="e4")

    problems = table.check("white", "colonise d4 bs1; colonise d4 bs2; pass; else pass")

    assert problems == [(2, "warning", "depends_on_dice"), (4, "warning", "not_due")]


def test_a_check_warns_of_what_an_attack_would_cost():
    table = Table().ships("white", bs1="e9").ships("red", bs1="f9").deal("white", "red give pact 2")

    [problem] = RULESET.check(table.view("white"), "attack bs1 f9")

    assert problem.severity == "warning"
    assert "peacemaker" in problem.message
    assert "breaks white-1" in problem.message


def test_a_preview_gives_odds_and_the_span_of_the_score():
    table = Table().ships("white", bs1="c4", bs2="e4").planets("white", "h4:base k4:base o11:base")

    result = preview(table, "white", "colonise d4 bs1; else colonise d4 bs2; then dock d4")

    forecast = result.forecast
    assert [line.chance for line in forecast.lines] == [4 / 6, 4 / 6, None]
    assert (forecast.best_score, forecast.worst_score, forecast.ends_turn) == (8, 2, True)
    assert "67% to succeed" in result.text


@pytest.mark.rule("FS-151")
def test_no_check_or_preview_depends_on_the_dice_to_come():
    table = Table("blue red").ships("blue", bs1="c4", bs2="e9").ships("red", bs1="f9")
    table["blue"].researching = True
    script = "colonise d4 bs1; then dock d4; attack bs2 f9; research"
    before = preview(table, "blue", script)

    table.state.dice_rolled += 7

    assert preview(table, "blue", script) == before
    assert "die" not in before.text


@pytest.mark.rule("FS-162")
def test_the_active_seat_alone_is_told_what_it_can_do_and_at_what_odds():
    table = Table("green white").ships("green", bs1="a1", bs2="e5", bs3="reserve")
    table.ships("white", cg1="f5").planets("green", "h4")

    view = table.view("green")

    assert view.moves[0].cells == ["b1", "c1", "d1", "a2", "c2", "a3", "b3", "a4"]
    assert [(each.planet, each.ships) for each in view.launches] == [("f2", ["bs3"])]
    assert {each.exit: each.chance for each in view.jumps} == dict.fromkeys(
        ["m6", "f13", "m13"], 0.667
    )
    assert [(a.order, a.chance, a.points) for a in view.attacks] == [
        ("attack bs2 white.cg1", 0.278, 1)
    ]
    assert [(a.order, a.chance, a.chance_of_damage) for a in view.attempts] == [
        ("colonise d4 bs2", 0.833, 0.167)
    ]
    assert {"make bs 3", "dock h4", "base h4"} <= {build.order for build in view.builds}
    assert (table.view("white").moves, table.view("white").allowance) == ([], None)


@pytest.mark.rule("FS-162")
def test_what_is_left_of_a_turn_shrinks_step_by_step():
    table = Table().ships("white", bs1="c3", bs2="a1")

    table.send("white", "move bs1 c4; colonise d4 bs1", 2)

    view = table.view("white")
    left = view.allowance
    assert (left.logistics, left.attempts, left.actions, left.steps) == (2, 1, ["bs2"], 10)
    assert ([move.ship for move in view.moves], view.builds) == (["bs2"], [])


def test_every_listed_order_is_legal():
    game, kinds = Simulation(RULESET, 6, seed=3, max_turns=70), set()
    while not game.result:
        game.step()
        if game.turns % 3 or game.result:
            continue
        view = RULESET.view(game.state, RULESET.awaiting(game.state).must[0])
        listed = [each.order for each in view.attacks + view.attempts + view.builds]
        listed += [each.order for each in view.home_support[:1]]
        listed += [f"move {each.ship} {each.cells[-1]}" for each in view.moves]
        listed += [f"launch {e.ships[-1]} {e.planet} {e.cells[-1]}" for e in view.launches]
        listed += [f"jump {e.entry} {e.exit} {e.ships[0]}:{e.cells[-1]}" for e in view.jumps]
        for line in listed:
            assert [p for p in RULESET.check(view, line) if p.severity == "error"] == [], line
            kinds.add(line.split()[0])

    assert kinds >= {"move", "launch", "jump", "attack", "make", "dock", "relocate", "research"}


def test_a_listed_capture_counts_the_defence_and_the_capture_bonus():
    table = Table("red white").planets("white", "d4 h4:base").ships("red", bs1="c4", bs2="e4")

    [attempt] = table.view("red").attempts

    assert (attempt.order, attempt.chance, attempt.points) == ("capture d4 bs1 bs2", 0.5, 1 + 3)


def test_boarding_and_home_support_are_listed_when_they_are_legal():
    table = Table("anarchy white").in_round(8).scores(white=30).ships("white", cg1="e9")

    view = table.ships("anarchy", bs1="d9", bs2="f9").view("anarchy")

    boardings = [
        (each.ship, each.chance, each.points) for each in view.attacks if each.kind == "board"
    ]
    assert boardings == [("bs1", 0.5, 5), ("bs2", 0.5, 5)]
    assert "support d4" in [each.order for each in view.home_support]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("make ac", "Your card has room for 0 more attack cruisers."),
        ("attack ac1 white.bs1", "White's bs1 is not next to ac1."),
    ],
)
def test_a_problem_names_ships_in_words(line, message):
    table = Table("red white").ships("red", ac1="a1", ac2="repair").ships("white", bs1="e3")

    assert [problem.message for problem in preview(table, "red", line).problems] == [message]
