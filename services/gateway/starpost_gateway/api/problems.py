"""Every REST error as an RFC 9457 problem document, and every GraphQL error as its own kind."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from starpost.errors import ApiError
from starpost.failures import explain

MEDIA_TYPE = "application/problem+json"
GRAPHQL_PATH = "/graphql"

_BY_STATUS = {
    404: ApiError(404, "unknown_route", "There is no such route. /openapi.json lists them."),
    405: ApiError(405, "method_not_allowed", "This route does not take that method."),
}


@dataclass
class ProblemDocument:
    """An error. `code` is stable; `detail` is for people."""

    type: str
    title: str
    status: int
    code: str
    detail: str


def graphql_extensions(error: ApiError) -> dict[str, Any]:
    retry = {"retryAfter": error.retry_after} if error.retry_after else {}
    return {"code": error.code, "status": error.status} | retry


def problem_response(error: ApiError, path: str = "") -> Response:
    """`path` is that of the request."""
    if path == GRAPHQL_PATH:
        reply = {"errors": [{"message": error.detail, "extensions": graphql_extensions(error)}]}
        response = Response(msgspec.json.encode(reply), error.status, media_type="application/json")
    else:
        title = HTTPStatus(error.status).phrase
        document = ProblemDocument("about:blank", title, error.status, error.code, error.detail)
        response = Response(msgspec.json.encode(document), error.status, media_type=MEDIA_TYPE)
    if error.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if error.retry_after:
        response.headers["Retry-After"] = str(error.retry_after)
    return response


class AnswerAnyError:
    """Middleware that turns any uncaught exception into a problem document."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        try:
            await self.app(scope, receive, send)
        except ClientDisconnect:
            pass
        except HTTPException as error:
            other = ApiError(error.status_code, "request_refused", error.detail)
            response = problem_response(_BY_STATUS.get(error.status_code, other), scope["path"])
            response.headers.update(error.headers or {})
            await response(scope, receive, send)
        except Exception as failure:
            await problem_response(explain(failure), scope["path"])(scope, receive, send)
