"""Planets: their people, industry and stockpiles."""

from typing import Literal

from msgspec import Struct, field

from starpost_rulesets.galaxyng.ships import Cargo

Product = Literal["CAP", "MAT", "SHIPS", "DRIVE", "WEAPONS", "SHIELDS", "CARGO"]
RouteKind = Literal["CAP", "MAT", "COL", "EMP"]

CARGOES: tuple[Cargo, ...] = ("CAP", "MAT", "COL")
ROUTE_KINDS: tuple[RouteKind, ...] = (*CARGOES, "EMP")
PEOPLE_PER_COLONIST = 8
PEOPLE_PER_POINT = 4
"""Of those who have no industry to work in."""


def production_points(population: float, industry: float) -> float:
    return industry + (population - industry) / PEOPLE_PER_POINT


def stockpiles(cap: float = 0.0, mat: float = 0.0, col: float = 0.0) -> dict[Cargo, float]:
    return {"CAP": cap, "MAT": mat, "COL": col}


class Planet(Struct, kw_only=True):
    id: int
    """Its position in planet order, from 1."""
    name: str
    x: float
    y: float
    size: float
    resources: float
    owner: int | None = None
    population: float = 0.0
    industry: float = 0.0
    stock: dict[Cargo, float] = field(default_factory=stockpiles)
    product: Product = "CAP"
    ship_type: int | None = None
    """The owner's type that it builds, when its product is ships."""
    progress: float = 0.0
    spent: float = 0.0
    """Points that upgrades have used this turn."""
    routes: dict[RouteKind, int] = {}

    @property
    def points(self) -> float:
        return production_points(self.population, self.industry)

    def add_people(self, people: float) -> None:
        """Those for whom there is no room become colonists."""
        everyone = self.population + people
        self.population = min(everyone, self.size)
        self.stock["COL"] += (everyone - self.population) / PEOPLE_PER_COLONIST
        self.install_capital()

    def install_capital(self) -> None:
        wanted = max(0.0, self.population - self.industry)
        installed = min(self.stock["CAP"], wanted)
        self.stock["CAP"] -= installed
        self.industry = self.population if installed == wanted else self.industry + installed

    def forget_orders(self) -> None:
        self.product, self.ship_type = "CAP", None
        self.progress = self.spent = 0.0
        self.routes = {}

    def lay_waste(self) -> None:
        self.forget_orders()
        self.owner = None
        self.population = self.industry = 0.0
        self.stock = stockpiles()
