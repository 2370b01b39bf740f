import pytest

from tests.rulesets.sectors.table import Table


def behind(name="blue"):
    return Table(f"{name} red green").in_round(8).scores(red=50, green=36, **{name: 20})


@pytest.mark.rule("FS-139", "FS-140", "FS-142")
def test_example_16_home_support():
    table = behind().ships("blue", bs1="repair", bs2="repair")

    table.play("blue", "support o4 n3 o3")

    assert (table.planet("o4").owner, table.score("blue")) == ("blue", 21)
    assert table.fleet("blue") == {"bs1": "n3", "bs2": "o3"}
    assert behind().scores(blue=21).play("blue", "support o4") == ["not_far_behind"]
    assert behind().in_round(7).play("blue", "support o4") == ["too_early"]


@pytest.mark.rule("FS-139", "FS-140")
def test_support_comes_once_and_with_a_neutral_planet_of_level_one():
    verdicts = (
        behind().scores(blue=0).play("blue", "support h4; support m2; support b6; support o4")
    )

    assert verdicts == ["wrong_planet", "wrong_planet", "done", "support_taken"]


@pytest.mark.rule("FS-139")
@pytest.mark.parametrize(("gap", "verdict"), [(20, "not_far_behind"), (21, "done")])
def test_between_two_players_the_gap_must_pass_twenty(gap, verdict):
    table = Table("blue red").in_round(8).scores(red=gap)

    assert table.play("blue", "support o4") == [verdict]


@pytest.mark.rule("FS-141")
def test_support_looks_past_a_tie_and_needs_neither_consent_nor_a_kind_of_turn():
    table = behind().scores(green=20).ships("red", bs1="n4").ships("blue", bs1="a1")

    assert table.play("blue", "move bs1 a2; support o4") == ["done", "done"]
    assert table.send("green", "support d4") == ["not_your_turn"]


@pytest.mark.rule("FS-140", "FS-142")
def test_three_of_anarchys_lowest_reserve_ships_arrive_and_may_act_but_not_fly():
    table = behind("anarchy").ships("red", bs1="m4")
    table.ships(
        "anarchy", ac1="reserve", bs1="reserve", bs2="reserve", bs3="reserve", bs4="reserve"
    )

    verdicts = table.play("anarchy", "support o4; move bs1 m5; attack bs1 m4; make bs", 1, 6)

    assert verdicts == ["done", "already_moved", "done", "done"]
    assert list(table.fleet("anarchy").values())[:5] == ["reserve", "n5", "n4", "o5", "reserve"]


@pytest.mark.rule("FS-142")
def test_only_as_many_ships_arrive_as_there_are_free_cells():
    table = behind().ships("blue", bs1="repair", bs2="repair")
    table.ships("red", bs1="n3", bs2="o3", bs3="p3", bs4="n4", bs5="p4", bs6="n5", bs7="o5")

    table.play("blue", "support o4")

    assert table.fleet("blue") == {"bs1": "p5", "bs2": "repair"}
