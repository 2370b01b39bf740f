"""What a game master chooses when creating a game."""

from typing import Annotated

from msgspec import Meta

from starpost.rules import Form
from starpost_rulesets.galaxyng.limits import MOST_SEATS

DEFAULT_NAME = "Galaxy"
NAME_PATTERN = r"^[A-Za-z0-9_-]{1,40}$(?!\n)"
NAME_RULE = "1 to 40 letters from A to Z, digits, hyphens or underscores"
LARGEST_GALAXY = 5000

Level = Annotated[float, Meta(ge=0, le=100, description="A value below 1 is raised to 1.")]
PlanetSize = Annotated[float, Meta(ge=1, le=10_000, description="The planet's size.")]
Coordinate = Annotated[float, Meta(ge=0, le=LARGEST_GALAXY, description="Give both or neither.")]


class TechLevels(Form, frozen=True):
    """The levels with which every race starts."""

    drive: Level = 1.0
    weapons: Level = 1.0
    shields: Level = 1.0
    cargo: Level = 1.0


class HomePlanet(Form, frozen=True):
    """One home planet. Without coordinates it is placed as usual."""

    size: PlanetSize = 1000.0
    x: Coordinate | None = None
    y: Coordinate | None = None

    @property
    def position(self) -> tuple[float, float] | None:
        return None if self.x is None or self.y is None else (self.x, self.y)


class Player(Form, frozen=True):
    """What sets one seat apart from the others."""

    seat: Annotated[int, Meta(ge=1, le=MOST_SEATS, description="The seat's number.")] = 1
    team: (
        Annotated[int, Meta(ge=0, le=1, description="By default odd seats are team 0.")] | None
    ) = None
    home_planets: Annotated[
        tuple[HomePlanet, ...], Meta(max_length=10, description="These replace `core_sizes`.")
    ] = ()


class Options(Form, frozen=True):
    """The galaxy to create, and the options that affect play. Distances are in light years."""

    name: Annotated[str, Meta(pattern=NAME_PATTERN, description="The game's name in reports.")] = (
        DEFAULT_NAME
    )
    size: Annotated[
        float, Meta(ge=20, le=LARGEST_GALAXY, description="The side of the galaxy.")
    ] = 200.0
    race_spacing: Annotated[
        float, Meta(ge=1, le=200, description="The least distance between races' homes.")
    ] = 25.0
    core_sizes: Annotated[
        tuple[PlanetSize, ...],
        Meta(min_length=1, max_length=10, description="The sizes of each race's home planets."),
    ] = (1000.0, 400.0)
    secondary_radius: Annotated[
        float, Meta(ge=1, le=100, description="How far other home planets lie from the first.")
    ] = 3.0
    empty_planets: Annotated[
        int, Meta(ge=0, le=50, description="Good unowned planets around each race.")
    ] = 6
    empty_radius: Annotated[
        float, Meta(ge=1, le=200, description="How far those lie from the first home planet.")
    ] = 30.0
    stuff_planets: Annotated[
        int, Meta(ge=0, le=50, description="Small planets per race, anywhere in the galaxy.")
    ] = 5
    initial_tech_levels: TechLevels = TechLevels()
    peace: Annotated[
        int, Meta(ge=0, le=10_000, description="All start at peace, enforced before this turn.")
    ] = 0
    full_bombing: Annotated[bool, Meta(description="Bombing leaves nothing and no owner.")] = False
    keep_production: Annotated[
        bool, Meta(description="A change of product keeps the planet's progress.")
    ] = False
    dont_drop_dead: Annotated[bool, Meta(description="Idle races are never removed.")] = False
    spherical_galaxy: Annotated[bool, Meta(description="The edges wrap around.")] = False
    planetless_survival: Annotated[
        bool, Meta(description="A race without planets plays on while it has ships.")
    ] = False
    team_game: Annotated[
        bool, Meta(description="Two teams alternate on a grid, which replaces `size`.")
    ] = False
    rows: Annotated[int, Meta(ge=1, le=20, description="The rows of a team game's grid.")] = 2
    columns: Annotated[int, Meta(ge=1, le=20, description="The columns of that grid.")] = 2
    players: Annotated[
        tuple[Player, ...],
        Meta(max_length=MOST_SEATS, description="Teams and home planets for single seats."),
    ] = ()

    def team_of(self, seat: int) -> int:
        given = (p.team for p in self.players if p.seat == seat and p.team is not None)
        return next(given, (seat - 1) % 2) if self.team_game else 0

    def homes_of(self, seat: int) -> tuple[HomePlanet, ...]:
        given = (p.home_planets for p in self.players if p.seat == seat and p.home_planets)
        return next(given, tuple(HomePlanet(size) for size in self.core_sizes))


class Choices(Form, frozen=True):
    """All races start alike, so there is nothing to choose but a name."""
