import re

import pytest

from starpost_rulesets.orion import RULESET
from tests.rulesets.orion.game import WORK, Game, shipyard

MANUAL = RULESET.manual


@pytest.mark.rule("OR-162")
def test_case_and_comments_do_not_matter_and_every_order_has_a_json_form():
    sheet = "# turn 9\nMOVE s4,S5 e3 E4 Retreat=2  # go\ndesign Lancer DESTROYER gun:H*2 computer"

    assert RULESET.language.to_json(sheet) == [
        {"order": "move", "ships": ["S4", "S5"], "path": ["E3", "E4"], "retreat": 2},
        {
            "order": "design",
            "name": "lancer",
            "hull": "destroyer",
            "parts": [{"part": "gun", "variants": "h", "count": 2}, {"part": "computer"}],
        },
    ]


@pytest.mark.rule("OR-162")
def test_ship_numbers_are_never_used_again():
    game = shipyard().ships("E3", "corvette", "corvette").play(f"{WORK}; scrap S2; build E3 scout")

    assert list(game.fleet()) == ["S1", "S3"]


@pytest.mark.rule("OR-163")
def test_purchases_of_all_kinds_are_one_sequence():
    def results(orders):
        return Game().money(2).knows("guns1 rifles1").play(orders).results()

    assert results("buycard; learn battery1") == ["done", "cannot_pay"]
    assert results("learn battery1; buycard") == ["done", "cannot_pay"]


@pytest.mark.rule("OR-163")
@pytest.mark.parametrize(
    ("first", "second", "invalid"),
    [
        ("jobs E3 w=1", "jobs E3 f=1", "jobs E3 w=* s=*"),
        ("vote no", "vote yes", "vote P2"),
        ("tiebreak no", "tiebreak yes", "tiebreak"),
        ("prefer lab", "prefer guns1", "prefer magic"),
        ("policy pirates pay", "policy pirates refuse", "policy pirates maybe"),
    ],
)
def test_the_last_valid_line_on_a_topic_counts(first, second, invalid):
    game = Game().bill("free_trade").play(f"{first}; {second}; {invalid}")
    alone = Game().bill("free_trade").play(second)

    assert [each.status for each in game.leader().outcomes] == ["skipped", "done", "refused"]
    assert (game.empire(), game.state.history) == (alone.empire(), alone.state.history)


@pytest.mark.rule("OR-164", "OR-167")
def test_standing_orders_apply_at_once_and_persist_while_others_last_a_turn():
    game = shipyard()
    assert (game.empire().autofeed, game.empire().pays_pirates) == (True, True)
    standing = "design x frigate; prefer lab; policy autofeed off; policy pirates refuse"

    game.play(f"{WORK}; build E3 x; {standing}").play()

    empire = game.empire()
    assert (empire.preferences, empire.autofeed, empire.pays_pirates) == (["lab"], False, False)
    assert ("x" in game.leader().designs, len(game.fleet()), game.output().workers) == (True, 1, 0)


@pytest.mark.rule("OR-164")
@pytest.mark.parametrize("name", ["lab", "terraform", "fort", "x" * 21, "x-wing"])
def test_a_design_needs_a_plain_name_of_its_own(name):
    assert [severity for _, severity, _ in Game().check(f"design {name} frigate")] == ["error"]


@pytest.mark.rule("OR-165")
def test_a_bad_line_is_refused_by_number_and_the_others_stand():
    game = Game().hand("march").ships("E3", "corvette tanks")
    sheet = "mvoe S1 E4; move S9 E4; move S1 G3; move S1 E4 F3 F2; play march; move S1 E4 F3"

    assert game.check(sheet) == [
        (1, "error", "unknown_order"),
        (2, "error", "unknown_ship"),
        (3, "error", "broken_path"),
        (4, "error", "path_too_long"),
    ]
    assert game.play(sheet).fleet() == {"S1": "F3"}


@pytest.mark.rule("OR-165")
def test_ships_lost_earlier_in_the_turn_drop_out_of_a_move():
    game = Game().knows("fuel1").ships("E4", "corvette gun", "titan").knows("fuel5", 2)
    game.ships("F4", "titan gun", owner=2).state.chair = 2

    game.play("move S1,S2 F3; move S1 E3", "move S1 E4 retreat=1", battle=[10, 1])

    assert (game.fleet(), game.results()) == ({"S2": "F3"}, ["done", "ship_lost"])


def test_what_may_yet_become_possible_is_a_warning_and_not_an_error():
    game = Game().knows("guns1 rifles1").money(1).colony("E3", 3)

    assert game.check("jobs E3 w=1; build E3 colony; learn battery1 from P2") == [
        (1, "warning", "starvation"),
        (2, "warning", "cannot_pay"),
        (3, "warning", "offer_needed"),
    ]


def test_a_preview_shows_what_is_made_bought_and_wasted_as_the_turn_then_does():
    game = Game().colony("E3", 7).money(1)
    sheet = "jobs E3 f=3 w=2 s=1; build E3 customs"

    preview = game.preview(sheet)

    assert "Customs for 4 PP." in preview.text
    assert "2 production, 3 research, 2 food, 1 without a job" in preview.text
    view = game.play(sheet).view()
    assert preview.forecast.production == view.production
    assert (preview.forecast.accounts, preview.forecast.outcomes) == (*view.accounts, view.outcomes)


def test_a_preview_neither_explores_nor_fights():
    game = Game().knows("fuel3").unexplored("E2").ships("E3", "corvette", "frigate gun")

    preview = game.ships("E4", "corvette", owner=2).preview("move S1 E2; move S2 E4")

    assert [each.message for each in preview.forecast.outcomes] == [
        "It explores E2.",
        "It attacks the enemy last seen at E4.",
    ]


def test_the_manuals_first_turn_is_played_as_written():
    sheet = re.search(r"```text\n(.*?)```", MANUAL, re.DOTALL)[1]

    game = Game(4, opening=True).play(sheet, explore=[3, 3])

    assert set(game.results()) == {"done"}


def test_the_manual_shows_every_order():
    manual = RULESET.manual

    assert [h.example for h in RULESET.language.help() if f"`{h.example}`" not in manual] == []


@pytest.mark.rule("OR-165")
@pytest.mark.parametrize(
    ("orders", "result"),
    [
        ("break P3", "no_treaty"),
        ("treaty P2 pact", "treaty_in_force"),
        ("give P1 1", "not_a_rival"),
        ("give P4 1", "unknown_leader"),
        ("jobs G5 f=1", "not_your_colony"),
        ("jobs E3 f=99", "too_few_colonists"),
        ("food 1 E3 E3", "same_colony"),
        ("jobs E3 f=10; food 1 E3 E2", "nothing_shipped"),
        ("transfer 1 E3 E3", "same_colony"),
        ("scrap S1; scrap S1", "unknown_ship"),
        ("scrap S1; refit S1", "ship_lost"),
        ("refit S1 yacht", "unknown_design"),
        ("build E3 yacht", "unknown_item"),
        ("build E3 customs derelict", "unknown_design"),
        ("learn battery1; learn battery1", "subtech_held"),
        ("election; election", "no_election"),
        ("invade G5", "no_marines"),
        ("forbid A1", "off_map"),
        ("vote yes", "no_vote"),
    ],
)
def test_an_order_that_makes_no_sense_is_answered_with_its_reason(orders, result):
    game = Game(3, turn=13).colony("E3", 30).colony("E2").money(50).treaty("pact")
    game.knows("guns1 rifles1").ships("E3", "corvette")

    assert game.check(orders)[-1][2] == result
    assert game.play(orders).results()[-1] == result


def test_fleets_and_designs_have_limits():
    game = shipyard().money(1000).ships("E3", *["corvette"] * 299)
    designs = "; ".join(f"design d{number} frigate" for number in range(198))

    game.play(f"{WORK}; build E3 scout x2; {designs}; design d0 titan")

    assert (len(game.fleet()), len(game.leader().designs)) == (300, 200)
    assert game.results()[1] == "too_many_ships"
    assert game.results()[-2:] == ["too_many_designs", "done"]


def test_a_preview_lands_marines_without_rolling():
    game = Game().ships("E7", "frigate troops")

    assert game.preview("invade E7").forecast.outcomes[0].message == "2 marines land."


def test_orders_past_the_thousandth_are_refused_and_not_kept():
    game = Game().play("forbid E2;; # a remark;" * 1000 + "allow E2;" * 500)

    assert game.leader().bans == ["E2"]
    assert set(game.results()[1000:]) <= {"too_many_orders", "more_refused"}
    assert 1000 < len(game.results()) <= 1101


def test_a_design_of_hundreds_of_parts_is_refused():
    assert Game().check("design x titan" + " thruster*28" * 28) == [(1, "error", "illegal_design")]


def test_no_tables_give_more_than_twelve_activations():
    game = Game(races={"restless": {"effects": ["moves +99"]}}).race("restless")

    assert game.empire().activations == 12


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("break P2", "You have no treaty with Leader 2."),
        ("vote yes", "Vote for Leader 2 (P2), or abstain."),
        ("play free_trade", "You have no Free Trade card in hand."),
        ("build E3 subfarm", "You lack the technology for Subterranean Farm."),
        ("learn fuel1", "Standard Cells is not missing from a technology of yours."),
        (
            "research physics lab soil",
            "For level 1 of physics, name two of Standard Cells (`fuel1`), Drive 1 (`drive1`) "
            "and Shields 1 (`shields1`).",
        ),
    ],
)
def test_a_problem_gives_names_and_beside_them_any_code_that_has_to_be_typed(line, message):
    game = Game(turn=14)
    game.state.candidates = [2]

    assert [problem.message for problem in game.preview(line).problems] == [message]
