"""The players' words for what the tables and orders name by id."""

from collections import Counter
from collections.abc import Sequence

from starpost.rules import wording
from starpost_rulesets.orion.effects import LINES, Effect, read_effects
from starpost_rulesets.orion.planets import HARVEST, Planet
from starpost_rulesets.orion.ships import BASES, HULLS, Part, Parts, unpack
from starpost_rulesets.orion.tables import BATTERY, Tables

_MODIFIERS = {
    "food": "food",
    "pp": "production",
    "rp": "research",
    "bc": "BC a turn",
    "food_per_farmer": "food from each farmer",
    "pp_per_worker": "production from each worker",
    "rp_per_scientist": "research from each scientist",
    "bc_per_trader": "BC from each trader",
    "max_pop": "room for colonists",
    "growth": "growth",
    "garrison": "defending troops",
    "attack": "attack",
    "defence": "defence",
    "damage": "damage",
    "ground": "in ground fights",
    "speed": "speed",
    "range": "range",
    "moves": "to your moves",
    "fleet_size": "to the fleet limit",
    "supply": "ships free of upkeep",
    "sight": "sight",
    "votes": "to your votes on bills",
    "gain_bc": "BC",
}
_DEEDS = {
    "steal_subtech": "steals a sub-technology",
    "destroy_building": "destroys a building",
    "clear_hostile": "makes a hostile planet normal",
}
_LINE_NAMES = {"staff": "Staff Computers", "computer": "Battle Computer", "battery": "Batteries"}
_PARTS = {
    "computer": "battle computer",
    "tanks": "fuel tanks",
    "colony": "colony module",
    "troops": "troop transport",
}
_VARIANTS = {"o": "obsolete", "l": "light", "f": "long-range", "h": "heavy", "p": "powerful"}
_GOALS = {
    "colonies": "hold {} colonies",
    "population": "have {} colonists",
    "techs": "know {} technologies",
    "fields": "reach level 2 in {} fields of research",
    "buildings": "own {} buildings",
    "explored": "be the first to explore {} hexes",
    "reserve": "end a turn with {} BC",
    "armed": "have {} armed ships",
    "bases": "own {} orbital bases",
    "treaties": "have {} treaties",
    "kills": "destroy {} ships, bases or monsters in one turn",
    "blockades": "blockade {} rival colonies",
    "captures": "capture {} colonies in one turn",
}
_GOALS_OF_ONE = {
    "colonies": "hold a colony",
    "population": "have a colonist",
    "techs": "know a technology",
    "fields": "reach level 2 in a field of research",
    "buildings": "own a building",
    "explored": "be the first to explore a hex",
    "armed": "have an armed ship",
    "bases": "own an orbital base",
    "treaties": "have a treaty",
    "kills": "destroy a ship, base or monster",
    "blockades": "blockade a rival colony",
    "captures": "capture a colony",
}
AFFECTED = {
    "everyone": "everyone",
    "most_technologies": "the leader with most technologies",
    "most_bc": "the leader with most BC",
    "fewest_colonies": "the leader with fewest colonies",
    "chosen_leader": "the leader voted for",
    "chosen_colony": "the colony voted for",
}
"""Whom a bill of the Council falls on."""


def title(id: str) -> str:
    """The name of a card, bill, race, monster or field: `free_trade` is Free Trade."""
    return id.replace("_", " ").title()


def a(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def design(name: str) -> str:
    """What a ship of this design is called."""
    return "colony ship" if name == "colony" else name.replace("_", " ")


def fleet(ships: Sequence[tuple[str, str]]) -> str:
    """From each ship's id and design: `scout S1`, or `2 scouts and 1 lancer`."""
    if len(ships) == 1:
        return f"{design(ships[0][1])} {ships[0][0]}"
    return wording.counts(Counter(design(name) for _, name in ships))


def item(tables: Tables, id: str) -> str:
    """The name of a building, project or base, or else of a design."""
    if entry := tables.buildings.get(id) or tables.projects.get(id):
        return entry.name
    return BASES[id].name.title() if id in BASES else design(id)


def item_purpose(tables: Tables, id: str) -> str:
    """What a building, project or base is good for."""
    if id in BASES:
        hull = next(name for name, hull in HULLS.items() if hull.yard == BASES[id].rank)
        return f"defends the colony and can build {wording.plural(hull)}"
    entry = tables.buildings.get(id) or tables.projects[id]
    return "fires on enemy ships" if id == BATTERY else effects(tables, entry.effects)


def subtech(tables: Tables, id: str) -> str:
    if id in tables.subtechs and (name := tables.subtechs[id].name):
        return name
    if id[:-1] in LINES:
        return f"{_LINE_NAMES.get(id[:-1], title(id[:-1]))} {id[-1]}"
    return item(tables, id) if id in tables.buildings or id in tables.projects else title(id)


def subtech_with_purpose(tables: Tables, id: str) -> str:
    return f"{subtech(tables, id)} ({effects(tables, tables.subtech_effects(id))})"


def technology(tables: Tables, field: str, level: int, subtechs: tuple[str, ...]) -> str:
    """Such as `Physics 1: Standard Cells and Drive 1`."""
    gained = wording.listed((subtech(tables, each) for each in subtechs), empty="")
    return f"{title(field)} {level}{': ' if gained else ''}{gained}"


def effects(tables: Tables, texts: tuple[str, ...]) -> str:
    return ", ".join(_effect(tables, each) for each in read_effects(texts)) or "no effect"


def race_gifts(tables: Tables, name: str) -> str:
    race = tables.races[name]
    gifts = [_effect(tables, each) for each in read_effects(race.effects)]
    gifts += [f"{_effect(tables, each)} at home" for each in read_effects(race.home_effects)]
    return ", ".join(gifts)


def goal(counter: str, target: int) -> str:
    """What a mission asks, such as `hold 3 colonies`."""
    if counter == "hull":
        hulls = (name for name, hull in HULLS.items() if hull.size == target)
        return f"have a {next(hulls, f'ship of size {target}')} or a larger ship"
    return (target == 1 and _GOALS_OF_ONE.get(counter)) or _GOALS[counter].format(target)


def planet(tables: Tables, world: Planet) -> str:
    """Such as `a large ocean planet for 4 colonists, with rich minerals`."""
    traits = {
        f"{world.minerals} minerals": world.minerals != "normal",
        f"a {world.environment} environment": world.environment != "normal",
        "no farmland": not HARVEST.get(world.type),
        "artifacts": world.artifacts,
        "rare resources": world.rare_resources,
        "natives": world.natives,
    }
    room = wording.count(world.max_population(), "colonist")
    text = f"{a(world.size)} {world.type} planet for {room}"
    if present := [trait for trait, has in traits.items() if has]:
        text += f", with {wording.listed(present)}"
    if habitat := tables.lines.habitat.get(world.type):
        text += f", which takes Habitat {habitat} to settle"
    return text + (f", guarded by the {title(world.monster)}" if world.monster else "")


def ship(hull: str, parts: Parts) -> str:
    """Such as `a frigate with 2 guns and a battle computer`."""
    fitted = [_parts(part, number) for part, number in Counter(unpack(parts)).items()]
    return f"a {hull} with {wording.listed(fitted, empty='no equipment')}"


def _parts(part: Part, number: int) -> str:
    variants = _VARIANTS | {"r": "rapid-fire" if part.kind == "gun" else "reinforced"}
    adjectives = [variants.get(letter, letter) for letter in part.variants]
    name = " ".join([*adjectives, _PARTS.get(part.kind, part.kind)])
    if part.kind in ("shields", "armour", "tanks"):
        return name
    return a(name) if number == 1 else wording.count(number, name)


def _effect(tables: Tables, effect: Effect) -> str:
    match effect.name:
        case "line":
            return _line(tables, effect.subject, effect.amount)
        case "unlock":
            kind = "building" if effect.subject in tables.buildings else "project"
            return f"a {kind}: {item_purpose(tables, effect.subject)}"
        case "draw":
            return f"draws {wording.count(effect.amount, 'card')}"
        case "add_pop":
            return f"adds {wording.count(effect.amount, 'colonist')}"
        case "set_type":
            return f"turns {wording.listed(effect.only, 'or', 'any')} worlds to {effect.subject}"
    return _DEEDS.get(effect.name) or f"{effect.amount:+} {_MODIFIERS[effect.name]}"


def _line(tables: Tables, line: str, level: int) -> str:
    combat = tables.combat
    opened = (kind for kind, needed in tables.lines.habitat.items() if 0 < needed <= level)
    bases = (wording.plural(base.name) for base in BASES.values() if base.rank <= level)
    return {
        "guns": f"guns of damage {combat.gun_damage + combat.gun_damage_per_level * level}",
        "computer": f"ships attack at +{level}",
        "shields": f"shields stop {level} of each hit",
        "armour": f"armoured ships get +{level} hull points per size",
        "rifles": f"+{level} in ground fights",
        "battery": f"planetary batteries of level {level}",
        "fuel": f"ships go {wording.count(level, 'hex')} further from your colonies",
        "drive": f"new ships have speed {tables.lines.speed[level]}",
        "staff": f"{wording.count(level, 'extra move')} a turn, and larger fleets",
        "habitat": f"settle {wording.listed(opened, empty='no more')} planets",
        "construction": f"build {wording.listed(bases)}",
    }[line]
