"""Draws a division into tables, with few repeat meetings and a change of seat."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

Table = Sequence[str | None]
"""Who sits in each seat, from seat 1. None is a bot."""

_Cost = Callable[[str | None, int, list[str | None]], int]
"""What it costs to put somebody in the group with this number, beside its other members."""

_SWAPS_EACH = 400
_MOST_WORK = 600_000
_HEAT = 0.2


def draw(
    entrants: Sequence[str], seats: int, earlier: Sequence[Table], luck: Random, rotate: bool = True
) -> list[Table]:
    """As few tables as hold everybody, with people and bots spread evenly over them.

    Without `rotate` the seats fall by luck alone, so that past seats say nothing about them.
    """
    people: list[str | None] = list(luck.sample(entrants, len(entrants)))
    count = math.ceil(len(people) / seats)
    groups = [people[first::count] for first in range(count)]
    bots = [seats - len(group) for group in groups]
    # Bots count as one more opponent, which passes the short tables around.
    met = Counter(pair for table in earlier for pair in itertools.permutations(table, 2))
    sat: Counter[tuple[str | None, int]]
    sat = Counter((who, seat) for table in earlier for seat, who in enumerate(table) if who)

    def repeats(who: str | None, table: int, others: list[str | None]) -> int:
        return sum(met[who, other] for other in others) + met[who, None] * bots[table]

    tables: list[Table] = []
    for group, gaps in zip(_cheapest(groups, repeats, luck), bots, strict=True):
        chairs = [[who] for who in luck.sample([*group, *[None] * gaps], seats)]
        if rotate:
            chairs = _cheapest(chairs, lambda who, seat, _: sat[who, seat], luck, share=count)
        tables.append([who for [who] in chairs])
    return tables


def _cheapest(
    groups: list[list[str | None]], cost: _Cost, luck: Random, share: int = 1
) -> list[list[str | None]]:
    """Swaps members between groups. A swap for the worse is sometimes kept, to leave a dead end."""
    if len(groups) < 2:
        return groups
    total = sum(
        cost(who, number, group[:place])
        for number, group in enumerate(groups)
        for place, who in enumerate(group)
    )
    best, least = [*groups], total
    swaps = min(_SWAPS_EACH * sum(map(len, groups)), _MOST_WORK // share // (len(groups[0]) + 4))
    for _ in range(swaps):
        if least == 0:
            break
        here, there = luck.sample(range(len(groups)), 2)
        one, other = luck.choice(groups[here]), luck.choice(groups[there])
        ours = [who for who in groups[here] if who != one]
        theirs = [who for who in groups[there] if who != other]
        change = cost(other, here, ours) - cost(one, here, ours)
        change += cost(one, there, theirs) - cost(other, there, theirs)
        if change <= 0 or luck.random() < math.exp(-change / _HEAT):
            groups[here], groups[there] = [*ours, other], [*theirs, one]
            total += change
            if total < least:
                best, least = [*groups], total
    return best
