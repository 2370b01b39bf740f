"""Shrinks each step a while after it was played, and charges what stays to the game's players.

That keeps the work away from deadlines, and leaves the views that are read most as they were.
"""

import asyncio
import logging
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import aliased
from sqlmodel import col, delete, exists, func, select, update

from starpost.failures import log_failure
from starpost.host import Host
from starpost.play.packing import json_size
from starpost.store import frames, quotas
from starpost.store.queries import Reader, Writer
from starpost.store.tables import Game, Seat, Step, StoredView, Submission
from starpost.store.tables.steps import ViewFrame

log = logging.getLogger(__name__)

SWEEP_EVERY = timedelta(seconds=2)
"""A sweep also stops after this long, so that a backlog takes half of a core at most."""
BATCH = 20
LEASE = timedelta(minutes=5)
"""A replica that has taken a step keeps the others off it for this long."""


@dataclass(frozen=True)
class _Framed:
    frame: ViewFrame
    seats: Sequence[int]
    bytes_saved: int


def _size(column: Any, **where: object) -> Any:
    total = select(func.coalesce(func.sum(func.length(column)), 0))
    return total.filter_by(game_id=_GAME, **where).scalar_subquery()


_GAME = sa.bindparam("game", type_=sa.String)
_STEP = sa.bindparam("its_step", type_=sa.Integer)
_SIZE = select(
    _size(Step.state, number=_STEP)
    + _size(StoredView.data, step=_STEP)
    + _size(Submission.text, step=_STEP - 1)
)
"""A step's state and views, and the sheets that led to it."""
_MARK_DONE = (
    update(Step)
    .filter_by(game_id=_GAME, number=_STEP)
    .where(col(Step.compact_at).is_not(None))
    .values(compact_at=None)
)
_MOVE_TO_FRAME = (
    update(StoredView)
    .filter_by(game_id=_GAME, step=_STEP)
    .where(col(StoredView.seat).in_(sa.bindparam("seats", expanding=True)))
    .values(frame=sa.bindparam("its_frame"), data=b"")
)
_later = aliased(Submission)
_SUPERSEDED = exists().where(
    col(_later.game_id) == _GAME,
    col(_later.step) == _STEP,
    col(_later.seat) == Submission.seat,
    col(_later.revision) > Submission.revision,
)
_DELETE_SUPERSEDED_SHEETS = (
    delete(Submission).filter_by(game_id=_GAME, step=_STEP).where(_SUPERSEDED)
)


async def compact_due(host: Host) -> None:
    stop_at = time.monotonic() + SWEEP_EVERY.total_seconds()
    while time.monotonic() < stop_at and (due := await _take_due(host)):
        for game_id, number in due:
            try:
                await _compact_before(host, game_id, number)
            except Exception as failure:
                log_failure(log, f"compacting step {number - 1} of game {game_id}", failure)


async def _take_due(host: Host) -> Sequence[Any]:
    key, now = (col(Step.game_id), col(Step.number)), host.now()
    due = select(*key).where(col(Step.compact_at) <= now).order_by(col(Step.compact_at))
    async with host.store.reading() as reader:
        if not (await reader.execute(due.limit(1))).first():
            return []
    unlocked = sa.tuple_(*key).in_(due.limit(BATCH).with_for_update(skip_locked=True))
    async with host.store.writing() as db:
        lease = update(Step).where(unlocked).values(compact_at=now + LEASE)
        return sorted((await db.execute(lease.returning(*key))).all())


async def _compact_before(host: Host, game_id: str, number: int) -> None:
    """Compacts the step before this one, and charges for this one less what that has saved."""
    async with host.store.reading() as reader:
        framed = await _make_frames(reader, game_id, number - 1)
    async with host.store.writing() as db:
        # Locked first, as by all that change a game, so that it is not deleted meanwhile.
        game = await db.lock(Game, shared=True, id=game_id)
        if game is None or not await _mark_done(db, game_id, number):
            return
        await _store_frames(db, framed)
        await db.execute(_DELETE_SUPERSEDED_SHEETS, {"game": game_id, "its_step": number - 1})
        size = (await db.execute(_SIZE, {"game": game_id, "its_step": number})).scalar_one()
        saved = sum(each.bytes_saved for each in framed)
        players = [seat.account_id for seat in await db.find(Seat, game_id=game_id)]
        await quotas.charge_storage(db, host.now(), quotas.payers_of(game, players), size - saved)


async def _mark_done(db: Writer, game_id: str, number: int) -> bool:
    """False if another replica has done it."""
    return bool((await db.execute(_MARK_DONE, {"game": game_id, "its_step": number})).rowcount)


async def _make_frames(db: Reader, game_id: str, step: int) -> list[_Framed]:
    views = await db.find(StoredView, game_id=game_id, step=step)
    if not views or any(view.frame is not None for view in views):
        return []
    state = (await db.one(Step, game_id=game_id, number=step)).state
    dictionary = state if json_size(state) <= frames.LARGEST_JSON else None
    framed = []
    for number, group in enumerate(_groups(views)):
        data = await asyncio.to_thread(frames.make_frame, group, dictionary)
        frame = ViewFrame(
            game_id=game_id, step=step, number=number, needs_state=bool(dictionary), data=data
        )
        framed.append(_Framed(frame, list(group), sum(map(len, group.values())) - len(data)))
    return framed


def _groups(views: Sequence[StoredView]) -> Iterator[dict[int, bytes]]:
    """The views for each frame, by seat. One that is too large for a frame stays in its row."""
    group: dict[int, bytes] = {}
    room = frames.LARGEST_JSON
    for view in views:
        size = json_size(view.data)
        if size > frames.LARGEST_JSON:
            continue
        if size > room:
            yield group
            group, room = {}, frames.LARGEST_JSON
        group[view.seat] = view.data
        room -= size
    if group:
        yield group


async def _store_frames(db: Writer, framed: list[_Framed]) -> None:
    for each in framed:
        await db.add(each.frame)
        where = {"game": each.frame.game_id, "its_step": each.frame.step, "seats": each.seats}
        await db.execute(_MOVE_TO_FRAME, where | {"its_frame": each.frame.number})
