"""The gateway's routes, on Starlette's.

FastAPI only describes them, in `openapi.py`. Finding a route and reading its arguments with FastAPI
took more CPU than the rest of a usual request.
"""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, Router
from starlette.types import Receive, Scope, Send

from starpost_gateway.api.parameters import Parameters

Function = TypeVar("Function", bound=Callable[..., Awaitable[Any]])


class Endpoint(Route):
    """Calls a function with a request's arguments. A result that is no response is sent as JSON."""

    def __init__(
        self,
        route: str,
        function: Callable[..., Awaitable[Any]],
        name: str | None = None,
        listed: bool = True,
        **described: Any,
    ) -> None:
        """`route` is such as `GET POST /claim`. `described` is for FastAPI's `add_api_route`."""
        *self.own_methods, path = route.split()
        super().__init__(
            path, function, methods=self.own_methods, name=name, include_in_schema=listed
        )
        self.app, self.described = self._answer, described

    @cached_property
    def parameters(self) -> Parameters:
        return Parameters(self.endpoint, self.param_convertors)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        result = await self.endpoint(**await self.parameters.read(Request(scope, receive, send)))
        if not isinstance(result, Response):
            result = Response(msgspec.json.encode(result), media_type="application/json")
        await result(scope, receive, send)


class Endpoints(list[Endpoint]):
    """Routes that are written by hand."""

    def add(self, route: str, **options: Any) -> Callable[[Function], Function]:
        def declare(function: Function) -> Function:
            self.append(Endpoint(route, function, **options))
            return function

        return declare


class QuickRouter(Router):
    """Tries only the endpoints that take a request's method, and leaves the rest to Starlette."""

    def __init__(self, routes: Sequence[BaseRoute]) -> None:
        super().__init__(routes)
        self._by_method = defaultdict[str, list[Endpoint]](list)
        for endpoint in (route for route in routes if isinstance(route, Endpoint)):
            for method in endpoint.own_methods:
                self._by_method[method].append(endpoint)

    async def app(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Without this, Starlette would answer 404 itself, in plain text.
        scope["app"], path = self, scope.get("path", "")
        for endpoint in self._by_method.get(scope.get("method", ""), ()):
            if found := endpoint.path_regex.match(path):
                scope["route"], scope["path_params"] = endpoint, found.groupdict()
                return await endpoint.app(scope, receive, send)
        if scope["type"] == "http" and (allowed := self._methods_of(path)):
            raise HTTPException(405, headers={"Allow": ", ".join(sorted(allowed))})
        return await super().app(scope, receive, send)

    def _methods_of(self, path: str) -> set[str]:
        found = (each for some in self._by_method.values() for each in some)
        return {m for each in found if each.path_regex.match(path) for m in each.methods or ()}
