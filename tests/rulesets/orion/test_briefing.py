import pytest

from starpost.rules import MAJOR, Loss
from starpost_rulesets.orion import RULESET
from tests.rulesets.orion.game import Game
from tests.rulesets.orion.test_reports import skirmish


def briefing(game, viewer=1):
    return RULESET.briefing(game.view(viewer))


def news(game, kind, viewer=1):
    return [item for item in briefing(game, viewer).news if item.kind == kind]


def test_figures_come_with_their_changes():
    game = Game().colony("E3", 3).money(3).play("build E3 colony").play("research physics")

    figures = {each.key: (each.value, each.change) for each in briefing(game).figures}

    assert figures == {
        "reserve": (3, 1),
        "colonies": (1, 0),
        "colonists": (5, 1),
        "pp": (0, -6),
        "rp": (3, 3),
        "technologies": (1, 1),
        "ships": (1, 0),
    }
    assert briefing(game).last_turn == 18


def test_a_lost_colony_heads_the_news_and_its_battle_is_told_round_by_round():
    invasion, battle, *_ = briefing(skirmish(), 2).news

    assert (invasion.importance, invasion.at) == (MAJOR, "G4")
    assert invasion.text == "Leader 1 invaded your colony at G4 with 2 marines, and captured it."
    assert invasion.battle.losses(1) == {"Soldier": 1}
    assert battle.text == "Leader 1 attacked you at G4, and won. You lost 1 Corvette."
    assert [(each.label, each.losses) for each in battle.battle.rounds] == [
        ("Round 1", []),
        ("Round 2", [Loss(1, "Corvette", 1)]),
    ]
    assert [side.won for side in battle.battle.sides] == [True, False]


@pytest.mark.rule("OR-172")
def test_everyone_hears_that_the_guardian_is_dead():
    game = Game(monsters={"guardian": {"hull_points": 1, "guns": 0}}).knows("fuel2")

    game.ships("E4", "frigate gun").play("move S1 E5", battle=[10])

    for viewer in (1, 2, "public"):
        (item,) = news(game, "guardian", viewer)
        assert (item.at, item.importance) == ("E5", MAJOR)
        assert item.text.startswith("Leader 1 destroyed the Guardian.")
    assert briefing(game, 2).progress[0].threat


def test_a_rival_near_a_victory_is_a_threat():
    def threats(game):
        return [
            (each.seat, each.value, each.target) for each in briefing(game).progress if each.threat
        ]

    assert threats(Game(3).levels(2, physics=4)) == []
    assert threats(Game(3).levels(2, physics=5)) == [(2, 5, 6)]
    assert threats(Game(3, turn=13).money(0, 5).play("", "election")) == [(2, 1, 2)]


def test_hunger_and_blockades_want_an_order():
    game = Game().colony("E2", 3, type="barren").ships("E3", "corvette", owner=2)

    hunger, blockade = briefing(game).todo[:2]

    assert (hunger.at, blockade.at) == ("planet-E2", "planet-E3")
    assert "will lose 2 colonists" in hunger.text
    assert "blockaded" in blockade.text


def test_an_order_that_failed_is_news_in_the_players_words():
    (item,) = news(Game().play("build E3 colony"), "order_skipped")

    assert item.text.startswith("“Build a colony ship at E3” was not carried out. It costs 7 PP")


def test_the_ending_says_who_won_and_why():
    game = Game(turn=18).colony("E2").play()

    summary = "Leader 1 won by territory, with the most colonies after turn 18."
    assert RULESET.standings(game.state).summary == briefing(game, 2).news[0].text == summary


def test_the_parties_to_a_treaty_are_told_of_it_as_you():
    game = Game(3, turn=8).play("treaty P2 pact", "treaty P1 pact")
    assert [news(game, "treaty", viewer)[0].text for viewer in (1, 2, 3)] == [
        "You and Leader 2 made a pact.",
        "You and Leader 1 made a pact.",
        "Leader 1 and Leader 2 made a pact.",
    ]

    game.play("break P2")
    assert [news(game, "treaty", viewer)[0].text for viewer in (1, 2)] == [
        "You broke the pact with Leader 2.",
        "Leader 1 broke the pact with you.",
    ]
