"""Holds a seat's record against the game's archive. Nothing here depends on time."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from chaos.cluster import PULSE_SECONDS
from chaos.records import SeatRecord, Sent
from starpost.game.clock import MOST_SECOND_TRIES

Finding = tuple[str, str]
SECONDS_IN_TIME = 2.5 * PULSE_SECONDS
"""The shortest gap that pulses show. A shorter delay that fails no request can go unnoticed."""


def check_sheets(sent: Sequence[Sent], played: Mapping[int, str]) -> Iterator[Finding]:
    """`played` is the seat's sheet for each step that had one."""
    acknowledged = {each.acknowledged_for for each in sent if each.acknowledged_for}
    for step in sorted(acknowledged | set(played)):
        if played.get(step, "").strip() not in _may_be_played(sent, step):
            broken = (
                "an acknowledged sheet was not played"
                if step in acknowledged
                else "a sheet was played that was refused, or never sent"
            )
            yield broken, f"step {step} played {played.get(step, 'nothing').strip()[:20]!r}"
    for text, times in Counter(played.values()).items():
        if times > 1:
            yield "a sheet was played twice", repr(text.strip()[:20])


def _may_be_played(sent: Sequence[Sent], step: int) -> set[str]:
    """The last sheet acknowledged for the step, and any later one whose answer was lost.

    A mail may lose the blank lines around its sheet.
    """
    texts: set[str] = set()
    for sheet in sent:
        if sheet.acknowledged_for == step:
            texts = {sheet.text.strip()}
        elif sheet.in_doubt and sheet.step <= step <= sheet.step + sheet.off_turn:
            texts.add(sheet.text.strip())
    return texts


def check_misses(
    record: SeatRecord, steps: int, charged: int, extended: Sequence[int] = ()
) -> Iterator[Finding]:
    """`charged` is the seat's count of missed turns. `extended` has a step for each extension.

    A step that has had all its second tries may close without a sheet, but must not charge for it.
    """
    excused = 0
    for step, seconds in record.seconds_in_hand.items():
        if seconds < SECONDS_IN_TIME or step in record.played:
            continue
        if extended.count(step) >= MOST_SECOND_TRIES:
            excused += 1
        else:
            yield "a player who sent in time missed the step", f"step {step}, by {seconds:.1f} s"
    if charged > steps - len(record.played) - excused:
        yield "a player was charged for a turn that they sent in time", f"{charged} missed"


def check_events(record: SeatRecord, steps: int) -> Iterator[Finding]:
    """Each step was announced once and in order, with its report, and then the end."""
    expected: list[tuple[str, int | None]] = []
    for step in range(1, steps + 1):
        expected += [("report_ready", step), ("step_opened", step)]
    expected += [("report_ready", steps + 1), ("game_ended", None)]
    kinds = {kind for kind, _ in expected}
    heard = [(e["kind"], e["data"].get("step")) for e in record.events if e["kind"] in kinds]
    if heard != expected:
        yield "the steps were not announced once each, in order", str(heard)


def check_reports(record: SeatRecord, afterwards: Mapping[int, bytes]) -> Iterator[Finding]:
    """A step that resolved a second time would have changed a report that was already read."""
    for step, report in afterwards.items():
        if step not in record.reports:
            yield "a report did not arrive", f"step {step}"
        elif record.reports[step] != report:
            yield "a report changed after it was read", f"step {step}"
