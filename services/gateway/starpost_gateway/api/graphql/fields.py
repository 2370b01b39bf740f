"""Operations as root fields."""

import dataclasses
import inspect
import re
from typing import Annotated, Any

import graphql
import strawberry
from graphql import GraphQLField
from pydantic import TypeAdapter, ValidationError
from strawberry.utils.str_converters import to_camel_case

from starpost.metering import metered
from starpost_gateway.api import descriptions
from starpost_gateway.api.arguments import invalid_request, require_storable
from starpost_gateway.api.bodies import off_the_loop_if_large
from starpost_gateway.api.graphql.context import CALL_COST, Context, Info
from starpost_gateway.api.idempotency import ABOUT_KEY, Key
from starpost_gateway.api.operations import Operation

_KEY = TypeAdapter[str | None](Key | None)


def field_name(operation: Operation) -> str:
    return to_camel_case(re.sub("^(get|list|follow)_", "", operation.name))


def root_field(operation: Operation) -> Any:
    """Arguments are validated by their annotations, as a route's are."""
    names = {"input" if p.name == "body" else p.name: p for p in operation.arguments}
    adapters = {name: TypeAdapter(p.annotation) for name, p in names.items()}

    async def resolve(
        info: strawberry.Info[Context], idempotency_key: str | None = None, **given: Any
    ) -> Any:
        visitor = await info.context.visitor()
        operation.admit(visitor)
        await visitor.pay(writes=operation.kind == "mutation")
        arguments = {
            names[n].name: await off_the_loop_if_large(_validated, adapters[n], n, v)
            for n, v in given.items()
        }
        key = _validated(_KEY, "idempotencyKey", idempotency_key)
        if operation.takes_key:
            key = key or _key_in_header(info)
        result = await metered(operation.perform(visitor, arguments, key))
        return True if operation.returns is None else result

    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    parameters = [inspect.Parameter("info", kind, annotation=strawberry.Info)]
    parameters += [
        parameter.replace(name=name, annotation=_described(parameter.annotation))
        for name, parameter in names.items()
    ]
    if operation.takes_key:
        key = Annotated[str | None, strawberry.argument(description=ABOUT_KEY)]
        parameters.append(inspect.Parameter("idempotency_key", kind, default=None, annotation=key))
    signature = inspect.Signature(parameters, return_annotation=operation.returns or bool)
    resolve.__signature__ = signature  # type: ignore[attr-defined]
    resolve.__name__ = field_name(operation)
    declare = strawberry.subscription if operation.kind == "subscription" else strawberry.field
    return declare(resolve, description=operation.description)


def make_a_call(field: GraphQLField, queue: str) -> None:
    """For a field that asks the database or a service. It is null if it fails, and costs more.

    Only so many of one request's fields with the same `queue` are under way at once.
    """
    resolve: Any = field.resolve

    async def call(source: Any, info: Info, **arguments: Any) -> Any:
        async with info.context.places[queue]:
            info.context.spend(CALL_COST)
            info.context.calls.add(info.path)
            return await resolve(source, info, **arguments)

    nullable: Any = graphql.get_nullable_type(field.type)
    field.type, field.resolve = nullable, call


def _key_in_header(info: strawberry.Info[Context]) -> str | None:
    """A key in the header serves every mutation of its request, each under its own name."""
    request = info.context.connection.request
    given = request.headers.get("idempotency-key") if request.scope["type"] == "http" else None
    key = _validated(_KEY, "Idempotency-Key", given)
    return f"{key} {info.path.key}" if key else None


def _described(annotation: Any) -> Any:
    """Hands Strawberry the description that an argument has for REST."""
    text = descriptions.of_annotation(annotation)
    return Annotated[annotation, strawberry.argument(description=text)] if text else annotation


def _validated(adapter: TypeAdapter[Any], name: str, value: Any) -> Any:
    require_storable(value, name)
    is_input = dataclasses.is_dataclass(value) and not isinstance(value, type)
    try:
        return adapter.validate_python(dataclasses.asdict(value) if is_input else value)
    except ValidationError as error:
        raise invalid_request(error.errors(), within=name) from None
