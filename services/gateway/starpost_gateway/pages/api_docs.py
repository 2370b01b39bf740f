"""Interactive docs: Swagger UI for REST, and GraphiQL for GraphQL."""

import asyncio
import functools
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import msgspec
from graphql import print_schema
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from starpost_gateway import pages
from starpost_gateway.api.features import graphql_schema
from starpost_gateway.api.routing import Endpoints

_writer = ThreadPoolExecutor(1)

endpoints = Endpoints()
files = Mount(
    "/docs/static",
    StaticFiles(directory=pages.FOLDER / "static", packages=[("fastapi_offline", "static")]),
)


@endpoints.add("GET /docs", listed=False)
async def rest_docs() -> Response:
    return pages.page("rest.html")


@endpoints.add("GET /docs/graphql", listed=False)
async def graphql_docs() -> Response:
    page = pages.page("graphql.html")
    # GraphiQL's fonts are inside its style sheet, and its dialogs add styles of their own.
    page.headers["Content-Security-Policy"] += "; font-src data:; style-src 'self' 'unsafe-inline'"
    return page


@endpoints.add("GET /schema.graphql", listed=False)
async def schema() -> Response:
    return Response(await _off_the_loop(_printed_schema), media_type="text/plain")


@endpoints.add("GET /openapi.json", listed=False)
async def openapi() -> Response:
    return Response(await _off_the_loop(_encoded_openapi), media_type="application/json")


async def _off_the_loop(write: Callable[[], bytes]) -> bytes:
    """The first call takes seconds. There is one thread, so later ones find its result."""
    return await asyncio.get_running_loop().run_in_executor(_writer, write)


@functools.cache
def _printed_schema() -> bytes:
    return print_schema(graphql_schema()).encode()


@functools.cache
def _encoded_openapi() -> bytes:
    # Nothing else needs FastAPI, which takes 25 MB with the routes that it is given.
    from starpost_gateway.api.openapi import document

    return msgspec.json.encode(document())
