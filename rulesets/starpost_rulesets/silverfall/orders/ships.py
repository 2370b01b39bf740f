"""General orders to ships: building, docking, cloaks, cargo, officers and artifacts."""

from typing import Annotated

from msgspec import Meta

from starpost.rules import Order
from starpost_rulesets.silverfall.orders.fields import (
    Ability,
    Amount,
    Carrier,
    Fleet,
    LastShip,
    OreOrAll,
    OwnShip,
    ShipOrAll,
    TargetShip,
)
from starpost_rulesets.silverfall.tables import TypeNumber

_Strength = Annotated[int, Meta(ge=0, le=99, description="For a customised type only.")]


class BuildShip(Order, frozen=True):
    """Have a Battle Station or Monitor build a ship. A customised type takes fire and defence."""

    syntax = "BS {ship} {type} [{fire} [{defence}]]"
    example = "BS 123 17 3 7"
    ship: OwnShip
    type: TypeNumber
    fire: _Strength | None = None
    defence: _Strength | None = None


class Dock(Order, frozen=True):
    """Put a ship inside one of your carriers at the same location."""

    syntax = "DO {ship} {carrier}"
    example = "DO 123 345"
    ship: OwnShip
    carrier: Carrier


class Release(Order, frozen=True):
    """Let a docked ship out of its carrier, or with 0 all of them."""

    syntax = "RE {carrier} [{ship}]"
    example = "RE 345 123"
    carrier: Carrier
    ship: ShipOrAll = 0


class Repair(Order, frozen=True):
    """Have a repair ship mend a ship at the same location, at your cost."""

    syntax = "RP {ship} {target}"
    example = "RP 666 123"
    ship: OwnShip
    target: TargetShip


class Cloak(Order, frozen=True):
    """Turn on the cloak of a ship, or of all your ships in a range of numbers."""

    syntax = "CL {ship} [{last}]"
    example = "CL 123"
    ship: OwnShip
    last: LastShip | None = None


class Uncloak(Order, frozen=True):
    """Turn off the cloak of a ship, or of all your ships in a range of numbers."""

    syntax = "UC {ship} [{last}]"
    example = "UC 100 9999"
    ship: OwnShip
    last: LastShip | None = None


class LoadOre(Order, frozen=True):
    """Load ore from the planet below. A trading planet charges four times its price."""

    syntax = "LO {ship} {ore} [{amount}]"
    example = "LO 123 1 100"
    ship: OwnShip
    ore: OreOrAll
    amount: Amount = 0


class UnloadOre(Order, frozen=True):
    """Unload ore on the planet below. A trading planet buys it."""

    syntax = "UL {ship} {ore} [{amount}]"
    example = "UL 123 0 0"
    ship: OwnShip
    ore: OreOrAll
    amount: Amount = 0


class LoadFuel(Order, frozen=True):
    """Load fuel from the planet below, into one ship or each in a range of numbers."""

    syntax = "LF {ship} [{amount} [{last}]]"
    example = "LF 123 0 9999"
    ship: OwnShip
    amount: Amount = 0
    last: LastShip | None = None


class UnloadFuel(Order, frozen=True):
    """Unload fuel on the planet below, from one ship or each in a range of numbers."""

    syntax = "UF {ship} [{amount} [{last}]]"
    example = "UF 123 30"
    ship: OwnShip
    amount: Amount = 0
    last: LastShip | None = None


class Refuel(Order, frozen=True):
    """Have a tanker pass its own fuel to a ship at the same location."""

    syntax = "RF {ship} {target} [{amount}]"
    example = "RF 254 123 50"
    ship: OwnShip
    target: TargetShip
    amount: Amount = 0


class LoadPopulation(Order, frozen=True):
    """Take people aboard from the planet below. A trading planet charges 25 credits each."""

    syntax = "LP {ship} [{amount}]"
    example = "LP 123 5000"
    ship: OwnShip
    amount: Amount = 0


class UnloadPopulation(Order, frozen=True):
    """Land people on the planet below. A trading planet pays 5 credits each."""

    syntax = "UP {ship} [{amount}]"
    example = "UP 123 5000"
    ship: OwnShip
    amount: Amount = 0


class Practise(Order, frozen=True):
    """Have the officers at a fleet's location practise one or two abilities."""

    syntax = "PR {fleet} {ability} [{second}]"
    example = "PR 1 11 8"
    fleet: Fleet
    ability: Ability
    second: Ability | None = None


class TransferOfficer(Order, frozen=True):
    """Swap the officers of two ships, or of a ship and your planet below it."""

    syntax = "TO {ship} [{other}]"
    example = "TO 123 345"
    ship: OwnShip
    other: OwnShip | None = None


class TransferArtifact(Order, frozen=True):
    """Swap the artifacts of two ships, or of a ship and the planet below it."""

    syntax = "TA {ship} [{other}]"
    example = "TA 123"
    ship: OwnShip
    other: OwnShip | None = None


ShipOrder = (
    BuildShip
    | Dock
    | Release
    | Repair
    | Cloak
    | Uncloak
    | LoadOre
    | UnloadOre
    | LoadFuel
    | UnloadFuel
    | Refuel
    | LoadPopulation
    | UnloadPopulation
    | Practise
    | TransferOfficer
    | TransferArtifact
)
