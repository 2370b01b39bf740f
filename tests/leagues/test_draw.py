import itertools
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from starpost_gateway.leagues.draw import draw


def season(entrants, seats, rounds, seed=1, rotate=True):
    """Every table of every round."""
    names, luck, tables = [f"p{n}" for n in range(entrants)], Random(seed), []
    for _ in range(rounds):
        tables += draw(names, seats, tables, luck, rotate)
    return tables


def repeats(tables):
    met = Counter(
        pair for table in tables for pair in itertools.combinations(sorted(filter(None, table)), 2)
    )
    return sum(met.values()) - len(met)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 30), st.integers(2, 8))
def test_everybody_gets_one_seat_and_bots_are_few_and_spread_evenly(entrants, seats):
    tables = season(entrants, seats, rounds=1)

    seated = [who for table in tables for who in table if who]
    bots = [table.count(None) for table in tables]
    assert sorted(seated) == sorted(f"p{n}" for n in range(entrants))
    assert all(len(table) == seats for table in tables)
    assert sum(bots) < seats
    assert max(bots, default=0) - min(bots, default=0) <= 1


@pytest.mark.parametrize(
    ("entrants", "seats", "rounds"), [(9, 3, 4), (12, 3, 3), (16, 4, 3), (24, 4, 4), (12, 2, 6)]
)
@pytest.mark.parametrize("seed", range(3))
def test_nobody_meets_twice_where_that_is_easily_avoided(entrants, seats, rounds, seed):
    assert repeats(season(entrants, seats, rounds, seed)) == 0


def test_three_tables_of_four_cannot_avoid_three_repeats_and_have_no_more():
    assert repeats(season(12, 4, rounds=2)) == 3


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_at_a_single_table_everybody_has_each_seat_once(seats):
    for holders in zip(*season(seats, seats, rounds=seats), strict=True):
        assert len(set(holders)) == seats


def test_the_game_against_a_bot_goes_to_each_in_turn():
    tables = season(5, 2, rounds=4)

    assert len({who for table in tables if None in table for who in table if who}) == 4


def test_without_rotation_a_past_seat_says_nothing_about_the_next():
    pairs = [season(3, 3, rounds=2, seed=seed, rotate=False) for seed in range(300)]

    kept = sum(first[0] == second[0] for first, second in pairs)
    assert 75 < kept < 125
