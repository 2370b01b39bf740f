"""The technology tree: what may be researched, and how sub-technologies change hands."""

from collections.abc import Collection, Iterable, Mapping

from starpost.rules import Refusal, Stream, wording
from starpost_rulesets.orion import words
from starpost_rulesets.orion.orders import Research
from starpost_rulesets.orion.tables import FIELDS, Field, Tables
from starpost_rulesets.orion.turn_context import Player, Turn

RESEARCH_PRICES = {1: 4, 2: 8, 3: 12, 4: 16, 5: 20, 6: 25}
TOP_LEVEL = 6
BREADTH = 3
"""How many fields must have reached a level before any goes beyond it."""
CHOICES = 2
BC_PER_LEVEL = 2
BC_PER_LEVEL_BY_EXCHANGE = 1


def can_advance(levels: Mapping[Field, int], field: Field) -> bool:
    level = levels[field]
    return level < TOP_LEVEL and sum(other >= level for other in levels.values()) >= BREADTH


def complete_fields(tables: Tables, held: Collection[str]) -> list[Field]:
    """The fields of which every sub-technology is among these."""
    known = set(held)
    return [f for f in FIELDS if all(known.issuperset(trio) for trio in tables.tree[f].levels)]


def is_summit_open(tables: Tables, held: Collection[str]) -> bool:
    """Whether these sub-technologies complete as many fields as level 6 needs."""
    return len(complete_fields(tables, held)) >= tables.research.complete_fields


def subtechs_at(tables: Tables, field: Field, level: int) -> tuple[str, ...]:
    return tables.tree[field].levels[level - 1] if level < TOP_LEVEL else ()


def need_subtechs(tables: Tables, names: Iterable[str]) -> None:
    known = set(tables.all_subtechs())
    for name in names:
        if name not in known:
            raise Refusal("unknown_subtech", f"There is no sub-technology `{name}`.")


def missing_subtechs(player: Player) -> dict[str, int]:
    """What the leader lacks of the technologies known when the turn began, with their levels."""
    held = {*player.leader.subtechs, *player.new_subtechs}
    return {
        subtech: level
        for field, reached in player.leader.levels.items()
        for level, trio in enumerate(player.state.tables.tree[field].levels[:reached], 1)
        for subtech in trio
        if subtech not in held
    }


def research_target(player: Player, order: Research) -> tuple[int, tuple[str, ...]]:
    """The level and sub-technologies that an order asks for. Raises `Refusal`."""
    field, levels = order.field, player.leader.levels
    level = levels[field] + 1
    if field in player.new_levels:
        raise Refusal("prerequisite", f"You can advance {field} by only one level a turn.")
    if not can_advance(levels, field):
        need = f"{BREADTH} fields at level {level - 1} when the turn begins"
        raise Refusal("prerequisite", f"Level {level} of {field} needs {need}.")
    tables = player.state.tables
    if level == TOP_LEVEL and not is_summit_open(tables, player.leader.subtechs):
        need = f"every sub-technology of {tables.research.complete_fields} fields"
        raise Refusal("prerequisite", f"Level {level} needs {need} when the turn begins.")
    offered = subtechs_at(tables, field, level)
    chosen = order.choices or offered[:CHOICES]
    if chosen and not len(chosen) == len(set(chosen) & set(offered)) == CHOICES:
        named = wording.listed(f"{words.subtech(tables, each)} (`{each}`)" for each in offered)
        choice = f"two of {named}" if offered else "no sub-technologies"
        raise Refusal("wrong_subtechs", f"For level {level} of {field}, name {choice}.")
    return level, chosen


def discover(player: Player, field: Field, level: int, subtechs: Iterable[str]) -> None:
    player.new_levels[field] = level
    player.new_subtechs += subtechs


def find_technology(player: Player, dice: Stream) -> str:
    """Gain a random technology from artifacts, and say which."""
    levels, preferences = player.levels(), player.leader.preferences
    fields = [each for each in FIELDS if can_advance(levels, each) and levels[each] + 1 < TOP_LEVEL]
    if not fields:
        return "nothing new"
    field = dice.choice(fields)
    level = levels[field] + 1
    offered = subtechs_at(player.state.tables, field, level)
    ranked = dict.fromkeys([*(each for each in preferences if each in offered), *offered])
    chosen = list(ranked)[:CHOICES]
    discover(player, field, level, chosen)
    return words.technology(player.state.tables, field, level, tuple(chosen))


def take_subtech(turn: Turn, taker: Player, victim: Player) -> str | None:
    """Steal or capture a copy of a sub-technology that the taker is missing."""
    eligible = [each for each in missing_subtechs(taker) if each in victim.leader.subtechs]
    if not eligible:
        return None
    preferred = [each for each in taker.leader.preferences if each in eligible]
    taken = preferred[0] if preferred else turn.stream("theft", taker.seat).choice(eligible)
    taker.new_subtechs.append(taken)
    return taken


def adopt_discoveries(player: Player) -> None:
    player.leader.levels = player.levels()
    player.leader.subtechs += player.new_subtechs
