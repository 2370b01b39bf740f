from fractions import Fraction

import pytest

from starpost_gateway.leagues.scoring import Finish, Move, TieBreak, fill_divisions, moves, rank

SCALE = [5, 3, 1]


def game(name, *order, **more):
    """One game with no ties. A dash is a bot."""
    return [
        Finish(who, name, place, won=place == 1, **more.get(who, {}))
        for place, who in enumerate(order, 1)
        if who != "-"
    ]


def table(finishes, *tie_breaks, lots="abcd"):
    ranked = rank({who: n for n, who in enumerate(lots)}, finishes, SCALE, tie_breaks)
    return [(tally.account_id, tally.points, tally.decided_by) for tally in ranked]


@pytest.mark.parametrize(
    ("place", "shared_by", "points"),
    [(1, 1, 5), (3, 1, 1), (4, 1, 0), (1, 2, 4), (2, 3, Fraction(4, 3)), (1, 4, Fraction(9, 4))],
)
def test_tied_seats_share_the_points_of_the_places_they_cover(place, shared_by, points):
    assert Finish("a", "g", place, shared_by).points(SCALE) == points


def test_tenths_add_up_to_a_tie():
    finishes = [*game("g", "-", "-", "a"), *game("h", "-", "a"), *game("i", "b")]

    first, second = rank({"a": 2, "b": 1}, finishes, [0.3, 0.2, 0.1], [])

    assert (first.account_id, first.decided_by, first.points) == ("b", "lot", second.points)


def test_a_forfeit_earns_nothing_and_loses_to_everybody_who_stayed():
    finishes = game("g", "a", "-", "-", "b", a={"forfeited": True})

    assert table(finishes, TieBreak.wins, TieBreak.head_to_head, lots="ab") == [
        ("b", 0, "head_to_head"),
        ("a", 0, None),
    ]


def test_tie_breaks_apply_in_the_stated_order():
    finishes = [*game("g", "-", "a", "b"), *game("h", "-", "a"), *game("i", "b")]

    wins_first = table(finishes, TieBreak.wins, TieBreak.head_to_head, lots="ab")
    meeting_first = table(finishes, TieBreak.head_to_head, TieBreak.wins, lots="ba")

    assert wins_first == [("b", 6, "wins"), ("a", 6, None)]
    assert meeting_first == [("a", 6, "head_to_head"), ("b", 6, None)]


def test_head_to_head_counts_only_games_among_those_still_tied():
    finishes = [*game("g", "c", "b"), *game("h", "-", "a", "d")]

    assert table(finishes, TieBreak.head_to_head, lots="bacd")[1] == ("b", 3, "lot")


def test_stronger_opponents_break_a_tie():
    finishes = [*game("g", "a", "-", "c"), *game("h", "b", "d")]

    assert table(finishes, TieBreak.opponents)[:2] == [("b", 5, "opponents"), ("a", 5, None)]


def test_a_circle_of_wins_falls_to_missed_turns_and_then_to_the_lot():
    finishes = [*game("g", "a", "b", a={"missed_turns": 1}), *game("h", "b", "c")]
    finishes += game("i", "c", "a")

    assert table(finishes, TieBreak.head_to_head, TieBreak.missed_turns, lots="acb") == [
        ("c", 8, "lot"),
        ("b", 8, "missed_turns"),
        ("a", 8, None),
    ]


def test_neighbouring_divisions_swap_their_last_and_first():
    moved = moves(["abcd", "efgh", "ijkl"], promote=1)

    assert moved == {"d": "relegated", "e": "promoted", "h": "relegated", "i": "promoted"}


def test_no_more_than_half_of_a_division_moves_either_way():
    assert moves(["abcdef", "ghi", ""], promote=3) == {"f": Move.relegated, "g": Move.promoted}
    assert moves(["ab", "cd"], promote=0) == {}


def test_the_unplaced_even_out_the_divisions_with_the_strongest_on_top():
    assert fill_divisions([0, 0], "abc") == {"a": 1, "b": 1, "c": 2}
    assert fill_divisions([2, 0, 9], "abcd") == {"a": 1, "b": 2, "c": 2, "d": 2}
