import pytest

from tests.rulesets.orion.game import Game


def open_missions(game, viewer=1):
    return [mission.id for mission in game.view(viewer).missions if mission.open]


@pytest.mark.rule("OR-30", "OR-33")
def test_stage_one_deals_a_new_common_mission_each_turn_and_then_discards_them():
    game = Game(opening=True, missions={}).wait(5)

    assert len(set(open_missions(game))) == 6
    assert open_missions(game, 2) == open_missions(game)
    assert [id[0] for id in open_missions(game.play())] == ["2"]


@pytest.mark.rule("OR-30")
def test_each_leader_may_complete_a_stage_one_mission_once():
    game = Game(turn=2).mission(1, "colonies-2").colony("E4").play()
    assert (game.payments(), game.payments(2)) == ({"missions": 2}, {})

    game.colony("E8", owner=2).play()

    assert ("missions" in game.payments(), game.payments(2)["missions"]) == (False, 2)


@pytest.mark.rule("OR-31")
def test_stage_two_missions_are_secret_and_outlast_their_stage():
    game = Game(turn=11, missions={}).play(mission=[0, 8])
    assert (open_missions(game, 2), open_missions(game)) == (["2-bases-1"], ["2-colonies-6"])

    game.play(mission=[0]).colonies("E2 F2 F3 E4 D4").colony("D3", base="starbase")
    game.play(mission=[0])

    assert game.payments()["missions"] == 3
    assert "2-colonies-6" not in open_missions(game)
    assert "2-bases-1" in open_missions(game, 2)


@pytest.mark.rule("OR-32")
def test_a_stage_three_mission_goes_only_to_those_who_complete_it_first():
    game = Game(3, turn=12, missions={}).play(mission=[4])
    assert open_missions(game, 3) == ["3-hull-5"]

    game.ships("E3", "dreadnought").ships("G5", "titan", owner=2).play(mission=[0])
    assert [game.payments(seat).get("missions") for seat in (1, 2, 3)] == [5, 5, None]

    assert "missions" not in game.ships("C7", "titan", owner=3).play(mission=[0]).payments(3)


@pytest.mark.rule("OR-33")
@pytest.mark.parametrize(
    "reached",
    [
        *("colonies-3", "population-5", "techs-6", "fields-2", "buildings-2", "explored-1"),
        *("reserve-7", "armed-1", "hull-3", "bases-1", "treaties-1", "kills-1", "blockades-1"),
        "captures-1",
    ],
)
def test_a_mission_completes_when_its_counter_reaches_its_number(reached):
    counter, _, number = reached.partition("-")
    game = Game(3).money(7).knows("fuel3").levels(weapons=2, planetology=1).treaty("pact", 1, 3)
    game.colony("E3", buildings="lab autofarm", base="starbase").unexplored("E2")
    game.colony("E4", size="tiny", type="ocean").colony("G4", owner=2)
    game.ships("E3", "destroyer gun").ships("F3", "corvette", owner=2)
    game.ships("G4", "frigate troops").ships("G5", "corvette").ships("E3", "corvette")
    game.mission(2, reached, 1).mission(2, f"{counter}-{int(number) + 1}", 1)

    game.play(
        "jobs E3; move S1 F3; move S4 E2; invade G4", battle=[10], explore=[3], invasion=[9, 1]
    )

    assert [mission.completed_by for mission in game.state.missions] == [[1], []]


@pytest.mark.rule("OR-33")
def test_a_reward_does_not_count_for_another_mission_but_does_for_victory():
    game = Game(turn=18).money(3, 5).mission(2, "colonies-1", 1).mission(2, "reserve-4", 1).play()

    assert (game.leader().reserve, game.ending) == (6, ("territory", [1]))
