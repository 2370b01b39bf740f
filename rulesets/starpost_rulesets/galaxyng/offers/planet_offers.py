"""What a planet might make, and the other orders that name a planet."""

from collections.abc import Iterator

from starpost.rules import Field, Offer, Order, wording
from starpost_rulesets.galaxyng import economy, limits, words
from starpost_rulesets.galaxyng.descriptions import production
from starpost_rulesets.galaxyng.names import LONGEST_NAME, unused_name
from starpost_rulesets.galaxyng.offers.draft import Draft
from starpost_rulesets.galaxyng.orders import declarations as orders
from starpost_rulesets.galaxyng.planets import ROUTE_KINDS, Planet, RouteKind
from starpost_rulesets.galaxyng.ships import Design
from starpost_rulesets.galaxyng.stock_designs import STOCK_DESIGNS, design_order

BUILD, DEVELOP, ROUTES, PLANETS = "Build ships", "Research and industry", "Routes", "Planets"
MOST_TYPES_OFFERED = 12
"""The newest types get an action each. Any type can be chosen in `any_product`."""
CLOSE_UP = 60.0
"""The side of the map around a planet, in light years."""
_BENEFITS = {
    "DRIVE": "faster ships",
    "WEAPONS": "stronger guns",
    "SHIELDS": "tougher ships",
    "CARGO": "larger holds",
}


def role_of(design: Design) -> str:
    if design.guns:
        return "warship" if design.drive else "immobile defence"
    return "transport" if design.cargo else "scout or decoy"


class PlanetOffers:
    def __init__(self, draft: Draft, planet: Planet, most_choices: int) -> None:
        self.draft, self.planet, self.most_choices = draft, planet, most_choices
        self.word, self.place = draft.word(planet.id), draft.place(planet.id)
        self.at = words.planet_shape(planet.id)
        types = draft.race.types
        unused = [kind for kind in STOCK_DESIGNS if kind.name.casefold() not in draft.names_in_use]
        self.undesigned = {kind.name: kind for kind in unused[: limits.MOST_TYPES - len(types)]}
        self.designs = {k.name: k.design for k in (*types.values(), *self.undesigned.values())}
        building = draft.game.type_built_at(planet)
        self.making = building.name if building else planet.product

    def each_product(self) -> Iterator[Offer]:
        """An offer for each product but the present one."""
        ship_types = list(self.designs)[-MOST_TYPES_OFFERED:]
        for product in (*ship_types, *words.PRODUCTS):
            if product != self.making:
                heading = BUILD if product in self.designs else DEVELOP
                label, lines, cost = self._label(product), self._lines(product), self._cost(product)
                yield Offer(label, lines, group=heading, at=self.at, cost=cost)
        if len(ship_types) < len(self.designs):
            yield self.any_product()

    def any_product(self) -> Offer:
        """One offer with a choice of all products, set to one that suits the planet."""
        products = [each for each in (*self.designs, *words.PRODUCTS) if each != self.making]
        undeveloped = self.planet.industry < self.planet.population
        liked = ("CAP", "WEAPONS") if undeveloped else ("WEAPONS", "SHIELDS")
        first = next(product for product in liked if product != self.making)
        field = Field.choice("product", "Product", {p: production(p) for p in products}, first)
        return Offer(self._label, self._lines, field, group=DEVELOP, at=self.at, cost=self._cost)

    def _lines(self, product: str) -> list[Order]:
        design = [design_order(self.undesigned[product])] if product in self.undesigned else []
        return [*design, orders.Produce(self.word, product)]

    def _label(self, product: str) -> str:
        return f"{production(product)} at {self.place}: {self._result(product)}"

    def _result(self, product: str) -> str:
        planet = self.planet
        if design := self.designs.get(product):
            rate = planet.points / economy.building_cost(planet, design.mass)
            if round(rate, 1) >= 1 or not rate:
                return f"{role_of(design)}, {wording.number(rate, 1)} a turn"
            return f"{role_of(design)}, one in {wording.number(1 / rate, 1)} turns"
        if product == "CAP":
            made = economy.capital_made(planet, planet.points)
            return f"{wording.number(made, 1)} a turn, which becomes industry"
        if product == "MAT":
            made = planet.points * planet.resources
            return f"{wording.number(made, 0)} a turn, for cheaper ships and capital"
        gain = planet.points / economy.POINTS_PER_LEVEL[product]
        return f"{wording.signed(gain, 3)} a turn, for {_BENEFITS[product]}"

    def _cost(self, product: str) -> str | None:
        costs = []
        if design := self.designs.get(product):
            points = economy.building_cost(self.planet, design.mass)
            costs.append(f"{wording.number(points, 0)} production each")
        if self.planet.progress >= 1 and not self.draft.game.settings.keep_production:
            costs.append(
                f"wastes {wording.number(self.planet.progress, 0)} production already spent"
            )
        return "; ".join(costs) or None

    def own_others(self) -> Iterator[Offer]:
        """The orders for one's own planet that are needed less often."""
        draft, planet = self.draft, self.planet
        around = sorted(draft.around(planet.id), key=lambda other: other.owner != draft.race.id)

        def label(cargo: RouteKind, to: int) -> str:
            return f"Send {words.CARGOES[cargo]} from {self.place} to {draft.place(to)} every turn"

        if around:
            yield Offer(
                label,
                lambda cargo, to: orders.SetRoute(self.word, cargo, draft.word(to)),
                Field.choice("cargo", "Cargo", _ROUTE_CHOICES, "COL"),
                draft.destinations(planet.id, around[: self.most_choices]),
                group=ROUTES,
                at=self.at,
            )
        for kind in planet.routes:
            ending = f"End the route for {words.CARGOES[kind]} from {self.place}"
            yield Offer(ending, orders.SetRoute(self.word, kind), group=ROUTES, at=self.at)
        taken = {other.name.casefold() for other in draft.game.planets.values()}
        yield Offer(
            lambda name: f"Rename {self.place} to {words.name(name)}",
            orders.RenamePlanet(self.word, unused_name(f"Haven{planet.id}", taken)),
            Field.text("name", "New name", LONGEST_NAME),
            group=PLANETS,
            at=self.at,
        )

    def claim(self) -> Offer:
        label = f"Claim {self.place}, should you and others bomb it this turn"
        return Offer(label, orders.Claim(self.word), group=PLANETS, at=self.at)

    def close_up(self) -> Offer:
        x, y = self.planet.x, self.planet.y
        return Offer(
            lambda size: f"Centre the map on {self.place} from next turn",
            lambda size: orders.SetMap(round(x - size / 2, 2), round(y - size / 2, 2), size),
            Field.number("size", "Light years shown", 10.0, 10_000.0, CLOSE_UP),
            group=PLANETS,
            at=self.at,
        )


_ROUTE_CHOICES = {kind: words.CARGOES[kind].capitalize() for kind in ROUTE_KINDS}
