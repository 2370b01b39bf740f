"""What trading planets pay and charge."""

from starpost_rulesets.silverfall.arithmetic import nearest, scaled
from starpost_rulesets.silverfall.game import Game
from starpost_rulesets.silverfall.state import Planet, Player, Prices
from starpost_rulesets.silverfall.tables import MarketTable

MARK_UP = 4
PRICE_OF_PEOPLE = 25
PAY_FOR_PEOPLE = 5


def open_market(planet: Planet, table: MarketTable, players: int) -> None:
    planet.ore = [ore.stock * players for ore in table.ores]
    planet.fuel = table.fuel_stock * players
    planet.prices = Prices([ore.base_price for ore in table.ores], table.fuel_price)


def buy(player: Player, item: str, wanted: int, price: int, percent: int = 100) -> int:
    """Pays for as many units as the player can afford, and says how many."""
    # The bill is rounded, so up to 49 hundredths of a credit cost nothing.
    affordable = (player.credits * 100 + 49) // (price * percent) if player.credits > 0 else 0
    units = min(wanted, affordable)
    player.book(item, -scaled(units * price, percent))
    return units


def reprice(game: Game) -> None:
    table, players = game.tables.markets, len(game.state.empires)
    for planet in game.planets.values():
        if planet.prices is None:
            continue
        for index, ore in enumerate(table.ores):
            stock = planet.ore[index] = max(0, planet.ore[index] - ore.use * players)
            planet.prices.ore[index] = _price(table, ore.base_price, ore.stock * players, stock)
        reference, recovery = table.fuel_stock * players, table.fuel_recovery * players
        planet.fuel += max(-recovery, min(recovery, reference - planet.fuel))
        planet.prices.fuel = _price(table, table.fuel_price, reference, planet.fuel)


def _price(table: MarketTable, base: int, reference: int, stock: int) -> int:
    highest = scaled(base, table.highest_price_percent)
    lowest = max(1, scaled(base, table.lowest_price_percent))
    return max(lowest, min(highest, nearest(base * reference, stock))) if stock else highest
