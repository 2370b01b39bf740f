import msgspec
import pytest

from starpost.rules import MAJOR
from starpost_rulesets.galaxyng import RULESET
from tests.rulesets.galaxyng.scenario import Scenario


def news(game, kind, viewer="Orvani"):
    return [item for item in RULESET.briefing(game.view(viewer)).news if item.kind == kind]


def todo(game):
    return {item.text: item.at for item in RULESET.briefing(game.view()).todo}


def losses_by_round(battle):
    return {each.label: sum(loss.count for loss in each.losses) for each in battle.rounds}


def test_a_battle_is_told_to_each_side_and_round_by_round(game):
    game.ships("Orvani", "2 Raider", "Brine")
    game.ships("Tesk", "5 Probe", "Brine")
    game.play()

    (ours,), (theirs,) = news(game, "battle"), news(game, "battle", "Tesk")
    assert ours.text == "Your 2 Raiders destroyed 5 Probes of Tesk at Brine and lost no ships."
    assert theirs.text == "You lost 5 Probes at Brine to 2 Raiders of Orvani."
    assert ours.at == "planet-2"
    assert [(side.name, side.won) for side in ours.battle.sides] == [
        ("Orvani", True),
        ("Tesk", False),
    ]
    assert losses_by_round(ours.battle) == {"Round 1": 2, "Round 2": 2, "Round 3": 1}


def test_the_late_rounds_of_a_long_battle_are_told_together(game):
    game.ships("Orvani", "1 Raider", "Brine")
    game.ships("Tesk", "30 Probe", "Brine")
    game.play()

    rounds = losses_by_round(news(game, "battle")[0].battle)
    assert (len(rounds), rounds["Rounds 12 to 30"]) == (12, 19)


def test_nobody_wins_a_stand_off(game):
    game.ships("Orvani", "1 Fort", "Brine")
    game.ships("Tesk", "1 Fort", "Brine")
    game.play()

    told = news(game, "battle")[0]
    assert told.text == "Your 1 Fort faced 1 Fort of Tesk at Brine. Nobody lost a ship."
    assert not any(side.won for side in told.battle.sides)


def test_a_battle_stored_without_its_rounds_is_told_as_a_whole(game):
    game.ships("Orvani", "1 Raider", "Brine")
    game.ships("Tesk", "3 Probe", "Brine")
    game.play()
    stored = msgspec.to_builtins(game.view())
    for field in ("rounds", "casualties", "winners"):
        del stored["battles"][0][field]

    told = RULESET.briefing(msgspec.convert(stored, RULESET.view_type)).news

    assert [losses_by_round(each.battle) for each in told if each.battle] == [
        {"The whole battle": 3}
    ]


def test_a_capture_is_major_news_for_both_and_the_loser_is_told_that_it_is_out(game):
    game.ships("Orvani", "1 Raider", "Cinder")
    game.planet("Dune", owner="Tesk", population=8)
    game.play()

    assert news(game, "planet_captured")[0].text.startswith("You bombed Cinder and took it from")
    assert news(game, "planet_lost", "Tesk")[0].importance == MAJOR
    assert not RULESET.briefing(game.view("Tesk")).out

    game.ships("Orvani", "1 Raider", "Dune")
    game.play(vool="Q Vool")

    assert RULESET.briefing(game.view("Tesk")).out
    told = [item.text for item in news(game, "announcement", "Tesk")]
    assert "You have lost your last planet, and the game." in told
    assert RULESET.standings(game.game).summary == "Orvani won as the last race left in the galaxy."


def test_colonies_arrivals_and_new_ships_are_news_for_one_turn(game):
    game.ships("Orvani", "1 Hauler", "Aster", COL=1)
    game.ships("Orvani", "1 Probe", "Aster", to="Dune", distance=3)
    game.play("O AutoUnload\nS 1 Brine\nP Aster Raider")

    told = [item.text for item in RULESET.briefing(game.view()).news]
    assert told == [
        "Your colonists settled Brine. It has room for 500 people, and resources of 2.",
        "Your ships reached Dune, a free planet of size 400.",
        "Aster built 3 Raiders.",
    ]
    game.play("P Aster MAT")
    assert RULESET.briefing(game.view()).news == []


def test_an_attack_is_announced_with_the_turn_in_which_it_arrives(game):
    game.ships("Tesk", "2 Raider", "Ember", to="Aster", distance=26)

    assert news(game, "incoming")[0].text.endswith("heading for Aster. They arrive in 2 turns.")
    assert todo(game)["Aster has no defenders, and foreign ships are coming."] == "planet-1"
    game.play()
    assert news(game, "incoming")[0].text.endswith("They arrive this turn.")
    game.play()
    assert game.planet("Aster").owner == 2


def test_the_to_dos_lead_from_building_transports_to_sending_them(game):
    assert list(todo(game).values()) == ["planet-1"]
    game.play("P Aster Freighter")
    assert todo(game) == {
        "Group 1 (4 Freighters) can take colonists from Aster to a free planet.": "group-1"
    }


@pytest.mark.parametrize(("turn", "fatal"), [(0, 3), (20, 6)])
def test_missed_turns_count_up_to_the_one_that_removes_a_race(turn, fatal):
    game = Scenario(turn)
    for missed in range(1, fatal):
        game.play(None)
        (threat,) = [each for each in RULESET.briefing(game.view()).progress if each.threat]
        assert (threat.value, threat.target) == (missed, fatal)
    game.play(None)
    assert RULESET.briefing(game.view()).out
