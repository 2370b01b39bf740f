"""Declaring operations.

An operation is a function whose first parameter is a `Visitor` or a `Caller`. The others are its
arguments: `body` is the request's body, and the rest come from the path or the query. Its name,
less `get_`, `list_` or `follow_`, names the GraphQL field. It does its own authorisation, but for
the token's `scope`, which it declares.
"""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from starpost.errors import token_required
from starpost_gateway.api import idempotency
from starpost_gateway.api.arguments import require_storable
from starpost_gateway.api.bodies import off_the_loop_if_large
from starpost_gateway.api.callers import Caller, Visitor
from starpost_gateway.api.routing import Endpoints, Function
from starpost_gateway.api.scopes import Need, Scope

Kind = Literal["query", "mutation", "subscription"]


@dataclass(frozen=True)
class Operation:
    function: Callable[..., Awaitable[Any]]
    kind: Kind
    route: str | None
    """Such as `POST /v1/games`. None where REST needs a route written by hand."""
    status: int
    need: Need
    secret: bool
    """It takes or returns a secret, so its arguments and answer are never stored under a key."""

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def description(self) -> str:
        return inspect.getdoc(self.function) or ""

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    @property
    def arguments(self) -> list[inspect.Parameter]:
        return list(self.signature.parameters.values())[1:]

    @property
    def returns(self) -> Any:
        return self.signature.return_annotation

    @cached_property
    def needs_token(self) -> bool:
        return next(iter(self.signature.parameters.values())).annotation is Caller

    @cached_property
    def takes_key(self) -> bool:
        """Whether it takes an idempotency key. It needs an account, and no secret to store."""
        return self.kind == "mutation" and self.needs_token and not self.secret

    def admit(self, visitor: Visitor) -> None:
        """Checks the visitor's token, which can be done before the arguments are read."""
        if self.needs_token:
            if visitor.token is None:
                raise token_required()
            if refusal := self.need.lack_of_scope(visitor.token):
                raise refusal

    async def perform(
        self, visitor: Visitor, arguments: dict[str, Any], key: str | None = None
    ) -> Any:
        """Every call, over either API, comes through here."""
        self.admit(visitor)
        for name, value in (arguments | {"Idempotency-Key": key}).items():
            await off_the_loop_if_large(require_storable, value, name)

        async def work(visitor: Visitor) -> Any:
            return await self.function(visitor, **arguments)

        with self.need.held_to(visitor, arguments, self.needs_token) as visitor:
            if key and self.takes_key and isinstance(visitor, Caller):
                asked = [self.name, arguments]
                return await idempotency.once(visitor, key, asked, work, self.returns)
            return await work(visitor)


class Feature:
    """The operations of one module."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.operations: list[Operation] = []
        self.large_routes: list[str] = []
        """The routes that take a sheet or a file, and so a body of up to 8 MiB."""
        self.endpoints = Endpoints()
        """For routes written by hand."""

    def query(
        self,
        route: str | None,
        *,
        scope: Scope = Scope.account,
        checks_token_seat: bool = False,
        large_body: bool = False,
    ) -> Callable[[Function], Function]:
        self.large_routes += [route] if route and large_body else []
        return self._declare("query", route, 200, Need(scope, checks_token_seat))

    def mutation(
        self,
        route: str,
        status: int = 200,
        *,
        scope: Scope = Scope.account,
        checks_token_seat: bool = False,
        secret: bool = False,
        large_body: bool = False,
    ) -> Callable[[Function], Function]:
        self.large_routes += [route] if large_body else []
        return self._declare("mutation", route, status, Need(scope, checks_token_seat), secret)

    def subscription(
        self, *, scope: Scope = Scope.account, checks_token_seat: bool = False
    ) -> Callable[[Function], Function]:
        """For GraphQL. The function makes its checks, and then returns a generator."""
        return self._declare("subscription", None, 200, Need(scope, checks_token_seat))

    def _declare(
        self, kind: Kind, route: str | None, status: int, need: Need, secret: bool = False
    ) -> Callable[[Function], Function]:
        def declare(function: Function) -> Function:
            self.operations.append(Operation(function, kind, route, status, need, secret))
            return function

        return declare
