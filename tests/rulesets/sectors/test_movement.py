import pytest

from tests.rulesets.sectors.table import SIX, Table


@pytest.mark.rule("FS-36", "FS-37", "FS-40", "FS-145")
def test_example_1_movement():
    table = Table().ships("white", bs1="e3", bs2="f3", bs3="g3", bs4="reserve")

    verdicts = table.play(
        "white", "move bs1 c5; move bs1 d5; move bs2 h3; launch bs4 f2 f1; move bs3 g4"
    )

    assert verdicts == ["out_of_range", "done", "done", "done", "no_logistics"]
    assert table.fleet("white") == {"bs1": "d5", "bs2": "h3", "bs3": "g3", "bs4": "f1"}


@pytest.mark.rule("FS-33")
def test_ships_pass_through_anything_but_stop_only_on_free_ordinary_cells():
    table = Table().ships("white", bs1="f5", bs2="c4").ships("red", bs1="f7")

    verdicts = table.play(
        "white", "move bs1 f6; move bs2 d4; move bs1 f7; move bs1 f8; move bs2 e4"
    )

    assert verdicts == ["wrong_cell", "wrong_cell", "cell_taken", "done", "done"]


@pytest.mark.rule("FS-34", "FS-35")
def test_an_orbit_takes_in_diagonals_and_may_overlap_a_zone():
    table = Table().ships("white", bs1="e5", bs2="g5", bs3="c6", bs4="a1")

    verdicts = table.play(
        "white", "colonise d4 bs3; colonise d4 bs1; jump f6 m6 bs2; move bs4 r1", 6, 6
    )

    assert verdicts == ["not_in_orbit", "done", "done", "out_of_range"]
    assert [table.planet(cell).sector for cell in ("i2", "q9", "j17", "b10")] == [
        *("NW", "NE", "SE", "SW")
    ]


@pytest.mark.rule("FS-36", "FS-157")
def test_a_cruiser_has_range_two():
    table = Table().ships("white", dc1="a1")

    assert table.play("white", "move dc1 a4; move dc1 a3") == ["out_of_range", "done"]


@pytest.mark.rule("FS-38")
def test_fold_drive_adds_range_and_logistics():
    table = Table().holds("white", 2).ships("white", bs1="a1", bs2="c1", bs3="e1", dc1="g1")

    verdicts = table.play("white", "move bs1 a5; move bs2 c5; move bs3 e5; move dc1 g4")

    assert verdicts == ["done"] * 4


@pytest.mark.rule("FS-39")
def test_a_ship_moves_once_and_to_another_cell():
    table = Table().ships("white", bs1="a1", bs2="reserve")

    verdicts = table.play("white", "move bs1 a1; move bs1 a2; move bs1 a3; move bs2 a1")

    assert verdicts == ["wrong_cell", "done", "already_moved", "off_the_board"]


@pytest.mark.rule("FS-40", "FS-41", "FS-73")
def test_a_launched_ship_goes_no_further_but_may_act():
    table = Table("green red").planets("green", "d4:dock").ships("green", bs1="reserve")
    table.ships("red", bs1="f5")

    verdicts = table.play(
        "green",
        "launch bs1 d4 f4; launch bs1 d4 e5; jump f6 m6 bs1; move bs1 e6; attack bs1 f5",
        *(1, 1),
    )

    assert verdicts == ["wrong_cell", "done", "already_moved", "already_moved", "done"]


@pytest.mark.rule("FS-41")
def test_a_base_launches_only_cargo_and_only_as_a_terminal():
    table = Table().planets("white", "h4:base k4:base d4")
    table.ships("white", bs1="reserve", bs2="repair", cg1="reserve")

    verdicts = table.play(
        "white", "launch bs1 h4; launch cg1 k4; launch cg1 d4; launch bs2 f2; launch cg1 h4"
    )

    assert verdicts == [*["no_launch_point"] * 3, "not_in_reserve", "done"]


@pytest.mark.rule("FS-39", "FS-42", "FS-43", "FS-45")
@pytest.mark.parametrize(("die", "places"), [(2, ["l12", "l13"]), (1, ["repair", "repair"])])
def test_example_2_portal(die, places):
    table = Table().ships("white", bs1="e2", bs2="g5")

    table.send("white", "move bs1 e5; jump f6 m13 bs1:l12 bs2:l13", die)

    left = table.view("white").allowance
    assert list(table.fleet("white").values()) == places
    assert (left.logistics, left.actions) == (1, ["bs1", "bs2"] if die == 2 else [])


@pytest.mark.rule("FS-44", "FS-45")
@pytest.mark.parametrize(("name", "die", "place"), [("green", 2, "repair"), ("orange", 1, "l7")])
def test_the_risk_of_a_jump_is_the_cards_and_is_rolled_even_at_nought(name, die, place):
    table = Table(f"{name} red").ships(name, bs1="g5")

    table.play(name, "jump f6 m6 bs1", die)

    assert table.fleet(name) == {"bs1": place}


@pytest.mark.rule("FS-42", "FS-46")
def test_a_ship_jumps_once_from_a_zone_to_another_and_may_then_act():
    table = Table().ships("white", bs1="g5", bs2="l5")

    verdicts = table.play(
        "white",
        "jump f6 m13 bs1 bs2; jump f6 f6 bs1; jump f6 m6 bs1 bs1; jump f6 a1 bs1;"
        "jump f6 m6 bs1:n5; jump m6 f6 bs1; move bs1 n4; colonise o4 bs1",
        *(6, 6),
    )

    assert verdicts[:4] == ["not_in_zone", "same_portal", "named_twice", "unknown_portal"]
    assert verdicts[4:] == ["done", "already_moved", "already_moved", "done"]


@pytest.mark.rule("FS-46")
def test_a_group_needs_a_free_cell_for_each_ship():
    table = Table().ships("white", bs1="g5", bs2="g6")
    table.ships("red", bs1="l5", bs2="m5", bs3="n5", bs4="l6", bs5="n6", bs6="l7", bs7="m7")

    verdicts = table.play("white", "jump f6 m6 bs1 bs2; jump f6 m13 bs1:l12 bs2:l12")

    assert verdicts == ["no_room", "cell_taken"]


@pytest.mark.rule("FS-150")
def test_default_cells_are_nearest_the_centre_and_then_in_reading_order():
    table = Table().ships("white", bs1="g5", bs2="g6", bs3="g7")

    table.play("white", "jump f6 m13 bs1 bs2 bs3:l12", 6)

    assert table.fleet("white") == {"bs1": "m12", "bs2": "l13", "bs3": "l12"}


@pytest.mark.rule("FS-135", "FS-159")
def test_the_central_portal_is_one_portal_and_closed_to_cargo():
    table = Table(SIX).ships("white", bs1="m13", cg1="j10", cg2="g5")

    verdicts = table.play("white", "jump k11 f6 cg1; jump f6 l12 cg2; jump l11 f6 bs1", 6)

    assert verdicts == ["central_portal", "central_portal", "done"]


def besieged():
    table = Table().planets("white", "d4:dock").ships("red", bs1="c3", bs2="f1")
    return table.ships("white", bs1="reserve", bs2="reserve", bs3="reserve")


@pytest.mark.rule("FS-75", "FS-76")
def test_a_besieged_dock_launches_one_ship_a_turn_but_an_hq_any_number():
    verdicts = besieged().play(
        "white", "launch bs1 d4; launch bs2 d4; launch bs2 f2; launch bs3 f2"
    )

    assert verdicts == ["done", "besieged", "done", "done"]


@pytest.mark.rule("FS-76")
@pytest.mark.parametrize(
    ("terms", "verdict"),
    [
        ("get pact 2", "done"),
        ("give peace 2", "done"),
        ("get defend 2", "done"),
        ("give pact 2", "besieged"),
        ("get access 2", "besieged"),
    ],
)
def test_a_player_bound_to_the_docks_owner_lays_no_siege(terms, verdict):
    table = besieged().deal("white", f"red {terms}")

    assert table.play("white", "launch bs1 d4; launch bs2 d4") == ["done", verdict]
