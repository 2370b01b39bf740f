"""Reports. The reports service renders all formats but JSON."""

import asyncio
import functools
import re
from typing import Annotated

import mimeparse
import msgspec
import strawberry
from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response

from starpost.bus.messages import (
    READ_BRIEFING,
    RENDER_REPORT,
    Rendered,
    ReportWanted,
)
from starpost.errors import ApiError, not_found
from starpost.store import access
from starpost_gateway.api.arguments import require_storable
from starpost_gateway.api.callers import Visitor
from starpost_gateway.api.operations import Feature
from starpost_gateway.api.rest import REVALIDATE, UNCHANGED, UncheckedVisitor, about
from starpost_gateway.api.scopes import Need, Scope
from starpost_gateway.api.values import Count, Id, Json, ViewerName, viewer_named
from starpost_gateway.reports.briefing_shapes import Briefing
from starpost_gateway.reports.views import SentView

api = Feature("Reports")

_SCENE = "application/vnd.starpost.scene+json"
"""A scene has its own media type, so that plain JSON on the report's route is the view."""
# Among equally acceptable types the last wins.
_FORMATS = {
    _SCENE: "scene",
    "image/svg+xml": "svg",
    "text/plain": "text",
    "application/json": "json",
}
_NEED = Need(Scope.read)
_HEADERS = REVALIDATE | {
    "Vary": "Accept, Authorization",
    "Content-Security-Policy": "default-src 'none'",
    "X-Content-Type-Options": "nosniff",
}

FormatName = Annotated[str, Field(pattern="^[a-z0-9_-]{1,40}$")]


class _Source:
    """Fetches one report's formats, each at most once."""

    def __init__(self, visitor: Visitor, game: str, step: int, seat: str | None) -> None:
        self._visitor, self._bus = visitor, visitor.host.bus
        self._wanted = ReportWanted(
            game_id=game,
            step=step,
            account_id=visitor.account_id,
            seat=viewer_named(seat),
            limited=visitor.limited,
            format="",
        )
        self._fetches: dict[str, asyncio.Future[Rendered]] = {}

    async def view(self) -> tuple[str, SentView]:
        return await self._visitor.gateway.views.read(self._wanted)

    async def render(self, name: str, known_tags: list[str]) -> Rendered:
        if name == "json":
            ruleset, view = await self.view()
            body = None if view.tag in known_tags else view.json
            return Rendered(ruleset, view.tag, "application/json", body)
        wanted = msgspec.structs.replace(self._wanted, format=name, known_tags=known_tags)
        return await self._bus.ask(RENDER_REPORT, wanted)

    async def fetch(self, name: str) -> Rendered:
        if name not in self._fetches:
            self._fetches[name] = asyncio.ensure_future(self.render(name, []))
        return await self._fetches[name]

    async def body(self, name: str) -> bytes:
        return (await self.fetch(name)).body or b""

    async def briefing(self) -> bytes:
        return await self._bus.ask(READ_BRIEFING, self._wanted)


@strawberry.type(description="What one seat, the public or the game master knows at a step.")
class Report:
    step: int
    source: strawberry.Private[_Source]
    """`api/graphql/typed.py` adds the fields `view` and `typedScene` from it."""

    @strawberry.field(description="The goal, the figures, the news and what wants an order.")
    async def briefing(self) -> Briefing:
        return msgspec.json.decode(await self.source.briefing(), type=Briefing)

    @strawberry.field(description="The whole view, as REST serves it.")
    async def json(self) -> Json:
        return Json(msgspec.Raw(await self.source.body("json")))

    @strawberry.field(description="The text report, or another of the ruleset's `formats`.")
    async def text(self, format: str = "text") -> str:
        require_storable(format, "format")
        return (await self.source.body(format)).decode()

    @strawberry.field(description="The map.")
    async def svg(self) -> str:
        return (await self.source.body("svg")).decode()

    @strawberry.field(description="The map as shapes, for drawing it yourself.")
    async def scene(self) -> Json:
        return Json(msgspec.Raw(await self.source.body("scene")))


@api.query(route=None, scope=Scope.read)
async def get_report(
    visitor: Visitor, game: Id, step: Count | None = None, seat: ViewerName | None = None
) -> Report:
    """The report to read before writing orders for a step; by default the latest."""
    if step is None:
        async with visitor.host.store.reading() as db:
            step = (await access.watched_game(db, game, visitor.account_id)).step
        if step is None:
            raise not_found("unknown_step", "The game has not started.")
    source = _Source(visitor, game, step, seat)
    await source.fetch("json")
    return Report(step=step, source=source)


@api.endpoints.add(
    "GET /v1/games/{game}/steps/{step}/report",
    name="get_report",
    response_class=Response,
    responses=UNCHANGED
    | {
        200: {
            "content": {
                "application/json": {"schema": {"$ref": "#/components/schemas/View"}},
                _SCENE: {"schema": {"$ref": "#/components/schemas/Scene"}},
                "text/plain": {"schema": {"type": "string"}},
                "image/svg+xml": {"schema": {"type": "string"}},
            }
        }
    },
    openapi_extra=about(_NEED),
)
async def report_over_rest(
    visitor: UncheckedVisitor,
    request: Request,
    game: Id,
    step: Count,
    seat: ViewerName | None = None,
    format: Annotated[FormatName | None, Field(description="Takes the place of `Accept`.")] = None,
) -> Response:
    """The report to read before writing orders for a step, as JSON, text or a map."""
    name = format or _accepted(request.headers.get("accept", "*/*"))
    response = await _served(visitor, request, game, step, seat, name)
    if name == "scene" and response.body:
        response.headers["Content-Type"] = _SCENE
    return response


@api.endpoints.add(
    "GET /v1/games/{game}/steps/{step}/scene",
    name="get_scene",
    response_class=Response,
    responses=UNCHANGED
    | {200: {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Scene"}}}}},
    openapi_extra=about(_NEED),
)
async def scene_over_rest(
    visitor: UncheckedVisitor,
    request: Request,
    game: Id,
    step: Count,
    seat: ViewerName | None = None,
) -> Response:
    """A report's map as a few kinds of shape, the same for every ruleset, to draw yourself."""
    return await _served(visitor, request, game, step, seat, "scene")


async def _served(
    visitor: Visitor, request: Request, game: str, step: int, seat: str | None, name: str
) -> Response:
    require_storable(game, "game")
    known = re.findall("[0-9a-f]{32}", request.headers.get("if-none-match", ""))
    headers = dict(_HEADERS)
    with _NEED.held_to(visitor, {"game": game, "seat": seat}) as held:
        source = _Source(held, game, step, seat)
        if name == "json" and "gzip" in request.headers.get("accept-encoding", ""):
            ruleset, view = await source.view()
            report = Rendered(ruleset, view.tag, "application/json", view.gzipped)
            headers["Vary"] += ", Accept-Encoding"
            encoding = {"Content-Encoding": "gzip"}
        else:
            report, encoding = await source.render(name, known), {}
    # Weak, because the same tag serves the compressed and the plain form.
    headers["ETag"] = f'W/"{report.tag}"'
    if report.tag in known:
        return Response(status_code=304, headers=headers)
    return Response(report.body, media_type=report.media_type, headers=headers | encoding)


@functools.lru_cache(100)
def _accepted(accept: str) -> str:
    try:
        offers = {f"{media_type};charset=utf-8": name for media_type, name in _FORMATS.items()}
        return offers[mimeparse.best_match(offers, accept.lower() or "*/*")]
    except (KeyError, ValueError):
        raise ApiError(406, "not_acceptable", f"Reports come as {', '.join(_FORMATS)}.") from None
