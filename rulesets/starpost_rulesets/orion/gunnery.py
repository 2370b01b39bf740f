"""The exchange of fire in a space battle."""

from collections.abc import Iterator

from starpost.rules import Stream
from starpost_rulesets.orion.records import Shot, Unit

D10 = 10
LONG_RANGE_ROUND = 0


def shoot_it_out(
    attackers: list[Unit], defenders: list[Unit], last_round: int, dice: Stream
) -> list[Shot]:
    """Fight until a side is destroyed or the last round is over. Sets each unit's `hull_left`."""
    for letter, side in (("A", attackers), ("D", defenders)):
        for number, unit in enumerate(side, 1):
            unit.label, unit.hull_left = f"{letter}{number}", unit.hull_points
    shots: list[Shot] = []
    for round in range(last_round + 1):
        attackers, defenders = survivors(attackers), survivors(defenders)
        if not attackers or not defenders:
            break
        shots += _volley(round, attackers, defenders, dice)
        shots += _volley(round, defenders, attackers, dice)
    return shots


def survivors(units: list[Unit]) -> list[Unit]:
    return [unit for unit in units if unit.hull_left]


def _volley(round: int, shooters: list[Unit], enemies: list[Unit], dice: Stream) -> Iterator[Shot]:
    # The first to be aimed at goes last, to be popped when it is destroyed.
    targets = sorted(enemies, key=lambda unit: (not unit.guns, unit.defence))[::-1]
    for shooter in shooters:
        for gun in shooter.guns:
            if not targets:
                return
            if round == LONG_RANGE_ROUND and not gun.long_range:
                continue
            target, roll = targets[-1], dice.die(D10)
            hits = roll == D10 or (roll > 1 and roll + gun.attack >= target.defence)
            damage = max(1, gun.damage - target.shields) if hits else 0
            target.hull_left = max(0, target.hull_left - damage)
            if not target.hull_left:
                targets.pop()
            yield Shot(round, shooter.label, target.label, roll, damage)
