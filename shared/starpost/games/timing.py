"""When a step is due, and telling the turn engine so."""

import functools
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter

from starpost.bus.messages import BOT_DEADLINES, DEADLINES, StepDue
from starpost.host import Host
from starpost.store.queries import Writer
from starpost.store.tables import Duty, Game, Seat

parse_duration = TypeAdapter(timedelta).validate_python


def next_deadline(game: Game, opened_at: datetime) -> datetime:
    return opened_at + parse_duration(game.schedule["every"])


def all_ready(seats: Iterable[Seat]) -> bool:
    return all(seat.ready for seat in seats if seat.duty == Duty.must)


def due(host: Host, db: Writer, step: StepDue, at: datetime, bots_only: bool) -> dict[str, Any]:
    """The game's columns for a step that is due at this time. If that is now, it is announced."""
    now = host.now()
    if at > now:
        return {"due_at": at, "wake_at": at}
    db.after_commit.append(functools.partial(announce, host, step, bots_only))
    return {"due_at": at, "wake_at": now + host.settings.redeliver_after}


async def announce(host: Host, step: StepDue, bots_only: bool) -> None:
    await host.bus.enqueue(BOT_DEADLINES if bots_only else DEADLINES, step)
