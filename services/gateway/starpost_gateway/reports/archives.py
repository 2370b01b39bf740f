"""A finished game's archive. It is read and sent a step at a time, however long the game was."""

import itertools
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import aclosing
from typing import Any

import msgspec
from sqlalchemy import select
from sqlmodel import col
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from starpost.errors import conflict, invalid
from starpost.game.model import GameStatus
from starpost.game.results import Result, Stop
from starpost.host import Host
from starpost.metering import in_thread
from starpost.play.archive import Archive, ArchiveWriter, Imported, Opening, Played, RolledBack
from starpost.play.packing import unpack
from starpost.play.referee import fingerprint
from starpost.rules import HostInput
from starpost.store import access
from starpost.store.queries import table_of
from starpost.store.records import entrants, sheets_of_step
from starpost.store.tables import MASTER_SEAT, GameOptions, Seat, Step
from starpost_gateway.api.arguments import require_storable
from starpost_gateway.api.callers import Visitor
from starpost_gateway.api.operations import Feature
from starpost_gateway.api.rest import REVALIDATE, UNCHANGED, UncheckedVisitor, about, conditional
from starpost_gateway.api.scopes import Need, Scope
from starpost_gateway.api.values import Id, Json

api = Feature("Reports")

LARGEST_IN_GRAPHQL = 16 << 20
_NEED = Need(Scope.read)
_STEPS_AT_A_TIME = 100
_STEPS = select(
    *table_of(Step).c["number", "rules_version", "state_hash", "inputs", "rolled_back_to"]
)


@api.query(route=None, scope=Scope.read)
async def get_archive(visitor: Visitor, game: Id) -> Json:
    """All that `starpost verify` needs to replay a finished game. Read one over 16 MiB by REST."""
    whole = bytearray()
    async with aclosing(_chunks(visitor, game, await _heading(visitor, game))) as chunks:
        async for chunk in chunks:
            whole += chunk
            if len(whole) > LARGEST_IN_GRAPHQL:
                detail = f"The archive is over 16 MiB. Read it from /v1/games/{game}/archive."
                raise invalid("archive_too_large", detail)
    return Json(msgspec.Raw(whole))


@api.endpoints.add(
    "GET /v1/games/{game}/archive",
    name="get_archive",
    response_class=Response,
    responses=UNCHANGED | {200: {"content": {"application/json": {"schema": {}}}}},
    openapi_extra=about(_NEED),
)
async def archive_over_rest(visitor: UncheckedVisitor, request: Request, game: Id) -> Response:
    """All that `starpost verify` needs to replay a finished game. Open to everyone.

    A sandbox's archive holds a seat's secrets from another game, so only its player may read it.
    """
    require_storable(game, "game")
    with _NEED.held_to(visitor, {"game": game}) as held:
        heading = await _heading(held, game)
    # A finished game's steps never change, so the rest of its archive is enough for a tag.
    answer = conditional(
        request, await in_thread(msgspec.json.encode, heading), "application/json", {}
    )
    if answer.status_code == 304:
        return answer
    headers = REVALIDATE | {"ETag": answer.headers["ETag"]}
    return StreamingResponse(_chunks(held, game, heading), 200, headers, "application/json")


async def _chunks(visitor: Visitor, game_id: str, heading: Archive) -> AsyncGenerator[bytes, None]:
    writer = await in_thread(ArchiveWriter, heading)
    yield writer.opening
    steps = (await in_thread(writer.add, entry) async for entry in _entries(visitor.host, game_id))
    downloads = visitor.gateway.downloads
    async for step in downloads.with_rests(visitor.payer_name, steps):
        async for piece in downloads.in_pieces(visitor.payer_name, step):
            yield piece
    yield writer.closing()


async def _heading(visitor: Visitor, game_id: str) -> Archive:
    """The archive without its steps and its digest."""
    async with visitor.host.store.reading() as db:
        game = await access.find_game(db, game_id)
        if game.sandbox_of:
            await access.watched_game(db, game_id, visitor.account_id)
        if game.status != GameStatus.finished:
            raise conflict("game_not_finished", "The archive opens when the game is over.")
        if access.hides_map(game):
            raise access.map_in_use()
        if game.step is None:
            raise conflict("game_not_started", "The game was called off, and has no archive.")
        options = await db.one(GameOptions, game_id=game_id)
        seats = await db.find(Seat, game_id=game_id)
        first = await db.one(Step, game_id=game_id, number=1)
    async with visitor.one_at_a_time():
        imported = await in_thread(_imported, first) if game.imported else None
    assert game.archive_format
    resigned = [seat.number for seat in seats if seat.resigned_by]
    levels = {seat.number: seat.level for seat in seats if seat.bot}
    return Archive(
        format=game.archive_format,
        name=game.name,
        ruleset=game.ruleset,
        max_turns=game.max_turns,
        key=game.key.hex(),
        key_hash=fingerprint(game.key),
        map_key=game.map_key.hex() if game.map_key else msgspec.UNSET,
        options=options.options,
        entrants=entrants(seats),
        opening=Opening(first.rules_version, first.state_hash, imported),
        steps=[],
        resigned=resigned if game.archive_format > 1 else msgspec.UNSET,
        levels=levels if game.archive_format > 1 else msgspec.UNSET,
        dice_offsets=dict(game.dice_offsets) or msgspec.UNSET,
        stop=msgspec.convert(game.stop, Stop) if game.stop else None,
        result=msgspec.convert(game.result, Result),
    )


def _imported(first: Step) -> Imported:
    return Imported(first.state_format, msgspec.json.decode(unpack(first.state)))


async def _entries(host: Host, game_id: str) -> AsyncIterator[Played | RolledBack]:
    """No connection is held between two entries, so a slow reader keeps none from others."""
    for first in itertools.count(1, _STEPS_AT_A_TIME):
        query = _STEPS.filter_by(game_id=game_id).where(col(Step.number) >= first)
        async with host.store.reading() as db:
            found = await db.execute(query.order_by(col(Step.number)).limit(_STEPS_AT_A_TIME + 1))
        steps: Sequence[Any] = found.all()
        for step, following in itertools.pairwise(steps):
            yield await _entry(host, game_id, step, following)
        if len(steps) <= _STEPS_AT_A_TIME:
            return


async def _entry(host: Host, game_id: str, step: Step, following: Step) -> Played | RolledBack:
    if step.rolled_back_to:
        return RolledBack(step.number, step.rolled_back_to)
    async with host.store.reading() as db:
        sheets = await sheets_of_step(db, game_id, step.number)
    return Played(
        step=step.number,
        rules_version=following.rules_version,
        # The game master's sheet is among the step's inputs.
        sheets={sheet.seat: sheet.text for sheet in sheets if sheet.seat != MASTER_SEAT},
        inputs=msgspec.convert(step.inputs, list[HostInput]),
        hash=following.state_hash,
    )
