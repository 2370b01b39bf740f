"""A game's clock: deadlines, pauses, outages and reminders, and when the step is next due.

These are parts of acts. The acts that use them are in `lifecycle`, `master`, `seats` and `votes`.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from starpost.game import misses
from starpost.game.change import Change, Logged, Private
from starpost.game.events import DeadlineChanged, DeadlineNear, GamePaused, GameResumed
from starpost.game.model import (
    Actor,
    Collecting,
    Game,
    Gap,
    Lobby,
    Motion,
    Paused,
    Resolving,
    Step,
    require_phase,
)
from starpost.game.schedule import NO_TIME, in_words, iso_duration

LAST_MINUTES = timedelta(minutes=2)
"""Before a deadline: the time in which any outage counts, and the time that a second try gets."""
MOST_SECOND_TRIES = 5
"""In a turn, so that a server that keeps stumbling cannot hold it for ever."""
MOST_SHORT_GAPS = 20
"""That are given back in a turn, for the same reason."""


def collecting(
    game: Game, step: Step, deadline: datetime | None, ticking_since: datetime, now: datetime
) -> Collecting:
    remind_at = game.schedule.next_reminder(deadline, now)
    return Collecting(
        step=step, deadline=deadline, ticking_since=ticking_since, remind_at=remind_at
    )


def reschedule(game: Game, now: datetime) -> Game:
    """Works out when the game starts by itself, or when its open step may close."""
    phase, schedule = game.phase, game.schedule
    if isinstance(phase, Lobby):
        is_full = game.start_when_full and len(game.seats) == game.size
        start_at = min(phase.start_at or now, now) if is_full else game.starts_at
        return replace(game, phase=replace(phase, start_at=None if phase.halt_reason else start_at))
    if not isinstance(phase, Collecting):
        return game
    times = [phase.deadline]
    # The earlier `due_at` stays in the list, so that later acts do not start the delay afresh.
    if game.bots_only:
        times += [phase.due_at, now]
    elif schedule.early and all(seat.ready for seat in game.seats if seat.awaited):
        times += [phase.due_at, now + schedule.early_delay]
    return replace(game, phase=replace(phase, due_at=min(filter(None, times), default=None)))


def work_due_at(game: Game) -> datetime | None:
    """When the turn engine must next start the game or play its step."""
    if isinstance(game.phase, Lobby):
        return game.phase.start_at
    return game.phase.due_at if isinstance(game.phase, Collecting | Resolving) else None


def time_left(game: Game, now: datetime) -> timedelta | None:
    """What is left of the turn's time, whether the clock runs or not. None without a deadline."""
    if isinstance(game.phase, Paused):
        return game.phase.time_left
    deadline = require_phase(game, Collecting, Resolving).deadline
    return None if deadline is None else max(deadline - now, NO_TIME)


def set_time_left(game: Game, left: timedelta, why: Logged, now: datetime) -> Change:
    """Moves the deadline, and logs why. Every act that gives a turn more time uses this."""
    phase, step = game.phase, replace(game.step, deadline_reason=why.text)
    if isinstance(phase, Paused):
        return Change(replace(game, phase=replace(phase, step=step, time_left=left)), (why,))
    running = require_phase(game, Collecting, Resolving)
    deadline = game.schedule.outside_quiet_hours(now + left)
    if isinstance(running, Collecting):
        running = collecting(game, step, deadline, running.ticking_since, now)
    else:
        running = replace(running, step=step, deadline=deadline)
    return Change(replace(game, phase=running), (DeadlineChanged(step.number, deadline), why))


def give_full_turn(game: Game, why: Logged, explanation: str, now: datetime) -> Change:
    """Leaves the turn at least as much time as if it had only now begun, and logs `why`.

    If that moves the deadline, the entry also gives the explanation and the time added.
    """
    fresh, left = game.schedule.deadline(now, whole=True), time_left(game, now)
    if fresh is None or left is None or fresh - now <= left:
        return Change(game, (why,))
    added = fresh - now - left
    text = f"{why.text} {explanation}, so the deadline moves by {in_words(added)}."
    details = why.details | {"by": iso_duration(added)}
    return set_time_left(game, fresh - now, replace(why, text=text, details=details), now)


def stop(game: Game, resume_at: datetime | None, now: datetime) -> Change:
    """Pauses the game. A step that had closed stays closed, and is resolved after the pause."""
    last_pulse, outages = game.uptime.last_pulse, game.uptime.outages
    if last_pulse and now - last_pulse > game.uptime.shortest_outage:
        outages += (Gap(last_pulse, now),)
    change = give_back(game, outages, now)
    paused = Paused(
        step=change.game.step,
        closed=game.closed,
        paused_at=now,
        time_left=time_left(change.game, now),
        resume_at=resume_at,
    )
    return Change(replace(game, phase=paused), (*change.effects, GamePaused(game.step.number)))


def restart(game: Game, now: datetime) -> Change:
    """Ends a pause, with the time that was left. The ruleset's own time limit stood still too."""
    paused = require_phase(game, Paused)
    deadline = None
    if paused.time_left is not None:
        deadline = game.schedule.outside_quiet_hours(now + paused.time_left)
    after = replace(
        charge_voted_pause(game, now),
        phase=Resolving(step=paused.step, deadline=deadline, ticking_since=now, due_at=now)
        if paused.closed
        else collecting(game, paused.step, deadline, now, now),
        time_up_at=game.time_up_at and game.time_up_at + (now - paused.paused_at),
    )
    return Change(without_votes(after, Motion.pause), (GameResumed(paused.step.number, deadline),))


def charge_voted_pause(game: Game, now: datetime) -> Game:
    """When a voted pause ends, takes its length from what a league game's players have left."""
    paused = require_phase(game, Paused)
    if paused.resume_at is None or game.pause_left is None:
        return game
    return replace(game, pause_left=max(NO_TIME, paused.resume_at - now))


def without_votes(game: Game, *motions: Motion) -> Game:
    return game.with_seats(
        *(
            replace(seat, votes={m: voter for m, voter in seat.votes.items() if m not in motions})
            for seat in game.seats
            if seat.votes
        )
    )


def give_back(game: Game, outages: tuple[Gap, ...], now: datetime) -> Change:
    """Adds to the deadline the time that these outages took from the turn.

    A short one counts only in the turn's last minutes, and a partial one only buys a second try.
    So does a short one past `MOST_SHORT_GAPS`. If no second try is left for it, the deadline
    stands, and nobody is charged a miss.
    """
    phase = require_phase(game, Collecting, Resolving)
    if phase.deadline is None:
        return Change(game)
    lost, counted_until, was_long, touched = NO_TIME, phase.ticking_since, False, False
    short_gaps, needs_second_try = phase.step.short_gaps, False
    for gap in outages:
        deadline = phase.deadline + lost
        is_long = not gap.partial and gap.ended - gap.began > game.uptime.shortest_outage
        is_late = (gap.began if gap.partial else gap.ended) > deadline - _last_minutes(game)
        if gap.began < deadline and gap.ended > counted_until and (is_long or is_late):
            is_short = not (is_long or gap.partial)
            short_gaps += is_short
            if is_long or (is_short and short_gaps <= MOST_SHORT_GAPS):
                lost += gap.ended - max(gap.began, counted_until)
            else:
                needs_second_try = True
            was_long, touched = was_long or is_long, True
        counted_until = max(counted_until, gap.ended)
    step = replace(phase.step, short_gaps=short_gaps)
    game = replace(game, phase=replace(phase, step=step, ticking_since=counted_until))
    left = phase.deadline + lost - now
    if needs_second_try and is_out_of_second_tries(game, left):
        game = misses.excuse_all(game)
    if not lost:
        return allow_second_try(game, now) if touched else Change(game)
    # However little was left, players need a moment to notice that the server is back.
    if was_long:
        left = max(left, game.uptime.shortest_outage)
    elif _may_have_second_try(game, left):
        game, left = _with_second_try(game), _last_minutes(game)
    text = f"Orders could not be sent for {in_words(lost)}. That time is given back."
    why = Logged(Actor.host, "outage", text, {"by": iso_duration(lost)})
    return set_time_left(game, left, why, now)


def allow_second_try(game: Game, now: datetime) -> Change:
    """A sheet that came in time may have been turned away, so its sender gets time to try again."""
    left = time_left(game, now)
    if left is None or not _may_have_second_try(game, left):
        return Change(game)
    added = _last_minutes(game) - left
    text = f"The server could not take every sheet, so the turn got {in_words(added)} more."
    why = Logged(Actor.host, "outage", text, {"by": iso_duration(added)})
    return set_time_left(_with_second_try(game), _last_minutes(game), why, now)


def is_out_of_second_tries(game: Game, left: timedelta) -> bool:
    """Whether the turn is near enough to its end for a second try, and has had them all."""
    return _is_nearly_over(game, left) and game.step.sheets_turned_away >= MOST_SECOND_TRIES


def _last_minutes(game: Game) -> timedelta:
    return min(game.uptime.shortest_outage, LAST_MINUTES)


def _is_nearly_over(game: Game, left: timedelta) -> bool:
    return left < _last_minutes(game) / 2


def _may_have_second_try(game: Game, left: timedelta) -> bool:
    # Only a turn that is nearly over is extended, or quick retries would use up the extensions.
    return _is_nearly_over(game, left) and game.step.sheets_turned_away < MOST_SECOND_TRIES


def _with_second_try(game: Game) -> Game:
    phase = require_phase(game, Collecting, Resolving)
    step = replace(phase.step, sheets_turned_away=phase.step.sheets_turned_away + 1)
    return replace(game, phase=replace(phase, step=step))


def remind(game: Game, now: datetime) -> Change:
    """Tells the players who must act and are not ready, if a reminder is due."""
    phase = game.phase
    if not (isinstance(phase, Collecting) and phase.remind_at and phase.remind_at <= now):
        return Change(game)
    following = game.schedule.next_reminder(phase.deadline, now)
    reminders = [
        Private(DeadlineNear(phase.step.number, phase.deadline), seat=seat.number)
        for seat in game.seats
        if seat.awaited and seat.account_id and not seat.ready
        if phase.deadline and phase.deadline > now
    ]
    return Change(replace(game, phase=replace(phase, remind_at=following)), tuple(reminders))
