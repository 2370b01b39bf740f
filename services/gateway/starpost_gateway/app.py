"""Puts the features together as one ASGI application."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import RedirectResponse

from starpost.host import Host
from starpost_gateway import health
from starpost_gateway.api import rest
from starpost_gateway.api.callers import Gateway
from starpost_gateway.api.graphql import build_schema, graphql_routes
from starpost_gateway.api.problems import report_problems
from starpost_gateway.features import find_features

FEATURES = find_features()
SCHEMA = build_schema(FEATURES)


def create_app(host: Host) -> FastAPI:
    app = FastAPI(
        title="Starpost",
        summary="A host for turn-based space strategy games. All of this is at /graphql too.",
        version=version("starpost"),
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.gateway = Gateway(host)
    for feature in FEATURES:
        app.include_router(rest.routes(feature))
    app.include_router(graphql_routes(SCHEMA))
    app.include_router(health.router)
    app.add_api_route("/", lambda: RedirectResponse("/docs"), include_in_schema=False)
    app.add_middleware(GZipMiddleware, compresslevel=3)
    report_problems(app)
    return app
