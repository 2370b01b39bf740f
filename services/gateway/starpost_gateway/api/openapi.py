"""The OpenAPI document. FastAPI drafts it from the routes, and we add what it cannot know."""

import functools
import inspect
import re
from collections.abc import Iterator
from importlib.metadata import version
from typing import Annotated, Any, get_args

import msgspec
from fastapi import APIRouter, Depends, Header
from fastapi.openapi.utils import get_openapi
from fastapi.security import HTTPBearer
from graphql import GraphQLSchema
from strawberry.utils.str_converters import to_camel_case

from starpost.game import events
from starpost.notices import season_events
from starpost.play.registry import load_ruleset, ruleset_ids
from starpost.rules.scene import Scene
from starpost_gateway.api import descriptions, examples, health, rest
from starpost_gateway.api.features import find_features, graphql_schema
from starpost_gateway.api.graphql.typed import type_prefix
from starpost_gateway.api.parameters import InHeader, Provided, mark_of
from starpost_gateway.api.problems import MEDIA_TYPE, ProblemDocument
from starpost_gateway.api.routing import Endpoint

_REF = "#/components/schemas/"
_FIRST_TAGS = ["Accounts", "Tokens", "Rulesets", "Games", "Orders", "Reports", "Events"]
_FIRST_STEPS = (
    "To play from this page: create an account, create a token and paste it into Authorize, "
    "create a practice game, get its report for step 1, and save orders for that step."
)


_ERRORS: dict[int | str, dict[str, Any]] = {
    status: {"model": ProblemDocument, "description": what, "content": {MEDIA_TYPE: {}}}
    for status, what in (("4XX", "The request was refused."), ("5XX", "The server failed."))
}
_TOKEN = Depends(HTTPBearer(scheme_name="token"))


@functools.cache
def document() -> dict[str, Any]:
    router = APIRouter(generate_unique_id_function=lambda route: route.name)
    for feature in find_features():
        for endpoint in rest.endpoints(feature):
            responses = _ERRORS | (endpoint.described.get("responses") or {})
            _add_route(router, endpoint, tags=[feature.title], responses=responses)
    for endpoint in health.endpoints:
        _add_route(router, endpoint)
    drafted = get_openapi(
        title="Starpost",
        summary="A host for turn-based space strategy games. All of this is at /graphql too.",
        version=version("starpost"),
        routes=router.routes,
    )
    # The names that GraphQL gives its pages, which generators turn into better type names.
    text = re.sub(rb"\bPage_([A-Za-z]+)_", rb"\1Page", msgspec.json.encode(drafted))
    document: dict[str, Any] = msgspec.json.decode(text)
    schemas = document["components"]["schemas"]
    for name, schema in schemas.items():
        _complete(name, schema, graphql_schema())
    for operation in _operations(document):
        _complete_operation(operation)
    schemas |= _of_rulesets() | _of_events(schemas["Event"], events.kinds())
    schemas |= _of_events(schemas["SeasonEvent"], season_events.kinds())
    document["info"]["description"] = _FIRST_STEPS
    document["tags"] = [{"name": name} for name in _FIRST_TAGS]
    return document


def _add_route(router: APIRouter, endpoint: Endpoint, **more: Any) -> None:
    """Gives FastAPI a function with the endpoint's signature, in the marks that it knows."""
    if not endpoint.include_in_schema:
        return
    signature = inspect.signature(endpoint.endpoint)
    parameters = [each.replace(annotation=_marked(each)) for each in signature.parameters.values()]

    def described() -> None: ...

    described.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    described.__doc__ = endpoint.endpoint.__doc__
    options, methods = endpoint.described | more, endpoint.own_methods
    router.add_api_route(endpoint.path, described, name=endpoint.name, methods=methods, **options)


def _marked(parameter: inspect.Parameter) -> Any:
    match mark_of(parameter):
        case Provided():
            return Annotated[Any, _TOKEN]
        case InHeader(name):
            kind, _, about = get_args(parameter.annotation)
            return Annotated[kind, Header(alias=name, description=about.description)]
    return parameter.annotation


def _operations(document: dict[str, Any]) -> Iterator[dict[str, Any]]:
    return (operation for path in document["paths"].values() for operation in path.values())


def _complete(name: str, schema: dict[str, Any], graphql: GraphQLSchema) -> None:
    schema["title"] = name
    described = graphql.get_type(name)
    if described and described.description:
        schema["description"] = described.description
    fields = schema.get("properties", {})
    for field_name, field in fields.items():
        twin = getattr(described, "fields", {}).get(to_camel_case(field_name))
        if twin and twin.description:
            field["description"] = twin.description
    if schema.get("additionalProperties") is False:
        # A request: generators take a field with a default for one that must be given.
        for field in fields.values():
            if "default" in field:
                default = msgspec.json.encode(field.pop("default")).decode()
                field["description"] = (
                    f"{field.get('description', '')} Default: `{default}`.".strip()
                )
    elif fields:
        schema["required"] = list(fields)
    for field_name, field in fields.items():
        field.pop("title", None)
        if example := examples.of_field(field_name, field):
            field["examples"] = [example]
    if example := examples.bodies().get(name):
        schema["examples"] = [example]


def _complete_operation(operation: dict[str, Any]) -> None:
    operation["summary"] = operation["operationId"].replace("_", " ").capitalize()
    if scope := operation.get("x-scope"):
        operation["description"] += f"\n\nScope: `{scope}`."
    for parameter in operation.get("parameters", ()):
        # A query or a header has no way to say null.
        schema = parameter["schema"]
        schema.pop("title", None)
        if len(kinds := [k for k in schema.get("anyOf", ()) if k != {"type": "null"}]) == 1:
            del schema["anyOf"]
            schema |= kinds[0]
        if "description" in schema:
            parameter["description"] = schema.pop("description")
    for response in operation["responses"].values():
        if MEDIA_TYPE in response.get("content", ()):
            response["content"] = {MEDIA_TYPE: {"schema": {"$ref": _REF + "ProblemDocument"}}}


def _of_rulesets() -> dict[str, Any]:
    schemas, views = _prefixed("Scene", Scene, "Scene"), []
    for ruleset in map(load_ruleset, ruleset_ids()):
        prefix = type_prefix(ruleset.id)
        schemas |= _prefixed(prefix, ruleset.view_type, f"{prefix}View")
        views.append({"$ref": f"{_REF}{prefix}View"})
    about = "A report as JSON. The game's `ruleset` says which of these it is."
    return schemas | {"View": {"title": "View", "description": about, "anyOf": views}}


def _of_events(event: dict[str, Any], kinds: list[Any]) -> dict[str, Any]:
    """A schema for each kind of event. Routes declare only `Event`, since kinds may be added."""
    schemas = {}
    _, declared = msgspec.json.schema_components(kinds)
    descriptions.add_to_json_schemas(declared, kinds)
    for name, data in declared.items():
        kind = data["properties"].pop("kind") | {"type": "string"}
        fields = {"type": "object", "properties": data["properties"]}
        fields["required"] = [each for each in data.get("required", ()) if each != "kind"]
        schemas[f"{name}Event"] = event | {
            "title": f"{name}Event",
            "description": data.get("description", ""),
            "properties": event["properties"] | {"kind": kind, "data": fields},
        }
    known, variants = f"Known{event['title']}", [{"$ref": _REF + name} for name in schemas]
    return schemas | {known: {"title": known, "oneOf": variants}}


def _prefixed(prefix: str, kind: type, name: str) -> dict[str, Any]:
    """The schemas of a type and its parts, under names that no other ruleset's can clash with."""
    [top], parts = msgspec.json.schema_components([kind], ref_template=_REF + prefix + "{name}")
    descriptions.add_to_json_schemas(parts, [kind])
    old = top["$ref"].removeprefix(_REF)
    named = {name if prefix + each == old else prefix + each: part for each, part in parts.items()}
    titled = {each: part | {"title": each} for each, part in named.items()}
    text = msgspec.json.encode(titled).replace(f'{_REF}{old}"'.encode(), f'{_REF}{name}"'.encode())
    return msgspec.json.decode(text, type=dict[str, Any])
