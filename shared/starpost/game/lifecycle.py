"""How a game moves from phase to phase: start, close, commit, halt, pause, roll back and end."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from starpost.errors import conflict, not_found
from starpost.game import banks, clock, misses, pace, results, settling
from starpost.game.change import Change, Logged
from starpost.game.events import GameHalted, GamePaused, GameResumed, ReportReady, StepOpened
from starpost.game.model import (
    UNDER_WAY,
    Actor,
    Collecting,
    Duty,
    Finished,
    Game,
    Halted,
    Lobby,
    Motion,
    Official,
    Paused,
    Resolving,
    Step,
    require_lobby,
    require_open_step,
    require_phase,
)
from starpost.game.results import ENDED_BY_MASTER, Stop
from starpost.game.seats import begin_tenure
from starpost.game.settling import settle, unrate_if_played
from starpost.rules import Awaiting, HostInput, Resignation, Standings, TimeUp

MOST_ROLLBACKS = 100


@dataclass(frozen=True)
class Position:
    """What the host needs to know of the state that a new step starts from."""

    awaiting: Awaiting
    standings: Standings
    advance_sheets: Mapping[int, bool] = field(default_factory=dict)
    """The seats whose sheet was waiting for this turn, and whether each is marked ready."""


def require_startable(game: Game) -> None:
    require_lobby(game)
    if len(game.seats) < game.size:
        taken = f"{len(game.seats)} of {game.size} seats are taken"
        raise conflict("seats_empty", f"Only {taken}. Wait for players, or add bots.")


def start(game: Game, position: Position, time_limit: timedelta | None, now: datetime) -> Change:
    require_startable(game)
    seated = [begin_tenure(game, s, s.account_id, 1, now) for s in game.seats if s.account_id]
    time_up_at = None if time_limit is None else now + time_limit
    started = replace(game.with_seats(*seated), started_at=now, time_up_at=time_up_at)
    return settle(_open_step(started, position, now), now)


def fail_to_start(game: Game, reason: str, attempts: int) -> Change:
    """Counts a failed start. After the last attempt the game stays open, and shows why."""
    lobby = require_lobby(game)
    if lobby.failures + 1 < attempts:
        return Change(replace(game, phase=replace(lobby, failures=lobby.failures + 1)))
    return Change(replace(game, phase=Lobby(halt_reason=reason)), (GameHalted(0, reason),))


def needs_pulse(game: Game) -> bool:
    """The step is due by the clock, but no pulse shows yet that players could submit until then."""
    phase, last_pulse = game.phase, game.uptime.last_pulse
    if not isinstance(phase, Collecting) or phase.due_at is None or not _timed_out(game, phase):
        return False
    return last_pulse is None or last_pulse < phase.due_at


def has_sheet_in_hand(game: Game) -> bool:
    """A sheet that reached a gateway before the step fell due is still being saved."""
    since, due_at = game.uptime.sheet_in_hand_since, clock.work_due_at(game)
    return bool(since and due_at and since <= due_at)


def turn_away_sheet(
    game: Game, account_id: str | None, step: int, received_at: datetime, now: datetime
) -> Change:
    """The server could not take a sheet that came in time, so its sender gets time to try again."""
    phase, seat = game.phase, game.find_seat(account_id)
    if not (isinstance(phase, Collecting) and phase.step.number == step and seat and seat.duty):
        return Change(game)
    if phase.deadline is None or received_at > phase.deadline:
        return Change(game)
    if clock.is_out_of_second_tries(game, phase.deadline - now):
        return Change(game.with_seats(replace(seat, excused=True)))
    return settle(clock.allow_second_try(game, now), now)


def _timed_out(game: Game, phase: Collecting) -> bool:
    """The step fell due because a deadline or a delay ran out while it awaited a person."""
    by_clock = phase.due_at == phase.deadline or bool(game.schedule.early_delay)
    return by_clock and not game.bots_only


def is_due(game: Game, now: datetime) -> bool:
    due_at = clock.work_due_at(game)
    return due_at is not None and due_at <= now


def close_if_due(game: Game, now: datetime) -> Change:
    """Closes the step, unless it is not due, or an outage or a seat's bank moves its deadline."""
    phase, change = game.phase, Change(game)
    if not isinstance(phase, Collecting) or not is_due(game, now):
        return change
    if needs_pulse(game) or has_sheet_in_hand(game):
        return change
    if _timed_out(game, phase):
        change = settle(clock.give_back(game, game.uptime.outages, now), now)
        if phase.due_at == phase.deadline and is_due(change.game, now):
            change = settle(change.then(banks.hold_turn, now), now)
    return change.then(_close, now) if is_due(change.game, now) else change


def close_now(game: Game, official: Official, step: int, now: datetime) -> Change:
    """Closes the step with the sheets saved so far, and charges nobody a miss."""
    require_phase(game, Collecting, Resolving)
    require_open_step(game, step)
    entry = Logged(official.actor, "resolved", "The step was resolved without waiting.")
    return _close(misses.excuse_all(game), now).adding(entry)


def _close(game: Game, now: datetime) -> Change:
    phase = require_phase(game, Collecting)
    if game.excused_until and now < game.excused_until:
        game = misses.excuse_all(game)
    resolving = Resolving(
        step=phase.step,
        deadline=phase.deadline,
        ticking_since=phase.ticking_since,
        due_at=min(phase.due_at or now, now),
    )
    return Change(replace(game, phase=resolving))


def inputs(game: Game, now: datetime) -> list[HostInput]:
    """What the rules must be told with the closed step."""
    resigning = [seat for seat in game.seats if seat.resigned_in == game.step.number]
    told: list[HostInput] = [Resignation(seat.number) for seat in resigning]
    return [*told, TimeUp()] if game.time_up_at and game.time_up_at <= now else told


def is_resolving(game: Game, step: int) -> bool:
    """Whether a worker may still commit this step. The game may have changed while it ran."""
    return isinstance(game.phase, Resolving) and game.step.number == step


def commit(game: Game, position: Position, now: datetime) -> Change:
    """The closed step has been played, and has led to this position."""
    require_phase(game, Resolving)
    change = misses.count(game).then(_open_step, position, now)
    after = change.game
    if after.step.turn != game.step.turn or _who_is_asked(after) != _who_is_asked(game):
        after = clock.without_votes(after, *Motion)
    return settle(Change(after, change.effects), now)


def _who_is_asked(game: Game) -> list[tuple[bool, bool]]:
    return [(seat.out, seat.on_offer) for seat in game.seats]


def fail(game: Game, reason: str, attempts: int) -> Change:
    """The rules could not play the closed step. After the last attempt the game halts."""
    phase = require_phase(game, Resolving)
    if phase.failures + 1 < attempts:
        return Change(replace(game, phase=replace(phase, failures=phase.failures + 1)))
    halted = Halted(step=phase.step, deadline=phase.deadline, halt_reason=reason)
    return Change(replace(game, phase=halted), (GameHalted(phase.step.number, reason),))


def retry(game: Game, official: Official, now: datetime) -> Change:
    halted = require_phase(game, Halted)
    resolving = Resolving(step=halted.step, deadline=halted.deadline, ticking_since=now, due_at=now)
    after = clock.without_votes(replace(game, phase=resolving), Motion.pause)
    entry = Logged(official.actor, "retried", "The step that failed is being tried again.")
    # If the turn goes on in another step, the halt must not have used up its time.
    change = clock.give_full_turn(after, entry, "The turn gets its full time again", now)
    deadline = require_phase(change.game, Resolving).deadline
    return settle(change.adding(GameResumed(halted.step.number, deadline)), now)


def pause(game: Game, official: Official, now: datetime) -> Change:
    """Stops the clock until an official resumes the game. It takes over a voted pause."""
    entry, phase = Logged(official.actor, "paused", "The game was paused."), game.phase
    if isinstance(phase, Paused) and phase.resume_at:
        charged = clock.charge_voted_pause(game, now)
        return Change(replace(charged, phase=replace(phase, resume_at=None)), (entry,))
    return clock.stop(game, None, now).adding(entry)


def resume(game: Game, official: Official, now: datetime) -> Change:
    entry = Logged(official.actor, "resumed", "The game was resumed.")
    return settle(clock.restart(game, now).adding(entry), now)


def keep_time(game: Game, now: datetime) -> Change:
    """Does what falls due between deadlines: ends a voted pause, gives back outages, reminds."""
    phase = game.phase
    if isinstance(phase, Paused) and phase.resume_at and phase.resume_at <= now:
        entry = Logged(Actor.host, "resumed", "The voted pause has run out.")
        return settle(clock.restart(game, now).adding(entry), now)
    if not isinstance(phase, Collecting | Resolving):
        return Change(game)
    return settle(clock.give_back(game, game.uptime.outages, now).then(clock.remind, now), now)


def require_may_roll_back(game: Game, to: int, asked_at: datetime) -> None:
    require_phase(game, *UNDER_WAY)
    if game.rollbacks >= MOST_ROLLBACKS:
        raise conflict("too_many_rollbacks", f"A game can be rolled back {MOST_ROLLBACKS} times.")
    if to > game.step.number:
        raise not_found("unknown_step", f"The game has not reached step {to}.")
    if asked_at < game.step.opened_at:
        detail = f"Step {game.step.number} has opened since you asked, so nothing was rolled back."
        raise conflict("game_moved_on", detail)


def roll_back(
    game: Game,
    official: Official,
    to: int,
    position: Position,
    knows_of: Collection[int],
    asked_at: datetime,
    now: datetime,
) -> Change:
    """Discards the step, and opens a new one from the position in which step `to` began.

    `knows_of` has the seats whose resignation that position already includes.
    """
    require_may_roll_back(game, to, asked_at)
    untold = [seat for seat in game.seats if seat.resigned and seat.number not in knows_of]
    after = game.with_seats(*(replace(seat, resigned_in=game.step.number + 1) for seat in untold))
    after = replace(after, rollbacks=game.rollbacks + 1, rolled_back_at=now)
    text = f"The game went back to the start of step {to}, in turn {position.awaiting.turn}."
    entry = Logged(official.actor, "rolled_back", text, {"to": to})
    change = Change(clock.without_votes(after, *Motion), (entry,))
    change = change.then(unrate_if_played, official).then(_open_step, position, now, True)
    if isinstance(game.phase, Paused) and isinstance(change.game.phase, Collecting):
        step, left = change.game.step, clock.time_left(change.game, now)
        paused = replace(game.phase, step=step, closed=False, time_left=left)
        change = replace(change, game=replace(change.game, phase=paused))
        change = change.adding(GamePaused(step.number))
    return settle(change, now)


def end(game: Game, official: Official, winners: Collection[int], now: datetime) -> Change:
    """Finishes the game as it stands. One that has not started is called off."""
    if isinstance(require_phase(game, Lobby, *UNDER_WAY), Lobby) and winners:
        raise conflict("game_not_started", "The game has not started, so nobody can win it.")
    named = tuple(sorted(set(winners)))
    for seat in map(game.seat, named):
        if seat.resigned:
            raise conflict("seat_resigned", f"Seat {seat.number} has resigned, so it cannot win.")
    entry = Logged(official.actor, "ended", "The game was ended.", {"winners": named})
    change = Change(game, (entry,)).then(unrate_if_played, official)
    return change.then(settling.stop, Stop(ENDED_BY_MASTER, named), now)


def mark_counted(game: Game, now: datetime) -> Change:
    return Change(replace(game, phase=replace(require_phase(game, Finished), counted_at=now)))


def _open_step(game: Game, position: Position, now: datetime, rolled_back: bool = False) -> Change:
    """Opens the next step or, if the position ends the game, a last one that is only read."""
    before = None if isinstance(game.phase, Lobby) else game.step
    turn, standings = position.awaiting.turn, position.standings
    step = Step(
        number=before.number + 1 if before else 1, turn=turn, opened_at=now, standings=standings
    )
    game = _deal_duties(game, step.number, position)
    ready = ReportReady(step.number)
    if result := results.by_rules(standings, turn, game.max_turns, settling.resigned_seats(game)):
        last = replace(step, turn=before.turn if before else turn)
        summary = results.rules_summary(standings, result)
        finished = Finished(step=last, finished_at=now, result=result, summary=summary)
        return Change(game, (ready,)).then(settling.finish, finished)
    if before and before.turn == turn and not rolled_back:
        # Splitting a turn into several steps buys no more time.
        phase = require_phase(game, Resolving)
        deadline, ticking_since = phase.deadline, phase.ticking_since
        step = replace(
            step,
            continues_turn=True,
            overtime=before.overtime,
            sheets_turned_away=before.sheets_turned_away,
            short_gaps=before.short_gaps,
            deadline_reason=before.deadline_reason,
        )
    else:
        game = pace.for_new_turn(game)
        deadline, ticking_since = game.schedule.deadline(now), now
    opened = replace(game, phase=clock.collecting(game, step, deadline, ticking_since, now))
    return Change(opened, (ready, StepOpened(step.number, turn, deadline)))


def duties(awaiting: Awaiting) -> dict[int, Duty]:
    return dict.fromkeys(awaiting.may, Duty.may) | dict.fromkeys(awaiting.must, Duty.must)


def _deal_duties(game: Game, step: int, position: Position) -> Game:
    dealt, sheets = duties(position.awaiting), position.advance_sheets
    out = {place.seat for place in position.standings.places if place.out}
    seats = [
        replace(
            seat,
            duty=dealt.get(seat.number),
            ready=seat.bot or seat.resigned or sheets.get(seat.number, False),
            sheet_step=step if seat.number in sheets else seat.sheet_step,
            out=seat.number in out,
            excused=False,
        )
        for seat in game.seats
    ]
    return game.with_seats(*seats)
