"""All that the server holds about one account, as one JSON document of any size.

It is read and sent a page of rows at a time, and holds no connection while the client reads.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlmodel import col
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from starpost.errors import invalid
from starpost.metering import in_thread
from starpost.play.handles import fill_in, handles_in
from starpost.store.database import Store
from starpost.store.tables import PersonalValue
from starpost_gateway.accounts.accounts import find_account
from starpost_gateway.accounts.export_lists import Listing, listings, own_personal_values
from starpost_gateway.api.callers import Caller
from starpost_gateway.api.operations import Feature
from starpost_gateway.api.rest import UNCHANGED, AccountHolder, about, conditional
from starpost_gateway.api.scopes import Need
from starpost_gateway.api.values import JsonObject

api = Feature("Accounts")

EXPORT_RATE = "20/hour"
MOST_MIB_AT_ONCE = 8
"""A larger export is streamed, which GraphQL cannot do."""


@api.query(None)
async def export_account(caller: Caller) -> JsonObject:
    """Your account, games, sheets, press, ratings and settings, if they come to 8 MiB at most."""
    document, rest = await _begin(caller)
    if rest:
        detail = f"Your export is over {MOST_MIB_AT_ONCE} MiB. Download it from GET /v1/me/export."
        raise invalid("export_too_large", detail)
    return JsonObject(await in_thread(msgspec.json.decode, document))


@api.endpoints.add(
    "GET /v1/me/export",
    name="export_account",
    response_model=JsonObject,
    responses=UNCHANGED,
    openapi_extra=about(Need(), needs_token=True),
)
async def export_over_rest(caller: AccountHolder, request: Request) -> Response:
    """Your account, games, sheets, press, ratings and settings. It holds no token or secret key."""
    beginning, rest = await _begin(caller)
    if rest is None:
        return conditional(request, beginning, "application/json", caller.headers)
    return StreamingResponse(
        _stream(caller, beginning, rest), 200, caller.headers, "application/json"
    )


async def _begin(caller: Caller) -> tuple[bytes, AsyncIterator[bytes] | None]:
    """The whole document and None or, if it is large, its beginning and the rest."""
    await caller.gateway.limit(EXPORT_RATE, "export", caller.account_id)
    caller.headers["Cache-Control"] = "no-store"
    document = _document(caller.host.store, caller.account_id)
    beginning, parts = bytearray(), caller.gateway.downloads.with_rests(caller.payer_name, document)
    async for part in parts:
        beginning += part
        if len(beginning) > MOST_MIB_AT_ONCE << 20:
            return bytes(beginning), parts
    return bytes(beginning), None


async def _stream(
    caller: Caller, beginning: bytes, rest: AsyncIterator[bytes]
) -> AsyncIterator[bytes]:
    part: bytes | None = beginning
    while part is not None:
        async for piece in caller.gateway.downloads.in_pieces(caller.payer_name, part):
            yield piece
        # A client that hangs up must not break off a query, which would cost its connection.
        part = await asyncio.shield(anext(rest, None))


async def _document(store: Store, account_id: str) -> AsyncIterator[bytes]:
    async with store.reading() as db:
        account = await find_account(db, account_id)
    names = ("id", "name", "created_at", "bot", "administrator")
    yield b'{"account":' + msgspec.json.encode({name: getattr(account, name) for name in names})
    for listing in listings(account_id):
        yield f',"{listing.title}":['.encode()
        separator = b""
        async for rows in _all_pages(store, listing):
            yield separator + await _as_json(store, account_id, listing, rows)
            separator = b","
        yield b"]"
    yield b"}"


async def _all_pages(store: Store, listing: Listing) -> AsyncIterator[Sequence[Any]]:
    queries: Iterable[sa.Select[Any]] = [listing.query]
    if listing.by_game is not None:
        games = listing.query.with_only_columns(listing.by_game).distinct()
        async with store.reading() as db:
            ids = (await db.execute(games.order_by(listing.by_game))).scalars().all()
        queries = (listing.query.where(listing.by_game == game_id) for game_id in ids)
    for query in queries:
        async for rows in _pages(store, query, listing):
            yield rows


async def _pages(
    store: Store, query: sa.Select[Any], listing: Listing
) -> AsyncIterator[Sequence[Any]]:
    """Each row ends with its key, from which the next page goes on."""
    keys = [column.label(f"key_{place}") for place, column in enumerate(listing.key)]
    first = query.add_columns(*keys).order_by(*listing.key).limit(listing.rows_a_page)
    page = first
    while True:
        async with store.reading() as db:
            rows = (await db.execute(page)).all()
        if rows:
            yield rows
        if len(rows) < listing.rows_a_page:
            return
        page = first.where(sa.tuple_(*listing.key) > tuple(rows[-1][-len(keys) :]))


async def _as_json(store: Store, account_id: str, listing: Listing, rows: Sequence[Any]) -> bytes:
    """The rows as objects with commas between, and with the account's own personal values."""
    names = listing.query.selected_columns.keys()

    def encode() -> tuple[bytes, list[str]]:
        json = msgspec.json.encode([dict(zip(names, row, strict=False)) for row in rows])[1:-1]
        return json, handles_in(json)

    json, handles = await in_thread(encode)
    if not handles:
        return json
    games = {row.game_id for row in rows} if "game_id" in names else set()
    own = own_personal_values(account_id, col(PersonalValue.handle), col(PersonalValue.value))
    async with store.reading() as db:
        found = await db.execute(own.where(col(PersonalValue.game_id).in_(games)))
    values = {each.handle: each.value for each in found}
    return await in_thread(fill_in, json, values, "hidden")
