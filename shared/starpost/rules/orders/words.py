"""From a sheet as people type it to lines and words."""

import re
from typing import NamedTuple

_TYPOGRAPHY = {
    **dict.fromkeys(map(ord, "“”„‟«»"), '"'),
    **dict.fromkeys(map(ord, "‘’"), "'"),
    **dict.fromkeys(map(ord, "−–‑"), "-"),
    **dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad\u200e\u200f"), ""),
    **dict.fromkeys([*range(32), *range(127, 161), 0x2007, 0x2028, 0x2029, 0x202F], " "),
}


class Word(NamedTuple):
    """One word without its quotes, and where it stands in the line."""

    text: str
    start: int
    end: int


def split_lines(sheet: str) -> list[str]:
    """The lines as an editor numbers them."""
    lines = sheet.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


def count_lines(sheet: str) -> int:
    """How many lines `split_lines` would give, in a fraction of its time."""
    sheet = sheet.removeprefix("\ufeff")
    ends = sheet.count("\n") + (sheet.count("\r") - sheet.count("\r\n") if "\r" in sheet else 0)
    return ends + (sheet[-1:] not in ("", "\n", "\r"))


def tidy(line: str) -> str:
    """Undo what word processors do to quotes, dashes and spaces. Controls become spaces."""
    return line if line.isascii() and line.isprintable() else line.translate(_TYPOGRAPHY)


def find_words(pattern: re.Pattern[str], line: str) -> list[Word]:
    """The pattern's first group is a quoted word, and its second a bare one."""
    return [
        Word(found[2] or found[1].replace('""', '"'), found.start(), found.end())
        for found in pattern.finditer(line)
        if found.lastindex
    ]
