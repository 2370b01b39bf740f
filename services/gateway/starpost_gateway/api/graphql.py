"""Operations as GraphQL fields."""

import asyncio
import dataclasses
import inspect
from collections.abc import Iterable
from typing import Any

import msgspec
import strawberry
from fastapi import APIRouter
from graphql import GraphQLError
from pydantic import TypeAdapter, ValidationError
from strawberry.extensions import MaxTokensLimiter, ParserCache, ValidationCache
from strawberry.fastapi import BaseContext, GraphQLRouter
from strawberry.schema.config import StrawberryConfig
from strawberry.tools import create_type

from starpost.errors import ApiError
from starpost.failures import explain
from starpost_gateway.api.arguments import invalid_request, require_storable
from starpost_gateway.api.callers import Visitor, identify
from starpost_gateway.api.graphql_limits import MOST_TOKENS, QueryLimits
from starpost_gateway.api.operations import Feature, Operation
from starpost_gateway.api.values import Json, JsonObject


class Context(BaseContext):
    _identifying: asyncio.Future[Visitor] | None = None

    async def visitor(self) -> Visitor:
        """Looked up once, however many fields ask."""
        assert self.request
        self._identifying = self._identifying or asyncio.ensure_future(identify(self.request))
        return await self._identifying


def build_schema(features: Iterable[Feature]) -> strawberry.Schema:
    operations = [operation for feature in features for operation in feature.operations]
    scalars: dict[object, Any] = {
        Json: strawberry.scalar(name="JSON", description="Any JSON value."),
        JsonObject: strawberry.scalar(name="JSONObject", description="A JSON object."),
    }
    return _Schema(
        query=create_type("Query", [_field(each) for each in operations if not each.writes]),
        mutation=create_type("Mutation", [_field(each) for each in operations if each.writes]),
        config=StrawberryConfig(scalar_map=scalars),
        extensions=[
            QueryLimits,
            lambda: MaxTokensLimiter(MOST_TOKENS),
            ParserCache,
            ValidationCache,
        ],
    )


def graphql_routes(schema: strawberry.Schema) -> APIRouter:
    async def context() -> Context:
        return Context()

    # GraphiQL would load its scripts from another host.
    return _Router(schema, "/graphql", None, context_getter=context, include_in_schema=False)


def _field(operation: Operation) -> Any:
    """Arguments are validated by their annotations, as FastAPI does for a route."""
    names = {"input" if p.name == "body" else p.name: p for p in operation.arguments}
    adapters = {name: TypeAdapter(p.annotation) for name, p in names.items()}

    async def resolve(info: strawberry.Info[Context], **given: Any) -> Any:
        visitor = await info.context.visitor()
        operation.admit(visitor)
        arguments = {names[n].name: _validated(adapters[n], n, v) for n, v in given.items()}
        result = await operation.perform(visitor, arguments)
        return True if returns is None else result

    returns = operation.signature.return_annotation
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [inspect.Parameter("info", kind, annotation=strawberry.Info)]
    parameters += [parameter.replace(name=name) for name, parameter in names.items()]
    resolve.__signature__ = inspect.Signature(parameters, return_annotation=returns or bool)  # type: ignore[attr-defined]
    resolve.__name__ = operation.name.removeprefix("get_").removeprefix("list_")
    return strawberry.field(resolve, description=operation.description)


def _validated(adapter: TypeAdapter[Any], name: str, value: Any) -> Any:
    require_storable(value, name)
    is_input = dataclasses.is_dataclass(value) and not isinstance(value, type)
    try:
        return adapter.validate_python(dataclasses.asdict(value) if is_input else value)
    except ValidationError as error:
        raise invalid_request(error.errors(), within=name) from None


class _Schema(strawberry.Schema):
    def process_errors(self, errors: list[GraphQLError], execution_context: Any = None) -> None:
        """In place of Strawberry's logging, which includes the query and so any password in it."""
        for error in errors:
            if "code" not in (error.extensions or {}):
                _describe(error, execution_context.context if execution_context else None)


def _describe(error: GraphQLError, context: Context | None) -> None:
    """Gives an error the code that REST would, and hides the text of one we did not foresee."""
    if error.path is None and not isinstance(error.original_error, ApiError):
        error.message = error.message[:500].encode(errors="replace").decode()
        error.extensions = {"code": "invalid_query", "status": 400}
        return
    cause = explain(error.original_error or error)
    error.message = cause.detail
    error.extensions = {"code": cause.code, "status": cause.status}
    if cause.retry_after:
        error.extensions["retryAfter"] = cause.retry_after
        if context and context.response:
            context.response.headers["Retry-After"] = str(cause.retry_after)


class _Router(GraphQLRouter[Context, None]):
    def decode_json(self, data: str | bytes) -> object:
        try:
            return msgspec.json.decode(data, type=dict[str, Any])
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise ApiError(400, "malformed_request", f"Send a JSON object: {error}") from None

    def encode_json(self, data: object) -> str:
        return msgspec.json.encode(data).decode()
