"""Stores a sheet under the game's lock, so its step cannot close meanwhile, and then answers."""

import asyncio
import contextlib

import msgspec
from sqlmodel import col, delete, select

from starpost.bus.messages import Saved, SaveSheet
from starpost.bus.sending import require_latest, require_sent_since, revision_header
from starpost.errors import ApiError, conflict
from starpost.game import seats
from starpost.game.model import Duty, GameStatus
from starpost.host import Host
from starpost.mail import receipts
from starpost.mail.letters import Kind, Letter
from starpost.rules import Problem
from starpost.sandbox import RulesFailed, Sandbox
from starpost.store import access, keyed, quotas
from starpost.store.games import StoredGame, changing_game
from starpost.store.queries import Writer
from starpost.store.records import last_sheet, rolled_back_since
from starpost.store.tables import MASTER_SEAT, Game, Step, Submission
from starpost.store.views import stored_view
from starpost_orders import authors, child, personal_data, redrafting
from starpost_orders.child import Prepared
from starpost_orders.redrafting import Drafters

_NOT_CHECKED = Problem(1, "warning", "not_checked", "The sheet is saved, but could not be checked.")
REVISIONS_KEPT = 5
"""Only the last is played. The few before it may still be owed an answer by mail."""
LARGE_SHEET = 10_000
_WAIT_FOR_NEXT_STEP = 10
_LOOK_EVERY = 0.02


class _Overtaken(Exception):
    """The step closed, or the seat changed hands, while the sheet was being checked."""


async def save_sheet(host: Host, sandbox: Sandbox, drafters: Drafters, request: SaveSheet) -> Saved:
    child.require_within_limits(request.sheet)
    while True:
        with contextlib.suppress(_Overtaken):
            return await _attempt(host, sandbox, drafters, request)


async def _attempt(host: Host, sandbox: Sandbox, drafters: Drafters, request: SaveSheet) -> Saved:
    visit = drafters.take(request) or await access.visit(
        host.store, request.game_id, request.account_id, request.step
    )
    game, author = visit.game, authors.author_of(visit.game, visit.seat, request)
    step = await _step_to_use(host, game, author.seat, request)
    view = await visit.view_of(host.store, step, author.seat)
    if view.duty is None:
        raise authors.not_awaited(step)
    checked_by = await authors.view_for_checking(host.store, view)
    try:
        sheet = await sandbox.run(
            child.prepare, game.ruleset, request.sheet, author.salt, checked_by
        )
    except RulesFailed:
        # Checks only advise, so a fault in them must not cost a player the turn.
        sheet = await sandbox.run(child.prepare, game.ruleset, request.sheet, author.salt, None)
        sheet.problems.insert(0, _NOT_CHECKED)

    if rolled := step != request.step:
        await _require_unplayed(host, request, author.seat, sheet)
        # It was written for another step, so here it is a draft, and has seen no other revision.
        seen = None if request.if_revisions is None else [0]
        request = msgspec.structs.replace(request, step=step, ready=False, if_revisions=seen)
    problems = personal_data.problems(author, sheet)
    is_plain = not (rolled or sheet.personal or len(sheet.text) > LARGE_SHEET)
    if is_plain and author.seat != MASTER_SEAT and redrafting.may_do(request, visit.seat):
        revision = await redrafting.replace_sheet(host.store, request, author.seat, sheet.text)
        if revision is not None:
            drafters.keep(request, visit)
            return Saved(step, revision, request.ready, problems)
    async with changing_game(host, game.id) as stored:
        revision = await _store(stored, request, author, sheet, rolled)
        saved = Saved(step, revision, request.ready, problems)
        await keyed.mark(
            stored.db, request.keyed, keyed.Answer.of(saved, revision_header(revision))
        )
    return saved


async def _step_to_use(host: Host, game: Game, seat: int, request: SaveSheet) -> int:
    """The step asked for or, for a seat that only might act in one that just closed, the next."""
    wanted, refusal = request.step, authors.refusal(game, request.step)
    if refusal is None:
        return wanted
    if game.status != GameStatus.running or game.step not in (wanted, wanted + 1):
        raise refusal
    async with host.store.reading() as db:
        off_turn = (await stored_view(db, game.id, wanted, seat)).duty == Duty.may
    if not (off_turn and (step := await _next_open_step(host, game.id))):
        raise refusal
    async with host.store.reading() as db:
        if await rolled_back_since(db, game.id, wanted):
            raise refusal
        require_latest(request, await last_sheet(db, game.id, wanted, seat))
        opening = select(Step.opened_at).filter_by(game_id=game.id, number=step)
        require_sent_since(request, (await db.execute(opening)).scalar_one())
    return step


async def _require_unplayed(host: Host, request: SaveSheet, seat: int, sheet: Prepared) -> None:
    """Refuses a repeat of the sheet that the closed step played, or it would be played twice."""
    async with host.store.reading() as db:
        played = await last_sheet(db, request.game_id, request.step, seat)
    if played and played.text == sheet.text:
        raise conflict("step_closed", f"Step {request.step} has closed, with this sheet in it.")


async def _next_open_step(host: Host, game_id: str) -> int | None:
    for _ in range(int(_WAIT_FOR_NEXT_STEP / _LOOK_EVERY)):
        async with host.store.reading() as db:
            game = await access.find_game(db, game_id)
        if game.status != GameStatus.running:
            break
        if not game.closed:
            return game.step
        await asyncio.sleep(_LOOK_EVERY)
    return None


async def _store(
    stored: StoredGame, request: SaveSheet, author: authors.Author, sheet: Prepared, rolled: bool
) -> int:
    db, game = stored.db, stored.game
    if authors.refusal(stored.row, request.step):
        raise _Overtaken
    if not authors.is_still_author(game, request.account_id, author):
        raise _Overtaken
    if request.mail:
        await receipts.admit_sheet(stored, request.mail, author.seat, request.step)
    last = await last_sheet(db, game.id, request.step, author.seat)
    require_latest(request, last)
    revision = last.revision if last else 0
    if rolled and last and last.ready:
        raise conflict("step_closed", "The step has closed, and you are ready for the next.")
    if request.if_revisions is not None and revision not in request.if_revisions:
        detail = f"The sheet has been saved from elsewhere, and is now at revision {revision}."
        raise ApiError(412, "revision_mismatch", detail)

    submission = Submission(
        game_id=game.id,
        step=request.step,
        seat=author.seat,
        revision=revision + 1,
        text=sheet.text,
        ready=request.ready,
        account_id=request.account_id,
        saved_at=request.sent_at or stored.now,
    )
    await db.add(submission)
    if submission.revision > REVISIONS_KEPT:
        await _forget_old_revisions(db, submission)
    if request.mail:
        forecast = Letter(Kind.forecast, step=request.step, revision=submission.revision)
        await receipts.record(
            db, request.mail, game.id, author.seat, forecast, saved_at=submission.saved_at
        )
    await personal_data.keep(db, game.id, author, sheet)
    # An ordinary sheet is charged only once it has been played, so that a save stays cheap.
    if request.account_id and len(sheet.text) > LARGE_SHEET:
        await quotas.charge_own_write(db, stored.now, request.account_id)
    if author.seat != MASTER_SEAT:
        stored.apply(seats.save_sheet(game, author.seat, request.step, request.ready, stored.now))
    return submission.revision


async def _forget_old_revisions(db: Writer, latest: Submission) -> None:
    own = delete(Submission).filter_by(game_id=latest.game_id, step=latest.step, seat=latest.seat)
    old = own.where(col(Submission.revision) <= latest.revision - REVISIONS_KEPT)
    texts = (await db.execute(old.returning(col(Submission.text)))).scalars()
    db.bytes_added -= sum(map(len, texts))
