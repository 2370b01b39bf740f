import pytest

from starpost.rules import Resignation
from starpost_rulesets.galaxy2 import RULESET
from tests.rulesets.galaxy2.galaxy import DONE, Galaxy, outpost


def ending(galaxy):
    standings = RULESET.standings(galaxy.state)
    return standings.ending, [place.name for place in standings.places if place.won]


def with_planets(red, blue, **options):
    galaxy = Galaxy(**options)
    for name, count in (("Red", red), ("Blue", blue)):
        for number in range(1, count):
            galaxy.planet(f"{name}.P{number}")
    return galaxy


@pytest.mark.rule("G2-132", "G2-133", "G2-131")
def test_resigning_takes_everything_out_of_the_game_at_once():
    galaxy = outpost("Red Blue Green").claim("Blue.New")
    galaxy.play(red="invade Army", blue="trade Green give 1F get -; attack Fleet Green.Home")

    galaxy.play(blue="grow Home; resign", green="trade Blue give - get 1F")

    assert galaxy.codes("blue") == ["out_of_game", DONE]
    assert galaxy.codes("green") == ["no_such_faction"]
    assert [galaxy[f"Blue.{name}"] for name in ("Home", "Post", "New", "Army")] == [None] * 4
    assert {result for _, result in galaxy.results()} == {"called_off"}
    assert (galaxy["Red.Fleet"].at, ending(galaxy)) == ("Red.Home", (None, []))


@pytest.mark.rule("G2-134", "G2-132")
def test_the_last_seat_wins_when_the_host_resigns_the_other():
    galaxy = Galaxy().play(inputs=[Resignation(1)])

    assert ending(galaxy) == ("last_seat", ["Blue"])
    assert "Blue won, as the last faction in the game." in galaxy.text("public")


@pytest.mark.rule("G2-133")
@pytest.mark.parametrize(("order", "code"), [("invade Army", "out_of_game"), ("", "blockaded")])
def test_a_seat_without_a_planet_is_eliminated_after_invasions_or_starvation(order, code):
    galaxy = outpost("Red Blue Green", population=1).claim("Blue.New")
    del galaxy.seat("blue").planets["blue.home"]
    galaxy.seat("blue").forces = {}

    galaxy.play(red=f"blockade Fleet; {order}").play(blue="grow Post")

    blue = galaxy.view("public").factions[1]
    assert (blue.status, blue.left_on, galaxy["Blue.New"]) == ("eliminated", 2, None)
    assert galaxy.codes("blue") == [code]


@pytest.mark.rule("G2-134", "G2-135")
@pytest.mark.parametrize(
    ("red", "turn", "result"),
    [(8, 21, (None, [])), (9, 21, ("two_thirds", ["Red"])), (9, 20, (None, []))],
)
def test_more_than_two_thirds_of_the_planets_win_from_turn_21(red, turn, result):
    galaxy = with_planets(red, 4).claim("Blue.New").on_turn(turn)

    assert ending(galaxy.play()) == result


@pytest.mark.rule("G2-135", "G2-1")
def test_the_game_master_can_bring_victory_forward():
    assert ending(with_planets(3, 1, victory_from=1).play()) == ("two_thirds", ["Red"])


@pytest.mark.rule("G2-135")
def test_the_last_seats_draw_if_they_go_out_together():
    assert ending(Galaxy().play(red="resign", blue="resign")) == ("draw", [])


@pytest.mark.rule("G2-135")
@pytest.mark.parametrize(
    ("planets", "sheet", "winners"),
    [(2, "grow Home", ["Red"]), (1, "grow Home", ["Blue"]), (1, "", ["Red", "Blue"])],
)
def test_after_the_last_turn_planets_decide_then_population(planets, sheet, winners):
    galaxy = with_planets(planets, 1, max_turns=2).play()
    assert ending(galaxy) == (None, [])

    assert ending(galaxy.play(blue=sheet)) == ("turn_limit", winners)


def test_of_the_seats_that_are_out_the_last_to_go_ranks_first():
    galaxy = Galaxy("Red Blue Green").play(red="resign").play(blue="resign")

    assert [place.rank for place in RULESET.standings(galaxy.state).places] == [3, 2, 1]
