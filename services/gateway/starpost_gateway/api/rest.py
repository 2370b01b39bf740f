"""Operations as FastAPI routes."""

import inspect
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, Request, Response
from fastapi.security import HTTPBearer

from starpost_gateway.api.callers import Visitor, identify
from starpost_gateway.api.operations import Feature, Operation
from starpost_gateway.api.problems import MEDIA_TYPE, ProblemDocument

ERRORS: dict[int | str, dict[str, Any]] = {
    status: {"model": ProblemDocument, "description": what, "content": {MEDIA_TYPE: {}}}
    for status, what in (("4XX", "The request was refused."), ("5XX", "The server failed."))
}


class _Bearer(HTTPBearer):
    """A dependency, so that a missing token is reported before any fault in the body."""

    def __init__(self, operation: Operation | None = None) -> None:
        super().__init__(scheme_name="token")
        self._operation = operation

    async def __call__(self, request: Request) -> Visitor:  # type: ignore[override]
        visitor = await identify(request)
        if self._operation:
            self._operation.admit(visitor)
        return visitor


AnyVisitor = Annotated[Visitor, Depends(_Bearer())]
"""For routes written by hand."""


def routes(feature: Feature) -> APIRouter:
    router = APIRouter(responses=ERRORS)
    for operation in feature.operations:
        if operation.route:
            method, path = operation.route.split()
            router.add_api_route(
                path,
                _endpoint(operation),
                methods=[method],
                status_code=operation.status,
                response_model=operation.signature.return_annotation,
                name=operation.name,
                description=operation.description,
                tags=feature.router.tags,
                # The empty requirement says that the token is optional.
                openapi_extra=None if operation.needs_token else {"security": [{}]},
            )
    router.include_router(feature.router)
    return router


def _endpoint(operation: Operation) -> Any:
    async def endpoint(visitor: Visitor, **arguments: Any) -> Response:
        result = await operation.perform(visitor, arguments)
        if result is None:
            return Response(None, operation.status, visitor.headers)
        body = msgspec.json.encode(result)
        return Response(body, operation.status, visitor.headers, "application/json")

    visitor = inspect.Parameter(
        "visitor",
        inspect.Parameter.POSITIONAL_OR_KEYWORD,
        annotation=Annotated[Visitor, Depends(_Bearer(operation))],
    )
    endpoint.__signature__ = inspect.Signature([visitor, *operation.arguments])  # type: ignore[attr-defined]
    return endpoint
