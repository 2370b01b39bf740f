"""The links with which an imported game's players bring their seats to their accounts."""

import secrets

import strawberry
from starlette.requests import Request
from starlette.responses import Response

from starpost.errors import ApiError, conflict, not_found
from starpost.game import master, seats
from starpost.host import Host
from starpost.store import access, placeholders
from starpost.store.games import locked_game
from starpost.store.queries import Reader, Writer
from starpost.store.tables import Seat
from starpost.store.tables.claims import SeatClaim
from starpost_gateway import pages
from starpost_gateway.accounts.tokens import hold_account
from starpost_gateway.api.arguments import require_storable
from starpost_gateway.api.callers import Caller, stranger, token_digest
from starpost_gateway.api.operations import Feature
from starpost_gateway.api.scopes import Scope
from starpost_gateway.api.values import Count, Id, Input
from starpost_gateway.games.games import get_game
from starpost_gateway.games.shapes import Game
from starpost_gateway.oauth.consent import signed_in
from starpost_gateway.oauth.exchange import form_of

api = Feature("Imports")


@strawberry.type(description="Put the server's address in front of `path`. It is shown once.")
class ClaimLink:
    seat: int
    name: str | None
    address: str | None
    """The player's mail address from the file. Only the import's own answer has it."""
    path: str
    secret: str


@strawberry.input(description="`secret` is the last part of a claim link.")
class Claim(Input):
    secret: Id


async def issue_link(db: Writer, seat: Seat, address: str | None = None) -> ClaimLink:
    secret = secrets.token_urlsafe(32)
    await db.delete(SeatClaim, game_id=seat.game_id, seat=seat.number)
    await db.add(SeatClaim(game_id=seat.game_id, seat=seat.number, digest=token_digest(secret)))
    return ClaimLink(
        seat=seat.number, name=seat.name, address=address, path=f"/claim/{secret}", secret=secret
    )


@api.mutation(
    "POST /v1/games/{game}/seats/{seat}/claim-link", status=201, scope=Scope.host, secret=True
)
async def create_claim_link(caller: Caller, game: Id, seat: Count) -> ClaimLink:
    """As game master, make a new link for a seat that is unclaimed. The old one stops working."""
    caller.headers["Cache-Control"] = "no-store"
    async with caller.changing(game) as stored:
        access.require_master(stored.row, caller.account_id)
        stored.apply(master.renew_claim_link(stored.game, seat))
        wanted = await stored.db.one(Seat, game_id=game, number=seat)
        if not await placeholders.is_unclaimed(stored.db, wanted):
            raise conflict("not_unclaimed", "That seat is not waiting to be claimed.")
        return await issue_link(stored.db, wanted)


@api.mutation("POST /v1/claims", scope=Scope.lobby, secret=True)
async def claim_seat(caller: Caller, body: Claim) -> Game:
    """Take the seat that a claim link is for. Its mail password and address go on working."""
    async with caller.writing() as db:
        game_id = await _claim(caller.host, db, body.secret, caller.account_id)
    return await get_game(caller, game_id)


@api.endpoints.add("GET POST /claim/{secret}", listed=False)
async def claim_page(request: Request, secret: str) -> Response:
    """The page of a claim link. A GET changes nothing, since mail programs prefetch links."""
    visitor = stranger(request)
    try:
        require_storable(secret, "secret")
        async with visitor.host.store.reading() as db:
            seat = await _seat_for(db, secret)
            game = await access.find_game(db, seat.game_id)
    except ApiError as error:
        return pages.page("claim.html", error.status, game=None, error=error)
    shown = {"game": game.name, "seat": seat.name or f"seat {seat.number}", "error": None}
    if request.method == "GET":
        return pages.page("claim.html", **shown, name="", done=False)
    form = {"answer": ""} | dict(await form_of(request))
    try:
        account = await signed_in(visitor, form)
        async with visitor.host.store.writing() as db:
            await hold_account(db, account)
            await _claim(visitor.host, db, secret, account.id)
    except ApiError as error:
        # A 401 would have to name an HTTP authentication scheme.
        status, refused = 403 if error.status == 401 else error.status, shown | {"error": error}
        return pages.page("claim.html", status, **refused, name=form.get("name", ""), done=False)
    return pages.page("claim.html", **shown, name=account.name, done=True)


async def _seat_for(db: Reader, secret: str) -> Seat:
    if claim := await db.get(SeatClaim, digest=token_digest(secret.strip())):
        seat = await db.one(Seat, game_id=claim.game_id, number=claim.seat)
        if await placeholders.is_unclaimed(db, seat):
            return seat
    raise not_found("unknown_claim", "This link has been used or replaced, or is not whole.")


async def _claim(host: Host, db: Writer, secret: str, account_id: str) -> str:
    """Gives the game's id."""
    async with locked_game(host, db, (await _seat_for(db, secret)).game_id) as stored:
        # Another claim may have had the lock first.
        seat = await _seat_for(db, secret)
        stored.apply(seats.claim(stored.game, seat.number, account_id, stored.now))
        await db.delete(SeatClaim, game_id=seat.game_id, seat=seat.number)
    return seat.game_id
