"""How the turn data file numbers options, products and cargoes."""

from starpost_rulesets.galaxyng.planets import Product
from starpost_rulesets.galaxyng.ships import Cargo
from starpost_rulesets.galaxyng.state import RaceOption

PRODUCTS: tuple[Product, ...] = ("CAP", "MAT", "SHIPS", "DRIVE", "WEAPONS", "SHIELDS", "CARGO")
CARGOES: tuple[Cargo | None, ...] = ("CAP", "MAT", "COL", None)

GAME_BITS = {"full_bombing": 1, "keep_production": 2, "dont_drop_dead": 8, "spherical_galaxy": 32}
RACE_BITS = {
    RaceOption.ANONYMOUS: 1,
    RaceOption.AUTO_UNLOAD: 2,
    RaceOption.PROD_TABLE: 4,
    RaceOption.SORT_GROUPS: 8,
    RaceOption.GROUP_FORECAST: 16,
    RaceOption.PLANET_FORECAST: 32,
    RaceOption.SHIP_TYPE_FORECAST: 64,
    RaceOption.ROUTES_FORECAST: 128,
    RaceOption.COMPRESS: 512,
    RaceOption.GPLUS: 1024,
    RaceOption.MACHINE_REPORT: 2048,
    RaceOption.BATTLE_PROTOCOL: 4096,
    RaceOption.TXT_REPORT: 65536,
}
OUT_OF_GAME_BIT = 32768
SCRATCH_BIT = 256
XML_BIT = 16384
SPARE_RACE_LINES = 3
RANDOM_NUMBERS = 55
