"""Compiles a declaration's `syntax` and field types into parts."""

import functools
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec import NODEFAULT, inspect

from starpost.rules.orders import scalars
from starpost.rules.orders.declarations import Phrase
from starpost.rules.orders.parts import Either, Part, Rest, Several
from starpost.rules.orders.phrases import (
    Bracket,
    Chain,
    Field,
    Fixed,
    Gap,
    Ignored,
    Optionals,
    Whole,
)

_TOKEN = re.compile(r" \.\.\.| ?\[|\]| |\{[^}]+\}|[^\[\]{} ]+")
_FIELD = re.compile(r"\{(?P<name>\w+)(?:(?P<joint>[^\w.]*)(?P<dots>\.\.\.))?\}")
_FIELD_NAME = re.compile(r"\{(\w+)")


@functools.cache
def compile_syntax(kind: type[Phrase]) -> Whole:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    fields = {field.name: field for field in info.fields}
    if sorted(_FIELD_NAME.findall(kind.syntax)) != sorted(fields):
        raise TypeError(f"the syntax of {kind.__name__} must name each of its fields once")
    return Whole(kind, _chain(iter(_TOKEN.findall(kind.syntax)), fields, []))


def _chain(tokens: Iterator[str], fields: Mapping[str, inspect.Field], seen: list[str]) -> Chain:
    """The parts up to the closing bracket or the end. Their fields are added to `seen`."""
    parts: list[Part] = []
    for token in tokens:
        if token == "]":
            break
        if token.endswith("["):
            first = len(seen)
            inner = _chain(tokens, fields, seen).parts
            chain = Chain([Gap(), *inner] if token == " [" else inner)
            _add(Bracket(chain, {name: _default(fields[name]) for name in seen[first:]}), parts)
        elif found := _FIELD.fullmatch(token):
            name = found["name"]
            seen.append(name)
            joint = (found["joint"] or " ") if found["dots"] else None
            parts.append(Field(name, _part(fields[name].type, name.replace("_", " "), joint)))
        elif token == " ...":
            parts.append(Ignored())
        else:
            parts.append(Gap() if token == " " else Fixed(token.split("|")))
    return Chain(parts)


def _add(bracket: Bracket, parts: list[Part]) -> None:
    """Neighbouring brackets that each start with a keyword may be typed in any order."""
    last = parts[-1] if parts else None
    if isinstance(last, Optionals) and _has_keyword(last.brackets[-1]) and _has_keyword(bracket):
        last.brackets.append(bracket)
    else:
        parts.append(Optionals([bracket]))


def _has_keyword(bracket: Bracket) -> bool:
    first = next(part for part in bracket.chain.parts if not isinstance(part, Gap))
    return isinstance(first, Fixed) or list(bracket.defaults.values()) == [False]


def _default(field: inspect.Field) -> Any:
    if field.required:
        raise TypeError(f"the optional field {field.name} needs a default")
    return field.default_factory() if field.default is NODEFAULT else field.default


def _part(kind: inspect.Type, name: str, joint: str | None) -> Part:
    match kind:
        case inspect.Metadata():
            return _part(kind.type, name, joint)
        case inspect.UnionType():
            return _either([each for each in kind.types if each != inspect.NoneType()], name, joint)
        case inspect.ListType() | inspect.VarTupleType():
            collect = list if isinstance(kind, inspect.ListType) else tuple
            item = _part(kind.item_type, name, None)
            return Several(item, joint or " ", collect, kind.min_length or 1, kind.max_length)
        case inspect.StructType() if issubclass(kind.cls, Phrase):
            return compile_syntax(kind.cls)
        case inspect.IntType() | inspect.FloatType():
            return scalars.number(kind, name)
        case inspect.StrType():
            return Rest(name, kind.max_length) if joint else scalars.word(kind, name)
        case inspect.LiteralType():
            return scalars.keyword({str(value): value for value in kind.values}, name)
        case inspect.EnumType():
            return scalars.keyword({str(member.value): member for member in kind.cls}, name)
        case inspect.BoolType():
            return scalars.keyword({name: True}, name)
    raise TypeError(f"the field {name} has a type that orders cannot hold: {kind}")


def _either(kinds: list[inspect.Type], name: str, joint: str | None) -> Part:
    if len(kinds) == 1:
        return _part(kinds[0], name, joint)
    return Either([(_part(kind, name, joint), _owns(kind)) for kind in kinds], f"<{name}>")


def _owns(kind: inspect.Type) -> Callable[[Any], bool]:
    match kind:
        case inspect.Metadata():
            return _owns(kind.type)
        case inspect.StructType() | inspect.EnumType():
            return lambda value: type(value) is kind.cls
        case inspect.IntType() | inspect.FloatType():
            return lambda value: isinstance(value, int | float)
        case inspect.ListType() | inspect.VarTupleType():
            return lambda value: isinstance(value, list | tuple)
        case inspect.LiteralType():
            return lambda value: value in kind.values
    return lambda value: isinstance(value, str)
