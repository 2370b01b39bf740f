"""Battles and invasions, as text."""

from itertools import groupby

from msgspec.structs import asdict

from starpost.rules import layout
from starpost_rulesets.orion.records import Battle, Invasion, Shot, Unit
from starpost_rulesets.orion.ships import Levels, spell
from starpost_rulesets.orion.state import code

_RESULTS = {
    "attacker_won": "the attacker won",
    "defender_won": "the defender won",
    "both_destroyed": "both sides were destroyed",
    "withdrew": "the attacker withdrew",
    "undecided": "neither side gave way",
}


def headline(battle: Battle) -> str:
    enemy = code(battle.defender) if battle.defender else "a monster"
    result = f": {_RESULTS[battle.result]}" if battle.result else ""
    return f"At {battle.hex}, {code(battle.attacker)} attacked {enemy}{result}."


def battle_text(battle: Battle) -> str:
    labels = ("Unit", "", "Defence", "Shields", "Hull", "Left", "Guns (attack/damage) and parts")
    lines = [
        headline(battle),
        layout.table(labels, map(_unit, battle.attackers + battle.defenders)),
    ]
    for round, shots in groupby(battle.shots, lambda shot: shot.round):
        aimed = groupby(shots, lambda shot: f"{shot.shooter} at {shot.target}")
        fire = "; ".join(f"{aim} {' '.join(map(_shot, volley))}" for aim, volley in aimed)
        lines.append(layout.paragraph(fire, f"Round {round}: "))
    return "\n".join(filter(None, lines))


def invasion_text(invasion: Invasion) -> str:
    text = f"At {invasion.hex}, {code(invasion.attacker)} invaded {code(invasion.defender)}"
    if (fight := invasion.fight) is None:
        return f"{text}."
    dice = " ".join(f"{clash.attacker}-{clash.defender}" for clash in fight.dice) or "none"
    text += f": marines {fight.marines} at {fight.attacker_bonus:+}"
    text += f" against troops {fight.troops} at {fight.defender_bonus:+}. Dice: {dice}."
    if not fight.marines_left:
        return f"{text} The colony held."
    loot = f", and {fight.captured_subtech} was captured" if fight.captured_subtech else ""
    return f"{text} The colony fell{loot}. Marines left: {fight.marines_left}."


def level_notes(levels: Levels) -> list[str]:
    return [f"{line}{level}" for line, level in asdict(levels).items() if level]


def _unit(unit: Unit) -> tuple[str, str, int, int, int, int, str]:
    guns = spell(f"{gun.attack:+}/{gun.damage}{'f' * gun.long_range}" for gun in unit.guns)
    notes = "; ".join(filter(None, (guns, spell(unit.parts), " ".join(level_notes(unit.levels)))))
    name = f"{unit.model} {unit.ship}" if unit.ship else unit.model
    return unit.label, name, unit.defence, unit.shields, unit.hull_points, unit.hull_left, notes


def _shot(shot: Shot) -> str:
    """The die, and what it took off if it hit."""
    return f"{shot.roll}(-{shot.damage})" if shot.damage else str(shot.roll)
