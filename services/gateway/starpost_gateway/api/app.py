"""Puts the features together as one ASGI application."""

import functools

from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from starpost.metering import Meter, meter, metered
from starpost_gateway.api import forwarding, health, rest
from starpost_gateway.api.bodies import BodyLimits
from starpost_gateway.api.callers import Gateway
from starpost_gateway.api.features import find_features, graphql_schema
from starpost_gateway.api.graphql.routes import graphql_routes
from starpost_gateway.api.head import HeadAsGet
from starpost_gateway.api.problems import AnswerAnyError
from starpost_gateway.api.reads_in_hand import until_answered
from starpost_gateway.api.routing import QuickRouter
from starpost_gateway.pages import api_docs, web_client

EXPOSED_HEADERS = [
    "Date",
    "ETag",
    "Idempotent-Replayed",
    "Location",
    "Retry-After",
    "WWW-Authenticate",
    "X-Request-ID",
]
_NOT_COMPRESSED = ("text/event-stream", "image/png")
"""Starlette's own list is long, and it makes a copy for each request and each open stream."""


def serve_with(gateway: Gateway) -> ASGIApp:
    app = declare_app()

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        scope.setdefault("state", {})["gateway"] = gateway
        meter.set(Meter(gateway.own_shares, (scope.get("client") or ["unknown"])[0]))
        with until_answered(send) as answer:
            await metered(app(scope, receive, answer))

    return serve


@functools.cache
def declare_app() -> CORSMiddleware:
    """The application, which is slow to build and so is shared. Requests carry the `Gateway`."""
    large_routes = [route for feature in find_features() for route in feature.large_routes]
    app: ASGIApp = GZipMiddleware(
        QuickRouter(routes()), compresslevel=3, exclude_content_types=_NOT_COMPRESSED
    )
    app = HeadAsGet(AnswerAnyError(BodyLimits(app, [*large_routes, "POST /graphql"])))
    # Outermost, so that errors are readable too. Any origin is safe, since there are no cookies.
    return CORSMiddleware(
        app,
        allow_origins=["*"],
        allow_methods=["*"],
        allow_headers=["*"],
        expose_headers=EXPOSED_HEADERS,
        max_age=7200,
    )


def routes() -> list[BaseRoute]:
    return [
        *graphql_routes(graphql_schema()),
        *(endpoint for feature in find_features() for endpoint in rest.endpoints(feature)),
        *health.endpoints,
        *forwarding.endpoints,
        *api_docs.endpoints,
        api_docs.files,
        *web_client.endpoints,
    ]
