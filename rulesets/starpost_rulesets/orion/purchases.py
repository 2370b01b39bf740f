"""Everything that is bought in the production phase, for PP, RP or BC."""

from collections.abc import Callable

from starpost.rules import ROUTINE, Refusal, Remark, Reply, Skip
from starpost_rulesets.orion import technology, words
from starpost_rulesets.orion.exchange import HAND_LIMIT
from starpost_rulesets.orion.instant_effects import apply_once, draw_card, would_do_nothing
from starpost_rulesets.orion.orders import Build, BuyCard, Learn, Purchase, Refit, Research
from starpost_rulesets.orion.ships import BASES, HULLS, half, list_price, marines_carried
from starpost_rulesets.orion.shipyard import (
    MOST_SHIPS,
    base_lacks,
    design_lacks,
    launch,
    ship_price,
    upgraded_levels,
)
from starpost_rulesets.orion.state import ELECTIONS_TURN, LAST_TURN, Design, Ship, State
from starpost_rulesets.orion.turn_context import Player, Turn
from starpost_rulesets.orion.workforce import Site, Workforce

CARD_PRICE = 2


def election_bar(state: State, seat: int) -> str | None:
    """Why this leader cannot call an election now, if anything forbids it."""
    if not ELECTIONS_TURN <= state.turn < LAST_TURN:
        return f"Elections are called on turns {ELECTIONS_TURN} to {LAST_TURN - 1}."
    if len(state.survivors()) == 2 and 3 * len(state.colonies_of(seat)) < 2 * len(state.colonies):
        return "With two leaders left, a caller must hold two thirds of all colonies."
    return None


class LeaderPurchases:
    """One leader's purchases in one turn.

    The methods that end in `price` change nothing, and raise a `Refusal` for what is not allowed.
    """

    def __init__(self, turn: Turn, player: Player, sites: dict[str, Site]) -> None:
        self.turn, self.player, self.sites = turn, player, sites
        self.leader, self.tables = player.leader, turn.tables
        self.workforce = Workforce(player, sites)

    def buy(self, order: Purchase) -> Reply:
        match order:
            case Build():
                site = self.sites[self.player.colony(order.colony).hex]
                return _repeat(order.count, lambda: self._build(site, order))
            case Refit():
                return self._refit(order)
            case Research():
                return self._research(order)
            case Learn():
                return self._learn(order)
            case BuyCard():
                return _repeat(order.count, self._buy_card)
        return self._call_election()

    def item_price(self, site: Site, item: str) -> int:
        """Of a building, project or base."""
        colony = site.colony
        if base := BASES.get(item):
            _need_technology(base_lacks(self.player.powers, base))
            if base.rank <= colony.base_rank:
                raise Refusal("already_built", f"Only a larger base can replace {colony.hex}'s.")
            return base.price - (half(BASES[colony.base].price) if colony.base else 0)
        entry = self.tables.buildings.get(item) or self.tables.projects.get(item)
        if entry is None:
            raise Refusal(
                "unknown_item", f"There is no building, project, base or design `{item}`."
            )
        name = entry.name
        if not self.player.powers.has_unlocked(item):
            raise Refusal("technology_needed", f"You lack the technology for {name}.")
        if item in colony.buildings:
            raise Refusal("already_built", f"{colony.hex} already has its {name}.")
        if item in site.output.built:
            raise Refusal("already_built", f"A colony can do {name} once a turn.")
        if item in self.tables.projects and would_do_nothing(entry.effects, site.planet):
            raise Refusal("no_effect", f"{name} does nothing for {colony.hex} as it is now.")
        return entry.price

    def ship_price(self, site: Site, design: Design, derelict: bool = False) -> int:
        leader, powers, hull = self.leader, self.player.powers, HULLS[design.hull]
        _need_technology(design_lacks(powers, design.parts))
        if hull.yard > site.yard:
            needed = next(base.name for base in BASES.values() if base.rank == hull.yard)
            raise Refusal("base_needed", f"A {design.hull} needs at least a {needed} in orbit.")
        if derelict and not leader.free_hulls:
            raise Refusal("no_derelict", "You have no derelict hull.")
        if len(leader.ships) >= MOST_SHIPS:
            raise Refusal("too_many_ships", f"A leader may have {MOST_SHIPS} ships.")
        if derelict:
            return list_price(design.hull, design.parts) - hull.price
        return ship_price(leader, powers, design)

    def refit_price(self, ship: Ship, name: str | None) -> int:
        """To the design of that name or, with none, for the free upgrade."""
        parts = self._design_for(ship.hull, name).parts if name else ship.parts
        if ship.id not in self.leader.ships:
            raise Skip("ship_lost", f"{ship.id} is gone.")
        if ship.hex not in self.sites:
            raise Refusal("not_in_port", f"{ship.id} is not at a colony of yours.")
        if ship.id in self.player.docked:
            raise Refusal("already_refitted", f"{ship.id} can be refitted once a turn.")
        return max(0, list_price(ship.hull, parts) - ship.price)

    def card_price(self) -> int:
        if len(self.leader.cards) >= HAND_LIMIT:
            raise Skip("hand_full", f"You cannot buy beyond a hand of {HAND_LIMIT}.")
        return CARD_PRICE + len(self.leader.cards)

    def election_price(self) -> int:
        if bar := election_bar(self.turn.state, self.player.seat):
            raise Refusal("no_election", bar)
        if self.player.seat in self.turn.callers:
            raise Refusal("no_election", "You have called it already.")
        return self.tables.council.election_price

    def _charge_site(self, site: Site, price: int, what: str) -> str:
        paid = self.workforce.charge(price, site.colony.hex)
        site.output.built.append(what)
        return f"{what} for {paid}"

    def _build(self, site: Site, order: Build) -> str:
        item, colony = order.item, site.colony
        if item in self.leader.designs:
            return self._build_ship(site, item, order.derelict)
        if order.derelict:
            raise Refusal(
                "unknown_design", f"A derelict becomes a ship, and `{item}` is no design."
            )
        receipt = self._charge_site(site, self.item_price(site, item), item)
        if item in BASES:
            colony.base = item
        elif project := self.tables.projects.get(item):
            apply_once(self.turn, project.effects, "projects", self.player, colony, site.planet)
        else:
            colony.buildings.append(item)
        return receipt

    def _build_ship(self, site: Site, name: str, derelict: bool) -> str:
        leader = self.leader
        price = self.ship_price(site, leader.designs[name], derelict)
        receipt = self._charge_site(site, price, f"S{leader.ships_built + 1} {name}")
        leader.free_hulls -= derelict
        self.player.docked.add(launch(leader, self.player.powers, name, site.colony.hex).id)
        return receipt

    def _refit(self, order: Refit) -> str:
        player, ship = self.player, self.player.ship(order.ship)
        price = self.refit_price(ship, order.design)
        receipt = self._charge_site(self.sites[ship.hex], price, f"refit of {ship.id}")
        if order.design:
            ship.design, ship.parts = order.design, self.leader.designs[order.design].parts
            ship.levels = player.powers.newest(ship.parts)
        else:
            ship.levels = upgraded_levels(player.powers, ship)
        ship.marines = marines_carried(ship.parts)
        player.docked.add(ship.id)
        return _sentence(receipt)

    def _design_for(self, hull: str, name: str) -> Design:
        design = self.leader.designs.get(name)
        if design is None:
            raise Refusal("unknown_design", f"You have no design `{name}`.")
        if design.hull != hull:
            raise Refusal("wrong_hull", f"A refit cannot turn a {hull} into a {design.hull}.")
        _need_technology(design_lacks(self.player.powers, design.parts))
        return design

    def _research(self, order: Research) -> str:
        level, chosen = technology.research_target(self.player, order)
        paid = self.workforce.charge(technology.RESEARCH_PRICES[level])
        technology.discover(self.player, order.field, level, chosen)
        learnt = words.technology(self.tables, order.field, level, chosen)
        self.turn.tell(self.player.seat, "research", f"You researched {learnt}.")
        gained = ", ".join(chosen) or self.tables.tree[order.field].summit
        return _sentence(f"{order.field} {level} ({gained}) for {paid}")

    def _learn(self, order: Learn) -> Reply:
        player, subtech = self.player, order.subtech
        holder = self.turn.rival(player, order.leader) if order.leader else None
        technology.need_subtechs(self.tables, [subtech])
        name = words.subtech(self.tables, subtech)
        if subtech in player.new_subtechs:
            raise Skip("subtech_held", f"You have gained {name} already this turn.")
        level = technology.missing_subtechs(player).get(subtech)
        if level is None:
            raise Refusal("not_missing", f"{name} is not missing from a technology of yours.")
        awaited = holder is not None and (holder, player.seat, subtech) not in self.turn.offers
        teacher = self.turn.name(holder) if holder else None
        if awaited and not self.turn.rehearsal:
            raise Skip("not_offered", f"{teacher} did not offer you {name}.")
        price = level * (technology.BC_PER_LEVEL_BY_EXCHANGE if holder else technology.BC_PER_LEVEL)
        player.pay("sub-technologies", price)
        player.new_subtechs.append(subtech)
        learnt = words.subtech_with_purpose(self.tables, subtech)
        self.turn.tell(player.seat, "research", f"You learnt {learnt}.", importance=ROUTINE)
        if awaited:
            return Remark("offer_needed", f"{teacher} must offer it in this same turn.")
        return f"Learnt for {price} BC."

    def _buy_card(self) -> str:
        price = self.card_price()
        self.player.pay("cards bought", price)
        draw_card(self.turn, self.player)
        return f"a card for {price} BC"

    def _call_election(self) -> str:
        price = self.election_price()
        self.player.pay("election", price)
        self.turn.callers.append(self.player.seat)
        return f"Called for next turn, for {price} BC."


def _repeat(count: int, buy: Callable[[], str]) -> Reply:
    receipts = [buy()]
    try:
        while len(receipts) < count:
            receipts.append(buy())
    except Refusal as refusal:
        bought = f"Only {len(receipts)} of {count}: {', '.join(receipts)}."
        return Remark(refusal.code, f"{bought} As for the next: {refusal.message}")
    return _sentence(", ".join(receipts))


def _sentence(receipt: str) -> str:
    return f"{receipt[0].upper()}{receipt[1:]}."


def _need_technology(lacking: list[str]) -> None:
    if lacking:
        raise Refusal("technology_needed", f"You need {', '.join(lacking)} when the turn begins.")
