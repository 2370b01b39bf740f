import pytest

from starpost.rules import MAJOR, Dice, Loss, Units
from starpost_rulesets.galaxy2 import RULESET
from tests.rulesets.galaxy2.galaxy import Galaxy, lines, outpost


def briefing(galaxy, name):
    return RULESET.briefing(galaxy.view(name))


def news(galaxy, name, kind):
    return [(item.text, item.at) for item in briefing(galaxy, name).news if item.kind == kind]


def test_figures_change_by_what_the_turn_did():
    galaxy = Galaxy()
    assert {figure.change for figure in briefing(galaxy, "red").figures} == {None}

    figures = briefing(galaxy.play(red="grow Home; recruit Army 4"), "red").figures

    changed = {each.key: (each.value, each.change) for each in figures if each.change}
    assert changed == {
        "food": (4, -1),
        "energy": (7, 2),
        "minerals": (2, -3),
        "population": (11, 1),
        "troops": (24, 4),
    }


def test_the_race_counts_only_the_planets_that_the_seat_has_seen():
    galaxy = Galaxy(max_turns=30).planet("Blue.Seen").planet("Blue.Hidden", secret=True)

    told = briefing(galaxy, "red")

    assert [(score.name, score.score) for score in told.scores] == [("Blue", 2), ("Red", 1)]
    assert [(p.seat, p.value, p.target, p.threat) for p in told.progress] == [
        (1, 1, 3, False),
        (2, 2, 3, True),
    ]
    assert told.last_turn == 30


def test_a_battle_is_told_from_each_side_and_column_by_column():
    galaxy = outpost(population=0).army("Red.Army", 30, "A3 B1 B4", at="Red.Fleet")
    galaxy.army("Blue.Army", 35, "A2 B1 B3", at="Blue.Post").play(red="invade Army 15:B1/8:B4/7")
    warning = "Red Army is invading your planet Post."
    assert news(galaxy, "blue", "attacked") == [(warning, "Blue.Post")]

    told = briefing(galaxy.play(blue="defend Red.Army 25:B1/10:B3"), "blue").news[0]

    assert (told.importance, told.at) == (MAJOR, "Blue.Post")
    assert told.text == (
        "Your Army drove off Red Army at Post. "
        "Red Army lost 4 of its 30 battalions, and your Army lost 19 of its 35 battalions."
    )
    assert [(side.name, side.won) for side in told.battle.sides] == [
        ("Red Army", False),
        ("Army", True),
    ]
    assert [each.label for each in told.battle.rounds] == ["Column 3", "Column 2", "Column 1"]
    assert told.battle.rounds[1].losses == [Loss(1, "battalion", 10), Loss(1, "Bombers support", 1)]
    assert "Blue Army drove off your Army at Blue Post." in news(galaxy, "red", "battle")[0][0]


def test_a_seat_that_loses_its_last_planet_is_told_that_it_is_out():
    galaxy = Galaxy("Red Blue Green").army("Blue.Army", at="Blue.Fleet")
    galaxy.fleet("Blue.Fleet", at="Green.Home").army("Red.Army", at="Red.Fleet")

    galaxy.play(red="attack Fleet Blue.Home; invade Army").play()

    assert (briefing(galaxy, "blue").out, briefing(galaxy, "blue").todo) == (True, [])
    assert news(galaxy, "blue", "battle") == [
        ("Red Army captured Home from you, with no army to stop it.", "Blue.Home")
    ]


def test_a_find_and_a_failed_order_are_news_at_their_places():
    galaxy = Galaxy().play(red="explore Frost; recruit Army 9", dice=[4, 5, 3, 3])

    found = "An observatory rolled 9 and found the ice planet Frost, with Gold."
    failed = "“Recruit 9 units into Army” failed. That takes 9 minerals, and you have 6 by then."
    assert news(galaxy, "red", "explore") == [(found, "Red.Frost")]
    assert news(galaxy, "red", "order_refused") == [(failed, "Red.Army")]


def test_each_thing_to_do_has_actions_at_its_place():
    galaxy = outpost().claim("Blue.New").fleet("Blue.Fleet", at="Red.Home").give("blue", M=12)
    galaxy.play(red="blockade Fleet; trade Blue give 2F get 1E", blue="demolish Home barracks")
    view = galaxy.view("blue")

    todo = RULESET.briefing(view).todo

    assert [item.at for item in todo] == [
        *("Red", "Blue.Post", "Blue.New", "Blue.Home", "Blue.Army", "Blue.Fleet")
    ]
    assert todo[0].text == "Red offers 2 food for 1 energy. The offer ends this turn."
    assert all(RULESET.actions(view, "", item.at) for item in todo)


def test_the_standings_say_who_won_and_why():
    summary = RULESET.standings(Galaxy().play(red="resign").state).summary

    assert summary == "Blue won, as the last faction in the game."


@pytest.mark.parametrize(
    ("line", "text", "at"),
    [
        ("migrate 3 home Blue.Post", "Move 3 population from Home to Blue Post", "Red.Home"),
        (
            "if won Fleet invade Army 9:B1/4",
            "If you win the battle that Fleet began: "
            "invade the planet below with Army, in columns of 9 with Medics and 4",
            "Red.Army",
        ),
        (
            "trade Blue give 1M tech:B2 get -",
            "Trade with Blue: give 1 mineral and the technology Fighters, and get nothing",
            "Blue",
        ),
        ("explore", "Explore", "Red"),
        ("collect Nowhere 3F 1E", "Collect food and energy (3 to 1) on Nowhere from now on", None),
    ],
)
def test_an_order_is_described_in_words(line, text, at):
    [sentence] = RULESET.sentences(outpost().view("red"), line)

    assert (sentence.text, sentence.at) == (text, at)


def test_a_preview_draws_the_moves_that_will_be_made():
    sheet = "move Army Fleet; attack Fleet Blue.Home; migrate 99 Home Far"

    scene = Galaxy().planet("Red.Far").preview("red", sheet).scene

    assert [link.label for link in scene.links] == ["move", "attack"]


def test_the_odds_of_an_invasion_use_what_recon_found():
    galaxy = outpost().army("Blue.Army", 40, at="Blue.Post").improve("Red.Home", "blackops " * 2)
    view = galaxy.play(red="recon planet Blue.Post; recon force Blue.Army").view("red")

    [odds] = RULESET.odds(view, lines("invade Army"), Dice(b""), trials=3)

    assert (odds.at, odds.win) == ("Blue.Post", 0)
    assert odds.losses == [Units("battalion", 20), Units("Medics support", 1)]
