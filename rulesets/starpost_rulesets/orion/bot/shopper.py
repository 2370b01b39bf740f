"""Makes the bot's purchases on its rehearsal, and writes down those that the rules accept."""

from collections.abc import Iterable

from starpost.rules import Refusal
from starpost_rulesets.orion.bot import farming
from starpost_rulesets.orion.bot.situation import Situation
from starpost_rulesets.orion.hexes import distance
from starpost_rulesets.orion.orders import Build, Jobs, Purchase
from starpost_rulesets.orion.production import close_purchases, open_for_purchases
from starpost_rulesets.orion.standing_orders import MOST_DESIGNS
from starpost_rulesets.orion.stock_designs import definition, name_for, stock_design


class Shopper:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self._open(farming.usual_jobs(situation))
        shortages = (-site.output.spare_food for site in self.purchases.sites.values())
        if max(shortages, default=0) > farming.HARMLESS_SHORTAGE:
            jobs, shipments = farming.famine_relief(situation)
            situation.orders += shipments
            self._open(jobs)

    def _open(self, farming_jobs: list[Jobs]) -> None:
        """Rehearse up to the purchases with these farmers. The other jobs follow the purchases."""
        situation = self.situation
        situation.orders += farming_jobs
        situation.think_again()
        del situation.orders[len(situation.orders) - len(farming_jobs) :]
        self.purchases = open_for_purchases(situation.turn, situation.player)
        self._sets_farmers = bool(farming_jobs)
        for jobs in farming_jobs:
            self.purchases.sites[jobs.colony].automatic = True

    def buy(self, order: Purchase) -> bool:
        try:
            self.purchases.buy(order)
        except Refusal:
            return False
        self.situation.orders.append(order)
        return True

    def ship(self, wish: str, yards: Iterable[str]) -> bool:
        """Build a stock design at the first of these colonies that can pay for it."""
        player, designs = self.situation.player, self.situation.leader.designs
        design = stock_design(player, wish)
        name = name_for(player, wish, design)
        if name in designs:
            return any(self.buy(Build(yard, name)) for yard in yards)
        if len(designs) >= MOST_DESIGNS:
            return False
        designs[name] = design
        if any(self.buy(Build(yard, name)) for yard in yards):
            self.situation.orders.insert(-1, definition(name, design.hull, design.parts))
            return True
        del designs[name]
        return False

    def yards_near(self, hexes: list[str]) -> list[str]:
        """The colonies, the nearest to any of these hexes first, and then those with most hands."""

        def rank(yard: str) -> tuple[int, int]:
            gap = min((distance(yard, hex) for hex in hexes), default=0)
            return gap, -self.purchases.sites[yard].output.traders

        return sorted(self.purchases.sites, key=rank)

    def finish(self) -> None:
        """Once any colony's farmers are set by a line, every job is written as it was planned."""
        for site in self.purchases.sites.values() if self._sets_farmers else ():
            made = site.output
            jobs = Jobs(made.hex, made.farmers, made.workers, made.scientists, made.traders)
            self.situation.orders.append(jobs)
        close_purchases(self.purchases)
