import pytest

from tests.rulesets.sectors.table import Table


@pytest.mark.rule("FS-47", "FS-49")
def test_the_first_legal_order_settles_the_kind_of_turn():
    table = Table().ships("white", bs1="g5", bs2="reserve")

    building = table.play(
        "white", "move bs1 r1; make bs; move bs1 g6; launch bs2 f2; jump f6 m6 bs1"
    )
    flying = table.play("white", "repair; move bs1 g6; make bs; research; relocate d4 h4")

    assert building == ["out_of_range", "done", *["wrong_kind_of_turn"] * 3]
    assert flying == ["nothing_to_repair", "done", *["wrong_kind_of_turn"] * 3]


@pytest.mark.rule("FS-19", "FS-48", "FS-49")
def test_a_build_turn_may_fight_colonise_and_build_on_the_new_colony():
    table = Table("green red").ships("green", bs1="c4", bs2="e9").ships("red", bs1="f9")

    verdicts = table.play("green", "make bs; attack bs2 f9; colonise d4 bs1; dock d4", 1, 1, 6)

    assert (verdicts, table.score("green")) == (["done"] * 4, 1 + 5)


@pytest.mark.rule("FS-19")
def test_a_card_may_deny_docks_or_bases():
    table = Table("purple yellow").planets("purple", "h4").planets("yellow", "k4")

    assert table.play("purple", "dock h4; base h4") == ["not_on_card", "done"]
    assert table.play("yellow", "base k4; dock k4") == ["not_on_card", "done"]


@pytest.mark.rule("FS-50", "FS-51")
def test_the_cards_maximum_counts_ships_wherever_they_are():
    table = Table("red white").ships("red", ac1="a1", ac2="repair")

    assert table.play("red", "make cg; make ac; make dc 2; make dc") == [
        *["fleet_full"] * 3,
        "done",
    ]


@pytest.mark.rule("FS-52", "FS-53", "FS-55")
def test_new_ships_count_against_the_build_rate_and_repairs_do_not():
    table = Table().ships("white", bs1="repair", bs2="repair")

    verdicts = table.play("white", "make bs 3; repair; make bs; make dc; make bs")

    assert verdicts == ["build_rate", "done", "done", "done", "build_rate"]
    assert table.fleet("white") == dict.fromkeys(["bs1", "bs2", "bs3", "dc1"], "reserve")


@pytest.mark.rule("FS-53", "FS-54")
def test_cargo_and_anarchys_basic_ships_skip_repair_but_wait_a_turn():
    table = Table("anarchy white").ships("anarchy", bs1="g5", ac1="g6").ships("white", cg1="g7")

    assert table.play("anarchy", "jump f6 m6 bs1 ac1; launch bs1 f2", 1)[1] == "already_moved"
    assert table.play("white", "jump f6 m6 cg1; launch cg1 m2", 1)[1] == "already_moved"

    assert table.fleet("anarchy") == {"bs1": "reserve", "ac1": "repair"}
    assert (
        table.play("anarchy", "launch bs1 f2") == table.play("white", "launch cg1 m2") == ["done"]
    )


@pytest.mark.rule("FS-22", "FS-49", "FS-74", "FS-81")
def test_example_11_build_turn():
    table = Table().scores(white=40).planets("white", "h4 k4 o4 o11 o15 h11")
    table.ships("white", bs1="e3")["white"].achieved = [0]

    verdicts = table.play("white", "base h4; base k4; base o11; dock o4; make bs 2; move bs1 e4")

    assert verdicts == [*["done"] * 3, "docks_or_bases", "done", "wrong_kind_of_turn"]
    assert table.fleet("white") == {"bs1": "e3", "bs2": "reserve", "bs3": "reserve"}
    assert table.score("white") == 72


@pytest.mark.rule("FS-73", "FS-78")
def test_each_player_has_three_docks_at_most_and_one_to_a_sector():
    table = Table().planets("white", "d4 h8 k4 o15 d15").planets("red", "h4:dock")

    verdicts = table.play(
        "white", "dock f2; dock h4; dock d4; dock h8; dock k4; dock o15; dock d15"
    )

    assert verdicts[:4] == ["planet_in_use", "not_owner", "done", "one_per_sector"]
    assert verdicts[4:] == ["done", "done", "too_many"]


@pytest.mark.rule("FS-77", "FS-78")
def test_a_base_needs_level_two_and_a_second_planet_in_its_sector():
    table = Table().planets("white", "h4 k4 o15 o11 k11")

    verdicts = table.play("white", "base k4; base o15; base h4; base o11; base k11")

    assert verdicts == ["too_few_planets", "level_too_low", "done", "done", "one_per_sector"]


@pytest.mark.rule("FS-77")
def test_anarchy_needs_three_planets_for_a_base_and_nobody_has_four():
    table = Table("anarchy red").planets("anarchy", "h4 k4 k8 o4")
    assert table.play("anarchy", "base h4; base k4") == ["too_few_planets", "done"]

    table.planets("anarchy", "d4 o11:base h15:base")
    assert table.play("anarchy", "base h4") == ["too_many"]


@pytest.mark.rule("FS-80", "FS-81")
@pytest.mark.parametrize(
    ("name", "third", "income"),
    [("blue", "o11:base", 4), ("blue", "o11", 0), ("red", "o11:base", 0)],
)
def test_three_bases_pay_a_peaceful_player_after_each_of_their_turns(name, third, income):
    table = Table(f"{name} green").planets(name, f"h4:base k4:base {third}")

    table.play(name, "pass")
    table.play(name, "pass")

    assert table.score(name) == income


@pytest.mark.rule("FS-82", "FS-83", "FS-84")
def test_a_base_outlasts_its_neighbours_and_moves_freely_only_within_its_sector():
    table = Table("blue red").planets("blue", "k4:base o4 o11").ships("red", bs1="n3", bs2="o3")
    table.play("red", "capture o4 bs1 bs2", 6)
    assert table.planet("k4").special == "base"

    table.planets("blue", "o8")
    verdicts = table.play("blue", "relocate k4 o11; relocate k4 o8; relocate o8 k4; dock k4")

    assert verdicts == ["too_few_planets", "done", "already_relocated", "done"]
    assert (table.planet("o8").special, table.score("blue")) == ("base", -1 + 5)


@pytest.mark.rule("FS-83", "FS-84")
def test_a_dock_moves_to_where_it_could_be_built():
    table = Table().planets("white", "d4:dock k4:dock o4 o15")

    verdicts = table.play("white", "relocate d4 o4; relocate f2 o4; relocate d4 o15")

    assert verdicts == ["one_per_sector", "nothing_to_relocate", "done"]
    assert [table.planet(cell).special for cell in ("d4", "o15")] == [None, "dock"]


@pytest.mark.rule("FS-85")
def test_a_traded_planet_loses_its_dock_which_can_be_built_again():
    table = Table().scores(red=1).planets("white", "d4:dock h4")

    table.deal("white", "red give planet d4 get vp 1")
    assert (table.planet("d4").special, table.score("white")) == (None, -5)
    table.play("white", "dock h4")

    assert table.score("white") == 0


@pytest.mark.rule("FS-71", "FS-72")
def test_an_hq_is_restored_on_a_free_site_with_consent():
    table = Table().planets("red", "f2").planets("white", "m17:dock").ships("green", bs1="a6")

    verdicts = table.play("white", "restore d4; restore f2; restore m17; restore b6; restore q6")

    assert verdicts == ["not_an_hq_site", "planet_in_use", "planet_in_use", "no_consent", "done"]
    assert table.play("white", "restore f17") == ["hq_stands"]


@pytest.mark.rule("FS-72")
def test_a_colony_that_becomes_the_hq_stops_scoring():
    table = Table().planets("red", "f2").planets("white", "b6")

    table.play("white", "restore b6")

    assert (table.planet("b6").special, table.score("white")) == ("hq", -1)
