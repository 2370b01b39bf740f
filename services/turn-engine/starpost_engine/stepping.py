"""Resolves a step that is due: close it, play it in a child, commit the result.

No lock is held while the child works. Closing fixes the step's sheets, so any number of workers
may play it. The first to commit wins, and stores the bots' sheets and the inputs that it used.
"""

import functools
import logging
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import bindparam
from sqlmodel import col, delete, select, update

from starpost import pulse
from starpost.bus.messages import LOW_PRIORITY_DEADLINES, StepDue
from starpost.errors import ApiError
from starpost.game import clock, lifecycle, misses
from starpost.game.model import Collecting, Game, Halted, Resolving
from starpost.host import Host
from starpost.monitoring.metrics import LATENESS_SECONDS, RESOLVE_SECONDS, STEP_FAILURES
from starpost.play.packing import json_size
from starpost.play.setup import as_json
from starpost.rules import Notice, Ruling
from starpost.sandbox import HostFailed, Sandbox
from starpost.shares import OVER_SHARE, Payer, payer
from starpost.store import quotas
from starpost.store.games import StoredGame, changing_game
from starpost.store.queries import Reader
from starpost.store.records import sheets_of_step
from starpost.store.tables import MASTER_SEAT, Step, StoredView, Submission
from starpost.store.tables.log import WaitingNotice
from starpost.tasks import repeating
from starpost_engine import child
from starpost_engine.child import ClosedStep, Position, Terms
from starpost_engine.opening import open_step, terms_of

log = logging.getLogger(__name__)

WAIT_FOR_STORAGE = timedelta(minutes=10)
LARGE_STEP_BYTES = 1 << 20
"""A state and sheets that have more than this together make a step heavy work."""
SECONDS_PER_SEAT = 0.005
"""A guess at what a step costs. It makes a game of over 20 seats heavy work from the start."""

_VIEWS = (
    select(StoredView)
    .filter_by(game_id=bindparam("game"), step=bindparam("step"))
    .where(col(StoredView.seat).in_(bindparam("seats", expanding=True)))
)


@dataclass(frozen=True)
class Claim:
    """A game whose step has closed, as it was when this worker took the step in hand."""

    game: Game
    terms: Terms
    payers: list[str]
    """The accounts that share the cost of the game."""


async def resolve_step(
    host: Host, sandbox: Sandbox, due: StepDue, pass_on_heavy: bool = False
) -> None:
    """With `pass_on_heavy`, a step that could hold up others goes to the queue of low priority."""
    try:
        await _resolve(host, sandbox, due, pass_on_heavy)
    except ApiError as refusal:
        # The owner of a practice game may delete it at any moment.
        if refusal.code != "unknown_game":
            raise


async def _resolve(host: Host, sandbox: Sandbox, due: StepDue, pass_on_heavy: bool) -> None:
    claimed = await claim(host, due)
    if claimed is None:
        return
    # The player who has used least pays, so a game waits only if all of its players have to.
    paying = min(claimed.payers, key=host.shares.debt)
    if pass_on_heavy and host.shares.has_used_much(paying):
        await host.bus.enqueue(LOW_PRIORITY_DEADLINES, due)
        return
    async with host.store.reading() as reader:
        has_room = not await quotas.all_past_storage(reader, host.now(), claimed.payers)
        notices = await reader.find(WaitingNotice, game_id=due.game_id)
        step = await _gather(host, reader, claimed.game, notices)
    if not has_room:
        await _put_off(host, due, WAIT_FOR_STORAGE)
        return
    if pass_on_heavy and _size_of(step) > LARGE_STEP_BYTES:
        await host.bus.enqueue(LOW_PRIORITY_DEADLINES, due)
        return
    payer.set(Payer(paying, claimed.game.size * SECONDS_PER_SEAT))
    try:
        keep_claim = functools.partial(_put_off, host, due, host.settings.redeliver_after)
        async with repeating(keep_claim, host.settings.redeliver_after / 3):
            with RESOLVE_SECONDS.labels(claimed.terms.ruleset).time():
                position = await sandbox.run(child.resolve, claimed.terms, step)
    except ApiError as failure:
        if failure.code == OVER_SHARE or isinstance(failure, HostFailed):
            await _put_off(host, due, timedelta(seconds=failure.retry_after or 1))
            return
        STEP_FAILURES.labels(claimed.terms.ruleset).inc()
        await _count_failure(host, due, failure.detail)
        return
    async with changing_game(host, due.game_id) as stored:
        if not lifecycle.is_resolving(stored.game, due.step):
            return
        await _commit(stored, step, notices, position)
    log.debug("game %s has resolved step %d", due.game_id, due.step)
    if isinstance(claimed.game.phase, Resolving) and not claimed.game.low_priority:
        LATENESS_SECONDS.observe(max(0, (host.now() - claimed.game.phase.due_at).total_seconds()))


async def claim(host: Host, due: StepDue, may_ask_for_pulse: bool = True) -> Claim | None:
    """Closes the step if its time is up. Gives None if there is nothing to play."""
    async with changing_game(host, due.game_id) as stored:
        phase, now = stored.game.phase, stored.now
        if not isinstance(phase, Collecting | Resolving) or phase.step.number != due.step:
            return None
        stored.apply(lifecycle.close_if_due(stored.game, now))
        if stored.game.closed:
            stored.keep_claim()
            payers = quotas.payers_of(stored.row, (seat.account_id for seat in stored.game.seats))
            return Claim(stored.game, terms_of(stored.row), payers)
        # A player may have taken back "ready" since the announcement, or the deadline has moved.
        if not lifecycle.is_due(stored.game, now):
            due_at = clock.work_due_at(stored.game)
            stored.wake_at(due_at and due_at + host.settings.closing_delay)
            return None
        if lifecycle.has_sheet_in_hand(stored.game):
            stored.wake_at(now + host.settings.sweep_every)
            return None
        stored.wake_at(now + host.settings.retry_after)
    # It is due but still open, because no pulse shows yet that players could submit until now.
    if not may_ask_for_pulse:
        return None
    await pulse.ask_for_pulses(host)
    return await claim(host, due, may_ask_for_pulse=False)


def _size_of(step: ClosedStep) -> int:
    return json_size(step.state) + sum(map(len, step.sheets.values()))


async def _gather(host: Host, db: Reader, game: Game, notices: list[WaitingNotice]) -> ClosedStep:
    step = await db.one(Step, game_id=game.id, number=game.step.number)
    sheets = {each.seat: each.text for each in await sheets_of_step(db, game.id, step.number)}
    rulings = [Ruling(sheets.pop(MASTER_SEAT))] if MASTER_SEAT in sheets else []
    bots = misses.played_by_bots(game)
    views = await db.rows(_VIEWS, game=game.id, step=step.number, seats=list(bots)) if bots else []
    return ClosedStep(
        number=step.number,
        state=step.state,
        state_format=step.state_format,
        sheets=sheets,
        inputs=[*(Notice(n.text) for n in notices), *rulings, *lifecycle.inputs(game, host.now())],
        bot_views={view.seat: view.data for view in views},
        levels={seat.number: seat.level for seat in game.seats if seat.bot},
        goals_reached=step.goals_reached,
    )


async def _commit(
    stored: StoredGame, step: ClosedStep, notices: list[WaitingNotice], position: Position
) -> None:
    db, game_id, now = stored.db, stored.game.id, stored.now
    alike = {"game_id": game_id, "step": step.number, "revision": 1, "ready": True, "saved_at": now}
    by_bots = [alike | {"seat": seat, "text": text} for seat, text in position.bot_sheets.items()]
    await db.add_values(Submission, by_bots)
    if step.inputs:
        played = update(Step).filter_by(game_id=game_id, number=step.number)
        await db.execute(played.values(inputs=as_json(step.inputs)))
        told = col(WaitingNotice.number).in_([notice.number for notice in notices])
        await db.execute(delete(WaitingNotice).filter_by(game_id=game_id).where(told))
    await open_step(stored, position, lambda game, opened: lifecycle.commit(game, opened, now))


async def _count_failure(host: Host, due: StepDue, reason: str) -> None:
    async with changing_game(host, due.game_id) as stored:
        if lifecycle.is_resolving(stored.game, due.step):
            stored.apply(lifecycle.fail(stored.game, reason, host.settings.step_attempts))
            stored.wake_at(stored.now + host.settings.retry_after)
            if isinstance(stored.game.phase, Halted):
                log.error("game %s is halted at step %d: %s", due.game_id, due.step, reason)


async def _put_off(host: Host, due: StepDue, by: timedelta) -> None:
    """Keeps the scheduler from announcing the step again for this long."""
    async with changing_game(host, due.game_id) as stored:
        if lifecycle.is_resolving(stored.game, due.step):
            stored.wake_at(stored.now + by)
