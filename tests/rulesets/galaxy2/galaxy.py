"""A game laid out by hand, and played with scripted dice."""

from starpost.play.setup import settle_options
from starpost.rules import MASTER, PUBLIC, Dice, Entrant, layout
from starpost.testing import ScriptedDice
from starpost_rulesets.galaxy2 import RULESET
from starpost_rulesets.galaxy2.options import Choices
from starpost_rulesets.galaxy2.orders import Set
from starpost_rulesets.galaxy2.records import Known
from starpost_rulesets.galaxy2.state import Force, Improvement, Planet
from starpost_rulesets.galaxy2.terms import Building, Experience, Government, Resource, Stock, World
from tests.rulesets.galaxy2.invariants import check_invariants

DONE = "done"
VOID = (3, 4)


def lines(script):
    return "\n".join(line.strip() for line in script.split(";"))


class Galaxy:
    """The usual start, but with automatic exploration and growth off unless asked for."""

    def __init__(self, factions="Red Blue", automatic=False, **options):
        names = factions.split()
        entrants = [Entrant(n, None, Choices(faction=name)) for n, name in enumerate(names, 1)]
        self.state = RULESET.start(
            settle_options(RULESET, options, len(names)), entrants, Dice(b"")
        )
        for seat in () if automatic else self.state.seats:
            for switch in ("autoexplore", "autogrow"):
                seat.standing_orders[f"set {switch}"] = Set(switch, "off")

    def seat(self, name):
        faction = name.partition(".")[0].lower()
        return next(seat for seat in self.state.seats if seat.faction.lower() == faction)

    def __getitem__(self, id):
        """The planet, force or claim with this id, or None."""
        claims = (seat.claims.get(id.lower()) for seat in self.state.seats)
        return self.state.planet(id) or self.state.force(id) or next(filter(None, claims), None)

    def planet(self, id, population=0, has="", type="desert", resource=None, secret=False):
        planet = self._world(id, type, resource)
        planet.population = population
        self.seat(id).planets[id.lower()] = planet
        return self.improve(id, has)._publish(id, "planet", secret)

    def claim(self, id, type="desert", resource=None):
        self.seat(id).claims[id.lower()] = self._world(id, type, resource)
        return self

    def improve(self, id, kinds):
        self[id].improvements += [Improvement(Building(kind)) for kind in kinds.split()]
        return self

    def army(self, id, size=10, upgrades="A1 B1", at=None, **more):
        """`at` is a planet or a fleet. A new force gets a base at home, and its keeper."""
        return self._force(id, "army", size, upgrades, at, **more)

    def fleet(self, id, size=10, upgrades="C1 D1", at=None, **more):
        return self._force(id, "fleet", size, upgrades, at, **more)

    def give(self, faction, **stocks):
        self.seat(faction).stocks |= {Stock(kind): amount for kind, amount in stocks.items()}
        return self

    def teach(self, faction, codes):
        self.seat(faction).levels |= {code[0]: int(code[1:]) for code in codes.split()}
        return self

    def govern(self, faction, government):
        self.seat(faction).government = Government(government)
        return self

    def on_turn(self, turn):
        self.state.turn = turn
        return self

    def play(self, dice=(), inputs=(), **scripts):
        """One turn, as in `play(red="explore; grow Home", dice=[3, 4])`. Others are silent."""
        sheets = {self.seat(name).number: lines(script) for name, script in scripts.items()}
        script = ScriptedDice(operations=dice)
        self.state = RULESET.resolve(self.state, sheets, inputs, script)
        assert script.unused == []
        check_invariants(self.state)
        for view in RULESET.views(self.state, [*range(1, len(self.state.seats) + 1), MASTER]):
            assert max(map(len, RULESET.text(view).splitlines())) <= layout.WIDTH
            RULESET.scene(view)
        return self

    def view(self, name):
        viewer = name if name in (PUBLIC, MASTER) else self.seat(name).number
        return RULESET.view(self.state, viewer)

    def text(self, name):
        return RULESET.text(self.view(name))

    def check(self, name, script):
        problems = RULESET.check(self.view(name), lines(script))
        return [(problem.line, problem.severity, problem.code) for problem in problems]

    def preview(self, name, script):
        return RULESET.preview(self.view(name), lines(script))

    def codes(self, name):
        """What came of each line of the last sheet."""
        return [outcome.code or DONE for outcome in self.view(name).outcomes]

    def events(self, name):
        return [event.code for event in self.view(name).events]

    def stocks(self, name):
        return " ".join(f"{n}{stock}" for stock, n in self.seat(name).stocks.items())

    def improvements(self, id):
        return " ".join(each.kind for each in self[id].improvements)

    def resources(self, name):
        return self.view(name).empires[0].resources

    def describe(self, id):
        """As in `green 10 A1 B1 at Red.Home`."""
        force = self[id]
        place = f"aboard {force.aboard}" if force.aboard else f"at {force.at or 'no planet'}"
        return f"{force.experience} {force.size} {' '.join(force.upgrades)} {place}"

    def results(self):
        return [(battle.attacking_force, battle.result) for battle in self.state.battles]

    def _world(self, id, type, resource):
        seat = self.seat(id)
        seat.christen(id.partition(".")[2], "P")
        return Planet(id, seat.number, World(type), resource and Resource(resource))

    def _force(self, id, kind, size, upgrades, at, experience="green", secret=False):
        seat = self.seat(id)
        home = seat.planet("Home")
        if not self[id]:
            seat.christen(id.partition(".")[2], kind)
            base = Building.BARRACKS if kind == "army" else Building.STARBASE
            home.improvements.append(Improvement(base, id))
            home.population += 1
        level, *supports = upgrades.split()
        force = Force(id, seat.number, kind, home.id, at or home.id, supports, size, int(level[1]))
        if at and self.state.force(at):
            force.at, force.aboard = None, at
        force.experience = Experience(experience)
        seat.forces[id.lower()] = force
        return self._publish(id, kind, secret)

    def _publish(self, id, kind, secret):
        if not secret:
            seat = self.seat(id)
            self.state.listed[id.lower()] = Known(id, kind, seat.number, seat.faction, 0)
        return self


def outpost(factions="Red Blue", population=5, has="", **more):
    """Red's fleet of 20 hangs above the unguarded Blue.Post, with its army of 20 aboard."""
    galaxy = Galaxy(factions).planet("Blue.Post", population, has, **more)
    return galaxy.fleet("Red.Fleet", 20, at="Blue.Post").army("Red.Army", 20, at="Red.Fleet")
