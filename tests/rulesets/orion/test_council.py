import pytest

from tests.rulesets.orion.game import Game


def tallies(game):
    return {each.option: each.votes for each in game.view().last_vote.tallies}


def decision(game):
    return game.view().last_vote.passed, game.view().last_vote.affects


@pytest.mark.rule("OR-150", "OR-151")
def test_the_bill_is_known_in_advance_and_voted_on_with_the_colonies_held_after_movement():
    game = Game(turn=6).planet("E4").ships("E3", "destroyer colony").play(bill=[0])
    assert game.view(2).agenda.bill == "free_trade"

    game.play("vote yes; move S1 E4", "vote no")

    assert (tallies(game), decision(game)) == ({"yes": 2, "no": 1}, (True, None))


@pytest.mark.rule("OR-152", "OR-155")
def test_votes_are_bought_at_three_bc_as_far_as_the_reserve_goes_and_not_by_abstainers():
    game = Game().bill("free_trade").money(8, 8).play("vote yes buy=5", "vote abstain buy=1")

    assert (tallies(game), game.results()) == ({"yes": 3}, ["cut_short"])
    assert [leader.reserve for leader in game.state.leaders] == [2, 8]
    assert [(each.seat, each.votes) for each in game.view("public").last_vote.bought] == [(1, 2)]


@pytest.mark.rule("OR-152", "OR-159", "OR-13")
def test_only_colonies_count_in_an_election():
    def game():
        return Game(turn=14).race("merchant").money(30)

    election = game()
    election.state.candidates = [1]

    assert tallies(game().bill("free_trade").play("vote yes")) == {"yes": 2}
    assert tallies(election.play("vote P1 buy=5; tiebreak P1")) == {"P1": 1}
    assert (election.leader().reserve, election.ending) == (30, (None, []))


@pytest.mark.rule("OR-155", "OR-167")
def test_a_bill_fails_if_nobody_votes_and_a_vote_for_what_is_gone_is_an_abstention():
    assert decision(Game().bill("free_trade").play()) == (False, None)

    game = Game().bill("capital").money(9).play("vote E4 buy=1", "vote yes")

    assert (game.results(), game.results(2)) == (["counted_as_abstention"], ["wrong_option"])
    assert (decision(game), game.leader().reserve) == ((False, None), 9)


@pytest.mark.rule("OR-154", "OR-156", "OR-161")
@pytest.mark.parametrize(
    ("bill", "orders", "expected"),
    [
        ("free_trade", ["vote yes; tiebreak no", "vote no"], (True, None)),
        ("free_trade", ["tiebreak P2 yes", "vote no", "vote yes"], (True, None)),
        ("free_trade", ["", "vote yes; tiebreak yes", "vote no"], (False, None)),
        ("marshal", ["tiebreak P1 P3", "vote P2", "vote P3"], (True, "P3")),
        ("marshal", ["", "vote P3", "vote P2"], (True, "P2")),
        ("capital", ["", "vote G5", "vote C7"], (True, "C7")),
        ("frontier_aid", ["vote yes; tiebreak P3"], (True, "P3")),
        ("frontier_aid", ["vote yes"], (True, "P1")),
    ],
)
def test_ties_go_to_the_chairs_vote_then_the_chairs_list_and_then_a_fixed_order(
    bill, orders, expected
):
    assert decision(Game(3).bill(bill).play(*orders)) == expected


@pytest.mark.rule("OR-157")
def test_each_bill_comes_up_once():
    game = Game(turn=6)

    bills = [game.play().state.bill for _ in range(12)]

    assert sorted(bills) == sorted(game.state.tables.bills)


@pytest.mark.rule("OR-157")
@pytest.mark.parametrize(
    ("bill", "vote", "figure", "values"),
    [
        ("free_trade", "yes", "bc_per_trader", [3, 3, 2]),
        ("mobilisation", "yes", "pp_per_worker", [4, 4, 3]),
        ("famine_relief", "yes", "food", [1, 1, 0]),
        ("science_ethics", "yes", "rp_per_scientist", [2, 2, 3]),
        ("censure", "P2", "pp_per_worker", [2, 3, 3]),
        ("censure", "P1", "pp_per_worker", [3, 3, 3]),
        ("capital", "E7", "bc", [2, 2, 2]),
        ("open_lanes", "yes", "range", [1, 1, 0]),
        ("arms_limit", "yes", "supply", [0, 0, 4]),
        ("marshal", "P2", "activations", [3, 3, 2]),
    ],
)
def test_a_law_lasts_for_its_term(bill, vote, figure, values):
    game, seen = Game().levels(2, weapons=1).bill(bill).play(f"vote {vote}"), []
    for _ in values:
        yields = game.view(2).colonies[1].yields
        seen.append(getattr(yields if hasattr(yields, figure) else game.empire(2), figure))
        game.play()

    assert seen == values


@pytest.mark.rule("OR-157", "OR-14")
@pytest.mark.parametrize(
    ("bill", "vote", "reserves", "cards"),
    [
        ("wealth_tax", "yes", [1, 0], 1),
        ("frontier_aid", "yes", [1, 10], 1),
        ("patronage", "P2", [1, 8], 2),
    ],
)
def test_some_bills_pay_or_tax_at_once(bill, vote, reserves, cards):
    game = Game().colony("E4").money(1, 4).bill(bill).play(f"vote {vote}")

    assert [leader.reserve for leader in game.state.leaders] == reserves
    assert len(game.leader(2).cards) == cards


@pytest.mark.rule("OR-158", "OR-18")
@pytest.mark.parametrize(("turn", "called"), [(12, False), (13, True), (17, True), (18, False)])
def test_an_election_is_called_for_five_bc_on_turns_13_to_17(turn, called):
    game = Game(3, turn).money(5).play("election")

    assert (game.state.candidates == [1], game.leader().reserve) == (called, 0 if called else 5)


@pytest.mark.rule("OR-158")
def test_an_election_replaces_the_bill_and_only_its_callers_stand():
    game = Game(3, turn=13).money(5, 0, 5).play("election", "", "election")

    agenda = game.view(2).agenda
    assert (agenda.bill, agenda.options, game.state.past_bills) == (None, ["P1", "P3"], [])
    assert game.check("vote P2", seat=2) == [(1, "error", "wrong_option")]


@pytest.mark.rule("OR-158")
@pytest.mark.parametrize(("more", "result"), [("E2 E4", "no_election"), ("E2 E4 F2", "done")])
def test_one_of_the_last_two_leaders_needs_two_thirds_of_the_colonies_to_call(more, result):
    game = Game(turn=13).money(5).colonies(more).colony("E8", owner=2)

    assert game.play("election").results() == [result]


@pytest.mark.rule("OR-167", "OR-159")
def test_a_candidate_may_abstain():
    game = Game(turn=14).colony("E4")
    game.state.candidates = [1]

    assert (game.play("vote abstain").results(), tallies(game)) == (["done"], {})


def test_the_council_has_no_business_once_the_bills_run_out():
    game = Game()
    game.state.past_bills = list(game.state.tables.bills)

    assert game.play().view().agenda is None
