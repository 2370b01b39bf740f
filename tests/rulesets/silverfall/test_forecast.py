import re

from starpost.play.simulation import Simulation
from starpost_rulesets.silverfall import RULESET
from starpost_rulesets.silverfall.orders import LANGUAGE
from tests.rulesets.silverfall.position import Position, off

MANUAL = RULESET.manual


def preview(game, sheet):
    return RULESET.preview(game.view(), sheet.replace("; ", "\n"))


def test_a_check_names_each_bad_line():
    game = Position().ship(100, "Small Cargo", fuel=5).ship(101, "Corsair").planet(10)
    sheet = "LF 100 50; MO 100 900 0 0; DF 100 0; MO 555 1 1 1; SP 9000; FI 101 777; XX"

    assert game.check(sheet) == [
        (1, "warning", "shortfall"),
        (2, "warning", "out_of_fuel"),
        (3, "error", "unarmed"),
        (4, "error", "no_such_ship"),
        (5, "error", "no_such_planet"),
        (6, "warning", "unseen"),
        (7, "error", "unknown_order"),
    ]


def test_a_check_refuses_nothing_that_depends_on_hidden_facts():
    game = Position().ship(100, "Monitor").ship(101, "Corsair").ship(102, "Small Tanker")
    game.ship(103, "Corsair").ship(200, "Probe", 2)
    sheet = "WD 100 50 50 50; BS 100 1; MP 101 77; SM 77 1; RF 102 200; SS 777; SP 77; PS 103 200"

    assert game.check(sheet) == []


def test_too_few_credits_is_a_warning_since_bounty_may_come():
    game = Position().player(credits=0, interceptors=10)

    assert game.check("SR 2") == [(1, "warning", "too_few_credits")]


def test_a_preview_is_what_happens_if_nobody_interferes():
    game = Position(turn=16).planet(10, owner=1, population=9000, industry=9000, ground=[500] * 5)
    game.ship(100, "Battle Station").ship(101, "Large Cargo", at=off(30), ore=[90, 0, 0, 0, 0])
    game.market(1, off(30)).ship(102, "Probe", at=off(-60)).planet(11, off(-80))
    sheet = "UL 101 0; LF 101; MP 101 10; MP 102 11; SM 10 1; BU 10 2; BS 100 20; PI 3"
    result = preview(game, sheet)
    forecast, view = result.forecast, game.play(sheet).view()

    assert (forecast.ledger, forecast.credits) == (view.ledger, view.empire.credits)
    assert forecast.outcomes == view.outcomes
    assert all(ship.at.point == game.ships[ship.number].at for ship in forecast.ships)
    assert (forecast.ships_built, forecast.planets_taken) == (["Small Destroyer"], [11])
    assert forecast.planets[0].industry == game.planets[10].industry
    assert f"{view.empire.credits:,}" in result.text


def test_a_preview_warns_of_the_black_hole_and_says_which_courses_it_cannot_know():
    game = Position().ship(100, "Probe", at=(50, 0, 0)).ship(101, "Small Transport")
    game.ship(102, "Probe", carrier=101).ship(103, "Probe").ship(104, "Probe")
    ships = preview(game, "MO 100 0 0 0; FP 101 0; CP 103 101; HD 104").forecast.ships

    assert [ship.number for ship in ships if ship.lost] == [100]
    assert [ship.number for ship in ships if ship.at is None] == [101, 102, 103, 104]


def test_the_manuals_first_turn_plays_without_a_problem():
    sheet = re.search(r"```text\n(.*?)```", MANUAL, re.DOTALL)[1]
    game = Simulation(RULESET, 4, seed=1)
    game.step({1: sheet})
    outcomes = RULESET.view(game.state, 1).outcomes

    assert len(outcomes) > 8
    assert [outcome for outcome in outcomes if outcome.problem] == []


def test_the_manual_lists_every_order():
    manual = RULESET.manual

    assert [kind for kind in LANGUAGE.kinds if f"| `{kind.syntax[:2]} " not in manual] == []


def test_a_problem_gives_a_players_name_beside_the_number():
    game = Position().player(allies=[2])
    game.players[2].name = "Ada"

    assert [problem.message for problem in preview(game, "DE 2; FE 2").problems] == [
        "Player 2 (Ada) is your ally already.",
        "Player 2 (Ada) is not among your enemies.",
    ]
