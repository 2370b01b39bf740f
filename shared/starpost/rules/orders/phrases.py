"""The parts that put a phrase together. Their values are the fields found so far, by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from starpost.rules.orders.parts import GAP, Fits, Part, Quote, Reading, Scalar


@dataclass
class Field:
    name: str
    part: Part

    def read(self, reading: Reading, at: int) -> Fits:
        for end, value in self.part.read(reading, at):
            yield end, {self.name: value}

    def write(self, value: Any, quote: Quote) -> str:
        return self.part.write(getattr(value, self.name), quote)

    def usage(self) -> str:
        return self.part.usage()


@dataclass
class Fixed:
    """Text that is always there, in any of its spellings and in any case."""

    spellings: Sequence[str]

    def read(self, reading: Reading, at: int) -> Fits:
        for spelling in self.spellings:
            if reading.text[at : at + len(spelling)].lower() == spelling.lower():
                yield at + len(spelling), {}
        reading.want(at, f"`{self.spellings[0]}`")

    def write(self, value: Any, quote: Quote) -> str:
        return self.spellings[0]

    def usage(self) -> str:
        return self.spellings[0]


class Gap:
    def read(self, reading: Reading, at: int) -> Fits:
        if reading.text[at : at + 1] == GAP:
            yield at + 1, {}

    def write(self, value: Any, quote: Quote) -> str:
        return " "

    def usage(self) -> str:
        return " "


class Ignored:
    """Any further words."""

    def read(self, reading: Reading, at: int) -> Fits:
        if reading.text[at : at + 1] == GAP:
            reading.ignored_at = at + 1
            yield len(reading.text) - 1, {}
            reading.ignored_at = None

    def write(self, value: Any, quote: Quote) -> str:
        return ""

    def usage(self) -> str:
        return ""


@dataclass
class Chain:
    parts: Sequence[Part]

    def read(self, reading: Reading, at: int, first: int = 0) -> Fits:
        """Gaps and scalars fit in one way or none, so only the other parts are come back to."""
        found: dict[str, Any] = {}
        for following, part in enumerate(self.parts[first:], first + 1):
            if type(part) is Gap:
                if not reading.text.startswith(GAP, at):
                    return
                at += 1
            elif type(part) is Field and type(part.part) is Scalar:
                if (fit := part.part.fit(reading, at)) is None:
                    return
                at, found[part.name] = fit
            else:
                for middle, some in part.read(reading, at):
                    for end, others in self.read(reading, middle, following):
                        yield end, found | some | others
                return
        yield at, found

    def write(self, value: Any, quote: Quote) -> str:
        return "".join(part.write(value, quote) for part in self.parts)

    def usage(self) -> str:
        return "".join(part.usage() for part in self.parts)


@dataclass
class Bracket:
    """An optional stretch, with the values that its fields have when it is left out."""

    chain: Chain
    defaults: Mapping[str, Any]


@dataclass
class Optionals:
    """Brackets that may each be left out, and may come in any order."""

    brackets: list[Bracket]

    def read(self, reading: Reading, at: int, used: frozenset[int] = frozenset()) -> Fits:
        for number, bracket in enumerate(self.brackets):
            if number not in used:
                for middle, some in bracket.chain.read(reading, at):
                    for end, others in self.read(reading, middle, used | {number}):
                        yield end, some | others
        yield at, {}

    def write(self, value: Any, quote: Quote) -> str:
        return "".join(
            bracket.chain.write(value, quote)
            for bracket in self.brackets
            if any(getattr(value, name) != default for name, default in bracket.defaults.items())
        )

    def usage(self) -> str:
        shown = (bracket.chain.usage() for bracket in self.brackets)
        return "".join(f" [{text[1:]}]" if text[0] == " " else f"[{text}]" for text in shown)


@dataclass
class Whole:
    """A complete phrase or order, whose value is an instance of its class."""

    kind: type
    chain: Chain

    def read(self, reading: Reading, at: int) -> Fits:
        for end, fields in self.chain.read(reading, at):
            yield end, self.kind(**fields)

    def write(self, value: Any, quote: Quote) -> str:
        return self.chain.write(value, quote)

    def usage(self) -> str:
        return self.chain.usage()
