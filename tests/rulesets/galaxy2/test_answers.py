import pytest

from starpost.rules import Prompt
from tests.rulesets.galaxy2.galaxy import DONE, Galaxy, outpost


def raid(order="attack Fleet Blue.Post"):
    """Red's fleet of 20 has challenged three fleets at Blue.Post."""
    galaxy = Galaxy().planet("Blue.Post", 3).planet("Blue.Far", 1).fleet("Red.Fleet", 20, "C2 D1")
    for name, size in (("Fleet", 6), ("Pike", 18), ("Lance", 18)):
        galaxy.fleet(f"Blue.{name}", size, "C2 D1", at="Blue.Post")
    return galaxy.play(red=order)


def formed(galaxy, role):
    battle = galaxy.state.battles[0]
    sizes = [getattr(clash, role).size for clash in reversed(battle.columns)]
    return getattr(battle, role).force, *sizes


def places(galaxy, name="blue"):
    return {force.planet for force in galaxy.view(name).forces if force.kind == "fleet"}


@pytest.mark.rule("G2-143")
def test_an_attack_is_a_prompt_with_its_possible_answers():
    answers = [f"defend Red.Fleet with Blue.{name}" for name in ("Lance", "Pike", "Fleet")]
    message = "Red.Fleet attacks your fleets at Blue.Post."

    assert raid().view("blue").prompts == [Prompt("attack", message, (*answers, "flee Red.Fleet"))]


@pytest.mark.rule("G2-95", "G2-98", "G2-99")
@pytest.mark.parametrize(
    ("sheet", "defence"),
    [
        ("", ("Blue.Lance", 9, 9)),
        ("defend Red.Fleet with Fleet 5/1", ("Blue.Fleet", 5, 1)),
        ("defend Red.Fleet 17/1", ("Blue.Lance", 17, 1)),
        ("defend Red.Fleet with Army 17/1", ("Blue.Lance", 9, 9)),
        ("flee Red.Fleet; defend Red.Fleet with Pike", ("Blue.Pike", 9, 9)),
        ("stance Post fight Fleet; plan Fleet defend 2/4", ("Blue.Fleet", 2, 4)),
        ("stance Post flee; plan Pike attack 1/2; defend Red.Fleet with Pike", ("Blue.Pike", 9, 9)),
        ("plan Lance defend 1/17; defend Red.Fleet 16/2", ("Blue.Lance", 16, 2)),
    ],
)
def test_the_defender_chooses_its_force_and_plan(sheet, defence):
    assert formed(raid().play(blue=sheet), "defender") == defence


@pytest.mark.rule("G2-99")
def test_the_attackers_plan_is_fixed_when_it_declares():
    galaxy = raid("plan Fleet attack 15/5; attack Fleet Blue.Post")

    galaxy.play(red="plan Fleet attack 1/19; defend Fleet 1/19; move Fleet Home")

    assert formed(galaxy, "attacker") == ("Red.Fleet", 15, 5)
    assert galaxy.codes("red")[1] == "no_such_battle"


@pytest.mark.rule("G2-96", "G2-98", "G2-117", "G2-62")
@pytest.mark.parametrize("sheet", ["flee Red.Fleet to Far", "stance Post flee; refuge Far"])
def test_all_fleets_flee_together_and_no_plan_is_shown(sheet):
    galaxy = raid().play(blue=f"{sheet}; recruit Pike 1")

    [battle] = galaxy.view("blue").battles
    assert (battle.result, battle.attacker, battle.columns) == ("fled", None, [])
    assert (places(galaxy), galaxy["Blue.Pike"].size) == ({"Blue.Far"}, 19)
    assert galaxy.describe("Red.Fleet") == "green 20 C2 D1 at Blue.Post"


@pytest.mark.rule("G2-119")
def test_fleeing_fleets_follow_the_one_with_the_lowest_id():
    galaxy = raid()
    galaxy.seat("blue").force("Fleet").supported = False
    galaxy["Blue.Fleet"].homeworld = "Blue.Far"
    galaxy["Blue.Home"].improvements.pop(1)

    assert places(galaxy.play(blue="flee Red.Fleet")) == {"Blue.Far"}


@pytest.mark.rule("G2-96", "G2-98")
def test_armies_cannot_flee():
    galaxy = outpost().army("Blue.Army", at="Blue.Post").play(red="invade Army")

    galaxy.play(blue="stance Post flee; flee Red.Army")

    assert galaxy.codes("blue") == [DONE, "cannot_flee"]
    assert galaxy.results() == [("Red.Army", "fought")]


@pytest.mark.rule("G2-97")
def test_a_visiting_fleet_may_flee_too():
    galaxy = outpost().play(blue="attack Fleet Post").play(red="flee Blue.Fleet")

    assert places(galaxy, "red") == {"Red.Home"}


@pytest.mark.rule("G2-97")
def test_with_nowhere_to_flee_the_largest_fleet_fights():
    galaxy = Galaxy().fleet("Blue.Big", 11).play(red="attack Fleet Blue.Home")

    galaxy.play(blue="stance Home fight Fleet; flee Red.Fleet")

    assert (formed(galaxy, "defender"), galaxy.events("blue")[0]) == (("Blue.Big", 11), "cornered")


@pytest.mark.rule("G2-98", "G2-100")
def test_a_force_fights_each_attacker_in_turn_with_what_it_has_left():
    galaxy = Galaxy().fleet("Red.Wing", 12).fleet("Blue.Fleet", 20).fleet("Blue.Spare", 1)
    galaxy.fleet("Red.Fleet", 19).play(red="attack Wing Blue.Home; attack Fleet Blue.Home")

    galaxy.play(blue="defend Red.Fleet with Fleet; defend Red.Wing with Fleet")

    assert [(b.attacking_force, b.defender.size) for b in galaxy.state.battles] == [
        ("Red.Wing", 20),
        ("Red.Fleet", 18),
    ]


@pytest.mark.rule("G2-101", "G2-117")
def test_an_attack_that_finds_its_opponent_gone_ends_without_battle():
    galaxy = Galaxy().planet("Blue.Far").fleet("Red.Wing")
    galaxy.play(red="attack Fleet Blue.Home; attack Wing Blue.Home").play(blue="flee Red.Fleet")

    assert galaxy.results() == [("Red.Fleet", "fled"), ("Red.Wing", "unopposed")]
    assert galaxy["Red.Wing"].experience == "green"


@pytest.mark.rule("G2-101", "G2-117", "G2-122")
@pytest.mark.parametrize(("size", "survives"), [(19, True), (1, False)])
def test_an_attack_is_called_off_if_its_fleet_is_beaten_first(size, survives):
    galaxy = outpost().fleet("Blue.Fleet", size)
    galaxy.play(red="attack Fleet Blue.Post", blue="attack Fleet Post")

    galaxy.play()

    assert galaxy.results() == [("Red.Fleet", "fought"), ("Blue.Fleet", "called_off")]
    assert (galaxy["Red.Fleet"].experience, galaxy["Blue.Fleet"].size > 1) == ("veteran", survives)


def test_a_prompt_suggests_only_the_five_largest_defenders():
    galaxy = outpost()
    for size in range(1, 9):
        galaxy.army(f"Blue.A{size}", size, at="Blue.Post")

    (prompt,) = galaxy.play(red="invade Army").view("blue").prompts

    assert prompt.answers == tuple(f"defend Red.Army with Blue.A{n}" for n in (8, 7, 6, 5, 4))
