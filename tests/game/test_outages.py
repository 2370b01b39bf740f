"""What a gap does to a deadline. Times are in seconds from the deadline."""

from dataclasses import replace
from datetime import timedelta

import pytest

from starpost.game import clock, lifecycle, misses
from starpost.game.change import Logged
from starpost.game.model import Gap, Uptime
from tests.game.games import running

SECOND = timedelta(seconds=1)


def after_gap(game, began, ended, partial=False):
    """The game as the gap ends, and the seconds that its turn has left then."""
    deadline = game.phase.deadline
    gap = Gap(deadline + began * SECOND, deadline + ended * SECOND, partial)
    game = replace(game, uptime=Uptime(gap.ended, (gap,), 120 * SECOND))
    game = lifecycle.keep_time(game, gap.ended).game
    return game, (game.phase.deadline - gap.ended) / SECOND


@pytest.mark.parametrize(
    ("began", "ended", "partial", "left"),
    [
        pytest.param(-10, 10, False, 120, id="a restart across the deadline"),
        pytest.param(-30, -10, False, 120, id="a restart just before it"),
        pytest.param(-110, -90, False, 110, id="a restart in the last minutes"),
        pytest.param(-620, -600, False, 600, id="an early restart"),
        pytest.param(-900, -600, False, 900, id="an early outage"),
        pytest.param(1, 21, False, -21, id="a restart after the deadline"),
        pytest.param(-2, 3, True, 120, id="a gateway lost at the deadline"),
        pytest.param(-100, -95, True, 95, id="a gateway lost with time to try another"),
    ],
)
def test_a_gap_in_the_last_minutes_is_given_back_however_short(began, ended, partial, left):
    assert after_gap(running(), began, ended, partial)[1] == left


def test_a_server_that_keeps_stumbling_cannot_hold_a_turn_for_ever():
    game = running()
    for _ in range(clock.MOST_SECOND_TRIES):
        game, left = after_gap(game, -5, 1)
        assert left == 120

    assert after_gap(game, -5, 1)[1] == 5
    assert after_gap(game, -5, 1, partial=True)[1] == -1


def test_whoever_is_refused_a_sixth_second_try_is_charged_no_miss():
    def charged(game):
        return [seat.missed_turns for seat in misses.count(game).game.seats]

    game = running()
    for _ in range(clock.MOST_SECOND_TRIES):
        game, _ = after_gap(game, -5, 1, partial=True)
    sender, late = game.seats[0].account_id, game.phase.deadline - SECOND

    assert charged(game) == [1, 1, 1]
    assert charged(after_gap(game, -5, 1, partial=True)[0]) == [0, 0, 0]
    assert charged(lifecycle.turn_away_sheet(game, sender, 1, late, late).game) == [0, 1, 1]


def test_gaps_that_never_stop_hold_a_turn_only_so_long_and_cost_nobody_a_miss():
    game, entries = running(), 0
    deadline = game.phase.deadline
    now = deadline - 200 * SECOND
    while not game.closed and now < deadline + 1000 * SECOND:
        gap = Gap(now, now + 6 * SECOND)
        now, game = gap.ended, replace(game, uptime=Uptime(gap.ended, (gap,), 120 * SECOND))
        change = lifecycle.keep_time(game, now).then(lifecycle.close_if_due, now)
        game = change.game
        entries += sum(isinstance(effect, Logged) for effect in change.effects)

    assert game.closed
    assert entries == clock.MOST_SHORT_GAPS + clock.MOST_SECOND_TRIES
    assert [seat.missed_turns for seat in misses.count(game).game.seats] == [0, 0, 0]


def test_past_the_limit_a_restart_still_buys_a_second_try_and_a_long_outage_all_its_time():
    game = running()
    step = replace(game.step, short_gaps=clock.MOST_SHORT_GAPS)
    game = replace(game, phase=replace(game.phase, step=step))

    assert after_gap(game, -110, -90)[1] == 90
    assert after_gap(game, -900, -600)[1] == 900
    game, left = after_gap(game, -10, 10)
    assert (left, any(seat.excused for seat in game.seats)) == (120, False)
