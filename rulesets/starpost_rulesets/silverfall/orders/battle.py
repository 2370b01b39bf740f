"""The sixteen battle orders. A ship has one at a time, and keeps it from turn to turn."""

from starpost.rules import Order
from starpost_rulesets.silverfall.orders.fields import (
    Coordinate,
    Planet,
    ShipOrFleet,
    TargetShip,
    Who,
)


class Move(Order, frozen=True):
    """Fly straight towards a location, burning one fuel per position."""

    syntax = "MO {ship} {x} {y} {z}"
    example = "MO 123 100 -99 -23"
    ship: ShipOrFleet
    x: Coordinate
    y: Coordinate
    z: Coordinate


class MoveToPlanet(Order, frozen=True):
    """Fly towards a planet, seen or not."""

    syntax = "MP {ship} {planet}"
    example = "MP 123 178"
    ship: ShipOrFleet
    planet: Planet


class FindPlanet(Order, frozen=True):
    """Fly to a random independent planet within reach that `who` holds; with 0, unowned too."""

    syntax = "FP {ship} {who}"
    example = "FP 123 0"
    ship: ShipOrFleet
    who: Who


class Hyperdrive(Order, frozen=True):
    """Jump to a random point for 1 defence, once in a ship's life."""

    syntax = "HD {ship}"
    example = "HD 123"
    ship: ShipOrFleet


class Warp(Order, frozen=True):
    """Jump to a location within 350 of Silverfall for 5 defence."""

    syntax = "WD {ship} {x} {y} {z}"
    example = "WD 123 100 -99 -23"
    ship: ShipOrFleet
    x: Coordinate
    y: Coordinate
    z: Coordinate


class WarpToPlanet(Order, frozen=True):
    """Jump to a planet within 350 of Silverfall for 5 defence."""

    syntax = "WP {ship} {planet}"
    example = "WP 123 178"
    ship: ShipOrFleet
    planet: Planet


class Copy(Order, frozen=True):
    """Do what another ship does, at the pace of the slowest."""

    syntax = "CP {ship} {target}"
    example = "CP 123 555"
    ship: ShipOrFleet
    target: TargetShip


class Engage(Order, frozen=True):
    """Fly towards a location, halting to fight any ship of `who` in range."""

    syntax = "EN {ship} {who} {x} {y} {z}"
    example = "EN 123 99 -78 45 10"
    ship: ShipOrFleet
    who: Who
    x: Coordinate
    y: Coordinate
    z: Coordinate


class EngageToPlanet(Order, frozen=True):
    """Fly towards a planet, halting to fight any ship of `who` in range."""

    syntax = "EP {ship} {who} {planet}"
    example = "EP 2 0 178"
    ship: ShipOrFleet
    who: Who
    planet: Planet


class Strafe(Order, frozen=True):
    """Fly towards a location without halting, doing 1 damage a phase to a ship of `who`."""

    syntax = "ST {ship} {who} {x} {y} {z}"
    example = "ST 123 88 -3 -1 89"
    ship: ShipOrFleet
    who: Who
    x: Coordinate
    y: Coordinate
    z: Coordinate


class StrafeToPlanet(Order, frozen=True):
    """Fly towards a planet without halting, doing 1 damage a phase to a ship of `who`."""

    syntax = "SL {ship} {who} {planet}"
    example = "SL 123 99 178"
    ship: ShipOrFleet
    who: Who
    planet: Planet


class Defend(Order, frozen=True):
    """Stay, and fire on ships of `who` in range."""

    syntax = "DF {ship} {who}"
    example = "DF 123 0"
    ship: ShipOrFleet
    who: Who


class Ambush(Order, frozen=True):
    """Wait under cloak, and fire on ships of `who` that come in range."""

    syntax = "AB {ship} {who}"
    example = "AB 123 0"
    ship: ShipOrFleet
    who: Who


class Fire(Order, frozen=True):
    """Fire on one ship, cloaked or not, whenever it is in range."""

    syntax = "FI {ship} {target}"
    example = "FI 123 345"
    ship: ShipOrFleet
    target: TargetShip


class Pursue(Order, frozen=True):
    """Fire on one ship when it is in range, and chase it when it is not."""

    syntax = "PS {ship} {target}"
    example = "PS 123 555"
    ship: ShipOrFleet
    target: TargetShip


class Bombard(Order, frozen=True):
    """Destroy PDUs, industry and population on the planet below."""

    syntax = "BP {ship}"
    example = "BP 123"
    ship: ShipOrFleet


ToLocation = Move | Warp | Engage | Strafe
ToPlanet = MoveToPlanet | WarpToPlanet | EngageToPlanet | StrafeToPlanet
WithWho = FindPlanet | Engage | EngageToPlanet | Strafe | StrafeToPlanet | Defend | Ambush
BattleOrder = ToLocation | ToPlanet | WithWho | Hyperdrive | Copy | Fire | Pursue | Bombard

AtShip = Copy | Fire | Pursue
Jump = Warp | WarpToPlanet
Flight = (
    Move | MoveToPlanet | FindPlanet | Engage | EngageToPlanet | Strafe | StrafeToPlanet | Pursue
)
Attack = Strafe | StrafeToPlanet | Defend | Ambush | Fire | Pursue | Bombard
"""The orders that only an armed ship can take."""
