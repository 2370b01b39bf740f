"""The combat values of ships, bases, batteries and monsters."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from starpost_rulesets.orion.powers import Powers
from starpost_rulesets.orion.records import Gun, Unit
from starpost_rulesets.orion.ships import BASES, HULLS, RAPID_FIRE_ATTACK, Levels, Parts, unpack
from starpost_rulesets.orion.state import Colony, Ship
from starpost_rulesets.orion.tables import BATTERY, Combat, Tables


class Frame(NamedTuple):
    """The hull of a ship, or what a base has in its place."""

    kind: Literal["ship", "base"]
    model: str
    size: int
    defence: int


def ship_units(combat: Combat, powers: Powers, owner: int, ships: list[Ship]) -> list[Unit]:
    """A fleet's ships, with the penalty for being too many."""
    penalty, units = max(0, len(ships) - powers.fleet_limit), []
    for ship in ships:
        hull = HULLS[ship.hull]
        frame = Frame("ship", ship.hull, hull.size, hull.defence)
        unit = _fitted(combat, powers, owner, frame, ship.parts, ship.levels, penalty)
        unit.ship = ship.id
        units.append(unit)
    return units


def colony_units(combat: Combat, powers: Powers, colony: Colony) -> list[Unit]:
    units = []
    if colony.base:
        hull, parts = combat.bases[colony.base], BASES[colony.base].parts
        frame = Frame("base", colony.base, hull.size, hull.defence)
        levels = replace(powers.newest(parts), drive=0)
        units.append(_fitted(combat, powers, colony.owner, frame, parts, levels))
    if BATTERY in colony.buildings:
        units.append(_battery(combat, powers, colony.owner))
    return units


def monster_unit(tables: Tables, name: str) -> Unit:
    monster = tables.monsters[name]
    reaches = (number < monster.long_range for number in range(monster.guns))
    return Unit(
        owner=None,
        kind="monster",
        model=name,
        guns=tuple(Gun(monster.attack, monster.damage, far) for far in reaches),
        defence=monster.defence,
        shields=monster.shields,
        hull_points=monster.hull_points,
    )


def _fitted(
    combat: Combat,
    powers: Powers,
    owner: int,
    frame: Frame,
    parts: Parts,
    levels: Levels,
    penalty: int = 0,
) -> Unit:
    def rating(kind: str, level: int) -> int:
        return sum(max(0, level + part.strength) for part in unpack(parts) if part.kind == kind)

    attack = rating("computer", levels.computer) + powers.bonus("attack") - penalty
    guns = [
        Gun(
            attack + RAPID_FIRE_ATTACK * ("r" in part.variants),
            _damage(combat, powers, levels.guns, part.strength),
            long_range="f" in part.variants,
        )
        for part in unpack(parts)
        if part.kind == "gun"
    ]
    return Unit(
        owner=owner,
        kind=frame.kind,
        model=frame.model,
        parts=parts,
        levels=levels,
        guns=tuple(guns),
        defence=max(0, frame.defence + parts.count("thruster") + powers.bonus("defence")),
        shields=rating("shields", levels.shields),
        hull_points=frame.size * (combat.hull_points_per_size + rating("armour", levels.armour)),
    )


def _battery(combat: Combat, powers: Powers, owner: int) -> Unit:
    battery = combat.battery
    levels = Levels(guns=max(1, powers.level("battery")), computer=powers.level("computer"))
    attack = levels.computer + powers.bonus("attack")
    return Unit(
        owner=owner,
        kind="battery",
        model=BATTERY,
        levels=levels,
        guns=(Gun(attack, _damage(combat, powers, levels.guns), long_range=True),) * battery.guns,
        defence=max(0, battery.defence + powers.bonus("defence")),
        shields=0,
        hull_points=battery.hull_points + battery.hull_points_per_level * levels.guns,
    )


def _damage(combat: Combat, powers: Powers, level: int, variants: int = 0) -> int:
    by_level = combat.gun_damage + combat.gun_damage_per_level * level
    return max(0, by_level + variants + powers.bonus("damage"))
