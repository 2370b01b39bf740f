"""`c2 12 v 8 A, 0/10`: in column 2 the attacker won by 12 to 8, and the sides lost 0 and 10."""

import pytest

from starpost_rulesets.galaxy2.upgrades import UPGRADES
from tests.rulesets.galaxy2.galaxy import Galaxy, outpost


def muster(plan, line):
    """The size and upgrades of a force that fits the plan exactly."""
    columns = [column.partition(":") for column in plan.split("/")]
    supports = [support for *_, support in columns if support]
    return sum(int(size) for size, *_ in columns), " ".join([f"{line}{len(columns)}", *supports])


def invasion(attacker, defender, galaxy=None, experience=("green", "green")):
    galaxy = galaxy or outpost(population=0)
    galaxy.army("Red.Army", *muster(attacker, "A"), at="Red.Fleet", experience=experience[0])
    galaxy.army("Blue.Army", *muster(defender, "A"), at="Blue.Post", experience=experience[1])
    return galaxy.play(red=f"invade Army {attacker}").play(blue=f"defend Red.Army {defender}")


def attack(attacker, defender, has=""):
    galaxy = Galaxy().planet("Blue.Post", 2, has).fleet("Red.Fleet", *muster(attacker, "C"))
    galaxy.fleet("Blue.Fleet", *muster(defender, "C"), at="Blue.Post")
    galaxy.play(red=f"attack Fleet Blue.Post {attacker}")
    return galaxy.play(blue=f"defend Red.Fleet {defender}")


def account(galaxy):
    """Each column that had a winner or a loss, and then the result."""
    [battle] = galaxy.state.battles
    parts = []
    for clash in battle.columns:
        sides = (clash.attacker, clash.defender)
        losses = "/".join(str(troops.losses if troops else 0) for troops in sides)
        how = " v ".join(str(t.strength) for t in sides) if clash.how == "fought" else clash.how
        if (how, losses) != ("open", "0/0"):
            parts.append(f"c{clash.column} {how} {clash.winner[0].upper()}, {losses}")
    left = f"left {battle.attacker.left}/{battle.defender.left}"
    return "; ".join([*parts, f"{battle.winner[0].upper()} wins, {left}"])


def supports(galaxy, kind):
    return tuple(" ".join(galaxy[f"{faction}.{kind}"].supports) for faction in ("Red", "Blue"))


@pytest.mark.rule("G2-86", "G2-87", "G2-104", "G2-105", "G2-110", "G2-111", "G2-114", "G2-115")
def test_the_rulebooks_sample_battle():
    galaxy = invasion("15:B1/8:B4/7", "25:B1/10:B3")

    assert account(galaxy) == "c2 12 v 8 A, 0/10; c1 25 v 25 D, 4/9; D wins, left 26/16"
    assert galaxy.describe("Red.Army") == "green 26 A3 B1 B4 aboard Red.Fleet"
    assert galaxy.describe("Blue.Army") == "veteran 16 A2 B1 at Blue.Post"


@pytest.mark.rule("G2-144")
def test_both_reports_show_the_sample_battles_arithmetic():
    galaxy = invasion("15:B1/8:B4/7", "25:B1/10:B3")

    arithmetic = """\
Red.Army invaded Blue.Post, against Blue.Army.
  Column 3: the attacker faces nobody; +5 flank to its column 1
    Attacker  7
  Column 2: the attacker wins; +5 flank to its column 1
    Attacker  strength 8 + 4 Tanks = 12
              casualties 4 half - 4 gap = 0; loses 0
    Defender  strength 10 - 3 opening fire + 1 Bombers = 8
              casualties 3 half + 4 gap = 7; loses 10 and is destroyed; Bombers lost
  Column 1: the defender wins the tie
    Attacker  strength 15 + 0 Medics + 10 flank = 25
              casualties 7 half + 0 gap - 3 Medics = 4; loses 4
    Defender  strength 25 + 0 Medics = 25
              casualties 12 half + 0 gap - 3 Medics = 9; loses 9
  Blue.Army won, 1 to 1 in columns, as the defender. Red.Army has 26 of 30 left. Blue.Army has 16 of
  35 left.
"""
    assert arithmetic in galaxy.text("red")
    assert arithmetic in galaxy.text("blue")


@pytest.mark.rule("G2-89")
def test_a_frigate_adds_casualties_only_when_its_own_column_wins():
    assert account(attack("10:D1", "10:D1")) == "c1 10 v 10 D, 8/5; D wins, left 2/5"
    assert account(attack("20/22:D1", "30/20")) == (
        "c2 22 v 20 A, 9/15; c1 25 v 30 D, 15/10; D wins, left 18/25"
    )


@pytest.mark.rule("G2-105", "G2-106", "G2-107")
def test_the_flank_chain():
    assert account(invasion("12/1/1/1/1", "30")) == "c1 32 v 30 A, 4/17; A wins, left 12/13"
    assert account(invasion("10/6/2/1/1", "12/6/9")) == (
        "c3 7 v 9 D, 2/2; c2 11 v 6 A, 0/6; c1 20 v 17 A, 2/9; A wins, left 16/10"
    )


@pytest.mark.rule("G2-107", "G2-85")
def test_a_winner_passes_on_its_flank_even_if_destroyed_but_not_one_that_was_removed():
    assert account(invasion("10/2/1/1", "10/1:B5")).startswith("c2 7 v 4 A, 2/1; c1 25 v 10 A")
    assert account(invasion("10/20/1/1", "10/1:B8")).startswith("c2 20 v 11 A, 1/1; c1 20 v 10 A")


@pytest.mark.rule("G2-79", "G2-82", "G2-83", "G2-88")
def test_walkers_bombers_and_fighters():
    galaxy = invasion("10:B3/10:B5/10:B5", "10:B2/10:B3/14")

    assert account(galaxy) == (
        "c3 15 v 14 A, 4/14; c2 15 v 11 A, 1/9; c1 20 v 12 A, 0/10; A wins, left 25/1"
    )
    assert supports(galaxy, "Army") == ("B3 B5 B5", "B3")


@pytest.mark.rule("G2-82", "G2-90", "G2-92")
def test_artillery_and_drones():
    assert account(invasion("10/10:B9", "11/10")) == (
        "c2 16 v 10 A, 0/10; c1 17 v 11 A, 0/11; A wins, left 20/0"
    )
    galaxy = invasion("10:B9/10", "10:B6/11")
    assert account(galaxy) == "c2 10 v 11 D, 6/4; c1 14 v 21 D, 10/0; D wins, left 4/17"
    assert supports(galaxy, "Army") == ("", "B6")


@pytest.mark.rule("G2-92")
def test_artillery_adds_up_and_survives_hellfire_and_the_loss_of_its_column():
    assert account(invasion("20/1:B9/1:B9", "20/10:B11")) == (
        "c2 5 v 15 D, 1/0; c1 29 v 25 A, 6/14; D wins, left 15/16"
    )


@pytest.mark.rule("G2-80", "G2-81", "G2-82", "G2-83")
def test_hellfire_against_tanks_jotuns_and_mechs():
    galaxy = invasion("12:B11/12:B11/12:B11", "12:B7/12:B10/12:B4")

    assert account(galaxy) == (
        "c3 21 v 12 A, 3/12; c2 24 v 22 A, 4/8; c1 34 v 20 A, 0/12; A wins, left 29/4"
    )
    assert supports(galaxy, "Army")[1] == "B10"


@pytest.mark.rule("G2-80", "G2-112")
def test_two_facing_copies_both_act():
    assert account(invasion("10:B11", "10:B11")) == "c1 10 v 10 D, 5/5; D wins, left 5/5"
    assert account(invasion("10:B4", "10:B4")) == "c1 11 v 11 D, 6/6; D wins, left 4/4"


@pytest.mark.rule("G2-81", "G2-84", "G2-85")
def test_guardians_and_jotuns():
    assert account(invasion("20/1/1", "12:B8")) == "c1 20 v 22 D, 12/4; D wins, left 10/8"
    assert account(invasion("20:B10/1/1", "12:B8")) == "c1 40 v 22 A, 0/12; A wins, left 22/0"
    assert account(invasion("20:B8/1/1", "30")) == "c1 32 v 30 A, 8/17; A wins, left 14/13"


@pytest.mark.rule("G2-108", "G2-109", "G2-113", "G2-116", "G2-22")
def test_modifiers_and_a_walkover():
    galaxy = outpost(population=5, has="fortress").govern("red", "warrior").govern("blue", "utopia")

    invasion("24:B1/6:B4", "8:B1/3:B5", galaxy, experience=("veteran", "elite"))

    assert account(galaxy) == "c2 walkover A, 0/3; c1 34 v 17 A, 0/8; A wins, left 30/0"
    assert galaxy.describe("Red.Army") == "elite 30 A2 B1 B4 at Blue.Post"


@pytest.mark.rule("G2-113")
def test_the_defender_wins_when_opening_fire_empties_both_columns():
    assert account(invasion("10/2:B4", "10/3:B4")).startswith("c2 walkover D, 2/3; c1 10 v 15 D")


@pytest.mark.rule("G2-109", "G2-23")
def test_fortresses_add_up_in_every_column_and_strength_may_be_negative():
    galaxy = outpost(population=3, has="fortress fortress guns").govern("red", "utopia")

    assert account(invasion("9/1", "4/2", galaxy)) == (
        "c2 -2 v 11 D, 1/0; c1 6 v 18 D, 9/0; D wins, left 0/6"
    )


@pytest.mark.rule("G2-109", "G2-23")
def test_guns_add_up_and_help_their_owner_to_attack_too():
    galaxy = outpost(has="guns guns").play(blue="attack Fleet Post").play()

    assert account(galaxy).startswith("c1 16 v 20 D")


@pytest.mark.rule("G2-82", "G2-84", "G2-86", "G2-87", "G2-112")
def test_missile_frigate_cruiser_cloak_ship_and_assault_ship():
    assert account(attack("10/8:D3", "8:D5/8:D4")) == (
        "c2 9 v 8 A, 3/3; c1 10 v 13 D, 8/1; D wins, left 7/12"
    )
    assert account(attack("10:D2/1", "8:D5")) == "c1 18 v 13 A, 0/8; A wins, left 11/0"


@pytest.mark.rule("G2-82", "G2-90", "G2-92", "G2-108")
def test_command_ship_battlecruiser_and_guns():
    galaxy = attack("10:D7/10:D7", "10:D9/10", has="guns")

    assert account(galaxy) == "c2 14 v 13 A, 4/6; c1 19 v 25 D, 10/0; D wins, left 6/14"
    assert supports(galaxy, "Fleet") == ("D7", "D9")


@pytest.mark.rule("G2-82", "G2-88")
def test_mauler_and_dreadnought():
    assert account(attack("20:D11/20:D11", "20:D10/36")) == (
        "c2 35 v 36 D, 11/27; c1 35 v 37 D, 12/8; D wins, left 17/21"
    )


@pytest.mark.rule("G2-112")
def test_a_wide_win_absorbs_a_mauler():
    assert account(attack("40", "5:D11")) == "c1 40 v 5 A, 0/5; A wins, left 40/0"


@pytest.mark.rule("G2-91", "G2-113")
def test_carrier():
    galaxy = attack("12:D8/8", "14/8:D4/2:D1")

    assert account(galaxy) == (
        "c3 open D, 0/2; c2 8 v 11 D, 7/0; c1 21 v 24 D, 9/7; D wins, left 4/15"
    )
    assert supports(galaxy, "Fleet") == ("D8", "D4")
    assert account(attack("9:D8", "9/5:D4")).startswith("c1 ")


@pytest.mark.rule("G2-93")
def test_destroyer():
    galaxy = attack("20:D6/6", "22:D4")

    assert account(galaxy) == "c1 32 v 25 A, 3/12; A wins, left 23/10"
    assert supports(galaxy, "Fleet") == ("D6", "")


@pytest.mark.rule("G2-93", "G2-94")
@pytest.mark.parametrize(
    ("attacker", "left"), [("4:D6/9/9", ""), ("3:D6/9/9", "D3"), ("4:D6/1/1", "D3")]
)
def test_a_destroyer_needs_its_fleet_to_win_and_to_outlast_opening_fire(attacker, left):
    assert supports(attack(attacker, "50:D3/2/2"), "Fleet")[1] == left


@pytest.mark.rule("G2-77", "G2-76")
@pytest.mark.parametrize(
    ("fight", "line", "bonuses"),
    [
        (invasion, "B", "0/0 2/2 4/1 4/4 5/3 6/6 7/8 2/10 4/3 10/10 12/5"),
        (attack, "D", "0/0 3/1 1/4 5/3 1/5 7/6 2/2 9/9 5/12 12/12 15/0"),
    ],
)
def test_each_support_has_a_bonus_in_attack_and_in_defence(fight, line, bonuses):
    def bonus(code):
        second, first = fight(f"9:{code}/9", f"9/9:{code}").state.battles[0].columns
        return f"{first.attacker.bonus}/{second.defender.bonus}"

    assert " ".join(bonus(code) for code in UPGRADES if code[0] == line) == bonuses


@pytest.mark.rule("G2-79", "G2-99", "G2-102", "G2-103", "G2-65", "G2-76")
@pytest.mark.parametrize(
    ("plan", "size", "upgrades", "fitted"),
    [
        ("15/8/7", 20, "A3", "10/5/5"),
        ("15/8/7", 2, "A3", "1/1"),
        ("10/1/1", 11, "A4", "8/1/1/1"),
        ("", 11, "A3 B1 B4", "4:B4/4:B1/3"),
        ("5/5/5", 10, "A2 B4", "5/5"),
        ("4:B9/4:B4/4:B4", 12, "A3 B4", "4/4:B4/4"),
    ],
)
def test_a_plan_is_fitted_to_its_force(plan, size, upgrades, fitted):
    galaxy = outpost().army("Red.Army", size, upgrades, at="Red.Fleet")
    galaxy.army("Blue.Army", at="Blue.Post").play(red=f"invade Army {plan}").play()

    columns = [clash.attacker for clash in reversed(galaxy.state.battles[0].columns)]

    assert "/".join(f"{c.size}:{c.support or ''}".rstrip(":") for c in columns) == fitted


@pytest.mark.rule("G2-116")
@pytest.mark.parametrize(
    ("before", "bonus", "after"),
    [
        ("green", 0, "veteran"),
        ("veteran", 2, "elite"),
        ("elite", 4, "legendary"),
        ("legendary", 6, "legendary"),
    ],
)
def test_the_winner_gains_experience_and_the_loser_keeps_its_own(before, bonus, after):
    galaxy = invasion("30", "29", experience=(before, before))

    assert account(galaxy).startswith(f"c1 {30 + bonus} v {29 + bonus} A")
    assert (galaxy["Red.Army"].experience, galaxy["Blue.Army"].experience) == (after, before)
