import pytest

from starpost.rules import Dice
from starpost_rulesets.orion import RULESET
from tests.rulesets.orion.game import Game, start


@pytest.mark.rule("OR-15")
@pytest.mark.parametrize(("turn", "reached"), [(6, "E4"), (7, "F4")])
def test_in_stage_one_ships_stay_next_to_their_homeworld(turn, reached):
    game = Game(turn=turn).knows("fuel3").colony("E4").ships("E4", "corvette")

    assert game.play("move S1 F4").fleet() == {"S1": reached}


@pytest.mark.rule("OR-16", "OR-17", "OR-18", "OR-160")
def test_a_game_is_eighteen_steps_in_three_stages_with_a_council_from_turn_seven():
    game, seen = Game(opening=True), []
    while RULESET.awaiting(game.state).must == (1, 2):
        view = game.view()
        seen.append((view.turn, view.stage, view.agenda is not None, view.chair is not None))
        game.play()

    assert seen == [(turn, (turn + 5) // 6, turn >= 7, turn >= 7) for turn in range(1, 19)]
    assert game.state.ending == "territory"


@pytest.mark.rule("OR-17")
def test_no_order_names_another_leader_before_contact():
    orders = "treaty P2 pact; give P2 1; offer P2 guns1; play spy P2; play unrest E7; invade E7"
    game = Game(turn=6).money(5).knows("guns1").hand("spy unrest").play(f"{orders}; vote yes")

    assert game.results() == ["no_contact"] * 7


@pytest.mark.rule("OR-19", "OR-20", "OR-163")
def test_orders_run_in_their_phases_wherever_they_are_written():
    game = Game().bill("free_trade").money(0, 2).colony("E3", 2).hand("windfall")
    game.planet("E4").ships("E3", "destroyer colony")

    game.play(
        "vote yes buy=1; move S1 E4; build E3 customs; jobs E3 f=1 w=1; play windfall", "give P1 2"
    )

    assert list(game.payments().items()) == [
        ("gifts received", 2),
        ("cards", 3),
        ("extra PP", -1),
        ("votes", -3),
    ]
    assert game.view().last_vote.tallies[0].votes == 2 + 1


@pytest.mark.rule("OR-21", "OR-23")
def test_the_token_goes_clockwise_and_the_direction_of_play_alternates():
    game = Game(4, turn=6).play(token=[2])

    assert (game.view().chair, game.view().turn_order) == (3, [3, 4, 1, 2])
    assert game.play().view().turn_order == [4, 3, 2, 1]
    assert game.play().view().turn_order == [1, 2, 3, 4]


@pytest.mark.rule("OR-23")
def test_stage_one_is_played_in_seat_order_and_later_the_token_skips_the_fallen():
    assert Game(4, turn=2).view().turn_order == [1, 2, 3, 4]

    game = Game(4)
    del game.state.colonies["H2"]

    assert game.play().view().turn_order == [3, 1, 4]


@pytest.mark.rule("OR-22")
@pytest.mark.parametrize("chair", [1, 2])
def test_the_token_holder_moves_first(chair):
    game = Game().treaty("alliance").planet("E4")
    game.ships("E3", "destroyer colony").ships("E3", "destroyer colony", owner=2)
    game.state.chair = chair

    assert game.play("move S1 E4", "move S1 E4").owner("E4") == chair


@pytest.mark.rule("OR-24")
def test_one_leaders_draws_do_not_shift_anothers():
    def second_leader(first_sheet, key=b"key"):
        state = start(race="klakon")
        sheets = {1: first_sheet, 2: "buycard\nmove S1 E8\nmove S2 F7"}
        view = RULESET.view(RULESET.resolve(state, sheets, [], Dice(key)), 2)
        return view.cards, view.events

    assert second_leader("buycard\nmove S1 E2") == second_leader("")
    assert second_leader("", key=b"other") != second_leader("")


@pytest.mark.rule("OR-160")
def test_a_report_already_shows_the_new_turns_card_mission_chair_and_bill():
    game = Game(turn=6, missions={}).play(deal=[0, 1], mission=[0, 1], token=[1], bill=[1])

    view = game.view()
    assert [card.id for card in view.cards] == ["windfall"]
    assert [mission.id for mission in view.missions if mission.open] == ["2-colonies-6"]
    assert (view.turn, view.chair, view.agenda.bill) == (7, 2, "open_lanes")
