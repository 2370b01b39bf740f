"""The production phase: scrap, jobs, food, upkeep, purchases and growth."""

from functools import partial

from starpost.rules import Refusal, Remark, Reply, Skip
from starpost_rulesets.orion import words
from starpost_rulesets.orion.orders import Food, Jobs, Purchase, ScrapItem, ScrapShip
from starpost_rulesets.orion.powers import Yields
from starpost_rulesets.orion.purchases import LeaderPurchases
from starpost_rulesets.orion.records import Output, Stock
from starpost_rulesets.orion.ships import BASES, half, marines_carried
from starpost_rulesets.orion.state import Colony
from starpost_rulesets.orion.tables import Tables
from starpost_rulesets.orion.turn_context import Player, Turn
from starpost_rulesets.orion.workforce import Crew, Site

WORTHWHILE_HARVEST = 2
"""Without orders, nobody farms where a farmer yields less."""


def production_phase(turn: Turn) -> None:
    for player in turn.players.values():
        purchases = open_for_purchases(turn, player)
        player.obey(Purchase, purchases.buy)
        close_purchases(purchases)


def open_for_purchases(turn: Turn, player: Player) -> LeaderPurchases:
    """A leader's production phase up to the first purchase."""
    blockades = turn.state.enemy_hexes(player.seat)
    _enlist_marines(player, blockades)
    player.obey(ScrapShip, partial(_scrap_ship, player))
    player.obey(ScrapItem, partial(_scrap_item, turn, player, blockades))
    turn.review_powers(player)
    sites = _put_to_work(turn, player, blockades)
    player.obey(Food, partial(_ship_food, player, sites))
    if player.leader.autofeed:
        _feed_the_hungry(player, sites)
    _pay_upkeep(turn, player)
    return LeaderPurchases(turn, player, sites)


def close_purchases(purchases: LeaderPurchases) -> None:
    """A leader's production phase after the last purchase."""
    purchases.leader.free_hulls = 0
    for site in purchases.sites.values():
        _starve_or_grow(purchases.player, site)
        purchases.turn.state.history.production.append(site.output)


def default_farmers(population: int, yields: Yields) -> int:
    """The fewest farmers that feed a colony."""
    if yields.food_per_farmer < WORTHWHILE_HARVEST:
        return 0
    lacking = max(0, population - yields.food)
    return min(population, -(-lacking // yields.food_per_farmer))


def can_grow(colony: Colony, yields: Yields) -> bool:
    return yields.growth > 0 and colony.population < yields.max_population


def _enlist_marines(player: Player, blockades: set[str]) -> None:
    ports = {colony.hex for colony in player.colonies()} - blockades
    for ship in player.leader.ships.values():
        if ship.hex in ports:
            ship.marines = marines_carried(ship.parts)


def _scrap_ship(player: Player, order: ScrapShip) -> Reply:
    ship = player.ship(order.ship)
    if player.leader.ships.pop(ship.id, None) is None:
        raise Refusal("unknown_ship", f"{ship.id} is already scrapped.")
    return _refund(player, half(ship.price))


def _scrap_item(turn: Turn, player: Player, blockades: set[str], order: ScrapItem) -> Reply:
    colony, item = player.colony(order.colony), order.item
    if item != colony.base and item not in colony.buildings:
        raise Refusal("nothing_to_scrap", f"{colony.hex} has no {words.item(turn.tables, item)}.")
    if colony.hex in blockades:
        raise Skip("blockaded", f"{colony.hex} is blockaded.")
    if item == colony.base:
        colony.base = None
    else:
        colony.buildings.remove(item)
    return _refund(player, scrap_value(turn.tables, item))


def scrap_value(tables: Tables, item: str) -> int:
    """Of a building or base."""
    return half(BASES[item].price if item in BASES else tables.buildings[item].price)


def _refund(player: Player, amount: int) -> str:
    player.receive("scrap", amount)
    return f"Scrapped for {amount} BC."


def _put_to_work(turn: Turn, player: Player, blockades: set[str]) -> dict[str, Site]:
    yields = {colony.hex: player.powers.yields(colony) for colony in player.colonies()}
    ordered: dict[str, list[int]] = {}

    def assign(order: Jobs) -> Reply:
        colony = player.colony(order.colony)
        ordered[colony.hex], missing = _share_out(order, colony.population, yields[colony.hex])
        if missing:
            return Remark("too_few_colonists", f"{colony.hex} has {colony.population} colonists.")
        return None

    player.obey(Jobs, assign, lambda order: (Jobs, order.colony))
    sites = {}
    for colony in player.colonies():
        hex = colony.hex
        farmers = default_farmers(colony.population, yields[hex])
        jobs = ordered.get(hex) or [farmers, 0, 0, colony.population - farmers]
        output = _produce(colony, yields[hex], jobs, hex in blockades)
        planet, automatic = turn.state.planets[hex], hex not in ordered
        sites[hex] = Site(colony, planet, colony.base_rank, yields[hex], output, automatic)
        player.receive("trade", output.bc)
    science = sum(site.output.rp for site in sites.values())
    player.research = Stock(made=science, unspent=science)
    return sites


def _share_out(order: Jobs, population: int, yields: Yields) -> tuple[list[int], bool]:
    """Farmers, workers, scientists and traders, and whether the order named too many."""
    farmers = default_farmers(population, yields) if order.farmers == "auto" else order.farmers
    asked = [farmers, order.workers, order.scientists, order.traders]
    if asked.count("*") > 1:
        raise Refusal("malformed_order", "Only one job can take all the rest.")
    rest = population - sum(each for each in asked if isinstance(each, int))
    jobs: list[int] = []
    for each in asked:
        wanted = each if isinstance(each, int) else max(0, rest)
        jobs.append(min(wanted, population - sum(jobs)))
    return jobs, rest < 0


def _produce(colony: Colony, yields: Yields, jobs: list[int], blockaded: bool) -> Output:
    farmers, workers, scientists, traders = jobs
    food = max(0, farmers * yields.food_per_farmer + yields.food)
    crew = Crew(yields, blockaded, workers, scientists, traders)
    return Output(
        owner=colony.owner,
        hex=colony.hex,
        blockaded=blockaded,
        population=colony.population,
        farmers=farmers,
        workers=workers,
        scientists=scientists,
        traders=traders,
        idle=colony.population - sum(jobs),
        food=food,
        spare_food=food - colony.population,
        pp=Stock(made=crew.pp, unspent=crew.pp),
        rp=crew.rp,
        bc=crew.bc,
    )


def _ship_food(player: Player, sites: dict[str, Site], order: Food) -> Reply:
    origin, destination = (
        sites[player.colony(hex).hex].output for hex in (order.origin, order.destination)
    )
    if origin is destination:
        raise Refusal("same_colony", "Food is shipped from one colony to another.")
    for end in (origin, destination):
        if end.blockaded:
            raise Skip("blockaded", f"{end.hex} is blockaded.")
    means = f"{origin.hex} has {max(0, origin.spare_food)} to spare"
    means += f", and you have {player.leader.reserve} BC"
    sent = _send_food(player, origin, destination, order.amount)
    if not sent:
        raise Skip("nothing_shipped", f"{means}.")
    return Remark("cut_short", f"Shipped only {sent}: {means}.") if sent < order.amount else None


def _send_food(player: Player, origin: Output, destination: Output, wanted: int) -> int:
    sent = max(0, min(wanted, origin.spare_food, player.leader.reserve))
    player.pay("food shipping", sent)
    origin.spare_food -= sent
    destination.spare_food += sent
    return sent


def _feed_the_hungry(player: Player, sites: dict[str, Site]) -> None:
    reachable = [site for site in sites.values() if not site.output.blockaded]
    for hungry in reachable:
        # Going short by one costs a colony only its growth.
        wanted = -hungry.output.spare_food - (not can_grow(hungry.colony, hungry.yields))
        for granary in reachable:
            if wanted > 0 and granary.output.spare_food > 0:
                wanted -= _send_food(player, granary.output, hungry.output, wanted)


def _pay_upkeep(turn: Turn, player: Player) -> None:
    leader = player.leader
    due = max(0, len(leader.ships) - player.powers.supply)
    unpaid = max(0, due - leader.reserve)
    player.pay("upkeep", due - unpaid)
    if unpaid:
        cheapest = sorted(leader.ships.values(), key=lambda s: (s.price, -s.number))[:unpaid]
        for ship in cheapest:
            del leader.ships[ship.id]
        lost = ", ".join(ship.id for ship in cheapest)
        turn.tell(player.seat, "upkeep", f"Disbanded for lack of upkeep: {lost}.")


def _starve_or_grow(player: Player, site: Site) -> None:
    colony, output = site.colony, site.output
    if output.spare_food < 0:
        output.growth = output.spare_food + 1
    elif can_grow(colony, site.yields):
        output.growth = min(site.yields.growth, site.yields.max_population - colony.population)
    colony.population += output.growth
    player.idle[colony.hex] = min(colony.population, output.idle + max(0, output.growth))
    if output.growth < 0:
        loss = f"{colony.hex} is {-output.spare_food} food short, and loses {-output.growth}."
        player.remark_on((Jobs, colony.hex), Remark("starvation", loss))
