import pytest

from tests.rulesets.sectors.table import Table

LASERS, ION_DRIVE, FLEET_COMMAND, ARMOUR = 5, 6, 7, 9


@pytest.mark.rule("FS-20", "FS-102", "FS-104")
def test_example_12_research():
    table = Table("blue red green white").scores(blue=18).in_round(3)
    table.holds("green", FLEET_COMMAND).holds("white", FLEET_COMMAND)

    table.play("blue", "research")
    table.play("blue", "pass")
    table.play("blue", "research", 3, 4, 2, 3)
    assert (table["blue"].technologies, table.score("blue")) == ([LASERS], 28)

    table.planets("green", "d4 o4 d15")["green"].researching = True
    table.play("green", "research", 2, 3, 4, 5)
    assert table["green"].technologies == [FLEET_COMMAND, ARMOUR]


@pytest.mark.rule("FS-101", "FS-102")
def test_research_takes_two_turns_and_the_cards_colonies_in_each():
    table = Table().planets("white", "d4")
    assert table.play("white", "research") == ["too_few_colonies"]

    table.planets("white", "h4")
    assert table.play("white", "research; research") == ["done", "already_researched"]
    assert table["white"].technologies == []

    table.planets("green", "h4")
    assert table.play("white", "research") == ["too_few_colonies"]
    assert table["red"].technologies == [LASERS]


@pytest.mark.rule("FS-105", "FS-107")
def test_a_technology_already_held_is_rolled_again_and_the_new_one_works_at_once():
    table = Table("red white").planets("red", "d4 h4 h8")
    table.play("red", "research")

    verdicts = table.play("red", "research; make bs 4", 1, 4, 5, 6)

    assert (verdicts, table["red"].technologies) == (["done", "done"], [LASERS, 11])


@pytest.mark.rule("FS-103", "FS-105")
def test_nobody_researches_with_two_technologies_or_none_left():
    table = Table("blue white").holds("blue", ION_DRIVE, ARMOUR)
    assert table.play("blue", "research") == ["technology_limit"]

    table.state.technologies = [t for t in table.state.technologies if t.number == ARMOUR]
    assert table.holds("blue", ARMOUR).play("blue", "research") == ["no_technology_left"]


@pytest.mark.rule("FS-103")
def test_anarchy_develops_one_technology_whatever_its_card_and_may_buy_another():
    table = Table("anarchy red", tables={"civilisations": {"anarchy": {"research": [0, 0]}}})
    table.play("anarchy", "research")
    table.play("anarchy", "research", 3, 3)

    assert table.play("anarchy", "research") == ["research_complete"]
    table.deal("anarchy", "red give vp 6 get tech 5")
    assert table["anarchy"].technologies == [ION_DRIVE, LASERS]


@pytest.mark.rule("FS-106", "FS-107")
def test_a_sold_technology_is_a_copy_that_scores_nothing():
    table = Table().scores(white=8).deal("red", "white give tech 5 get vp 8")

    assert table["red"].technologies == table["white"].technologies == [LASERS]
    assert (table.score("white", "red"), table["white"].developed) == ((0, 8), 0)


@pytest.mark.rule("FS-106", "FS-107")
@pytest.mark.parametrize(
    ("holder", "held", "code"),
    [
        ("white", [ION_DRIVE, ARMOUR], "technology_limit"),
        ("green", [LASERS], "technology_limit"),
        ("red", [], "not_held"),
    ],
)
def test_a_deal_keeps_within_both_limits(holder, held, code):
    table = Table().scores(white=8).holds(holder, *held)
    table.send("red", "offer white give tech 5 get vp 8")

    assert table.send("white", "accept red-1") == [code]
