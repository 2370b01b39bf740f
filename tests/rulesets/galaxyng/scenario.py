"""A small galaxy in which tests set up a position, give orders and look at the result.

From Aster it is 5 light years to Brine, 15 to Cinder, 30 to Dune, 100 to Ember and 180 to Frost.
Aster, Cinder and Ember are the full home planets of Orvani, Tesk and Vool, and research weapons.
AutoUnload and SortGroups are off, so that groups keep their cargo and their numbers.
"""

from starpost.rules import Dice
from starpost_rulesets.galaxyng import RULESET
from starpost_rulesets.galaxyng.groups import Roster
from starpost_rulesets.galaxyng.planets import Planet
from starpost_rulesets.galaxyng.ships import Design, Group, Levels, ShipType
from starpost_rulesets.galaxyng.state import Game, Race, RaceOption, Settings, Window

SEATS = {"Orvani": 1, "Tesk": 2, "Vool": 3}
PLANETS = {  # x, y, size, resources, owner
    "Aster": (10, 10, 1000, 10, 1),
    "Brine": (13, 14, 500, 2, None),
    "Cinder": (25, 10, 1000, 10, 2),
    "Dune": (10, 40, 400, 1, None),
    "Ember": (110, 10, 1000, 10, 3),
    "Frost": (10, 190, 100, 0.5, None),
}
PLANET_IDS = {name: number for number, name in enumerate(PLANETS, 1)}
TYPES = {
    "Probe": (1, 0, 0, 0, 0),  # speed 20
    "Hauler": (2, 0, 0, 0, 1),  # holds 1.1
    "Freighter": (8, 0, 0, 2, 10),  # mass 20, speed 8, holds 20
    "Guard": (4, 2, 2, 4, 0),  # mass 11
    "Raider": (20, 1, 8, 2, 0),  # mass 30, speed 13.33, attack 8, defence 2
    "Fort": (0, 1, 1, 99, 0),  # mass 100; no Raider can harm it
}


class Scenario:
    def __init__(self, turn=0, **settings):
        settings = Settings(name="Lodestar", size=200.0, **settings)
        self.game = Game(settings=settings, turn=turn, races={}, planets={})
        for name, seat in SEATS.items():
            race = self.game.races[seat] = Race(id=seat, name=name, window=Window(0.0, 0.0, 200.0))
            race.address, race.password = f"{name.lower()}@example.org", f"pw{name.lower()}"
            race.last_orders = turn
            race.options.remove(RaceOption.AUTO_UNLOAD)
            race.options.remove(RaceOption.SORT_GROUPS)
            for type_name, values in TYPES.items():
                self.design(name, type_name, *values)
        for name, (*figures, owner) in PLANETS.items():
            ground = dict(zip(("x", "y", "size", "resources"), map(float, figures), strict=True))
            planet = Planet(id=PLANET_IDS[name], name=name, owner=owner, **ground)
            if owner:
                planet.population, planet.industry, planet.product = 1000.0, 1000.0, "WEAPONS"
            self.game.planets[planet.id] = planet

    def race(self, name="Orvani"):
        return self.game.races[SEATS[name]]

    def planet(self, name, owner=None, building=None, **facts):
        """The planet that first had this name, after setting any facts given."""
        planet = self.game.planets[PLANET_IDS[name]]
        if owner:
            planet.owner = SEATS[owner]
        if building:
            planet.product = "SHIPS"
            planet.ship_type = self._type_key(self.game.races[planet.owner], building)
        for fact, value in facts.items():
            if fact in planet.stock:
                planet.stock[fact] = float(value)
            else:
                setattr(planet, fact, float(value) if isinstance(value, int) else value)
        return planet

    def design(self, race, name, drive, guns, weapons, shields, cargo):
        types = self.race(race).types
        design = Design(float(drive), guns, float(weapons), float(shields), float(cargo))
        types[len(types) + 1] = ShipType(name, design)

    def ships(self, race, ships, at, *, to=None, distance=0, fleet=None, levels=None, **cargo):
        """Add a group such as "3 Probe". Its cargo is given for one ship: COL=1.1."""
        race, (count, type_name) = self.race(race), ships.split()
        key = self._type_key(race, type_name)
        design = race.types[key].design
        group = Group(
            owner=race.id,
            ships=int(count),
            type=key,
            design=design,
            levels=design.fitted(Levels(*map(float, levels or (1, 1, 1, 1)))),
            origin=PLANET_IDS[at],
            destination=PLANET_IDS[to or at],
            distance=float(distance),
        )
        for group.cargo, load in cargo.items():
            group.load = float(load)
        if fleet:
            keys = {name: key for key, name in race.fleets.items()}
            group.fleet = keys.get(fleet, len(keys) + 1)
            race.fleets[group.fleet] = fleet
        return Roster(race).add(group)

    def peace(self):
        for race in self.game.races.values():
            race.peace_with = [seat for seat in SEATS.values() if seat != race.id]

    def play(self, orvani="", *, tesk="", vool="", inputs=(), dice=None):
        """Run a turn. A race whose orders are None sends none."""
        sheets = {s: text for s, text in enumerate((orvani, tesk, vool), 1) if text is not None}
        self.game = RULESET.resolve(self.game, sheets, inputs, dice or Dice(b"scenario"))

    def flags(self, race="Orvani"):
        """The flagged lines: a code if refused, or the code after "noted" if carried out."""
        return {
            outcome.line: ("noted " if outcome.status == "noted" else "") + outcome.code
            for outcome in self.race(race).outcomes
            if outcome.code
        }

    def group(self, number, race="Orvani"):
        return next(group for group in self.race(race).groups if group.number == number)

    def groups(self, race="Orvani"):
        """Each group in words, by number, in stored order."""
        return {group.number: self._in_words(group) for group in self.race(race).groups}

    def view(self, viewer="Orvani"):
        return RULESET.view(self.game, SEATS.get(viewer, viewer))

    def report(self, viewer="Orvani"):
        return RULESET.text(self.view(viewer))

    def table(self, title, viewer="Orvani"):
        return table_in(self.report(viewer), title)

    def _in_words(self, group):
        race, planet = self.game.races[group.owner], self.game.planets[group.destination].name
        words = f"{group.ships} {race.types[group.type].name}"
        words += f" with {round(group.load, 3):g} {group.cargo}" if group.cargo else ""
        words += f" {round(group.distance, 2):g} from" if group.distance else " at"
        return f"{words} {planet}" + (f" in {race.fleets[group.fleet]}" if group.fleet else "")

    @staticmethod
    def _type_key(race, name):
        return next(key for key, kind in race.types.items() if kind.name == name)


def table_in(text, title):
    """The lines of the last table with this title, labels first, with single spaces."""
    _, found, rest = text.rpartition(f"\t\t{title}\n\n")
    lines = rest.split("\n\n")[0].splitlines()
    return [" ".join(line.split()) for line in lines] if found else None
