"""Reads a route's arguments from a request, by the signature of the route's function.

A parameter is the request itself, a `Provided` or an `InHeader` one, the JSON body if its name is
`body`, a part of the path if the path names it, and otherwise a part of the query.
"""

import inspect
import json
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError
from starlette.requests import Request

from starpost.errors import ApiError
from starpost_gateway.api.arguments import invalid_request


@dataclass(frozen=True)
class Provided:
    """Marks a parameter that a function finds. That runs before any other argument is read."""

    find: Callable[[Request], Awaitable[Any]]


@dataclass(frozen=True)
class InHeader:
    name: str


def mark_of(parameter: inspect.Parameter) -> Provided | InHeader | None:
    marks = getattr(parameter.annotation, "__metadata__", ())
    return next((mark for mark in marks if isinstance(mark, Provided | InHeader)), None)


@dataclass(frozen=True)
class _Value:
    parameter: inspect.Parameter
    place: Literal["path", "query", "header", "body"]
    name: str
    adapter: TypeAdapter[Any]


class Parameters:
    def __init__(self, function: Callable[..., Any], in_path: Collection[str]) -> None:
        self._requests: list[str] = []
        self._provided: dict[str, Provided] = {}
        self._values: list[_Value] = []
        for name, parameter in inspect.signature(function).parameters.items():
            mark = mark_of(parameter)
            if parameter.annotation is Request:
                self._requests.append(name)
            elif isinstance(mark, Provided):
                self._provided[name] = mark
            else:
                place: Any = "path" if name in in_path else "body" if name == "body" else "query"
                place, name = ("header", mark.name) if mark else (place, name)
                adapter = TypeAdapter(parameter.annotation)
                self._values.append(_Value(parameter, place, name, adapter))
        self.in_query = [value.name for value in self._values if value.place == "query"]

    async def read(self, request: Request) -> dict[str, Any]:
        """Raises one error for a body that is not JSON, or one that names each faulty argument."""
        arguments: dict[str, Any] = dict.fromkeys(self._requests, request)
        for name, provided in self._provided.items():
            arguments[name] = await provided.find(request)
        errors: list[Any] = []
        for value in self._values:
            given, default = await _given(request, value), value.parameter.default
            where = ("body",) if value.place == "body" else (value.place, value.name)
            if given is not None:
                try:
                    arguments[value.parameter.name] = value.adapter.validate_python(given)
                except ValidationError as refusal:
                    errors += [each | {"loc": (*where, *each["loc"])} for each in refusal.errors()]
            elif default is inspect.Parameter.empty:
                errors.append({"type": "missing", "loc": where, "msg": "Field required"})
            else:
                arguments[value.parameter.name] = default
        if errors:
            raise invalid_request(errors)
        return arguments


async def _given(request: Request, value: _Value) -> Any:
    match value.place:
        case "path":
            return request.path_params[value.name]
        case "query":
            return request.query_params.get(value.name) if request.scope["query_string"] else None
        case "header":
            return request.headers.get(value.name)
        case "body":
            return _as_json(await request.body(), request.headers.get("content-type", ""))


def _as_json(body: bytes, content_type: str) -> Any:
    if not body:
        return None
    kind, _, subtype = content_type.partition(";")[0].strip().lower().partition("/")
    if kind != "application" or subtype.rpartition("+")[2] != "json":
        raise _refused("send the body as JSON, with `Content-Type: application/json`")
    try:
        return json.loads(body)
    except json.JSONDecodeError as error:
        raise _refused(f"the body is not JSON: {error.msg} at character {error.pos}") from None
    except (ValueError, RecursionError):
        raise ApiError(400, "malformed_request", "The request cannot be read.") from None


def _refused(why: str) -> ApiError:
    return ApiError(422, "invalid_request", why)
