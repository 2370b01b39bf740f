import pytest

from tests.rulesets.galaxyng.scenario import Scenario


@pytest.mark.rule("NG-1", "NG-50", "NG-51", "NG-89")
def test_a_group_flies_straight_at_its_speed_until_it_arrives(game):
    game.ships("Orvani", "1 Probe", "Brine")
    game.play("S 1 Dune")
    assert game.groups() == {1: "1 Probe 6.17 from Dune"}
    assert game.group(1).origin == game.planet("Brine").id
    game.play()
    assert (game.group(1).distance, game.group(1).origin) == (0, game.planet("Dune").id)


@pytest.mark.rule("NG-51")
def test_a_hundredth_of_a_light_year_is_close_enough(game):
    game.ships("Orvani", "1 Probe", "Aster", to="Dune", distance=20.009)
    game.ships("Orvani", "2 Probe", "Aster", to="Dune", distance=20.011)
    game.play()
    assert game.groups() == {1: "1 Probe at Dune", 2: "2 Probe 0.01 from Dune"}


@pytest.mark.rule("NG-50", "NG-52", "NG-53")
def test_ships_that_have_been_sent_away_take_no_second_course(game):
    game.ships("Orvani", "1 Probe", "Aster")
    game.play("S 1 Aster\nS 1 Brine\nS 1 Dune")
    assert (game.flags(), game.groups()) == ({3: "in_hyperspace"}, {1: "1 Probe at Brine"})


@pytest.mark.rule("NG-37", "NG-144", "NG-145")
def test_a_ship_without_a_drive_holds_its_whole_fleet_back(game):
    game.ships("Orvani", "1 Fort", "Aster", fleet="Claw")
    game.ships("Orvani", "1 Probe", "Aster", fleet="Claw")
    game.play("S 1 Brine\nS Claw Brine\nS 2 Brine")
    assert game.flags() == {1: "no_drive", 2: "no_drive"}
    assert game.groups() == {1: "1 Fort at Aster in Claw", 2: "1 Probe at Brine"}


@pytest.mark.rule("NG-47", "NG-145")
def test_a_fleet_flies_at_the_speed_of_its_slowest_member(game):
    game.ships("Orvani", "1 Probe", "Aster", fleet="Claw")
    game.ships("Orvani", "1 Freighter", "Aster", fleet="Claw")
    game.play("S Claw Dune")
    assert [group.distance for group in game.race().groups] == [22, 22]


@pytest.mark.rule("NG-47", "NG-53", "NG-86")
def test_a_member_shot_down_at_departure_no_longer_slows_its_fleet(game):
    game.design("Orvani", "Bastion", 50, 0, 0, 50, 0)
    game.ships("Orvani", "1 Bastion", "Brine", fleet="Claw")
    game.ships("Orvani", "1 Hauler", "Brine", fleet="Claw", MAT=1.1)
    game.ships("Tesk", "1 Fort", "Brine")
    game.play("S Claw Dune")
    assert game.groups() == {1: "1 Bastion 16.17 from Dune in Claw"}


@pytest.mark.rule("NG-52")
def test_ships_in_hyperspace_cannot_be_attacked(game):
    game.ships("Orvani", "1 Probe", "Cinder", to="Ember", distance=84)
    game.ships("Tesk", "1 Raider", "Cinder")
    game.play()
    assert game.groups() == {1: "1 Probe 64 from Ember"}


@pytest.mark.rule("NG-128")
def test_ships_four_turns_from_landing_can_be_recalled(game):
    game.ships("Orvani", "1 Probe", "Aster", to="Frost", distance=80)
    game.ships("Orvani", "2 Probe", "Aster", to="Frost", distance=79)
    game.ships("Orvani", "3 Probe", "Aster")
    game.play("H 1\nH 2\nH 3")
    assert game.flags() == {2: "too_close", 3: "not_in_hyperspace"}
    assert game.groups()[1] == "1 Probe 80 from Aster"


@pytest.mark.rule("NG-128")
def test_a_fleet_is_recalled_by_its_own_speed(game):
    game.ships("Orvani", "1 Probe", "Aster", to="Ember", distance=32, fleet="Claw")
    game.ships("Orvani", "1 Freighter", "Aster", to="Ember", distance=32, fleet="Claw")
    game.play("H Claw")
    assert game.groups()[1] == "1 Probe 60 from Aster in Claw"


@pytest.mark.rule("NG-129", "NG-216")
@pytest.mark.parametrize(("order", "recalled"), [("H 2", "3 Probe"), ("H 2 1", "1 Probe")])
def test_ships_recalled_on_their_own_leave_their_fleet(game, order, recalled):
    game.ships("Orvani", "1 Freighter", "Aster", to="Frost", distance=100, fleet="Claw")
    game.ships("Orvani", "3 Probe", "Aster", to="Frost", distance=100, fleet="Claw")
    game.play(order)
    assert list(game.groups().values())[-1] == f"{recalled} 60 from Aster"


@pytest.mark.rule("NG-54", "NG-87", "NG-88", "NG-130")
def test_an_interceptor_follows_the_greatest_mass_even_if_a_route_sends_it(game):
    game.peace()
    game.ships("Orvani", "2 Probe", "Aster")
    game.ships("Tesk", "19 Probe", "Cinder")
    game.ships("Tesk", "1 Freighter", "Cinder")
    game.play("I 1 Cinder 0\nI 1 Cinder 1", tesk="S 1 Brine\nR Cinder EMP Dune")
    assert game.flags() == {1: "malformed_order"}
    assert game.groups() == {1: "1 Probe at Aster", 2: "1 Probe 10 from Dune"}


@pytest.mark.rule("NG-54", "NG-130")
def test_an_intercepting_fleet_takes_the_earlier_planet_on_a_tie(game):
    game.ships("Orvani", "1 Probe", "Aster", fleet="Claw")
    game.ships("Tesk", "2 Probe", "Cinder")
    game.play("I Claw Cinder", tesk="S 1 Dune 1\nS 1 Brine")
    assert game.groups() == {1: "1 Probe at Brine in Claw"}


@pytest.mark.rule("NG-55")
@pytest.mark.parametrize(("drive", "result"), [(0.75, "15 from Dune"), (0.74, "0.2 from Cinder")])
def test_an_interceptor_reaches_exactly_two_turns_far(game, drive, result):
    game.ships("Orvani", "1 Probe", "Aster", levels=(drive, 0, 0, 0))
    game.ships("Tesk", "1 Probe", "Cinder")
    game.play("I 1 Cinder", tesk="S 1 Dune")
    assert game.groups() == {1: f"1 Probe {result}"}


@pytest.mark.rule("NG-56")
def test_an_interceptor_counts_as_bound_for_its_target_until_it_is_settled(game):
    game.ships("Orvani", "1 Probe", "Aster")
    game.ships("Tesk", "1 Probe", "Cinder")
    game.ships("Vool", "1 Probe", "Brine")
    game.play("I 1 Cinder", tesk="I 1 Brine", vool="S 1 Dune")
    assert game.groups() == {1: "1 Probe at Brine"}
    assert game.groups("Tesk") == {1: "1 Probe 13.54 from Dune"}


@pytest.mark.rule("NG-200")
def test_a_spherical_galaxy_is_crossed_and_drawn_the_short_way():
    game = Scenario(spherical_galaxy=True)
    game.ships("Orvani", "1 Raider", "Aster")
    game.play("S 1 Frost")
    (group,) = game.view().groups
    assert (group.distance, group.x, group.y) == pytest.approx((6.667, 10, 196.667), abs=0.001)


@pytest.mark.rule("NG-46", "NG-131", "NG-132")
@pytest.mark.parametrize(
    ("orders", "planet"),
    [
        ("I 1 Aster\nJ 1 Claw", "Aster"),
        ("I Claw Aster\nJ 1 Claw", "Brine"),
        ("D FLEET Fang\nJ 1 Fang\nI Fang Aster\nJ Fang Claw", "Aster"),
    ],
)
def test_ships_that_join_a_fleet_lie_in_wait_only_if_it_does(game, orders, planet):
    game.peace()
    game.ships("Orvani", "1 Probe", "Aster")
    game.ships("Orvani", "1 Guard", "Aster", fleet="Claw")
    game.ships("Tesk", "1 Probe", "Aster")
    game.play(orders, tesk="S 1 Brine")
    assert game.groups() == {1: f"1 Probe at {planet} in Claw", 2: f"1 Guard at {planet} in Claw"}


@pytest.mark.rule("NG-55", "NG-56")
def test_ships_that_lie_in_wait_at_the_target_leave_no_trail(game):
    game.peace()
    game.ships("Orvani", "1 Probe", "Aster")
    game.ships("Tesk", "9 Probe", "Cinder")
    game.ships("Vool", "1 Probe", "Cinder")
    game.play("I 1 Cinder", tesk="I 1 Cinder", vool="S 1 Brine")
    assert game.groups() == {1: "1 Probe at Brine"}
