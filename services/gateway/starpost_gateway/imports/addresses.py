"""The addresses that came with an imported game. Each gets one invitation until it confirms."""

import strawberry
from starlette.requests import Request
from starlette.responses import Response

from starpost.errors import ApiError
from starpost.mail.seats import mail_players
from starpost.store import access
from starpost_gateway import pages
from starpost_gateway.api.callers import Caller, stranger
from starpost_gateway.api.scopes import Scope
from starpost_gateway.api.values import Id, Page
from starpost_gateway.imports.claims import api
from starpost_gateway.mail.confirming import confirm


@strawberry.type(description="A seat that gets no reports until its player confirms the address.")
class UnconfirmedSeat:
    seat: int
    name: str | None


@api.query("GET /v1/games/{game}/unconfirmed-seats", scope=Scope.host)
async def list_unconfirmed_seats(caller: Caller, game: Id) -> Page[UnconfirmedSeat]:
    """As master of an imported game, see whom to remind of the invitation."""
    async with caller.host.store.reading() as db:
        found = await access.find_game(db, game)
        access.require_master(found, caller.account_id)
        players = await mail_players(db, game) if found.step else []
    waiting = (player.seat for player in players if player.addresses.to_invite)
    return Page(items=[UnconfirmedSeat(seat=seat.number, name=seat.name) for seat in waiting])


@api.endpoints.add("GET POST /confirm/{code}", listed=False)
async def confirm_page(request: Request, code: str) -> Response:
    """The link in an invitation. A GET changes nothing, since mail programs prefetch links."""
    if request.method == "GET":
        return pages.page("confirm.html", error=None, done=False)
    visitor = stranger(request)
    await visitor.gateway.limit(visitor.host.settings.sign_in_rate, "code", visitor.address)
    try:
        await confirm(visitor.host, code)
    except ApiError as error:
        return pages.page("confirm.html", error.status, error=error)
    return pages.page("confirm.html", error=None, done=True)
