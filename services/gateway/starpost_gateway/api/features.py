"""A module of the gateway joins both APIs by having a `Feature` named `api`."""

import functools

from graphql import GraphQLSchema

from starpost.discovery import modules_of
from starpost_gateway.api.graphql.schema import build_schema
from starpost_gateway.api.operations import Feature


def find_features() -> list[Feature]:
    # That module imports FastAPI, which is left until the document is asked for.
    modules = modules_of("starpost_gateway", but="starpost_gateway.api.openapi")
    declared = (getattr(module, "api", None) for module in modules)
    # One feature may be spread over several modules.
    return list(dict.fromkeys(each for each in declared if isinstance(each, Feature)))


@functools.cache
def graphql_schema() -> GraphQLSchema:
    return build_schema(find_features())
