import pytest

from starpost_rulesets.galaxy2 import RULESET, glossary
from starpost_rulesets.galaxy2.names import Names
from tests.rulesets.galaxy2.galaxy import Galaxy, outpost


@pytest.mark.parametrize(
    ("sheet", "problems"),
    [
        ("recruit Army 6; upgrade Fleet D1", []),
        ("recruit Army 7", [(1, "error", "not_enough_minerals")]),
        ("grow Hmoe", [(1, "error", "no_such_planet")]),
        ("collect Hmoe 1F", [(1, "warning", "no_such_planet")]),
        ("explore Frost; colonise Frost", [(2, "warning", "no_such_claim")]),
        ("explore; build Home lab; research B3", [(3, "error", "missing_prerequisite")]),
        ("trade Blue give - get 9M; recruit Army 9", [(2, "warning", "not_enough_minerals")]),
        ("attack Fleet Blue.Home 5:D4/5", [(1, "warning", "plan_trimmed")]),
        ("if won Fleet grow Home", [(1, "error", "no_such_battle")]),
        ("resign", [(1, "warning", "resigning")]),
    ],
)
def test_a_line_that_needs_luck_or_a_deal_is_a_warning_and_not_an_error(sheet, problems):
    assert Galaxy().check("red", sheet) == problems


def test_a_conditional_line_is_checked_for_the_result_that_it_names():
    galaxy = outpost().play(red="invade Army")

    problems = galaxy.check("red", "if won Army grow Blue.Post; if lost Army grow Blue.Post")

    assert problems == [(2, "error", "no_such_planet")]


def test_a_preview_of_a_turn_without_dice_is_what_then_happens():
    galaxy = Galaxy().claim("Red.Frost", "ice").play(blue="trade Red give 4M get 1F")
    sheet = (
        "trade Blue give 1F get 4M; build Home starbase Wing; colonise Frost; grow Frost;"
        "migrate 2 Home Frost; recruit Wing 9; attack Fleet Blue.Home"
    )

    forecast, view = galaxy.preview("red", sheet).forecast, galaxy.play(red=sheet).view("red")

    assert (forecast.empire, forecast.planets) == (view.empires[0], view.planets)
    assert (forecast.forces, forecast.outcomes[:6]) == (view.forces, view.outcomes[:6])


def test_a_preview_does_not_pretend_to_know_the_dice_or_an_unseen_orbit():
    preview = Galaxy().preview("red", "explore Frost; attack Fleet Blue.Home")

    assert "if an opposing fleet is above Blue Home by then" in preview.text
    assert "The dice decide what it finds." in preview.text
    assert (preview.forecast.claims, preview.forecast.empire.science) == ([], 5)


def test_a_spectator_gives_no_orders():
    assert Galaxy().check("public", "explore") == [(1, "error", "no_seat")]


def test_the_diagram_shows_what_is_known_and_what_threatens():
    galaxy = outpost().claim("Blue.New").play(red="blockade Fleet; invade Army")

    scene = RULESET.scene(galaxy.view("blue"))

    shapes = {shape.id: (shape.kind, shape.faint) for shape in (*scene.bodies, *scene.fleets)}
    assert shapes["Blue.Post"] == ("planet", False)
    assert shapes["Blue.New"] == ("claim", False)
    assert shapes["Red.Home"] == ("planet", True)
    assert shapes["Red.Army"] == ("army", False)
    assert [link.id for link in scene.links] == ["attack Red.Army", "blockade Red.Fleet"]


def test_a_crowded_diagram_keeps_its_labels_for_what_is_in_sight():
    galaxy = outpost()
    for number in range(60):
        galaxy.planet(f"Red.P{number}").army(f"Red.A{number}")

    scene = RULESET.scene(galaxy.play().view("blue"))

    labels = {shape.label for shape in (*scene.bodies, *scene.fleets)} - {""}
    assert labels == {"Red", "Blue", "Home (10)", "Post (5)", "Army", "Fleet", "61 armies"}
    assert "Red.P59" in {shape.word for shape in scene.bodies}


def test_checks_and_previews_name_things_as_the_briefing_does():
    sheet = "build Home lab; build Home lab; invade Army 3/1; grow Bleu.Post"

    preview = outpost().preview("red", sheet)

    problems = {problem.line: problem.message for problem in preview.problems}
    assert problems[2].startswith("Home has already built this turn.")
    assert "at Blue Post. As it stands, Army forms 20." in problems[3]
    assert problems[4] == "You have no planet Bleu.Post."
    assert "Home built a laboratory." in preview.text
    assert "Red." not in preview.text


def test_a_plan_in_a_message_is_put_in_words_and_what_is_to_be_typed_is_not():
    names = Names(Galaxy().view("red"))

    said = glossary.message(names, "Try `move Army Red.Home`. Red.Army forms 15:B1/7.")

    assert said == "Try `move Army Red.Home`. Army forms 15 with Medics and 7."


@pytest.mark.parametrize("typed", ["x forms 1:A9", "x forms 1:A9.", "x forms 1:B1"])
def test_a_players_own_words_are_not_read_as_a_plan(typed):
    [problem] = outpost().preview("red", f'"{typed}"').problems

    assert f"There is no order `{typed}`." in problem.message
