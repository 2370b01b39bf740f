"""The kinds of value that orders take."""

from typing import Annotated

from msgspec import Meta

from starpost.rules import picks

FIRST_SHIP, LAST_SHIP = 100, 9999
LAST_FLEET = 99
EVERYONE, ENEMIES, SAURAN = 0, 88, 99
"""What `who` may be, apart from a player's number."""

_SHIP, _FLEET, _PLANET = picks("ship"), picks("fleet"), picks("planet")
_ShipNumber = Annotated[int, Meta(ge=FIRST_SHIP, le=LAST_SHIP)]

OwnShip = Annotated[_ShipNumber, Meta(description="One of your ships.", extra_json_schema=_SHIP)]
TargetShip = Annotated[_ShipNumber, Meta(description="The other ship.", extra_json_schema=_SHIP)]
Carrier = Annotated[_ShipNumber, Meta(description="Your carrier.", extra_json_schema=_SHIP)]
LastShip = Annotated[
    _ShipNumber,
    Meta(description="The order covers your ships up to this number.", extra_json_schema=_SHIP),
]
ShipOrAll = Annotated[
    int, Meta(ge=0, le=LAST_SHIP, description="A ship, or 0 for all.", extra_json_schema=_SHIP)
]
ShipOrFleet = Annotated[
    int,
    Meta(
        ge=1,
        le=LAST_SHIP,
        description="One of your ships, or one of your fleets (1 to 99).",
        extra_json_schema=picks("fleet", "ship"),
    ),
]
Fleet = Annotated[
    int, Meta(ge=1, le=LAST_FLEET, description="One of your fleets.", extra_json_schema=_FLEET)
]
Planet = Annotated[int, Meta(ge=1, le=9999, description="A planet.", extra_json_schema=_PLANET)]
PlanetOrAll = Annotated[
    int,
    Meta(ge=0, le=9999, description="Your planet, or 0 for all.", extra_json_schema=_PLANET),
]
Player = Annotated[int, Meta(ge=1, le=SAURAN, description="A player's number; Sauran is 99.")]
Who = Annotated[
    int,
    Meta(
        ge=0,
        le=SAURAN,
        description="A player, or 0 for all but allies, 88 for your enemies, 99 for Sauran.",
    ),
]
Coordinate = Annotated[
    int, Meta(ge=-1_000_000, le=1_000_000, description="A coordinate; Silverfall is at 0.")
]
Ore = Annotated[int, Meta(ge=1, le=5, description="An ore type.")]
OreOrAll = Annotated[int, Meta(ge=0, le=5, description="An ore type, or 0 for each in turn.")]
Amount = Annotated[int, Meta(ge=0, le=1_000_000, description="How much; 0 is as much as can be.")]
Count = Annotated[int, Meta(ge=1, le=1000, description="How many.")]
Ability = Annotated[int, Meta(ge=1, le=14, description="An officer's ability, by its number.")]
Name = Annotated[str, Meta(min_length=1, max_length=20, description="The name, for good.")]
