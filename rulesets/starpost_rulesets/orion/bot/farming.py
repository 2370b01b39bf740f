"""How the bot feeds its colonies. A colony that is one food short loses only its growth."""

from collections import Counter
from dataclasses import dataclass

from starpost_rulesets.orion.bot.situation import Situation
from starpost_rulesets.orion.orders import Food, Jobs
from starpost_rulesets.orion.powers import Yields
from starpost_rulesets.orion.production import WORTHWHILE_HARVEST, can_grow, default_farmers
from starpost_rulesets.orion.state import Colony

HARMLESS_SHORTAGE = 1


@dataclass
class _Farm:
    colony: Colony
    yields: Yields
    blockaded: bool
    farmers: int
    received: int = 0
    """Food shipped in or, if negative, out."""

    @property
    def spare_food(self) -> int:
        grown = max(0, self.farmers * self.yields.food_per_farmer + self.yields.food)
        return grown + self.received - self.colony.population

    @property
    def can_grow_more(self) -> bool:
        return self.yields.food_per_farmer > 0 and self.farmers < self.colony.population


def usual_jobs(situation: Situation) -> list[Jobs]:
    """The jobs of a turn in which autofeed keeps everyone alive."""
    return _jobs(_farms(situation))


def famine_relief(situation: Situation) -> tuple[list[Jobs], list[Food]]:
    """The jobs and shipments that keep alive as many colonists as the farmland can.

    Autofeed is not enough: it hires no farmers, and lets one colony grow while the next starves.
    """
    farms = _farms(situation)
    shipped: Counter[tuple[str, str]] = Counter()
    for hungry in farms:
        partners = [farm for farm in farms if not (farm.blockaded or hungry.blockaded)]
        fertile = [farm for farm in partners if farm.yields.food_per_farmer >= WORTHWHILE_HARVEST]
        while hungry.spare_food < -HARMLESS_SHORTAGE:
            if granary := next((farm for farm in partners if farm.spare_food > 0), None):
                granary.received -= 1
                hungry.received += 1
                shipped[granary.colony.hex, hungry.colony.hex] += 1
            elif fields := [farm for farm in (hungry, *fertile) if farm.can_grow_more]:
                max(fields, key=lambda farm: farm.yields.food_per_farmer).farmers += 1
            else:
                break
    return _jobs(farms), [Food(amount, *ends) for ends, amount in shipped.items()]


def _farms(situation: Situation) -> list[_Farm]:
    """Each colony feeds itself. A thrifty bot lets one that cannot grow go a little short."""
    farms = []
    for colony in situation.colonies:
        yields = situation.powers.yields(colony)
        is_lean = situation.style.thrifty and not can_grow(colony, yields)
        farmers = default_farmers(colony.population - is_lean * HARMLESS_SHORTAGE, yields)
        farms.append(_Farm(colony, yields, colony.hex in situation.enemy_hexes, farmers))
    return farms


def _jobs(farms: list[_Farm]) -> list[Jobs]:
    """A line for each colony whose farmers are not those that it would have without one."""
    return [
        Jobs(farm.colony.hex, farm.farmers, traders="*")
        for farm in farms
        if farm.farmers != default_farmers(farm.colony.population, farm.yields)
    ]
