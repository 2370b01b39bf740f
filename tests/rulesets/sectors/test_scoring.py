import pytest

from tests.rulesets.sectors.table import Table

ROUND_H4 = {"bs1": "g3", "bs2": "h3", "bs3": "i3"}


@pytest.mark.rule("FS-16", "FS-17")
def test_every_change_is_logged_in_public_and_a_score_may_go_negative():
    table = Table().in_round(3).ships("white", bs1="c4", bs2="e9").ships("red", bs1="f9")

    table.play("white", "colonise d4 bs1; attack bs2 red.bs1", 6, 1, 6)

    log = [(c.turn, c.round, c.points, c.score, c.rule) for c in table.view("public").score_log]
    assert log == [(1, 3, 1, 1, "FS-18"), (1, 3, -10, -9, "FS-21")]
    assert table.view("green").players[0].score == -9


@pytest.mark.rule("FS-18", "FS-56")
@pytest.mark.parametrize(
    ("order", "points"), [("d4 bs1", 1), ("h4 bs2 bs3", 3), ("h8 bs4 bs5 bs6", 5)]
)
def test_a_planet_takes_ships_and_gives_points_by_its_level(order, points):
    table = Table().ships("white", bs1="c4", bs2="g3", bs3="g4", bs4="g7", bs5="h7", bs6="i7")

    table.play("white", f"colonise {order}", 3)

    assert table.score("white") == points


@pytest.mark.rule("FS-22", "FS-23")
def test_influence_is_lost_with_its_condition_and_can_be_won_again():
    table = Table("green red white").planets("green", "k8 o15:dock d15 h11")
    table.ships("red", bs1="g10", bs2="h10", bs3="i10", bs4="g11")
    table["green"].achieved = [0]

    table.play("green", "pass")
    assert table.score("green") == 15
    table.play("red", "capture h11 bs1 bs2 bs3 bs4", 6)
    assert table.score("green") == -5
    table.play("green", "dock d15")
    assert table.score("green") == 15


@pytest.mark.rule("FS-24", "FS-25")
@pytest.mark.parametrize(
    ("winner", "loser", "technologies", "points"),
    [
        ("green", "white", [], 1),
        ("green", "red", [], 2),
        ("green", "white", [11], 2),
        ("orange", "white", [], 2),
        ("black", "red", [11], 3),
        ("green", "anarchy", [12], 1),
    ],
)
def test_a_victory_scores_one_to_three(winner, loser, technologies, points):
    table = Table(f"{winner} {loser}").holds(winner, *technologies)
    table.ships(winner, bs1="e9").ships(loser, bs1="f9")

    table.play(winner, "attack bs1 f9", 6, 1)

    assert table.score(winner, loser) == (points, 0)


@pytest.mark.rule("FS-25", "FS-26", "FS-91")
def test_example_7_heroism():
    table = Table("white red black anarchy").scores(white=30)
    table.struck("red", "white").struck("black", "white").struck("anarchy", "white")
    table.ships("white", bs1="e9", bs2="e10").ships("red", bs1="f9").ships("anarchy", bs1="f10")

    table.send("white", "attack bs1 red.bs1", 5, 2)
    assert table.score("white") == 34
    table.send("white", "attack bs2 anarchy.bs1", 4, 1)

    assert (table.score("white"), table["white"].peacemaker) == (37, True)
    assert table.fleet("anarchy") == {"bs1": "reserve"}


@pytest.mark.rule("FS-26", "FS-27")
def test_heroism_counts_first_strikes_only_and_pays_against_anyone():
    table = Table("black red green yellow blue").ships("black", bs1="e9").ships("blue", bs1="f9")
    table.struck("red", "black").struck("green", "black").struck("black", "yellow")
    table.ships("yellow", bs1="d9").play("yellow", "attack bs1 black.bs1", 1, 6)

    table.holds("black", 11).play("black", "attack bs1 blue.bs1", 6, 1)

    assert table.score("black") == 3 + 1


@pytest.mark.rule("FS-28", "FS-29")
def test_capture_points_are_kept_and_paid_once_for_a_planet():
    table = Table("red yellow green").planets("yellow", "h4").ships("red", **ROUND_H4)
    table.play("red", "capture h4 bs1 bs2 bs3", 6)
    assert table.score("red") == 3 + 3

    table.ships("red", bs1="reserve", bs2="reserve", bs3="reserve").ships("yellow", **ROUND_H4)
    table.play("yellow", "capture h4 bs1 bs2 bs3", 6)
    assert table.score("red", "yellow") == (3, 0)

    table.ships("yellow", bs1="reserve", bs2="reserve", bs3="reserve").ships("red", **ROUND_H4)
    table.play("red", "capture h4 bs1 bs2 bs3", 6)
    assert table.score("red") == 6


@pytest.mark.rule("FS-30", "FS-31")
def test_an_achievement_is_paid_once_and_never_taken_back():
    table = Table("orange red green").planets("orange", "o4").ships("orange", bs1="c15")
    table.ships("red", bs1="n3", bs2="o3")

    table.play("orange", "colonise d15 bs1", 6)
    assert table.score("orange") == 1 + 15
    table.play("red", "capture o4 bs1 bs2", 6)
    table.ships("orange", bs1="n15").play("orange", "colonise o15 bs1", 6)

    assert table.score("orange") == 1 + 15


@pytest.mark.rule("FS-156")
@pytest.mark.parametrize(
    ("counter", "count"),
    [("colonies", 3), ("sectors", 2), ("techs", 2), ("raids", 4), ("wins", 1), ("captures", 1)],
)
def test_each_achievement_counter_counts_what_it_says(counter, count):
    goals = [{"counter": counter, "count": count + n, "points": 20 + n} for n in (0, 1)]
    table = Table("red green", tables={"civilisations": {"red": {"achievements": goals}}})
    table.holds("red", 5, 6).planets("red", "d4 o4").planets("green", "h4").ships("green", bs1="f4")
    table.ships("red", **ROUND_H4, bs4="e4")["red"].raids = 4

    table.play("red", "attack bs4 f4; capture h4 bs1 bs2 bs3", 6, 1, 6)

    assert [c.points for c in table.state.score_log if c.source == "achievement"] == [20]
