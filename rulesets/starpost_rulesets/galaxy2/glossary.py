"""What buildings, governments, upgrades, plans and deals are, in a few words each."""

import re
from collections.abc import Iterable, Sequence

from starpost.rules import Order, wording
from starpost_rulesets.galaxy2 import combat, orders, trade
from starpost_rulesets.galaxy2 import upgrades as up
from starpost_rulesets.galaxy2.names import Names
from starpost_rulesets.galaxy2.terms import Building, Government
from starpost_rulesets.galaxy2.upgrades import COLUMN_CLASS, UPGRADES, Technology

BUILDINGS = {
    Building.OBSERVATORY: "explores once a turn, for planets and science",
    Building.COLONY: "colonises one planet a turn",
    Building.LAB: "researches one upgrade a turn",
    Building.BIOSPHERE: "lets the planet produce food",
    Building.REACTOR: "lets the planet produce energy",
    Building.FACTORY: "lets the planet produce minerals",
    Building.BARRACKS: "raises a new army",
    Building.STARBASE: "raises a new fleet",
    Building.FORTRESS: "+3 strength to your armies here",
    Building.GUNS: "+3 strength to your fleets here",
    Building.SHIELD: "nobody starves under a blockade",
    Building.BLACKOPS: "spies once a turn",
    Building.CAPITAL: "lets you change government",
}
GOVERNMENTS = {
    Government.UTOPIA: "planets collect even while they build, but forces fight at -3",
    Government.HIVE: "each force can do one of every operation a turn, but you trade only goods",
    Government.WARRIOR: "forces fight at +3, but factories, reactors and biospheres cost minerals",
    Government.BUREAUCRACY: "buildings work twice a turn, but each use costs 1 energy",
    Government.DEMOCRACY: "upgrades need no unique resource, but 1 operation in 6 is vetoed",
    Government.COUNCIL: "no gains and no drawbacks",
}
SEARCH_WORDS: dict[type[Order], tuple[str, ...]] = {
    orders.Collect: ("produce", "production", "mine", "farm", "harvest", "income"),
    orders.Scrap: ("starve", "priority"),
    orders.Plan: ("formation", "tactics", "columns"),
    orders.Stance: ("retreat", "guard", "hold"),
    orders.Refuge: ("retreat", "rally", "fall back"),
    orders.Set: ("automatic", "settings", "save food"),
    orders.Defend: ("fight", "battle", "protect"),
    orders.Flee: ("retreat", "run", "escape", "withdraw"),
    orders.Trade: ("buy", "sell", "give", "gift", "swap", "lend", "accept", "diplomacy"),
    orders.Withdraw: ("cancel", "offer"),
    orders.Recall: ("cancel", "borrow", "lend"),
    orders.Demolish: ("destroy", "remove", "building"),
    orders.Disband: ("dismiss", "delete", "scrap"),
    orders.Lift: ("siege", "stop"),
    orders.Resign: ("quit", "surrender", "concede"),
    orders.Build: ("construct", "building", "new army", "new fleet", "laboratory", "defences"),
    orders.Government: ("politics", "revolution", "utopia", "hive mind"),
    orders.Explore: ("scout", "discover", "find", "survey", "search"),
    orders.Colonise: ("colonize", "settle", "expand", "colony"),
    orders.Migrate: ("settlers", "people", "transfer", "evacuate"),
    orders.Grow: ("people", "feed"),
    orders.Research: ("technology", "science", "learn", "invent"),
    orders.Recon: ("spy", "scan", "scout", "intelligence"),
    orders.Recruit: ("troops", "ships", "soldiers", "reinforce", "buy"),
    orders.Upgrade: ("equip", "refit", "weapons", "support"),
    orders.Move: ("load", "board", "embark", "unload", "land", "send", "fly"),
    orders.Attack: ("war", "fight", "battle", "raid", "send"),
    orders.Invade: ("capture", "conquer", "take", "land", "assault"),
    orders.Blockade: ("siege", "starve", "bombard"),
    orders.If: ("condition", "after battle", "then"),
}
_SPELT_COLUMN = rf"[0-9]+(?::(?:{'|'.join(UPGRADES)}))?"
_SPELT_PLAN = re.compile(rf"(?<= forms ){_SPELT_COLUMN}(?:/{_SPELT_COLUMN})*(?=\.$)")
"""The plan that ends a message. A message may also quote anything that a player has typed."""
_SPECIALS = {
    **{each: f"cancels the special of {other.name}" for each, other in combat.CANCELS.items()},
    **dict.fromkeys(combat.REMOVES_FLANK, "removes the enemy's flank bonus"),
    **{each: f"destroys {n} before the fight" for each, n in combat.OPENING_FIRE.items()},
    **{each: f"{n} fewer casualties" for each, n in combat.SAVES.items()},
    **{each: f"{n} more enemy casualties" for each, n in combat.KILLS.items()},
    **{each: f"{n} more enemy casualties on a win" for each, n in combat.KILLS_ON_WINNING.items()},
    **{e: f"{n} casualties in each enemy column" for e, n in combat.KILLS_IN_EVERY_COLUMN.items()},
    **{each: f"+{n} to every column" for each, n in combat.STRENGTHENS_EVERY_COLUMN.items()},
    up.FIGHTERS: "negates the bonus of Bombers",
    up.JOTUNS: "cancels any special",
    up.HELLFIRE: "negates any bonus",
    up.DESTROYER: "destroys the facing support if the battle is won",
}


def upgrade(technology: Technology) -> str:
    """Its name, and what it does in a battle."""
    forces = "armies" if technology.line in "AB" else "fleets"
    if technology.line in COLUMN_CLASS.values():
        return f"{technology.name}, for {forces}: they fight in {technology.level} columns"
    bonus = f"+{technology.attack} attack, +{technology.defence} defence, "
    needs = f"; needs {technology.needs}" if technology.needs else ""
    effect = (bonus if technology.attack else "") + _SPECIALS[technology]
    return f"{technology.name}, for {forces}: {effect}{needs}"


def plan(columns: Sequence[orders.Column]) -> str:
    """As in `15 with Medics, 8 with Tanks and 7`."""
    return wording.listed(
        f"{each.weight} with {UPGRADES[each.support].name}" if each.support else str(each.weight)
        for each in columns
    )


def message(names: Names, text: str) -> str:
    """What the rules say of an order, with its ids and its plan in words."""

    def in_words(found: re.Match[str]) -> str:
        spelt = (column.partition(":") for column in found[0].split("/"))
        return plan([orders.Column(int(size), support or None) for size, _, support in spelt])

    return _SPELT_PLAN.sub(in_words, names.within(text))


def items(names: Names, traded: Iterable[orders.Item | str]) -> str:
    """One side of a deal."""
    return names.within(trade.say_items(traded))
