"""Commits a new position: its state, its views, its events, and the next step or the game's end."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from starpost.bus.messages import StepDue
from starpost.games import timing
from starpost.games.events import GameEnded, ReportReady, StepOpened
from starpost.host import Host
from starpost.play.setup import as_json
from starpost.rules import MASTER, PUBLIC, Viewer
from starpost.store.queries import Writer
from starpost.store.tables import (
    MASTER_SEAT,
    PUBLIC_SEAT,
    Duty,
    Game,
    GameStatus,
    Seat,
    Step,
    StoredView,
)
from starpost_engine.resolver import Position, Terms


def terms_of(game: Game) -> Terms:
    return Terms(game.ruleset, game.seats, game.key, game.max_turns, game.rollbacks)


async def open_step(
    host: Host, db: Writer, game: Game, seats: Sequence[Seat], position: Position
) -> None:
    """The caller holds the game's lock. A finished game's last step is only there to be read."""
    now, number = host.now(), (game.step or 0) + 1
    await _store(db, game, number, position, now)
    for seat in seats:
        duty = _duty(position, seat.number)
        if (seat.duty, seat.ready) != (duty, seat.bot):
            await db.update(seat, Seat, duty=duty, ready=seat.bot)
    db.log(game.id, ReportReady(number), now)
    if position.result:
        db.log(game.id, GameEnded(position.result.reason), now)
        changes = {"status": GameStatus.finished, "finished_at": now}
        changes |= {"result": as_json(position.result), "deadline": None}
        changes |= {"due_at": None, "wake_at": None}
    else:
        changes = _awaiting(host, db, game, seats, position, now)
    await db.update(game, Game, step=number, closed=False, failures=0, **changes)


def _awaiting(
    host: Host, db: Writer, game: Game, seats: Sequence[Seat], position: Position, now: datetime
) -> dict[str, Any]:
    turn, step = position.awaiting.turn, StepDue(game.id, (game.step or 0) + 1)
    # Splitting a turn into several steps buys no more time.
    same_turn = turn == game.turn and game.deadline
    deadline = same_turn or timing.next_deadline(game, now)
    bots_only = all(seat.bot for seat in seats if seat.number in position.awaiting.must)
    db.log(game.id, StepOpened(step.step, turn, deadline), now)
    changes = timing.due(host, db, step, now if bots_only else deadline, bots_only)
    changes |= {"status": GameStatus.running, "turn": turn, "deadline": deadline}
    return changes | {"bots_only": bots_only}


async def _store(db: Writer, game: Game, number: int, position: Position, now: datetime) -> None:
    step = Step(
        game_id=game.id,
        number=number,
        turn=position.awaiting.turn,
        opened_at=now,
        state=position.state,
        state_format=position.state_format,
        state_hash=position.state_hash,
        rules_version=position.rules_version,
    )
    views = [
        StoredView(game_id=game.id, step=number, seat=seat, duty=_duty(position, seat), data=data)
        for viewer, data in position.views.items()
        for seat in [_seat_of(viewer)]
    ]
    await db.add(step)
    await db.add(*views)


def _seat_of(viewer: Viewer) -> int:
    return viewer if isinstance(viewer, int) else {MASTER: MASTER_SEAT, PUBLIC: PUBLIC_SEAT}[viewer]


def _duty(position: Position, seat: int) -> Duty | None:
    awaiting = position.awaiting
    if position.result:
        return None
    if seat in awaiting.must:
        return Duty.must
    return Duty.may if seat in awaiting.may or (seat == MASTER_SEAT and awaiting.master) else None
