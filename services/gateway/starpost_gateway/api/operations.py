"""Declaring operations.

An operation is a function whose first parameter is a `Visitor` or a `Caller`. The others are its
arguments: `body` is the request's body, and the rest come from the path or the query. Its name,
less `get_` or `list_`, names the GraphQL field. It does its own authorisation.
"""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from fastapi import APIRouter

from starpost.errors import token_required
from starpost_gateway.api.arguments import require_storable
from starpost_gateway.api.callers import Caller, Visitor

Function = TypeVar("Function", bound=Callable[..., Awaitable[Any]])


@dataclass(frozen=True)
class Operation:
    function: Callable[..., Awaitable[Any]]
    route: str | None
    """Such as `POST /v1/games`. None where REST needs a route written by hand."""
    status: int
    writes: bool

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

    @cached_property
    def needs_token(self) -> bool:
        return next(iter(self.signature.parameters.values())).annotation is Caller

    def admit(self, visitor: Visitor) -> None:
        if self.needs_token and not isinstance(visitor, Caller):
            raise token_required()

    async def perform(self, visitor: Visitor, arguments: dict[str, Any]) -> Any:
        """Every call, over either API, comes through here."""
        self.admit(visitor)
        for name, value in arguments.items():
            require_storable(value, name)
        return await self.function(visitor, **arguments)


class Feature:
    """The operations of one module."""

    def __init__(self, title: str) -> None:
        self.operations: list[Operation] = []
        self.router = APIRouter(tags=[title])
        """For routes written by hand."""

    def query(self, route: str | None) -> Callable[[Function], Function]:
        return self._declare(route, 200, writes=False)

    def mutation(self, route: str, status: int = 200) -> Callable[[Function], Function]:
        return self._declare(route, status, writes=True)

    def _declare(
        self, route: str | None, status: int, writes: bool
    ) -> Callable[[Function], Function]:
        def declare(function: Function) -> Function:
            self.operations.append(Operation(function, route, status, writes))
            return function

        return declare
