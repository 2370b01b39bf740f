"""Warnings about lines that the rules carry out without a remark, but hardly as they were meant."""

from collections.abc import Iterator

from starpost.rules import Line, Order, Problem, split_lines, tidy
from starpost_rulesets.galaxyng.orders.declarations import SendMessage
from starpost_rulesets.galaxyng.orders.language import LANGUAGE, roles

LINES_REREAD = 2_000
"""Finding ignored words reads a line up to three more times, so it stops here."""


def cautions(sheet: str) -> Iterator[Problem]:
    lines, unclosed = split_lines(sheet), None
    for number, (text, role) in enumerate(zip(lines, roles(lines), strict=True), 1):
        if role == "order" and number <= LINES_REREAD:
            yield from _ignored_words(number, tidy(text))
        elif role == "opening":
            unclosed = number
            yield from _joined_recipient(LANGUAGE.read_line(number, text))
        elif role == "closing":
            unclosed = None
            if tidy(text).partition(";")[0].strip("@ "):
                message = "This line only ends the message above. Start the next with another @."
                yield Problem(number, "warning", "ends_message", message)
    if unclosed:
        message = "No @ ends this message, so all the lines below are sent and none is an order."
        yield Problem(unclosed, "warning", "unclosed_message", message)


def _joined_recipient(line: Line[Order]) -> Iterator[Problem]:
    name = LANGUAGE.words(tidy(line.text))[0].text.lstrip("@")[:40]
    if name and isinstance(line.order, SendMessage):
        readers = "only the races after it" if line.order.to else "everyone"
        message = f"Without a space after @, `{name}` is ignored and this goes to {readers}."
        yield Problem(line.number, "warning", "ignored_words", message)


def _ignored_words(number: int, text: str) -> Iterator[Problem]:
    """A word is ignored if the order is the same with nonsense in its place."""
    words, order = LANGUAGE.words(text), LANGUAGE.read_line(number, text).order
    if order is None:
        return
    needed = len(LANGUAGE.words(LANGUAGE.write(order)))
    # Orders are written without their default count of 0, so the next word may yet be read.
    for word in words[needed : needed + 2]:
        if LANGUAGE.read_line(number, text[: word.start] + " ?").order == order:
            rest = text[word.start : words[-1].end][:40]
            message = f"`{rest}` is ignored. Spaces and commas end a name or a number."
            yield Problem(number, "warning", "ignored_words", message)
            return
