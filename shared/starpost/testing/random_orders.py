"""Sheets drawn from a ruleset's order declarations, with the names and numbers of a view."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import inspect

from starpost.rules import AnyRuleset, Stream
from starpost.rules.orders.scalars import bounds


class _NoWord(Exception):
    """The view has no word that fits a field."""


def random_sheet(ruleset: AnyRuleset, view: Any, dice: Stream, lines: int = 20) -> str:
    language = ruleset.language
    examples = [language.to_json(kind.example) for kind in language.kinds]
    drawer = _Drawer([msgspec.to_builtins(view), examples], dice)
    orders = []
    for _ in range(lines):
        try:
            orders.append(drawer.draw(inspect.type_info(dice.choice(language.kinds))))
        except _NoWord:
            continue
    return language.from_json(orders)[0]


class _Drawer:
    def __init__(self, source: Any, dice: Stream) -> None:
        self.dice = dice
        self.by_field: dict[str, list[Any]] = {}
        for name, value in _leaves("", source):
            self.by_field.setdefault(name, []).append(value)

    def draw(self, kind: inspect.Type) -> Any:
        dice = self.dice
        match kind:
            case inspect.Metadata():
                return self.draw(kind.type)
            case inspect.UnionType():
                return self.draw(dice.choice(kind.types))
            case inspect.StructType():
                wanted = [field for field in kind.fields if field.required or dice.chance(0.5)]
                fields = {field.encode_name: self.draw(field.type) for field in wanted}
                return fields | ({kind.tag_field: kind.tag} if kind.tag_field else {})
            case inspect.ListType() | inspect.VarTupleType():
                fewest = kind.min_length or 1
                count = dice.between(fewest, min(kind.max_length or fewest + 2, fewest + 2))
                return [self.draw(kind.item_type) for _ in range(count)]
            case inspect.IntType() | inspect.FloatType():
                return self._number(kind)
            case inspect.StrType():
                return self._word(re.compile(kind.pattern or r"^\S{1,24}$"))
            case inspect.LiteralType():
                return dice.choice(kind.values)
            case inspect.EnumType():
                return dice.choice(list(kind.cls)).value
            case inspect.BoolType():
                return True
        return None

    def _number(self, kind: inspect.IntType | inspect.FloatType) -> float:
        low, high = bounds(kind)
        seen = self._known(lambda value: type(value) in (int, float)) or 0
        small = self.dice.between(0, 6)
        number = self.dice.choice([small, small, small, seen, seen, seen, 0.001, low, high])
        number = min(max(number, low), high)
        return int(number) if isinstance(kind, inspect.IntType) else float(number)

    def _word(self, pattern: re.Pattern[str]) -> Any:
        word = self._known(lambda value: isinstance(value, str) and pattern.search(value))
        if word is None:
            raise _NoWord
        return word

    def _known(self, fits: Any) -> Any:
        """Picks a field first, so that a few fleets are not drowned out by many planets."""
        fields = list(self.by_field.values())
        self.dice.shuffle(fields)
        for values in fields:
            if fitting := [value for value in values if fits(value)]:
                return self.dice.choice(fitting)
        return None


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(f"{name}.{key}", inner)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _leaves(name, inner)
    else:
        yield name, value
