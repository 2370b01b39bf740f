import pytest

from tests.rulesets.sectors.table import Table


def bonuses(table, order):
    table.play("green", order, 1, 6)
    battle = table.view("public").battles[-1]
    return battle.attack_bonus, battle.defence_bonus


@pytest.mark.rule("FS-25", "FS-54", "FS-88", "FS-155")
def test_example_6_combat():
    table = Table().scores(red=12).planets("white", "h4:base").ships("white", cg1="e9")
    table.ships("red", bs1="d9", ac1="f9")

    table.play("red", "attack bs1 white.cg1; else attack ac1 white.cg1", 3, 3, 3, 3)

    fought = [(b.attack_bonus, b.defence_bonus, b.won) for b in table.view("white").battles]
    assert fought == [(2, 2, False), (3, 2, True)]
    assert (table.fleet("white"), table.score("red")) == ({"cg1": "reserve"}, 14)


@pytest.mark.rule("FS-86", "FS-87")
def test_a_ship_attacks_a_neighbour_once_after_moving_and_then_stops():
    table = Table("green white").ships("green", bs1="c1", bs2="e4").ships("white", bs1="e3")

    verdicts = table.play(
        "green",
        "attack bs1 e3; move bs1 d2; attack bs1 e3; attack bs1 e3;"
        "attack bs2 e3; move bs2 e5; colonise d4 bs2",
        *(1, 1, 1, 1),
    )

    assert verdicts[:4] == ["not_adjacent", "done", "done", "already_acted"]
    assert verdicts[4:] == ["done", "already_acted", "already_acted"]


def test_a_target_is_a_rivals_ship_on_the_board():
    table = Table().ships("white", bs1="a1", bs2="a2").ships("red", bs1="reserve")

    verdicts = table.play(
        "white", "attack bs1 a2; attack bs1 b1; attack bs1 red.bs1; attack bs1 x.y"
    )

    assert verdicts == ["own_ship", "unknown_ship", "not_adjacent", "malformed_order"]


@pytest.mark.rule("FS-89")
def test_natural_rolls_mean_nothing_and_the_winner_stays_put():
    table = (
        Table("green white").holds("green", 12).ships("green", ac1="e9").ships("white", bs1="f9")
    )

    table.play("green", "attack ac1 f9", 1, 4)

    assert (table.fleet("green"), table.fleet("white")) == ({"ac1": "e9"}, {"bs1": "repair"})


@pytest.mark.rule("FS-134", "FS-157")
@pytest.mark.parametrize(
    ("ship", "expected"), [("bs1", (0, 0)), ("cg1", (-1, 1)), ("ac1", (2, 1)), ("dc1", (1, 2))]
)
def test_each_kind_of_ship_has_its_own_attack_and_defence(ship, expected):
    table = Table("green yellow").ships("green", **{ship: "e9"}).ships("yellow", **{ship: "f9"})

    assert bonuses(table, f"attack {ship} f9") == expected


@pytest.mark.rule("FS-155", "FS-157")
@pytest.mark.parametrize(
    ("attackers", "defenders", "expected"),
    [(("a1", "a2"), ("c1", "c2"), (1, 1)), (("j9", "repair"), ("k9", "reserve"), (0, 0))],
)
def test_cruisers_on_the_board_support_their_sector_and_do_not_stack(
    attackers, defenders, expected
):
    table = Table("green white").ships("green", bs1="e9", ac1=attackers[0], ac2=attackers[1])
    table.ships("white", bs1="f9", dc1=defenders[0], dc2=defenders[1])

    assert bonuses(table, "attack bs1 f9") == expected


@pytest.mark.rule("FS-155", "FS-157")
def test_an_attack_cruiser_helps_captures_but_not_colonisation():
    table = Table("red white").planets("white", "d4")
    table.ships("red", bs1="c4", bs2="c3", bs3="a6", ac1="a1")

    table.play("red", "capture d4 bs1 bs2; colonise b6 bs3", 2, 2)

    assert [table.planet(cell).owner for cell in ("d4", "b6")] == ["red", None]


@pytest.mark.rule("FS-79", "FS-81")
@pytest.mark.parametrize(
    ("name", "bases", "defence"),
    [
        ("white", "h4:base", 1),
        ("white", "k4:base o11:base h15:base", 0),
        ("anarchy", "k4:base o11:base", 0),
        ("anarchy", "k4:base o11:base h15:base", 1),
        ("anarchy", "h4:base o11:base h15:base", 1),
    ],
)
def test_a_base_defends_its_sector_and_anarchys_three_defend_all(name, bases, defence):
    table = Table(f"green {name}").planets(name, bases).ships(name, bs1="f9")

    assert bonuses(table.ships("green", bs1="e9"), "attack bs1 f9") == (0, defence)


@pytest.mark.rule("FS-90", "FS-91")
@pytest.mark.parametrize(
    ("order", "dice"),
    [("attack bs1 white.cg1", (1, 6)), ("board bs1 white.cg1", (1,)), ("capture d4 bs1 bs2", (2,))],
)
def test_a_failed_attack_boarding_or_capture_is_still_a_first_strike(order, dice):
    table = Table("anarchy white").planets("white", "d4").ships("white", cg1="f4")

    table.ships("anarchy", bs1="e4", bs2="e5").play("anarchy", order, *dice)

    assert [(each.striker, each.victim) for each in table.state.strikes] == [("anarchy", "white")]


@pytest.mark.rule("FS-21", "FS-91")
def test_retaliation_keeps_the_peacemaker_bonus_and_a_first_strike_costs_it_once():
    table = Table().ships("white", bs1="e9", bs2="f10").ships("red", bs1="f9")
    table.ships("green", bs1="e10").play("red", "attack bs1 e9", 1, 6)

    table.play("white", "attack bs1 f9", 1, 6)
    assert (table.score("white"), len(table.state.strikes)) == (0, 1)
    table.play("white", "attack bs1 e10; attack bs2 e10", 1, 6, 1, 6)
    assert table.score("white") == -10


def pirates():
    table = Table("anarchy yellow white").scores(anarchy=10).ships("yellow", cg1="e9")
    table.ship("yellow.cg1").raid = 2
    return table.ships("anarchy", bs1="d9", bs2="f9")


@pytest.mark.rule("FS-131", "FS-136", "FS-138")
@pytest.mark.parametrize(("dice", "score"), [((4,), 15), ((3, 6, 4), 12)])
def test_example_14_piracy(dice, score):
    table = pirates()

    table.play("anarchy", "board bs1 yellow.cg1; else attack bs2 yellow.cg1", *dice)

    cargo = table.ship("yellow.cg1")
    assert (table.score("anarchy"), cargo.place, cargo.raid) == (score, "reserve", None)


@pytest.mark.rule("FS-137", "FS-138")
def test_a_boarding_is_one_ships_action_unmodified_and_once_a_turn():
    table = pirates().holds("anarchy", 12).ships("anarchy", bs3="e8")

    verdicts = table.play("anarchy", "board bs1 e9; attack bs1 e9; board bs3 e9", 3)

    assert (verdicts, table.score("anarchy")) == (["done", "already_acted", "already_boarded"], 10)


@pytest.mark.rule("FS-25", "FS-138")
def test_the_second_pirate_may_have_acted_and_a_boarding_is_no_victory():
    table = pirates()

    table.play("anarchy", "attack bs2 e9; board bs1 e9", 1, 6, 6)

    assert (table.score("anarchy"), table["anarchy"].wins) == (15, 0)


@pytest.mark.rule("FS-136")
def test_only_two_of_anarchys_ships_board_and_only_cargo():
    table = pirates().ships("anarchy", bs2="a1").ships("white", bs1="e10", bs2="f10")

    assert table.play("anarchy", "board bs1 e9; board bs1 e10") == ["too_few_ships", "not_cargo"]
    assert table.play("white", "board bs1 e9") == ["not_on_card"]
