"""The checks of `make chaos` accept what the promises allow, and nothing else."""

import pytest

from chaos import checks, faults, players
from chaos.records import SeatRecord, Sent
from starpost.play.referee import Referee, save_state
from starpost.play.registry import load_ruleset
from starpost.play.setup import read_entrants, read_options
from starpost.rules import Entrant

LOST = "an acknowledged sheet was not played"
UNASKED = "a sheet was played that was refused, or never sent"
A, B = Sent(1, "a", acknowledged_for=1), Sent(1, "b", acknowledged_for=1)
REFUSED, IN_DOUBT = Sent(1, "c"), Sent(1, "c", in_doubt=True)
OFF_TURN = Sent(1, "c", off_turn=True, acknowledged_for=2, in_doubt=True)


@pytest.mark.parametrize(
    ("sent", "played", "broken"),
    [
        ([A, B], {1: "b"}, []),
        ([A, B], {1: "a"}, [LOST]),
        ([A], {}, [LOST]),
        ([A, REFUSED], {1: "c"}, [LOST]),
        ([A, IN_DOUBT], {1: "a"}, []),
        ([A, IN_DOUBT], {1: "c"}, []),
        ([IN_DOUBT, A], {1: "c"}, [LOST]),
        ([IN_DOUBT], {}, []),
        ([IN_DOUBT], {2: "c"}, [UNASKED]),
        ([REFUSED], {1: "c"}, [UNASKED]),
        ([OFF_TURN], {2: "c"}, []),
        ([OFF_TURN], {1: "c"}, [LOST]),
        ([OFF_TURN], {1: "c", 2: "c"}, ["a sheet was played twice"]),
    ],
)
def test_the_last_acknowledged_sheet_is_played_or_a_later_one_in_doubt(sent, played, broken):
    assert [what for what, _ in checks.check_sheets(sent, played)] == broken


@pytest.mark.parametrize(
    ("heard", "sound"),
    [
        ("report_ready:1 step_opened:1 deadline_changed:1 report_ready:2 game_ended", True),
        ("report_ready:1 report_ready:2 game_ended", False),
        ("report_ready:1 step_opened:1 step_opened:1 report_ready:2 game_ended", False),
        ("step_opened:1 report_ready:1 report_ready:2 game_ended", False),
        ("report_ready:1 step_opened:1 report_ready:2", False),
    ],
)
def test_each_step_must_be_announced_once_and_in_order(heard, sound):
    words = (word.partition(":") for word in heard.split())
    events = [{"kind": kind, "data": {"step": int(n)} if n else {}} for kind, _, n in words]

    assert (not list(checks.check_events(SeatRecord(1, events=events), steps=1))) == sound


@pytest.mark.parametrize("name", players.RULESETS)
def test_two_drafts_of_the_same_orders_lead_to_different_states(name):
    ruleset = load_ruleset(name)
    referee = Referee(ruleset, bytes(32), players.TURNS)
    seats = [Entrant(seat, None, {}) for seat in range(1, ruleset.min_seats + 1)]

    def after(draft):
        state = referee.start(read_options(ruleset, {}), read_entrants(ruleset, seats))
        seat = min(ruleset.awaiting(state).must)
        return save_state(referee.resolve(state, {seat: players.marked("", 1, draft)}))

    assert after(1) == after(1) != after(2)


def test_a_report_must_arrive_and_stay_as_it_was():
    record = SeatRecord(1, reports={1: b"same", 2: b"before"})

    assert list(checks.check_reports(record, {1: b"same", 2: b"after", 3: b"last"})) == [
        ("a report changed after it was read", "step 2"),
        ("a report did not arrive", "step 3"),
    ]


def test_the_seed_decides_a_schedule_that_has_every_kind_of_fault():
    schedule = faults.schedule(1, 100)

    assert schedule == faults.schedule(1, 100) != faults.schedule(2, 100)
    assert len(schedule) == 100
    assert len({(each.action, each.target) for each in faults.schedule(1, 16)}) == 16


def test_nobody_who_began_to_send_in_time_may_miss_the_step():
    record = SeatRecord(1, seconds_in_hand={1: 4.0, 2: 4.0, 3: 0.5}, played={1})

    assert [case for _, case in checks.check_misses(record, steps=3, charged=2)] == [
        "step 2, by 4.0 s"
    ]
    assert [case for _, case in checks.check_misses(record, steps=3, charged=3)][1:] == ["3 missed"]


def test_a_step_that_has_had_all_its_second_tries_may_be_missed_but_not_charged():
    record = SeatRecord(1, seconds_in_hand={1: 4.0})

    def cases(charged, extended):
        return [case for _, case in checks.check_misses(record, 1, charged, extended)]

    assert cases(0, [1] * 5) == []
    assert cases(1, [1] * 5) == ["1 missed"]
    assert cases(0, [1] * 4 + [2]) == ["step 1, by 4.0 s"]
