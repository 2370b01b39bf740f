import pytest

from starpost_rulesets.galaxyng.ships import Design


def designs(game):
    return {kind.name: kind.design for kind in game.race().types.values()}


@pytest.mark.rule("NG-32", "NG-33", "NG-115")
def test_each_further_gun_weighs_half_as_much(game):
    game.play("D Gunship 4 2 2 4 0")
    assert designs(game)["Gunship"] == Design(4, 2, 2, 4, 0)
    assert designs(game)["Gunship"].mass == 11


@pytest.mark.rule("NG-34", "NG-36", "NG-37")
def test_cargo_technology_widens_the_hold_and_lightens_the_load(game):
    group = game.ships("Orvani", "1 Freighter", "Aster", levels=(1.5, 0, 1, 2), MAT=40)
    assert (group.hold, group.mass, group.speed) == (40, 40, 6)


@pytest.mark.rule("NG-38")
def test_shields_are_spread_over_the_loaded_mass(game):
    game.design("Orvani", "Ark", 100, 1, 10, 30, 10)
    group = game.ships("Orvani", "1 Ark", "Aster", levels=(1, 1.5, 2, 1), MAT=90)
    assert (group.attack, group.defence) == pytest.approx((15, 30))


@pytest.mark.rule("NG-32", "NG-116", "NG-117")
@pytest.mark.parametrize(
    ("values", "design", "flag"),
    [
        ("2 3 0.5 1 0", (2, 0, 0, 1, 0), "noted design_repaired"),
        ("0.5 0 0 2 0", (0, 0, 0, 2, 0), "noted design_repaired"),
        ("2 0 0 -1 0.5", (2, 0, 0, 0, 0), "noted design_repaired"),
        ("2 0 7 1 0", (2, 0, 0, 1, 0), None),
        ("0 0 0 1 5", (0, 0, 0, 1, 5), "noted no_drive"),
        ("3 1 2", (3, 1, 2, 0, 0), "noted missing_values"),
    ],
)
def test_an_odd_design_is_repaired_and_accepted(game, values, design, flag):
    game.play(f"D Odd {values}")
    assert (designs(game)["Odd"], game.flags().get(1)) == (Design(*design), flag)


@pytest.mark.rule("NG-115")
@pytest.mark.parametrize("values", ["0.5 2 0 0 0", "1 -1 1 0 0", "1 1.5 1 0 0", "1 10001 1 0 0"])
def test_an_impossible_design_is_refused(game, values):
    game.play(f"D Odd {values}")
    assert "Odd" not in designs(game)
    assert game.race().outcomes[0].status == "refused"


@pytest.mark.rule("NG-4")
def test_a_name_has_up_to_twenty_letters_digits_or_underscores(game):
    names = ["A" * 20, "Заря_2", "B" * 21, "X-wing", "{two words}"]
    game.play("".join(f"D {name} 1 0 0 0 0\n" for name in names) + "N Aster ../up")
    assert game.flags() == dict.fromkeys([3, 4, 5, 6], "invalid_name")


@pytest.mark.rule("NG-6", "NG-7", "NG-118", "NG-146")
def test_types_and_fleets_share_their_names_and_avoid_keywords(game):
    game.ships("Orvani", "1 Probe", "Aster", fleet="Claw")
    game.play("D claw 1 0 0 0 0\nD FLEET probe\nD Max 1 0 0 0 0\nD FLEET 9lives\nT Probe Cap")
    taken, reserved = "name_taken", "reserved_name"
    assert game.flags() == {1: taken, 2: taken, 3: reserved, 4: "invalid_name", 5: reserved}


@pytest.mark.rule("NG-118")
def test_only_the_exact_word_fleet_makes_a_fleet(game):
    game.play("D Fleetfoot 2 0 0 0 0")
    assert "Fleetfoot" in designs(game)


@pytest.mark.rule("NG-85", "NG-146")
def test_new_names_of_types_and_fleets_count_from_the_next_turn(game):
    game.ships("Orvani", "1 Probe", "Aster", fleet="Claw")
    game.play("T Probe Mote\nT Claw Fang\nS Fang Brine\nS Claw Brine\nT Guard Fang\nT Ghost Boo")
    assert game.flags() == {3: "unknown_fleet", 5: "name_taken", 6: "unknown_type_or_fleet"}
    assert game.groups() == {1: "1 Mote at Brine in Fang"}


@pytest.mark.rule("NG-42", "NG-119")
def test_a_type_in_use_cannot_be_removed_even_when_its_ships_were_just_scrapped(game):
    game.ships("Orvani", "1 Probe", "Aster")
    game.planet("Aster", building="Guard")
    game.play("X 1\nE Probe\nE Guard\nE Hauler")
    assert game.flags() == {2: "type_in_use", 3: "type_in_use"}
    assert list(designs(game)) == ["Probe", "Freighter", "Guard", "Raider", "Fort"]


@pytest.mark.rule("NG-117")
def test_a_design_without_a_drive_is_flagged_only_if_it_has_a_hold(game):
    game.play("D Turret 0 1 2 2 0\nD Silo 0 0 0 0 5")
    assert game.flags() == {2: "noted no_drive"}
