"""Order sheets. The orders service does the work, and decides whose seat it is."""

import re
from datetime import datetime
from typing import Annotated, Any

import msgspec
import strawberry
from pydantic import Field

from starpost.bus import messages
from starpost.bus.sending import revision_header, send_sheet
from starpost.errors import invalid
from starpost_gateway.api.callers import Caller, Visitor
from starpost_gateway.api.operations import Feature
from starpost_gateway.api.parameters import InHeader
from starpost_gateway.api.scopes import Scope
from starpost_gateway.api.values import Count, Id, Input, Json, ViewerName, viewer_named

api = Feature("Orders")

IfMatch = Annotated[
    str | None,
    InHeader("if-match"),
    Field(description='Save only over this revision, such as `"3"`. No sheet yet is `"0"`.'),
]


@strawberry.input(description="A sheet, as `text` or as JSON `orders`.")
class Sheet(Input):
    text: str | None = None
    orders: list[Json] | None = None

    def given(self) -> str | list[Any]:
        if self.orders is not None and self.text is None:
            return self.orders
        if self.text is not None and self.orders is None:
            return self.text
        raise invalid("invalid_request", 'Give `text` or `orders`. An empty sheet is `"text": ""`.')


@strawberry.input(description="A sheet to save. One that is not `ready` is a draft.")
class Submission(Sheet):
    ready: bool = False


@strawberry.type(description="An `error` will not be carried out; a `warning` may be.")
class Problem:
    line: int
    """In the sheet's text, from 1."""
    severity: str
    code: str
    """Stable, for programs. `message` is for people."""
    message: str


@strawberry.type(description="Proof that a sheet is stored, with what its check found.")
class Receipt:
    step: int
    """The step that it is stored for."""
    revision: int
    """Counts the seat's saves for that step, from 1."""
    ready: bool
    problems: list[Problem]


@strawberry.type(description="Revision 0 means that no sheet has been sent.")
class SavedOrders(Receipt):
    text: str
    orders: list[Json]
    saved_at: datetime | None


@strawberry.type(description="`scene` has the planned moves, as shapes to draw over the map.")
class Preview:
    problems: list[Problem]
    text: str
    """The forecast in words."""
    forecast: Json
    """In the form of the ruleset's `forecast` schema."""
    unknowns: list[str]
    """What the forecast leaves out, such as dice and the other players' moves."""
    scene: Json | None


@api.mutation("PUT /v1/games/{game}/steps/{step}/orders", scope=Scope.play, large_body=True)
async def save_orders(
    caller: Caller,
    game: Id,
    step: Count,
    body: Submission,
    seat: ViewerName | None = None,
    if_match: IfMatch = None,
) -> Receipt:
    """Save a sheet in place of any earlier one. Once acknowledged it is played, ready or not.

    Problems only advise: the whole sheet is stored. An off-turn sheet for a step that has just
    closed is stored for the next one, which the receipt's `step` then shows.
    """
    await caller.gateway.limit(caller.host.settings.save_rate, "save", caller.account_id)
    request = messages.SaveSheet(
        **seat_at_step(caller, game, step, seat),
        sheet=body.given(),
        ready=body.ready,
        if_revisions=_revisions(if_match),
        keyed=caller.keyed,
    )
    saved = await send_sheet(caller.host, request)
    caller.headers |= revision_header(saved.revision)
    return msgspec.convert(saved, Receipt, from_attributes=True)


@api.query("GET /v1/games/{game}/steps/{step}/orders", scope=Scope.read)
async def get_orders(
    visitor: Visitor, game: Id, step: Count, seat: ViewerName | None = None
) -> SavedOrders:
    """The last sheet saved for a step, in both forms."""
    request = messages.SeatAtStep(**seat_at_step(visitor, game, step, seat))
    sheet = await visitor.host.bus.ask(messages.READ_SHEET, request)
    visitor.headers |= revision_header(sheet.revision)
    return msgspec.convert(sheet, SavedOrders, from_attributes=True)


@api.query("POST /v1/games/{game}/steps/{step}/preview", scope=Scope.read, large_body=True)
async def preview(
    caller: Caller, game: Id, step: Count, body: Sheet, seat: ViewerName | None = None
) -> Preview:
    """What a sheet would do, as far as your seat can know. Nothing is saved."""
    await caller.gateway.limit(caller.host.settings.preview_rate, "preview", caller.account_id)
    request = messages.NewSheet(**seat_at_step(caller, game, step, seat), sheet=body.given())
    result = await caller.host.bus.ask(messages.PREVIEW_SHEET, request)
    return msgspec.convert(result, Preview, from_attributes=True)


def seat_at_step(visitor: Visitor, game: str, step: int, seat: str | None = None) -> dict[str, Any]:
    """The fields of a `messages.SeatAtStep`."""
    who = {"account_id": visitor.account_id, "limited": visitor.limited}
    return {"game_id": game, "step": step, "seat": viewer_named(seat), **who}


def _revisions(if_match: str | None) -> list[int] | None:
    """Quotes are optional. A proxy that compresses may have marked our tag as weak."""
    if if_match is None or if_match.strip() == "*":
        return None
    tags = (re.fullmatch(r'(?:W/)?"?([0-9]{1,9})"?', tag.strip()) for tag in if_match.split(","))
    return [int(tag[1]) for tag in tags if tag]
