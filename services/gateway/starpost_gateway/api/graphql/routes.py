"""`/graphql`, as the specification of GraphQL over HTTP has it."""

from typing import Any

import graphql
import mimeparse
import msgspec
from cross_web import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, WebSocketRoute
from strawberry.http import process_result
from strawberry.types.execution import ExecutionResult, PreExecutionError

from starpost.errors import ApiError
from starpost_gateway.api.graphql.context import Connection
from starpost_gateway.api.graphql.documents import NOT_PERSISTED
from starpost_gateway.api.graphql.running import Runner
from starpost_gateway.api.graphql.streams import Streams, decode_object
from starpost_gateway.api.problems import GRAPHQL_PATH
from starpost_gateway.api.rest import conditional
from starpost_gateway.api.routing import Endpoint

_JSON = "application/json"
_GRAPHQL_JSON = "application/graphql-response+json"
"""With this type, the status says whether the request was run. With plain JSON it is 200."""


def graphql_routes(schema: graphql.GraphQLSchema) -> list[BaseRoute]:
    runner = Runner(schema)
    streams = Streams(runner)

    async def over_http(request: Request) -> Response:
        accept = request.headers.get("accept", "").lower()
        if "text/event-stream" in accept:
            try:
                return await streams.run(request, Connection(request))
            except HTTPException as error:
                raise ApiError(error.status_code, "malformed_request", error.reason) from None
        if request.method == "POST":
            given, allowed = await _from_body(request), ["query", "mutation"]
        elif not request.query_params and ("text/html" in accept or "*/*" in accept):
            return RedirectResponse("/docs/graphql", 303)
        else:
            given, allowed = _from_address(request), ["query"]
        result = await runner.answer(Connection(request), given, allowed)
        return _response(request, result, _media_type(accept))

    return [
        Endpoint(f"GET POST {GRAPHQL_PATH}", over_http, name="graphql", listed=False),
        WebSocketRoute(GRAPHQL_PATH, streams.serve),
    ]


async def _from_body(request: Request) -> object:
    if not request.headers.get("content-type", "").lower().startswith(_JSON):
        raise ApiError(415, "malformed_request", f"Send the body with `Content-Type: {_JSON}`.")
    return _decoded(await request.body(), "The body")


def _from_address(request: Request) -> object:
    return {
        name: _decoded(text, f"`{name}`") if name in ("variables", "extensions") else text
        for name, text in request.query_params.items()
        if text and (name, text) not in (("variables", "null"), ("extensions", "null"))
    }


def _decoded(text: str | bytes, what: str) -> object:
    try:
        return decode_object(text)
    except ValueError as error:
        detail = f"{what} must be a JSON object: {error.args[0]}"
        raise ApiError(400, "malformed_request", detail) from None


def _media_type(accept: str) -> str:
    if _GRAPHQL_JSON not in accept:
        return _JSON
    try:
        offers = [f"{each};charset=utf-8" for each in (_JSON, _GRAPHQL_JSON)]
        return str(mimeparse.best_match(offers, accept)).partition(";")[0] or _JSON
    except ValueError:
        return _JSON


def _response(request: Request, result: ExecutionResult, media_type: str) -> Response:
    reply: dict[str, Any] = dict(process_result(result))
    content_type = f"{media_type}; charset=utf-8"
    if request.method != "POST" and not result.errors:
        vary = {"Vary": "Accept, Authorization"}
        return conditional(request, msgspec.json.encode(reply), content_type, vary)
    causes = [error.extensions or {} for error in result.errors or ()]
    status, headers = 200, {"Cache-Control": "no-store"}
    if wait := max((cause.get("retryAfter", 0) for cause in causes), default=0):
        headers["Retry-After"] = str(wait)
    if isinstance(result, PreExecutionError):
        status = _status_of_refusal(causes[0], media_type)
        if media_type == _GRAPHQL_JSON:
            del reply["data"]
    if status == 405:
        headers["Allow"] = "POST"
    return Response(msgspec.json.encode(reply), status, headers, content_type)


def _status_of_refusal(cause: dict[str, Any], media_type: str) -> int:
    if cause["code"] == NOT_PERSISTED:
        return 200  # It is a step of the protocol, which a browser should not log as a failure.
    is_well_formed = cause["code"] not in ("malformed_request", "method_not_allowed")
    return 200 if is_well_formed and media_type == _JSON else int(cause["status"])
