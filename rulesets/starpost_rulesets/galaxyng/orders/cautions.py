"""Warnings about lines that the rules carry out without a remark, but hardly as they were meant."""

from collections.abc import Iterable, Iterator

from starpost.rules import Line, Order, Problem, split_lines
from starpost_rulesets.galaxyng.orders.language import roles


def cautions(sheet: str, read: Iterable[Line[Order]]) -> Iterator[Problem]:
    for line in read:
        if line.ignored:
            message = f"`{line.ignored[:40]}` is ignored. Spaces and commas end a name or a number."
            yield Problem(line.number, "warning", "ignored_words", message)
    unclosed = None
    for number, role in enumerate(roles(split_lines(sheet)) if "@" in sheet else (), 1):
        if role == "opening":
            unclosed = number
        elif role in ("unclear", "closing"):
            unclosed = None
    if unclosed:
        message = "No @ ends this message, so all the lines below are sent and none is an order."
        yield Problem(unclosed, "warning", "unclosed_message", message)
