"""What a child process does for the orders service: all that needs the ruleset."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import msgspec

from starpost.errors import ApiError
from starpost.play.guidance import LessonStage, shown_actions
from starpost.play.handles import fill_in, make_handle
from starpost.play.packing import unpack_view
from starpost.play.registry import load_ruleset
from starpost.rules import (
    AnyRuleset,
    Dice,
    Odds,
    Preview,
    Problem,
    Refusal,
    Sentence,
    abridged_problems,
)
from starpost.rules.orders.words import count_lines

LARGEST_SHEET = 1 << 20
MOST_LINES = 20_000
MOST_WARNINGS = 100
MOST_PERSONAL_VALUES = 100


@dataclass(frozen=True)
class Prepared:
    """A sheet as it is stored: text, with handles in place of personal data."""

    text: str
    problems: list[Problem]
    personal: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The kind and value behind each handle."""

    @property
    def values(self) -> dict[str, str]:
        return {handle: value for handle, (_, value) in self.personal.items()}


def require_within_limits(sheet: str | list[Any]) -> None:
    too_large = isinstance(sheet, str) and len(sheet.encode()) > LARGEST_SHEET
    if too_large or (count_lines(sheet) if isinstance(sheet, str) else len(sheet)) > MOST_LINES:
        detail = f"A sheet may have 1 MiB and {MOST_LINES:,} lines. Nothing was saved."
        raise ApiError(413, "sheet_too_large", detail)


def prepare(ruleset_id: str, sheet: str | list[Any], salt: bytes, view: bytes | None) -> Prepared:
    """Converts and conceals the sheet, and checks it if there is a view to check it against."""
    ruleset = load_ruleset(ruleset_id)
    text, problems = (sheet, []) if isinstance(sheet, str) else ruleset.language.from_json(sheet)
    require_within_limits(text)
    personal: dict[str, tuple[str, str]] = {}

    def keep(kind: str, value: str) -> str:
        handle = make_handle(salt, kind, value)
        personal[handle] = (kind, value)
        return handle

    text = ruleset.conceal(text, keep)
    if len(personal) > MOST_PERSONAL_VALUES:
        detail = f"A sheet may give {MOST_PERSONAL_VALUES} passwords, addresses and real names."
        raise ApiError(413, "sheet_too_large", detail)
    checked = [] if view is None else ruleset.check(unpack_view(ruleset, view), text)
    return Prepared(text, _by_line(problems, checked), personal)


def answer(
    question: Callable[..., Any],
    ruleset_id: str,
    sheet: str | list[Any],
    salt: bytes,
    view: bytes,
    args: tuple[Any, ...],
) -> tuple[bytes, dict[str, str]]:
    """What one of the functions below says of a sheet, as JSON.

    With it come the values of any handles that the sheet itself brought into that JSON.
    """
    ruleset, prepared = load_ruleset(ruleset_id), prepare(ruleset_id, sheet, salt, None)
    try:
        result = question(ruleset, unpack_view(ruleset, view), prepared, *args)
    except Refusal as refusal:
        message = fill_in(msgspec.json.encode(refusal.message), {}, otherwise="hidden")
        raise Refusal(refusal.code, msgspec.json.decode(message)) from None
    return msgspec.json.encode(result), prepared.values


def preview(ruleset: AnyRuleset, view: Any, sheet: Prepared) -> Preview[Any]:
    result = ruleset.preview(view, sheet.text)
    result.problems = _by_line(sheet.problems, result.problems)
    return result


def actions(
    ruleset: AnyRuleset, view: Any, sheet: Prepared, at: str | None, stage: LessonStage | None
) -> list[dict[str, Any]]:
    return shown_actions(ruleset, view, ruleset.actions(view, sheet.text, at), stage)


def revise(
    ruleset: AnyRuleset,
    view: Any,
    sheet: Prepared,
    at: str | None,
    key: str,
    values: dict[str, Any],
    stage: LessonStage | None,
) -> dict[str, Any]:
    action = ruleset.revise(view, sheet.text, at, key, values)
    return shown_actions(ruleset, view, [action], stage)[0]


def sentences(ruleset: AnyRuleset, view: Any, sheet: Prepared) -> list[Sentence]:
    return ruleset.sentences(view, sheet.text)


def suggestion(ruleset: AnyRuleset, view: Any, _sheet: Prepared) -> str:
    return ruleset.bot(view, _dice_for(view).stream("suggestion"))


def odds(ruleset: AnyRuleset, view: Any, sheet: Prepared, trials: int) -> list[Odds]:
    return ruleset.odds(view, sheet.text, _dice_for(view), trials)


def _dice_for(view: Any) -> Dice:
    """Dice for advice. The game's own would give away its battles and its bots' orders.

    These come from the view alone, so asking twice gives the same answer.
    """
    return Dice(hashlib.sha256(msgspec.json.encode(view)).digest(), holder="advice")


def describe(ruleset_id: str, text: str, view: bytes) -> bytes:
    """A stored sheet in both of its forms, with its problems, as JSON."""
    ruleset = load_ruleset(ruleset_id)
    problems = _by_line([], ruleset.check(unpack_view(ruleset, view), text))
    return msgspec.json.encode((text, ruleset.language.to_json(text), problems))


def _by_line(some: list[Problem], others: list[Problem]) -> list[Problem]:
    """The first errors and the first warnings, each with a count of the rest."""
    problems = abridged_problems(sorted([*some, *others], key=lambda problem: problem.line))
    warnings = [problem for problem in problems if problem.severity == "warning"]
    if rest := warnings[MOST_WARNINGS:]:
        message = f"There are {len(rest):,} more warnings, from this line on."
        count = Problem(rest[0].line, "warning", "more_warnings", message)
        errors = [problem for problem in problems if problem.severity == "error"]
        problems = [*errors, *warnings[:MOST_WARNINGS], count]
    return sorted(problems, key=lambda problem: problem.line)
