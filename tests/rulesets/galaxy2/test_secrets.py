import msgspec
import pytest

from starpost.rules import Dice
from starpost_rulesets.galaxy2 import RULESET
from tests.rulesets.galaxy2.galaxy import DONE, Galaxy, lines, outpost

encode = msgspec.json.encode


def everything(galaxy, name, *sheets):
    """All that a reader can ask for: each form of the report, and advice on these sheets."""
    view = galaxy.view(name)
    advice = [(RULESET.check(view, lines(s)), RULESET.preview(view, lines(s))) for s in sheets]
    bot = RULESET.bot(view, Dice(b"").stream("bot"))
    return encode([view, RULESET.text(view), RULESET.scene(view), advice, bot])


def spying(galaxy):
    return galaxy.improve("Red.Home", "blackops blackops blackops")


@pytest.mark.rule("G2-95", "G2-136", "G2-143")
@pytest.mark.parametrize("reader", ["blue", "green", "public"])
def test_nothing_that_can_be_asked_for_reveals_a_sealed_plan(reader):
    def declare(army, fleet):
        galaxy = outpost("Red Blue Green").planet("Red.Far").army("Blue.Army", at="Blue.Post")
        galaxy.army("Red.Army", 30, "A3 B1 B4", at="Red.Fleet").fleet("Red.Wing", 9, "C2 D1 D4")
        spy = "recon force Red.Army; recon force Red.Wing; recon seat Red"
        for home in ("Blue.Home", "Green.Home"):
            galaxy.improve(home, "blackops blackops blackops")
        red = f"invade Army {army}; attack Wing Blue.Home {fleet}"
        return galaxy.play(red=red, blue=spy, green=spy)

    probes = (
        "defend Red.Army 10:B1; defend Red.Wing 10:D1; if won Red.Army grow Post",
        "flee Red.Wing; if lost Red.Wing grow Home; recon force Red.Army",
    )
    one, other = declare("15:B1/8:B4/7", "8:D4/1 to Far"), declare("1/1/28:B4", "")

    assert everything(one, reader, *probes) == everything(other, reader, *probes)
    assert everything(one, "red") != everything(other, "red")
    assert len(one.view("blue").notices) == 2
    assert one.play().view("blue").battles != other.play().view("blue").battles


@pytest.mark.rule("G2-96", "G2-144")
def test_a_plan_that_was_fled_from_stays_sealed_for_good():
    def flee(plan):
        galaxy = Galaxy().planet("Blue.Far").fleet("Red.Fleet", 10, "C2 D1")
        return galaxy.play(red=f"attack Fleet Blue.Home {plan}").play(blue="flee Red.Fleet")

    assert everything(flee("9:D1/1"), "blue") == everything(flee("2/8"), "blue")


@pytest.mark.rule("G2-144")
def test_a_battle_shows_no_spare_support_weight_cargo_or_refuge():
    def lose(upgrades, order, army_at):
        galaxy = Galaxy("Red Blue Green").planet("Red.Far").fleet("Red.Fleet", 8, upgrades)
        galaxy.army("Red.Army", at=army_at).fleet("Blue.Fleet", 16)
        return galaxy.play(red=f"attack Fleet Blue.Home {order}").play()

    one, other = lose("C2 D1 D9", "7:D1/1 to Far", "Red.Fleet"), lose("C2 D1", "900:D1/1", None)

    assert everything(one, "blue") == everything(other, "blue")
    assert one.view("blue").battles == one.view("red").battles != []


@pytest.mark.rule("G2-144", "G2-142")
def test_a_planets_owner_sees_only_who_is_left_in_orbit_after_others_fight_there():
    galaxy = outpost("Red Blue Green").play(green="attack Fleet Blue.Post vs Red")
    assert (galaxy.view("blue").notices, len(galaxy.view("blue").orbits[1].fleets)) == ([], 2)

    blue = galaxy.play().view("blue")

    assert (blue.battles, [fleet.id for fleet in blue.orbits[1].fleets]) == ([], ["Red.Fleet"])


@pytest.mark.rule("G2-142", "G2-143")
def test_an_invader_in_orbit_learns_nothing_of_the_planet_or_its_armies():
    empty = outpost().play(red="invade Army; blockade Fleet")
    held = outpost(population=9, has="fortress", type="ice", resource="Gold")
    held.army("Blue.Army", 99, at="Blue.Post").play(red="invade Army; blockade Fleet")

    assert everything(empty, "red") == everything(held, "red")
    orbit = held.view("red").orbits[0]
    assert (orbit.planet, orbit.faction, orbit.fleets[0].blockading) == ("Blue.Post", "Blue", True)


@pytest.mark.rule("G2-142", "G2-143")
def test_a_defender_learns_nothing_of_the_attacker_but_its_id():
    def arrive(*args, **more):
        return Galaxy().fleet("Red.Fleet", *args, **more).play(red="attack Fleet Blue.Home")

    small, great = arrive(1), arrive(99, "C5 D11", experience="elite")

    assert everything(small, "blue") == everything(great, "blue")
    assert great.view("red").attacks[0].against == "Blue"


@pytest.mark.rule("G2-137")
def test_a_seat_sees_all_its_own_affairs():
    galaxy = outpost().claim("Red.New").planet("Red.Mine", resource="Gold")

    galaxy.play(
        red="trade Blue give loan:Gold get -; trade Blue give 1F get -; invade Army 20:B1 to Mine",
        blue="trade Red give - get loan:Gold",
    )

    red, blue = galaxy.view("red"), galaxy.view("blue")
    assert [len(part) for part in (red.planets, red.claims, red.forces, red.offers)] == [2, 1, 2, 1]
    assert (red.attacks[0].plan[0].support, red.attacks[0].refuge) == ("B1", "Red.Mine")
    assert (red.loans[0].planet, len(red.standing_orders), len(red.outcomes)) == ("Red.Mine", 2, 3)
    assert (blue.loans[0].lender, blue.loans[0].planet) == ("Red", None)


@pytest.mark.rule("G2-138")
def test_a_spectator_sees_the_game_and_the_status_report_and_nothing_else():
    quiet = outpost("Red Blue Green").play().play(green="resign")
    busy = outpost("Red Blue Green").play(red="invade Army; trade Blue give 1F get -")

    assert everything(busy.play(green="resign"), "public") == everything(quiet, "public")
    assert "Factions: 1 Red, 2 Blue, 3 Green (resigned, turn 2)" in quiet.text("public")


@pytest.mark.rule("G2-139", "G2-140")
def test_the_status_report_is_issued_at_the_start_and_after_every_seventh_turn():
    def status():
        red = galaxy.view("public").status_report[0]
        return (
            red.government,
            red.planets,
            red.claims,
            list(map(msgspec.structs.astuple, red.forces)),
        )

    galaxy = Galaxy().planet("Red.Far").claim("Red.New").govern("red", "utopia").on_turn(6)
    galaxy.army("Red.Army", experience="elite").play()
    fleet = ("Red.Fleet", "fleet", "green")
    assert status() == ("council", ["Red.Home"], 0, [("Red.Army", "army", "green"), fleet])

    galaxy.play()
    assert status() == (
        "utopia",
        ["Red.Far", "Red.Home"],
        1,
        [("Red.Army", "army", "elite"), fleet],
    )


@pytest.mark.rule("G2-141", "G2-136")
def test_an_unknown_id_gives_the_same_errors_as_one_that_never_existed():
    sheet = "attack Fleet Blue.Far; recon planet Blue.Far; recon force Blue.Wing"
    real = spying(Galaxy().planet("Blue.Far", secret=True).fleet("Blue.Wing", secret=True))

    real.play(red=sheet).play(red=sheet)

    assert real.codes("red") == ["unknown_target"] * 3
    unreal = spying(Galaxy()).play(red=sheet).play(red=sheet)
    assert everything(real, "red", sheet) == everything(unreal, "red", sheet)


@pytest.mark.rule("G2-141", "G2-147")
def test_recon_of_a_seat_makes_its_planets_and_forces_known():
    galaxy = spying(Galaxy()).planet("Blue.Far", secret=True).claim("Blue.New")
    galaxy.govern("blue", "warrior").fleet("Blue.Wing", experience="elite", secret=True)

    seen = galaxy.play(red="recon seat Blue").view("red").findings[0].seat

    assert (seen.government, seen.planets, seen.claims) == (
        "warrior",
        ["Blue.Far", "Blue.Home"],
        None,
    )
    assert (seen.forces[2].id, seen.forces[2].experience) == ("Blue.Wing", "elite")
    assert (
        galaxy.play(red="attack Fleet Blue.Far; recon force Blue.Wing").codes("red") == [DONE] * 2
    )


@pytest.mark.rule("G2-141")
def test_an_attack_goes_to_a_planets_present_owner():
    galaxy = outpost("Red Blue Green").play(red="invade Army")

    galaxy.play(green="attack Fleet Blue.Post")

    assert galaxy.view("green").attacks[0].against == "Red"


@pytest.mark.rule("G2-141", "G2-148")
def test_a_claim_that_was_given_away_cannot_be_attacked_or_found():
    galaxy = spying(Galaxy()).claim("Red.New").play()
    galaxy.play(red="trade Blue give claim:New get -", blue="trade Red give - get claim:Red.New")

    galaxy.play(red="attack Fleet New;" + "recon planet New;" * 4)

    assert galaxy.codes("red") == ["target_gone", DONE, DONE, DONE, "no_building"]
    assert "Red.New: not found." in galaxy.text("red")
    assert "reconnoitred" not in galaxy.events("blue")


@pytest.mark.rule("G2-43", "G2-145", "G2-148")
def test_recon_of_a_planet_shows_it_once_as_the_turn_ends_and_its_owner_is_told():
    galaxy = spying(Galaxy()).planet("Blue.Far", 4, "lab guns", "ice", "Gold")
    galaxy.army("Blue.Guard", at="Blue.Far", experience="elite").army("Blue.Army", at="Blue.Fleet")

    galaxy.play(red="recon planet Blue.Far; recon planet Home", blue="grow Far; move Fleet Far")

    assert (
        "Blue.Far: Blue's ice planet of population 5, with Gold. Improvements: guns, lab. "
        "Armies: Blue.Guard (elite). Fleets: Blue.Fleet."
    ) in " ".join(galaxy.text("red").split())
    assert galaxy.codes("red") == [DONE, "not_foreign"]
    assert "Red spied on Far." in galaxy.text("blue")
    assert galaxy.play().view("red").findings == []


@pytest.mark.rule("G2-146", "G2-148")
def test_recon_of_a_force_shows_what_it_has_and_where_it_is():
    galaxy = spying(Galaxy()).planet("Blue.Far").fleet("Blue.Fleet", 7, "C2 D4", at="Blue.Far")
    galaxy.army("Blue.Army", 12, at="Blue.Fleet", experience="veteran")

    galaxy.play(red="recon force Blue.Army; recon force Blue.Fleet")

    assert (
        "Blue.Army: veteran army of 12 with A1, B1, at Blue.Far, aboard Blue.Fleet. Its homeworld "
        "is Blue.Home. Blue.Fleet: green fleet of 7 with C2, D4, at Blue.Far, carrying Blue.Army."
    ) in " ".join(galaxy.text("red").split())
