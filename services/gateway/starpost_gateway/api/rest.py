"""Operations as REST routes."""

import hashlib
import inspect
from functools import partial
from typing import Annotated, Any, get_origin

import msgspec
from pydantic import Field
from starlette.requests import Request
from starlette.responses import Response

from starpost.errors import ApiError, invalid, token_required
from starpost.store.batches import loads_alone
from starpost_gateway.api.callers import Caller, Visitor, identify
from starpost_gateway.api.idempotency import ABOUT_KEY, REPLAYED, Key
from starpost_gateway.api.operations import Feature, Operation
from starpost_gateway.api.parameters import InHeader, Provided
from starpost_gateway.api.problems import problem_response
from starpost_gateway.api.routing import Endpoint
from starpost_gateway.api.scopes import Need
from starpost_gateway.api.values import Page

UNCHANGED: dict[int | str, dict[str, Any]] = {
    304: {"description": "Unchanged since the `ETag` that you sent in `If-None-Match`."}
}
REVALIDATE = {"Cache-Control": "private, no-cache", "Vary": "Authorization"}


async def _admitted(request: Request, operation: Operation | None = None) -> Visitor:
    """Checks the token and then the query's names, before any value is looked at."""
    loads_alone.set(True)
    visitor = await identify(request)
    await visitor.pay(writes=operation.kind == "mutation" if operation else request.method != "GET")
    if operation:
        operation.admit(visitor)
    if request.scope["query_string"]:
        _refuse_unknown_parameters(request)
    return visitor


def _refuse_unknown_parameters(request: Request) -> None:
    route = request.scope["route"]
    known = route.parameters.in_query
    # A client may page through every list alike, though the short ones always come whole.
    is_list = get_origin(route.described.get("response_model")) is Page
    for name in request.query_params:
        if name not in known and not (is_list and name == "limit"):
            why = f"there is no such parameter. This route takes {', '.join(known) or 'none'}."
            raise invalid("invalid_request", f"{name[:40]}: {why}")


UncheckedVisitor = Annotated[Visitor, Provided(_admitted)]
"""For a route written by hand that checks the token's scope itself."""


async def _without_limited_tokens(request: Request) -> Visitor:
    visitor = await _admitted(request)
    with Need().held_to(visitor, {}) as held:
        return held


AnyVisitor = Annotated[Visitor, Provided(_without_limited_tokens)]
"""For other routes written by hand. A limited token is treated as no token here."""


async def _with_full_token(request: Request) -> Visitor:
    visitor = await _admitted(request)
    if visitor.token is None:
        raise token_required()
    with Need().held_to(visitor, {}, needs_token=True) as held:
        return held


AccountHolder = Annotated[Caller, Provided(_with_full_token)]
"""For a route written by hand that needs the scope `account`."""


def about(need: Need, needs_token: bool = False) -> dict[str, Any]:
    """What OpenAPI says of a route's token. The empty requirement makes that optional."""
    scope = {"x-scope": need.scope.value} if needs_token or need != Need() else {}
    return scope | ({} if needs_token else {"security": [{}]})


def endpoints(feature: Feature) -> list[Endpoint]:
    of_operations = [
        Endpoint(
            operation.route,
            _endpoint(operation),
            operation.name,
            status_code=operation.status,
            response_model=operation.returns,
            responses=UNCHANGED if operation.route.startswith("GET") else None,
            description=operation.description,
            openapi_extra=about(operation.need, operation.needs_token),
        )
        for operation in feature.operations
        if operation.route
    ]
    return [*of_operations, *feature.endpoints]


def _endpoint(operation: Operation) -> Any:
    async def endpoint(
        visitor: Visitor, request: Request, idempotency_key: str | None = None, **arguments: Any
    ) -> Response:
        try:
            result = await operation.perform(visitor, arguments, idempotency_key)
        except ApiError as refusal:
            if REPLAYED not in visitor.headers:
                raise
            response = problem_response(refusal)
            response.headers.update(visitor.headers)
            return response
        if result is None:
            return Response(None, operation.status, visitor.headers)
        body = msgspec.json.encode(result)
        if request.method == "GET":
            return conditional(request, body, "application/json", visitor.headers)
        return Response(body, operation.status, visitor.headers, "application/json")

    def parameter(name: str, annotation: Any, **more: Any) -> inspect.Parameter:
        return inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, **more
        )

    parameters = [
        parameter("visitor", Annotated[Visitor, Provided(partial(_admitted, operation=operation))]),
        parameter("request", Request),
        *(each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in operation.arguments),
    ]
    if operation.takes_key:
        key = Annotated[Key | None, InHeader("Idempotency-Key"), Field(description=ABOUT_KEY)]
        parameters.append(parameter("idempotency_key", key, default=None))
    endpoint.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return endpoint


def conditional(
    request: Request, body: bytes, media_type: str, headers: dict[str, str]
) -> Response:
    """The body with its tag, or 304 for a client that has it already."""
    headers = REVALIDATE | {"ETag": entity_tag(body)} | headers
    known = {_bare(tag) for tag in request.headers.get("if-none-match", "").split(",")}
    if known & {_bare(headers["ETag"]), "*"}:
        return Response(None, 304, headers)
    return Response(body, 200, headers, media_type)


def entity_tag(body: bytes) -> str:
    """Weak, because the same tag serves the compressed and the plain form."""
    return f'W/"{hashlib.sha256(body).hexdigest()[:32]}"'


def _bare(tag: str) -> str:
    return tag.strip().removeprefix("W/").strip('"')
