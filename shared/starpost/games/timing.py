"""When a step is due, and telling the turn engine so. Callers hold the game's lock."""

import functools
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter

from starpost.bus.messages import BOT_DEADLINES, DEADLINES, StepDue
from starpost.games.events import DeadlineChanged
from starpost.games.schedule import NO_TIME, Schedule
from starpost.host import Host
from starpost.store.queries import Writer
from starpost.store.tables import Duty, Game, GameStatus, Seat

_DURATION = TypeAdapter(timedelta)
parse_duration = _DURATION.validate_python

STOPPED = dict.fromkeys(("deadline", "due_at", "wake_at", "remind_at"))
"""The columns of a game that no clock runs for."""
UNPAUSED = dict.fromkeys(("paused_at", "time_left", "resume_at"))


def iso_duration(length: timedelta) -> str:
    return str(_DURATION.dump_python(length, mode="json"))


def in_words(length: timedelta) -> str:
    """Such as `1 d 12 h`, to the nearest second."""
    minutes, seconds = divmod(round(length.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    parts = zip((*divmod(hours, 24), minutes, seconds), ("d", "h", "min", "s"), strict=True)
    return " ".join(f"{count} {unit}" for count, unit in parts if count) or "0 s"


def all_ready(seats: Iterable[Seat]) -> bool:
    return all(seat.ready for seat in seats if seat.duty == Duty.must)


def due(
    host: Host, db: Writer, step: StepDue, at: datetime | None, bots_only: bool
) -> dict[str, Any]:
    """The game's columns for a step that is due at this time. If that is now, it is announced."""
    now = host.now()
    if at is None or at > now:
        return {"due_at": at, "wake_at": at}
    db.after_commit.append(functools.partial(announce, host, step, bots_only))
    return {"due_at": at, "wake_at": now + host.settings.redeliver_after}


async def announce(host: Host, step: StepDue, bots_only: bool) -> None:
    await host.bus.enqueue(BOT_DEADLINES if bots_only else DEADLINES, step)


def ticking(
    host: Host,
    db: Writer,
    step: StepDue,
    schedule: Schedule,
    deadline: datetime | None,
    *,
    ready: bool,
    bots_only: bool,
) -> dict[str, Any]:
    """The game's columns for an open step with this deadline."""
    now = host.now()
    at = now if bots_only else schedule.due(deadline, now, ready)
    changes = {"deadline": deadline, "remind_at": schedule.next_reminder(deadline, now)}
    return changes | {"bots_only": bots_only} | due(host, db, step, at, bots_only)


async def reschedule(host: Host, db: Writer, game_id: str) -> None:
    """Works out again when the open step is due, after a change to the game or its seats."""
    game = await db.one(Game, id=game_id)
    if game.status != GameStatus.running or game.step is None or game.closed:
        return
    seats = await db.find(Seat, game_id=game_id)
    bots_only = all(seat.bot for seat in seats if seat.duty == Duty.must)
    step, schedule = StepDue(game_id, game.step), Schedule.of(game.schedule)
    changes = ticking(
        host, db, step, schedule, game.deadline, ready=all_ready(seats), bots_only=bots_only
    )
    await db.update(game, Game, **changes)


async def move_deadline(host: Host, db: Writer, game: Game, to: datetime) -> None:
    assert game.step
    deadline = Schedule.of(game.schedule).outside_quiet_hours(to)
    await db.update(game, Game, deadline=deadline)
    await reschedule(host, db, game.id)
    db.log(game.id, DeadlineChanged(game.step, deadline), host.now())


async def give_full_turn(host: Host, db: Writer, game_id: str) -> None:
    """Leaves the turn at least as much time as if it had only now begun."""
    game, now = await db.one(Game, id=game_id), host.now()
    fresh = Schedule.of(game.schedule).deadline(now, whole=True)
    if fresh and game.paused_at:
        await db.update(game, Game, time_left=max(fresh - now, game.time_left or NO_TIME))
    elif fresh and game.deadline and fresh > game.deadline:
        await move_deadline(host, db, game, fresh)
    else:
        await reschedule(host, db, game_id)
