"""The game's vocabulary, and the rulebook's tables that go with it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Literal

ForceKind = Literal["army", "fleet"]
Role = Literal["attacker", "defender"]


class Stock(StrEnum):
    FOOD = "F"
    ENERGY = "E"
    MINERALS = "M"
    SCIENCE = "S"


COLLECTED = (Stock.FOOD, Stock.ENERGY, Stock.MINERALS)


class World(StrEnum):
    DESERT = "desert"
    ICE = "ice"
    ASH = "ash"
    JUNGLE = "jungle"
    FERTILE = "fertile"


class Resource(StrEnum):
    """A unique resource."""

    ANTIMATTER = "Antimatter"
    PLUTONIUM = "Plutonium"
    CRYSTALS = "Crystals"
    PLASMA = "Plasma"
    GOLD = "Gold"
    TITANIUM = "Titanium"
    DIAMONDS = "Diamonds"
    URANIUM = "Uranium"
    MERCURY = "Mercury"
    OMEGA = "Omega"


class Building(StrEnum):
    """A kind of planetary improvement."""

    BARRACKS = "barracks"
    STARBASE = "starbase"
    FACTORY = "factory"
    REACTOR = "reactor"
    BIOSPHERE = "biosphere"
    CAPITAL = "capital"
    COLONY = "colony"
    BLACKOPS = "blackops"
    OBSERVATORY = "observatory"
    LAB = "lab"
    SHIELD = "shield"
    FORTRESS = "fortress"
    GUNS = "guns"


class Government(StrEnum):
    COUNCIL = "council"
    DEMOCRACY = "democracy"
    HIVE = "hive"
    BUREAUCRACY = "bureaucracy"
    WARRIOR = "warrior"
    UTOPIA = "utopia"


class Experience(StrEnum):
    GREEN = "green"
    VETERAN = "veteran"
    ELITE = "elite"
    LEGENDARY = "legendary"


GOVERNMENT_NAMES = {
    Government.COUNCIL: "Planetary Council",
    Government.DEMOCRACY: "Democracy",
    Government.HIVE: "Hive Mind",
    Government.BUREAUCRACY: "Bureaucracy",
    Government.WARRIOR: "Warrior State",
    Government.UTOPIA: "Utopia",
}
NATURAL_PRODUCE: dict[World, tuple[Stock, ...]] = {
    World.DESERT: (),
    World.ICE: (Stock.ENERGY,),
    World.ASH: (Stock.MINERALS,),
    World.JUNGLE: (Stock.FOOD,),
    World.FERTILE: COLLECTED,
}
PRODUCERS = {
    Building.BIOSPHERE: Stock.FOOD,
    Building.REACTOR: Stock.ENERGY,
    Building.FACTORY: Stock.MINERALS,
}
BASES: dict[Building, ForceKind] = {Building.BARRACKS: "army", Building.STARBASE: "fleet"}


def share(total: int, weights: Sequence[int]) -> list[int]:
    """Whole parts in proportion to the weights. The largest remainders get what is left."""
    if not any(weights):
        weights = [1] * len(weights)
    whole = sum(weights)
    parts = [total * weight // whole for weight in weights]
    neediest = sorted(range(len(parts)), key=lambda entry: -(total * weights[entry] % whole))
    for entry in neediest[: total - sum(parts)]:
        parts[entry] += 1
    return parts
