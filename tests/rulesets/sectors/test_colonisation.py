import pytest

from tests.rulesets.sectors.table import Table

ROUND_H4 = {"bs1": "g3", "bs2": "g4", "bs3": "h3", "bs4": "i4"}


@pytest.mark.rule("FS-58", "FS-61", "FS-146")
@pytest.mark.parametrize(
    ("dice", "second_line", "first_ship"),
    [((2, 3), "done", "g3"), ((1, 3), "done", "repair"), ((5,), "skipped", "g3")],
)
def test_example_3_second_try(dice, second_line, first_ship):
    table = Table().scores(white=10).ships("white", **ROUND_H4)

    verdicts = table.play("white", "colonise h4 bs1 bs2; else colonise h4 bs3 bs4", *dice)

    assert (verdicts, table.score("white")) == (["done", second_line], 13)
    assert table.fleet("white")["bs1"] == first_ship


@pytest.mark.rule("FS-57", "FS-58")
@pytest.mark.parametrize(
    ("name", "technologies", "die", "owner", "place"),
    [
        ("green", [], 2, "green", "c4"),
        ("green", [8], 1, None, "repair"),
        ("white", [8], 2, "white", "c4"),
        ("blue", [], 2, None, "repair"),
        ("blue", [8], 2, "blue", "c4"),
        ("white", [10], 1, None, "c4"),
    ],
)
def test_one_die_meets_the_cards_target_and_risk(name, technologies, die, owner, place):
    table = Table(f"{name} red").holds(name, *technologies).ships(name, bs1="c4")

    table.play(name, "colonize d4 bs1", die)

    assert (table.planet("d4").owner, table.fleet(name)["bs1"]) == (owner, place)


@pytest.mark.rule("FS-59")
def test_participants_do_nothing_more_even_after_failing():
    table = Table().ships("white", bs1="e5").ships("red", bs1="f5")

    verdicts = table.play(
        "white", "colonise d4 bs1; colonise d4 bs1; move bs1 e6; jump f6 m6 bs1; attack bs1 f5", 2
    )

    assert verdicts == ["done", *["already_acted"] * 4]


@pytest.mark.rule("FS-60")
def test_a_turn_has_two_attempts_with_captures_and_failures_counted():
    table = Table().planets("red", "o4").ships("white", bs1="c4", bs2="c3", bs3="n4", bs4="n3")

    verdicts = table.play("white", "colonise d4 bs1; capture o4 bs3 bs4; colonise d4 bs2", 2, 2)

    assert verdicts[2] == "no_attempts"


@pytest.mark.rule("FS-56", "FS-61", "FS-134")
def test_an_attempt_names_exactly_enough_basic_ships_or_cruisers():
    table = Table().ships("white", **ROUND_H4, cg1="i5", dc1="h5")

    verdicts = table.play(
        "white",
        "colonise h4 bs1; colonise h4 bs1 bs1; colonise h4 bs1 bs2 bs3; colonise h4 bs1 cg1;"
        "capture h4 bs1 bs2 bs3; colonise h4 bs1 dc1; colonise h4 bs2 bs3",
        6,
    )

    assert verdicts[:4] == [*["wrong_ship_count"] * 3, "cargo_ship"]
    assert verdicts[4:] == ["not_a_rivals", "done", "not_neutral"]


def visited():
    return Table().ships("white", bs1="c4", bs2="b3").ships("red", bs1="c3")


@pytest.mark.rule("FS-62", "FS-63")
@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ("pass", "no_consent"),
        ("consent white yes", "done"),
        ("consent all yes d4", "done"),
        ("consent green yes; consent white yes h4", "no_consent"),
        ("consent all yes; consent white no d4", "no_consent"),
        ("consent white no d4; consent all yes", "done"),
        ("consent white yes d4; consent all no d4", "no_consent"),
    ],
)
def test_the_latest_matching_consent_decides(settings, verdict):
    table = visited()
    table.send("red", settings)

    assert table.play("white", "colonise d4 bs1", *[6] * (verdict == "done")) == [verdict]
    assert table.state.strikes == []


@pytest.mark.rule("FS-62")
def test_without_consent_the_visitor_must_be_removed():
    table = visited()

    table.play("white", "attack bs2 red.bs1; colonise d4 bs1", 6, 1, 6)

    assert table.planet("d4").owner == "white"


@pytest.mark.rule("FS-116")
def test_access_gives_consent_whatever_the_settings():
    table = visited().deal("red", "white give access 2")
    table.send("red", "consent all no")

    assert table.play("white", "colonise d4 bs1", 6) == ["done"]


@pytest.mark.rule("FS-64", "FS-65")
def test_every_colony_takes_a_token_until_it_is_lost():
    table = Table(tables={"civilisations": {"white": {"tokens": 1}}}).in_round(8)
    table.scores(red=40, green=40).ships("white", bs1="c4", bs2="n4").ships("red", bs1="e4")
    table.planets("white", "h4").ships("red", bs1="g3", bs2="h3", bs3="i3")
    assert table.play("white", "colonise d4 bs1; support o15") == ["no_tokens"] * 2

    table.play("red", "capture h4 bs1 bs2 bs3", 6)

    assert table.play("white", "colonise d4 bs1; colonise o4 bs2", 6) == ["done", "no_tokens"]


@pytest.mark.rule("FS-28", "FS-66", "FS-67", "FS-85")
@pytest.mark.parametrize(
    ("die", "scores", "special", "places"),
    [
        (4, (40, 30), "base", ["g3", "h3", "i3"]),
        (5, (32, 36), None, ["g3", "h3", "i3"]),
        (1, (40, 30), "base", ["repair", "repair", "i3"]),
    ],
)
def test_example_4_capturing_a_base(die, scores, special, places):
    table = Table().scores(white=40, red=30).planets("white", "h4:base").ships("white", dc1="c3")
    table.ships("red", bs1="g3", bs2="h3", bs3="i3")

    verdicts = table.play("red", "capture h4 bs1 bs2; capture h4 bs1 bs2 bs3; move bs3 j3", die)

    assert verdicts == ["wrong_ship_count", "done", "already_acted"]
    assert (table.score("white", "red"), table.planet("h4").special) == (scores, special)
    assert list(table.fleet("red").values()) == places


@pytest.mark.rule("FS-68")
def test_any_ship_of_the_owners_guards_a_planet_whatever_they_consent_to():
    table = Table().planets("white", "d4").ships("white", cg1="c3").ships("red", bs1="e4", bs2="e5")

    assert table.play("red", "capture d4 bs1 bs2", white="consent all yes") == ["guarded"]


@pytest.mark.rule("FS-69")
@pytest.mark.parametrize(("die", "owner"), [(5, "white"), (6, "red")])
def test_a_six_captures_against_any_defence(die, owner):
    table = Table().planets("white", "d4 h4:base").ships("white", dc1="a1").holds("white", 4)

    table.ships("red", bs1="e4", bs2="e5").play("red", "capture d4 bs1 bs2", die)

    assert table.planet("d4").owner == owner
    assert f"die {die}-4 against 3" in table.news()


@pytest.mark.rule("FS-70", "FS-71", "FS-72")
def test_example_5_headquarters():
    table = Table("black green white").scores(black=20, green=25)
    table.ships("black", bs1="l1", bs2="m1", bs3="n1", bs4="l2")

    verdicts = table.play("black", "capture m2 bs1 bs2; capture m2 bs1 bs2 bs3 bs4", 3)
    assert (verdicts[0], table.score("black", "green")) == ("wrong_ship_count", (26, 15))
    table.send("green", "pass")
    table.send("green", "restore q6")

    assert (table.state.progress.kind, table.score("green")) == ("build", 15)
    assert [table.planet(cell).special for cell in ("m2", "q6")] == [None, "hq"]
