"""Descriptions for GraphQL and JSON Schema, from the docstrings of classes and of their fields."""

import ast
import functools
import inspect
import itertools
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any, get_args

import msgspec
from msgspec import inspect as types
from pydantic.fields import FieldInfo


def of_class(kind: type) -> str | None:
    return _unwrapped_text(kind.__doc__ or "") or None


def of_field(kind: type, name: str) -> str | None:
    """The docstring under a field, in the class or in the nearest base that has one."""
    found = (_docstrings(base.__module__).get((base.__name__, name)) for base in kind.__mro__[:-1])
    return next(filter(None, found), None)


def of_struct_field(struct: types.StructType, field: types.Field) -> str | None:
    """The field's docstring, or else the `Meta` description of its type."""
    return of_field(struct.cls, field.name) or of_type(field.type)


def of_annotation(annotation: Any) -> str | None:
    """The description in a pydantic `Field`, wherever it is nested."""
    if isinstance(annotation, FieldInfo):
        return annotation.description
    return next(filter(None, map(of_annotation, get_args(annotation))), None)


def of_type(kind: types.Type) -> str | None:
    match kind:
        case types.Metadata():
            return (kind.extra_json_schema or {}).get("description") or of_type(kind.type)
        case types.UnionType():
            return next(filter(None, map(of_type, kind.types)), None)
        case types.CollectionType():
            return of_type(kind.item_type)
    return None


def add_to_json_schemas(definitions: dict[str, Any], declared: Iterable[Any]) -> None:
    """Adds the fields' docstrings to the `definitions` that msgspec made for these types."""
    structs = {each.cls: each for each in _structs_in(types.multi_type_info(declared), set())}
    references, _ = msgspec.json.schema_components(structs, ref_template="{name}")
    for struct, reference in zip(structs.values(), references, strict=True):
        properties = definitions.get(reference["$ref"], {}).get("properties", {})
        for field in struct.fields:
            if field.encode_name in properties and (text := of_field(struct.cls, field.name)):
                properties[field.encode_name]["description"] = text


def _structs_in(kinds: Iterable[Any], seen: set[type]) -> Iterator[types.StructType]:
    for kind in kinds:
        if isinstance(kind, types.StructType):
            if kind.cls not in seen:
                seen.add(kind.cls)
                yield kind
                yield from _structs_in((field.type for field in kind.fields), seen)
        elif isinstance(kind, types.Type):
            yield from _structs_in(msgspec.structs.astuple(kind), seen)
        elif isinstance(kind, tuple):
            yield from _structs_in(kind, seen)


@functools.cache
def _docstrings(module: str) -> dict[tuple[str, str], str]:
    """By class and field. Python does not keep these, so they are read from the source."""
    try:
        tree = ast.parse(inspect.getsource(sys.modules[module]))
    except (OSError, TypeError):  # The module is compiled, or comes without its source.
        return {}
    found = {}
    for kind in (node for node in tree.body if isinstance(node, ast.ClassDef)):
        for pair in itertools.pairwise(kind.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[kind.name, name] = _in_json_terms(_unwrapped_text(text))
    return found


def _in_json_terms(text: str) -> str:
    text = re.sub(r"(^|(?<=\. ))None\b(?! of)", "Null", text)
    return re.sub(r"\bNone\b(?! of)", "null", text)


def _unwrapped_text(docstring: str) -> str:
    paragraphs = inspect.cleandoc(docstring).split("\n\n")
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
