"""The order language."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from starpost.rules import SMALL_LETTER, Language, Order, Phrase, picks
from starpost_rulesets.sectors.board import Direction


class Kind(StrEnum):
    """A kind of ship, by the letters that start its name."""

    BASIC = "bs"
    CARGO = "cg"
    ATTACK_CRUISER = "ac"
    DEFENCE_CRUISER = "dc"


KIND_NAMES = {
    Kind.BASIC: "basic ship",
    Kind.CARGO: "cargo ship",
    Kind.ATTACK_CRUISER: "attack cruiser",
    Kind.DEFENCE_CRUISER: "defence cruiser",
}


_CELL, _SHIP = "[a-z][0-9]{1,2}", "(?:bs|cg|ac|dc)[0-9]{1,2}"
_NAME = SMALL_LETTER + "{2,12}"


def _word(pattern: str, description: str, *shapes: str) -> Meta:
    extra = picks(*shapes) if shapes else None
    return Meta(pattern=f"^(?:{pattern})$", description=description, extra_json_schema=extra)


CellName = Annotated[str, _word(_CELL, "An ordinary cell, such as g3.", "cell")]
PlanetName = Annotated[str, _word(_CELL, "A planet, by its cell.", "planet")]
PortalName = Annotated[str, _word(_CELL, "A portal, by its cell.", "portal")]
ShipName = Annotated[str, _word(_SHIP, "One of your ships, such as bs1.", "ship")]
Target = Annotated[
    str, _word(rf"{_NAME}\.{_SHIP}|{_CELL}", "A rival's ship, as red.bs1 or by cell.", "rival_ship")
]
PlayerName = Annotated[str, _word(_NAME, "A player, by civilisation.")]
PlayerOrAll = Annotated[str, _word(_NAME, "A player, by civilisation, or `all`.")]
DealId = Annotated[str, _word(_NAME + "-[0-9]{1,6}", "An offer or deal, such as red-1.")]
Crew = Annotated[tuple[ShipName, ...], Meta(max_length=12, description="The ships that take part.")]
Duration = Annotated[
    Annotated[int, Meta(ge=1, le=100)] | Literal["end"],
    Meta(description="Rounds after the present one, or `end` for the rest of the game."),
]


class Civ(Order, frozen=True):
    """In the set-up step, rank the civilisations that you would like to play."""

    syntax = "civ {civilisations...}"
    example = "civ white blue"
    civilisations: Annotated[tuple[PlayerName, ...], Meta(max_length=30, description="Best first.")]


class Hq(Order, frozen=True):
    """In the set-up step, rank the sites that you would like for your headquarters."""

    syntax = "hq {sites...}"
    example = "hq f2 b6"
    sites: Annotated[tuple[PlanetName, ...], Meta(max_length=30, description="Best first.")]


class Deploy(Order, frozen=True):
    """In the set-up step, say on which side of your headquarters each ship starts."""

    syntax = "deploy {directions...}"
    example = "deploy se s e"
    directions: Annotated[
        tuple[Direction, ...], Meta(max_length=8, description="For bs1, bs2 and so on.")
    ]


class Move(Order, frozen=True):
    """Move a ship up to its range, counting columns plus rows. A flight order."""

    syntax = "move {ship} {to}"
    example = "move bs1 d5"
    ship: ShipName
    to: CellName


class Launch(Order, frozen=True):
    """Put a ship from reserve into the orbit of your headquarters or a dock. A flight order."""

    syntax = "launch {ship} {planet} [{to}]"
    example = "launch bs4 f2 g3"
    ship: ShipName
    planet: PlanetName
    to: CellName | None = None


class Jumper(Phrase, frozen=True):
    """A ship that jumps, and the cell where it is to arrive."""

    syntax = "{ship}[:{to}]"
    ship: ShipName
    to: CellName | None = None


class Jump(Order, frozen=True):
    """Send ships from one portal's zone to another's, all on one die. A flight order."""

    syntax = "jump {entry} {exit} {ships...}"
    example = "jump f6 m13 bs1:l12 bs2"
    entry: PortalName
    exit: PortalName
    ships: Annotated[tuple[Jumper, ...], Meta(max_length=12, description="The group that jumps.")]


class Make(Order, frozen=True):
    """Make ships of one kind, which join your reserve. A build order."""

    syntax = "make {kind} [{count}]"
    example = "make bs 2"
    kind: Annotated[Kind, Meta(description="Basic, cargo, attack cruiser or defence cruiser.")]
    count: Annotated[int, Meta(ge=1, le=12, description="How many.")] = 1


class Repair(Order, frozen=True):
    """Return your whole repair zone to reserve. A build order."""

    syntax = example = "repair"


class Research(Order, frozen=True):
    """Do one of the two turns of research that a technology takes. A build order."""

    syntax = example = "research"


class Dock(Order, frozen=True):
    """Build a dock on one of your planets. A build order."""

    syntax = "dock {planet}"
    example = "dock d4"
    planet: PlanetName


class Base(Order, frozen=True):
    """Build a base on one of your planets of level II or III. A build order."""

    syntax = "base {planet}"
    example = "base h4"
    planet: PlanetName


class Relocate(Order, frozen=True):
    """Move a dock or base to another of your planets. A build order."""

    syntax = "relocate {planet} {to}"
    example = "relocate d4 o4"
    planet: PlanetName
    to: PlanetName


class Restore(Order, frozen=True):
    """Restore your lost headquarters on an HQ site. A build order."""

    syntax = "restore {site}"
    example = "restore b6"
    site: PlanetName


class Colonise(Order, frozen=True):
    """Try for a neutral planet, with as many ships in its orbit as its level."""

    syntax = "colonise|colonize {planet} {ships...}"
    example = "colonise h4 bs1 bs2"
    planet: PlanetName
    ships: Crew


class Capture(Order, frozen=True):
    """Try for a rival's planet. It takes one extra ship, named last, which runs no risk."""

    syntax = "capture {planet} {ships...}"
    example = "capture h4 bs1 bs2 bs3"
    planet: PlanetName
    ships: Crew


class Attack(Order, frozen=True):
    """Attack a ship in a neighbouring cell."""

    syntax = "attack {ship} {target}"
    example = "attack bs1 red.bs2"
    ship: ShipName
    target: Target


class Board(Order, frozen=True):
    """As Anarchy, board a cargo ship that has two of your ships next to it."""

    syntax = "board {ship} {target}"
    example = "board bs1 white.cg1"
    ship: ShipName
    target: Target


class Support(Order, frozen=True):
    """When far behind, take a neutral level I planet and up to three ships, once a game."""

    syntax = "support {planet} [{cells...}]"
    example = "support o4 n3 o3 p3"
    planet: PlanetName
    cells: Annotated[tuple[CellName, ...], Meta(max_length=3, description="For the ships.")] = ()


class Trophy(Order, frozen=True):
    """Claim planets from a player who protested against you, or waive them with `none`."""

    syntax = "trophy {protester} {planets...}"
    example = "trophy red h4 d4"
    protester: PlayerName
    planets: Annotated[
        Annotated[tuple[PlanetName, ...], Meta(max_length=2)] | Literal["none"],
        Meta(description="One or two planets, or `none`."),
    ]


class Pass(Order, frozen=True):
    """Do nothing."""

    syntax = example = "pass"


class More(Order, frozen=True):
    """See the results of this sheet, then go on with the same turn."""

    syntax = example = "more"


class Consent(Order, frozen=True):
    """Say whether a player may colonise where your ships are in orbit. It stands until changed."""

    syntax = "consent {player} {answer} [{planet}]"
    example = "consent red yes h4"
    player: PlayerOrAll
    answer: Annotated[Literal["yes", "no"], Meta(description="Whether you consent.")]
    planet: PlanetName | None = None


class Protest(Order, frozen=True):
    """Ban an aggressor's hostile acts against you, at the price of points or a trophy."""

    syntax = "protest {aggressor}"
    example = "protest red"
    aggressor: PlayerName


class Autoprotest(Order, frozen=True):
    """Protest as soon as this player commits a hostile act against you. It stands until changed."""

    syntax = "autoprotest {player} {setting}"
    example = "autoprotest red on"
    player: PlayerOrAll
    setting: Annotated[Literal["on", "off"], Meta(description="Whether to protest.")]


class _Term(Phrase, frozen=True, tag_field="term"):
    pass


class VpTerm(_Term, frozen=True, tag="vp"):
    """Pay victory points."""

    syntax = "vp {points}"
    points: Annotated[int, Meta(ge=1, le=1000, description="How many.")]


class PlanetTerm(_Term, frozen=True, tag="planet"):
    """Hand over a planet."""

    syntax = "planet {planet}"
    planet: PlanetName


class TechTerm(_Term, frozen=True, tag="tech"):
    """Give a copy of a technology."""

    syntax = "tech {number}"
    number: Annotated[int, Meta(ge=2, le=12, description="Its number in the technology table.")]


class OweTerm(_Term, frozen=True, tag="owe"):
    """Deliver points, a planet or a technology later."""

    syntax = "owe {what} by {round}"
    what: VpTerm | PlanetTerm | TechTerm
    round: Annotated[int, Meta(ge=1, le=100, description="By the end of the turn in this round.")]


class PactTerm(_Term, frozen=True, tag="pact"):
    """Commit no hostile act against the other party."""

    syntax = "pact {rounds}"
    rounds: Duration


class PeaceTerm(_Term, frozen=True, tag="peace"):
    """A pact that binds both parties."""

    syntax = "peace {rounds}"
    rounds: Duration


class DefendTerm(_Term, frozen=True, tag="defend"):
    """Attack whoever strikes the other party first, and at once the player named."""

    syntax = "defend {turns} [vs {versus}]"
    turns: Annotated[int, Meta(ge=1, le=100, description="Turns in which to respond.")]
    versus: PlayerName | None = None


class AccessTerm(_Term, frozen=True, tag="access"):
    """Consent to the other party's colonisation."""

    syntax = "access {rounds}"
    rounds: Duration


AnyTerm = VpTerm | PlanetTerm | TechTerm | OweTerm | PactTerm | PeaceTerm | DefendTerm | AccessTerm


class Offer(Order, frozen=True):
    """Offer a player a deal. Only the two of you see it until it is accepted."""

    syntax = "offer {to} [give {give, ...}] [get {get, ...}]"
    example = "offer red give planet h4, pact 5 get vp 6"
    to: PlayerName
    give: Annotated[tuple[AnyTerm, ...], Meta(max_length=6, description="What you give.")] = ()
    get: Annotated[tuple[AnyTerm, ...], Meta(max_length=6, description="What they give.")] = ()


class Accept(Order, frozen=True):
    """Accept an offer made to you."""

    syntax = "accept {deal}"
    example = "accept red-1"
    deal: DealId


class Decline(Order, frozen=True):
    """Decline an offer made to you."""

    syntax = "decline {deal}"
    example = "decline red-1"
    deal: DealId


class Withdraw(Order, frozen=True):
    """Take back an offer of yours."""

    syntax = "withdraw {deal}"
    example = "withdraw red-1"
    deal: DealId


class Deliver(Order, frozen=True):
    """Pay all that you owe in a deal."""

    syntax = "deliver {deal}"
    example = "deliver red-1"
    deal: DealId


class Object(Order, frozen=True):
    """Object to a waiting deal between two other players. This is final."""

    syntax = "object {deal}"
    example = "object red-1"
    deal: DealId


class Approve(Order, frozen=True):
    """Approve a waiting deal between two other players. This is final."""

    syntax = "approve {deal}"
    example = "approve red-1"
    deal: DealId


class Concede(Order, frozen=True):
    """Acknowledge a player as the winner, or take that back with `none`."""

    syntax = "concede {player}"
    example = "concede red"
    player: Annotated[str, _word(_NAME, "A player, by civilisation, or `none`.")]


class Resign(Order, frozen=True):
    """Leave the game for good. Your pieces stay on the board."""

    syntax = example = "resign"


class Say(Order, frozen=True):
    """Talk to one player or to all. It is never binding."""

    syntax = "say {to} {text...}"
    example = 'say all "Good luck"'
    ends_with_message = True
    to: PlayerOrAll
    text: Annotated[str, Meta(max_length=500, description="The message.")]


class Ruling(Order, frozen=True):
    """As the judge, decide a waiting deal in case it is contested."""

    syntax = "ruling {deal} {verdict}"
    example = "ruling red-1 stand"
    deal: DealId
    verdict: Annotated[Literal["stand", "void"], Meta(description="What becomes of the deal.")]


class Adjust(Order, frozen=True):
    """As the judge, change a score."""

    syntax = "adjust {player} {points} {reason...}"
    example = 'adjust red -5 "Agreed compensation"'
    ends_with_message = True
    player: PlayerName
    points: Annotated[int, Meta(ge=-100, le=100, description="Added to the score.")]
    reason: Annotated[str, Meta(max_length=200, description="Shown to everyone.")]


SetUpOrder = Civ | Hq | Deploy
FlightOrder = Move | Launch | Jump
BuildOrder = Make | Repair | Research | Dock | Base | Relocate | Restore
TurnOrder = FlightOrder | BuildOrder | Colonise | Capture | Attack | Board | Support | Trophy | More
DealAnswer = Accept | Decline | Withdraw | Deliver | Object | Approve
DealOrder = Offer | DealAnswer
AnyTimeOrder = Pass | Consent | Protest | Autoprotest | DealOrder | Concede | Resign | Say
JudgeOrder = Ruling | Adjust


class Then(Order, frozen=True):
    """Run an order only if your last line without `then` or `else` succeeded."""

    syntax = "then {do}"
    example = "then dock h4"
    do: Annotated[TurnOrder | AnyTimeOrder, Meta(description="The order to run.")]


class Else(Order, frozen=True):
    """Run an order only if your last line without `then` or `else` did not succeed."""

    syntax = "else {do}"
    example = "else colonise h4 bs3 bs4"
    do: Annotated[TurnOrder | AnyTimeOrder, Meta(description="The order to run.")]


LANGUAGE: Language[Order] = Language(
    SetUpOrder | TurnOrder | AnyTimeOrder | Then | Else | JudgeOrder
)
