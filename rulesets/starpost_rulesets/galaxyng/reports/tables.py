"""The classic table layout."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")
K = TypeVar("K")
Row = tuple[str, ...]


def row(*values: str | int | float) -> Row:
    return tuple([f"{value:.2f}" if type(value) is float else str(value) for value in values])


def heading(title: str) -> str:
    return f"\n\t\t{title}\n"


def table(title: str, columns: str, rows: Iterable[Row], *, centred: bool = True) -> str:
    """`columns` has a label for each, after `<` if its cells align left and `>` if right."""
    rows, specs = list(rows), columns.split()
    labels = tuple(spec[1:] for spec in specs)
    widths = [max(map(len, cells)) for cells in zip(labels, *rows, strict=True)]
    line = "".join(
        f"%{-width if spec[0] == '<' else width}s "
        for spec, width in zip(specs, widths, strict=True)
    )
    header = "".join(
        (" " * ((width - len(label) + 1) // 2 if place and centred else 0) + label).ljust(width + 1)
        for place, (label, width) in enumerate(zip(labels, widths, strict=True))
    )
    return "\n".join([heading(title), header, *[line % cells for cells in rows], ""])


def table_if_any(title: str, columns: str, rows: Iterable[Row], *, centred: bool = True) -> str:
    rows = list(rows)
    return table(title, columns, rows, centred=centred) if rows else ""


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
