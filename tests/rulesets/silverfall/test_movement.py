import statistics

import pytest

from starpost_rulesets.silverfall.movement import allowance
from starpost_rulesets.silverfall.space import along, distance
from tests.rulesets.silverfall.position import HERE, SAURAN, Position, off, officer


@pytest.mark.rule("SF-3", "SF-53")
def test_a_ship_flies_its_range_and_burns_a_fuel_per_position_anywhere():
    game = Position().ship(100, "Large Fighter", at=(9000, 0, 0)).play("MO 100 9999 0 0")

    assert (game.ships[100].at, game.ships[100].fuel) == ((9060, 0, 0), 140)


@pytest.mark.rule("SF-54", "SF-5")
def test_a_ship_covers_a_third_of_its_range_in_each_phase():
    game = Position().ship(100, "Large Cargo", full_defence=99, defence=99)
    for number, x in ((200, 20), (201, 40), (202, 50)):
        game.ship(number, "Assault Craft", 2, off(x, 5, 3))  # 5.8 away counts as range 5
    game.play("MO 100 250 0 0", "DF 1 0; DF 2 0; DF 3 0")

    assert [(phase, ship) for phase, ship, _, _ in game.shots(2)] == [(2, 200), (3, 201), (4, 202)]
    assert game.ships[100].fuel == 200


@pytest.mark.rule("SF-57", "SF-58")
def test_the_path_is_rounded_from_one_straight_line():
    start, goal = (146, -131, 135), (174, -144, 110)
    game = Position().ship(100, "Small Fighter", at=start).play("MO 100 174 -144 110")

    assert [allowance(50, phase) for phase in (2, 3, 4)] == [17, 16, 17]
    assert [along(start, goal, t) for t in (17, 33)] == [(158, -137, 124), (169, -142, 114)]
    assert (game.ships[100].at, game.ships[100].fuel) == (goal, 161)


@pytest.mark.rule("SF-57")
def test_a_ship_stops_where_its_fuel_runs_out():
    game = Position().ship(100, "Small Fighter", fuel=25).play("MO 100 300 0 0")

    assert (game.ships[100].at, game.errors()) == (off(25), ["out_of_fuel"])
    assert "Orders carried over:\n- Ship 100: The fuel ran out." in game.play().text()


@pytest.mark.rule("SF-56")
@pytest.mark.parametrize(("who", "found"), [(0, {10, 12, 14}), (2, {12}), (1, {11}), (4, {None})])
def test_fp_flies_to_a_planet_of_the_stated_player(who, found):
    game = Position().ship(100, "Scout Ship", cloaked=True).player(allies=[3])
    for number, owner in enumerate((0, 1, 2, 3, SAURAN), 10):
        game.planet(number, off(50, number), owner)

    assert {each.view().fleets[0].planet for each in game.trials(12, f"FP 100 {who}")} == found


@pytest.mark.rule("SF-60")
def test_fp_spreads_ships_over_the_independent_planets_that_their_fuel_reaches():
    game = Position().planet(10).planet(11, off(30)).planet(12, off(-40)).planet(13, off(41))
    game.planet(14, off(5), 2, "origin").market(1, off(6))
    for number in (100, 101, 102):
        game.ship(number, "Scout Ship", fuel=40)

    for each in game.trials(6, "FP 1 0"):
        assert {each.ships[100].at, each.ships[101].at} == {off(30), off(-40)}
        assert each.ships[102].at in (off(30), off(-40))


@pytest.mark.rule("SF-59")
def test_a_ship_without_engines_takes_no_order_to_fly():
    game = Position().ship(100, "Battle Station").ship(200, "Probe", 2).planet(10, off(5))
    flights = "MO 100 1 1 1; MP 100 10; FP 100 0; EN 100 0 1 1 1; EP 100 0 10; ST 100 0 1 1 1"

    assert game.play(flights + "; SL 100 0 10; PS 100 200").errors() == ["immobile"] * 8


@pytest.mark.rule("SF-61", "SF-63")
def test_a_hyperdrive_works_once_for_one_defence_and_no_fuel():
    game = Position().ship(100, "Probe").ship(101, "Battle Station").ship(102, "Probe", defence=1)
    game.play("HD 100; HD 101; HD 102")
    assert game.ships[100].at != HERE
    assert (game.ships[100].defence, game.ships[100].fuel) == (29, 350)
    assert game.errors() == ["no_hyperdrive", "too_weak"]

    assert game.play("HD 100").errors() == ["no_hyperdrive"]


@pytest.mark.rule("SF-64", "SF-67")
def test_each_hyperdrive_lands_somewhere_else_evenly_by_volume():
    game = Position()
    for number in range(100, 300):
        game.ship(number, "Small Cruiser", cloaked=True)
    game.play("HD 100; CP 1 100")
    ships = [game.ships[number] for number in range(100, 300)]
    radii = [distance(ship.at) for ship in ships]

    assert len({ship.at for ship in ships}) == 200
    assert 49 <= min(radii) <= max(radii) <= 350
    assert 260 < statistics.median(radii) < 295
    assert not any(ship.cloaked for ship in ships)


@pytest.mark.rule("SF-62", "SF-63", "SF-64", "SF-85", "SF-91")
def test_each_warp_costs_five_defence_until_the_ship_is_too_weak():
    game = Position().ship(100, "Large Cruiser").planet(10, (0, 350, 0)).planet(11, (0, 351, 0))
    assert game.play("WP 100 11; WD 100 351 0 0").errors() == ["too_far"] * 2

    orders = ("WP 100 10", "WD 100 50 0 0", "WD 100 60 0 0", "WD 100 70 0 0")
    after = [(game.play(order).strength(100), game.ships[100].at[:2]) for order in orders]

    assert after == [((2, 12), (0, 350)), ((1, 7), (50, 0)), ((0, 2), (60, 0)), ((0, 2), (60, 0))]
    assert (game.errors(), game.ships[100].fuel, game.players[1].anti_points) == (
        ["too_weak"],
        200,
        0,
    )


@pytest.mark.rule("SF-65", "SF-66", "SF-68")
def test_a_chain_of_copiers_keeps_to_its_slowest_ship():
    game = Position().ship(100, "Gunboat").ship(101, "Small Fighter").ship(102, "Scout Ship")
    game.ship(103, "Scout Ship", at=off(500)).play("MO 100 900 0 0; CP 1 100; CP 103 102")

    assert [game.ships[n].at for n in (100, 101, 102, 103)] == [off(50)] * 3 + [off(550)]
    assert game.play().ships[102].at == off(100)


@pytest.mark.rule("SF-65", "SF-68")
def test_a_foreign_leader_must_be_in_sight_and_is_never_slowed():
    game = Position().ship(200, "Large Fighter", 2).ship(100, "Small Fighter")
    game.ship(300, "Scout Ship", 3).ship(400, "Small Fighter", 4, off(-21))
    game.play("CP 100 200", "MO 200 900 0 0", "CP 300 200", "CP 400 200")

    assert [game.ships[n].at for n in (200, 100, 300, 400)] == [off(60), off(50), off(60), off(-21)]
    assert game.errors(4) == ["no_target"]


@pytest.mark.rule("SF-69")
def test_a_copier_flies_to_the_planet_that_its_leader_finds():
    game = Position().ship(100, "Scout Ship").ship(101, "Scout Ship")
    game.planet(10, off(30)).planet(11, off(-30)).play("FP 100 0; CP 101 100")

    assert game.ships[100].at == game.ships[101].at != HERE


@pytest.mark.rule("SF-69")
def test_a_copier_reads_who_by_its_own_enemies():
    game = Position().ship(100, "Corsair").ship(200, "Corsair", 2).player(enemies=[3])
    game.ship(300, "Probe", 3).ship(400, "Probe", 4).player(2, enemies=[4])

    assert game.play("CP 100 200", "DF 200 88").shots()[0] == (2, 100, 300, 2)


@pytest.mark.rule("SF-69")
@pytest.mark.parametrize("leader", ["CP 101 100", "", "WD 101 50 0 0"])
def test_a_copier_with_nothing_to_copy_takes_the_standing_order(leader):
    game = Position().ship(100, "Corsair").ship(101, "Probe").ship(900, "Probe", SAURAN)
    game.play(f"CP 100 101; {leader}")

    assert (game.errors()[0], len(game.shots())) == ("no_leader", 3)


@pytest.mark.rule("SF-6", "SF-178")
def test_levels_add_and_other_modifiers_multiply():
    game = Position().ship(100, "Small Fighter", officer=officer(navigation=2))
    assert game.fork().play("MO 100 900 0 0").ships[100].at == off(60)

    assert game.grant("tuned engines").play("MO 100 900 0 0").ships[100].at == off(66)
