import pytest

from starpost.rules import MAJOR, Dice, Loss, Units
from starpost_rulesets.silverfall import RULESET
from tests.rulesets.silverfall.position import RING, SAURAN, Position, new_game, off


def briefing(game, viewer=1):
    return RULESET.briefing(game.view(viewer))


def news(game, kind):
    return [item for item in briefing(game).news if item.kind == kind]


@pytest.mark.parametrize("viewer", [1, "public"])
def test_saurans_victory_is_threatened_from_the_first_turn_and_explained_at_the_end(viewer):
    game = Position(last_turn=7)
    (threat,) = (each for each in briefing(game, viewer).progress if "Sauran wins" in each.text)
    assert (threat.threat, threat.value, threat.target) == (True, 0, 7)
    assert "after turn 7, the Dark Lord Sauran wins" in briefing(game, viewer).goal
    assert briefing(game.play(), viewer).last_turn == 7
    assert news(game, "sauran_near") == []

    warning = briefing(game.idle(5), viewer).news[0]
    assert warning.text == "Sauran wins unless an empire meets a goal this turn."

    summary = "The Dark Lord Sauran won, because no empire met a goal by the end of turn 7."
    assert RULESET.standings(game.play().state).summary == summary
    assert briefing(game, viewer).news[0].text == summary
    assert len(briefing(game, viewer).scores) == 4


def test_figures_show_their_change_and_a_rivals_score_stays_secret():
    game = Position().ship(100, "Probe").planet(10, population=4000, industry=4000, artifact=RING)
    told = briefing(game.play())

    assert {figure.key: (figure.value, figure.change) for figure in told.figures} == {
        "credits": (1_039_900, 39_900),
        "score": (1_071_900, 1_071_900),
        "points": (2000, 2000),
        "planets": (2, 1),
        "industry": (4200, 4200),
        "ships": (2, 0),
    }
    assert [score.seat for score in told.scores] == [1]
    assert [(p.value, p.target) for p in told.progress if "Rings" in p.label] == [(1, 10)]


def test_the_black_hole_counts_the_planets_that_it_will_take():
    game = Position().planet(10, (306, 0, 0), 1).planet(11, (307, 0, 0), 1)

    assert briefing(game).progress[-1].text.endswith("except origins. That includes 1 of yours.")


def test_separate_fights_are_separate_battles_told_round_by_round():
    game = Position().planet(10, name="Cinder").ship(100, "Dreadnought")
    game.ship(900, "Small Fighter", SAURAN, off(5), guard=True)
    game.ship(101, "Scout Ship", at=off(0, 200)).ship(200, "Dreadnought", 2, off(0, 200))
    lost, won = news(game.play("", "DF 200 1"), "battle")

    assert lost.text == "You fought Empire 2 in open space at 200,200,0. You lost 1 Scout Ship."
    assert (lost.importance, [side.won for side in lost.battle.sides]) == (MAJOR, [False, True])
    assert (won.text, won.at) == (
        "You fought Sauran at planet 10 (Cinder). You destroyed 1 Small Fighter and lost nothing.",
        "planet-10",
    )
    assert [(side.owner, side.forces, side.won) for side in won.battle.sides] == [
        (1, [Units("Dreadnought", 1)], True),
        (0, [Units("Small Fighter", 1)], False),
    ]
    assert [(each.text, each.losses) for each in won.battle.rounds] == [
        ("You did 5 damage and took 2.", []),
        ("You did 1 damage and took none.", [Loss(1, "Small Fighter", 1)]),
    ]
    assert news(game, "ship_lost") == []


def test_a_player_without_ships_is_told_that_it_is_out():
    game = Position()
    del game.ships[9901]

    assert (briefing(game.play()).out, briefing(game, 2).out) == (True, False)
    assert briefing(game).news[0].kind == "eliminated"


def test_every_to_do_has_an_action_at_its_place():
    game = new_game()
    for _ in range(3):
        view = game.view()
        todo = RULESET.briefing(view).todo
        assert todo
        assert all(RULESET.actions(view, "", item.at) for item in todo)
        game.play(RULESET.bot(view, Dice(b"todo").stream("bot")))


def test_a_sighting_is_placed_by_the_nearest_planet():
    game = Position().ship(100, "Probe").planet(10, off(5)).ship(200, "Probe", 2, off(8)).play()

    (sighting,) = news(game, "sighting")
    assert sighting.text.startswith("Empire 2 has 1 Probe in sight near planet 10")


def test_a_rival_who_nears_the_winning_score_is_news_to_the_others():
    game = Position()
    assert news(game.play(), "rival_near") == []

    game.state.players[2].credits = 4_000_000
    (warning,) = news(game.play(), "rival_near")
    assert warning.importance == MAJOR
    assert "rival_near" not in [item.kind for item in briefing(game, 2).news]
