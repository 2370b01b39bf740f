"""A game between two steps. Views hold these same types, so their docstrings are API docs."""

from typing import Literal

from msgspec import Struct

from starpost.rules import Outcome, clone
from starpost_rulesets.sectors.board import Sector
from starpost_rulesets.sectors.orders import Kind
from starpost_rulesets.sectors.tables import Card, Pieces, TechnologyCard

Source = Literal[
    "planet",
    "special_colony",
    "technology",
    "peacemaker",
    "influence",
    "victory",
    "heroism",
    "capture",
    "achievement",
    "facing_anarchy",
    "lost_hq",
    "base_income",
    "superiority",
    "deal",
    "penalty",
    "judge",
    "raid",
    "piracy",
]
Ending = Literal["threshold", "round_limit", "time_up", "concession", "last_player"]
Topic = Literal["game", "flight", "build", "colony", "combat", "protest", "deal", "talk", "judge"]
TermKind = Literal["vp", "planet", "tech", "pact", "peace", "defend", "access"]
FactKind = Literal[
    "seated",
    "passed",
    "silent",
    "game_over",
    "moved",
    "launched",
    "jumped",
    "lost_in_portal",
    "checked_in",
    "raid",
    "made",
    "repaired",
    "dock",
    "base",
    "relocated",
    "restored",
    "research",
    "technology",
    "colonise",
    "capture",
    "blocked",
    "support",
    "attack",
    "boarding",
    "first_strike",
    "peace_broken",
    "protest",
    "trophy",
    "offered",
    "accepted",
    "declined",
    "withdrawn",
    "lapsed",
    "approved",
    "objected",
    "void",
    "in_force",
    "delivered",
    "complete",
    "breach",
    "call_to_arms",
    "excused",
    "contested",
]
JUDGE = 0
"""Stands for the judge where outcomes are kept by seat."""


class Settings(Struct, frozen=True):
    """The options of this game."""

    rounds: int
    """The most that are played."""
    threshold: int
    """The score that makes the current round the last."""
    steps_per_turn: int
    """The most steps that one player's turn may take."""
    judge: bool
    """Whether the game master may rule on deals and adjust scores."""


class Civilisation(Card, frozen=True, kw_only=True):
    """A civilisation's card."""

    name: str


class Technology(TechnologyCard, frozen=True, kw_only=True):
    """A technology. Its number is the sum of the two dice that develop it."""

    number: int


class Earning(Struct):
    """A player's net points from one source."""

    source: Source
    points: int


class Holdings(Struct, frozen=True):
    """What a player had as one of their turns began."""

    turn: int
    score: int
    colonies: int
    docks_and_bases: int
    ships: int
    """On the board or in reserve."""
    technologies: int


class Player(Struct):
    """A player. Everywhere else, players are named by their `civilisation`."""

    seat: int
    name: str
    civilisation: str = ""
    """Empty until the set-up step is over."""
    score: int = 0
    earnings: list[Earning] = []
    home_sector: Sector = "NW"
    """The sector of the HQ, or of the last one."""
    technologies: list[int] = []
    """By their numbers."""
    developed: int = 0
    """Technologies developed by research."""
    researching: bool = False
    """Whether the first of a technology's two turns of research is done."""
    peacemaker: bool = False
    """Whether the peacemaker bonus is held."""
    influence: bool = False
    """Whether the influence bonus is held."""
    achieved: list[int] = []
    """The achievements paid, by their place on the card from 0."""
    raids: int = 0
    wins: int = 0
    """Combat victories."""
    captures: int = 0
    captured: list[str] = []
    """Planets for which `capture_vp` has been paid."""
    supported: bool = False
    """Whether home support has been taken."""
    untouchable: int | None = None
    """1 for the first to reach the threshold, 2 for the next, and so on."""
    concedes_to: str | None = None
    resigned: bool = False
    compensated_by: list[str] = []
    """The rivals whose penalty for a broken deal this player has gained."""
    last_turn: Holdings | None = None
    """The start of the last turn that the player finished. Their news begins there."""
    received: int = 0
    """VP gained from rivals by transfers and penalties, less those given in transfers. If it is
    above 0, that much of the score counts for neither the threshold nor first place."""

    def __str__(self) -> str:
        return self.civilisation.capitalize() or self.name

    @property
    def earned(self) -> int:
        """The part of the score that can win the game."""
        return self.score - max(0, self.received)


class Planet(Struct):
    """A planet, named by its cell."""

    cell: str
    level: int
    sector: Sector
    hq_site: bool
    """Whether an HQ may stand here."""
    owner: str | None = None
    """A civilisation."""
    special: Literal["hq", "dock", "base"] | None = None
    """What has been built on it."""


class Ship(Struct):
    """A ship that has been built."""

    owner: str
    """A civilisation."""
    name: str
    """How its owner's orders name it."""
    kind: Kind
    place: Literal["board", "reserve", "repair"] = "reserve"
    cell: str | None = None
    """Null unless it is on the board."""
    raid: int | None = None
    """For a cargo ship on a raid: at how many of the three other sectors it has checked in."""

    def __str__(self) -> str:
        return f"{self.owner}.{self.name}"

    @property
    def title(self) -> str:
        """What a rival calls it, such as `Red's bs1`."""
        return f"{self.owner.capitalize()}'s {self.name}"


class Progress(Struct):
    """Whose turn it is, and what they have done in it so far."""

    round: int = 0
    player: str | None = None
    """None in the set-up step."""
    step: int = 1
    """Within the player's turn."""
    kind: Literal["flight", "build"] | None = None
    logistics: list[str] = []
    """What each logistics point was spent on: a ship, or `cargo` for all cargo ships."""
    moved: list[str] = []
    """Ships that have made their move, and may still jump."""
    arrived: list[str] = []
    """Ships that have jumped, launched or come as support, and can go no further."""
    acted: list[str] = []
    """Ships that have attacked, boarded or colonised."""
    attempts: int = 0
    """How many colonisations and captures have been tried."""
    launched_from: list[str] = []
    """Planets, by their cells."""
    boarded: list[str] = []
    """The ships that have been the target of a boarding."""
    ships_made: int = 0
    researched: bool = False
    built: Literal["dock", "base"] | None = None
    relocated_to: list[str] = []
    """The cells to which something has been relocated."""
    start: Holdings | None = None
    """What the player had as this turn began."""


class Strike(Struct, frozen=True):
    """The first hostile act between two players."""

    striker: str
    victim: str
    round: int
    allied: bool
    """Whether the striker was answering an ally's call to arms."""


class Ban(Struct):
    """A protest. The aggressor may not strike the protester, unless the protester leads."""

    protester: str
    aggressor: str
    round: int
    """When the protest was made."""
    trophy_due: int | None = None
    """While a trophy is unclaimed: the round of the aggressor's last turn to claim it."""


class Call(Struct):
    """An ally's call to arms against one aggressor."""

    aggressor: str
    due: int | None
    """The round of the ally's last turn to attack; None once answered or excused."""
    allied: bool = False
    """Whether the aggressor struck after the alliance was made."""


class Term(Struct):
    """One thing that a party gives. A peace is one term for each party."""

    giver: str
    receiver: str
    kind: TermKind
    number: int = 0
    """The points of `vp`, the number of `tech`, or the turns of `defend`."""
    planet: str | None = None
    owed_by: int | None = None
    """For a debt: the round of the giver's last turn to deliver."""
    rounds: int | None = None
    """How long a pact, peace or access runs; None is to the end of the game."""
    until: int | None = None
    """Its last round, once it is in force."""
    versus: str | None = None
    """For `defend`: the one player against whom it holds."""
    calls: list[Call] = []
    """For `defend`: the calls to arms so far."""


class Deal(Struct):
    """An offer, or an accepted deal that still has terms to run."""

    id: str
    """How orders name it."""
    proposer: str
    recipient: str
    text: str
    terms: list[Term]
    """Terms leave the list as they are fulfilled or run out."""
    lapses: int
    """The offer lapses at the end of the recipient's turn in this round."""
    status: Literal["offered", "waiting", "in_force"] = "offered"
    accepted_in_turn: int | None = None
    awaited: list[str] = []
    """The third parties for whom it waits."""
    objectors: list[str] = []
    approvers: list[str] = []
    ruling: Literal["stand", "void"] | None = None
    """The judge's, if there is one."""

    @property
    def parties(self) -> tuple[str, str]:
        return self.proposer, self.recipient

    def fact(self, kind: FactKind, player: str | None = None, number: int = 0) -> "Fact":
        """A fact about this deal. Those of an offer and of its acceptance hold its terms."""
        terms = tuple(map(clone, self.terms)) if kind in ("offered", "accepted") else ()
        return Fact(kind, player, parties=self.parties, terms=terms, number=number)


class Cooldown(Struct, frozen=True):
    """Two players who cannot conclude another transfer deal before this round."""

    players: list[str]
    round: int


class Permission(Struct):
    """Whether one player consents to another's colonisation. With none listed, they do not."""

    giver: str
    receiver: str
    granted: bool = False
    exceptions: list[str] = []
    """Planets for which the answer is the opposite."""


class Desk(Struct):
    """What only one seat knows."""

    seat: int
    autoprotest: list[str] = []
    """The players against whom this seat protests without an order."""
    offers_made: int = 0
    messages_sent: int = 0
    """Lines of `say`, `offer` and `concede` during the present turn."""
    last_line_succeeded: bool | None = None
    """What `then` and `else` would read; None before the first line of the turn."""


class ScoreChange(Struct, frozen=True):
    """One entry of the score log."""

    turn: int
    round: int
    player: str
    points: int
    score: int
    """The player's score after the change."""
    source: Source
    rule: str
    """The number of the rule in the manual."""


class Battle(Struct, frozen=True):
    """An attack on a ship."""

    turn: int
    attacker: str
    defender: str
    cell: str
    attack_die: int
    attack_bonus: int
    defence_die: int
    defence_bonus: int
    won: bool
    """By the attacker."""


class Fact(Struct, frozen=True, omit_defaults=True):
    """An event in a form for programs. The news of a briefing is worded from these."""

    kind: FactKind
    player: str | None = None
    """Who acted."""
    rival: str | None = None
    """Against whom."""
    cells: tuple[str, ...] = ()
    """Where. For a flight or a fight, the first is where the ships came from."""
    ships: tuple[str, ...] = ()
    """The player's ships that took part. The target of a boarding comes last."""
    number: int = 0
    """The die that was rolled, the technology, the round that is due, or the penalty gained."""
    least_die: int = 0
    """The lowest die that would have succeeded."""
    damaged: tuple[str, ...] = ()
    points: int = 0
    """What the player scored by it."""
    parties: tuple[str, ...] = ()
    """For a deal: its proposer and its recipient."""
    terms: tuple[Term, ...] = ()
    battle: Battle | None = None


class Event(Struct, frozen=True):
    """Something that happened, with any dice and modifiers in its text."""

    turn: int
    topic: Topic
    text: str
    private_to: tuple[str, ...] = ()
    """The only players who see it. Empty if it is public."""
    fact: Fact | None = None
    """None where the text says it all, as for talk."""

    def is_seen_by(self, player: str | None) -> bool:
        return not self.private_to or player in self.private_to


class State(Struct, kw_only=True):
    settings: Settings
    board: tuple[str, ...]
    pieces: Pieces
    civilisations: list[Civilisation]
    technologies: list[Technology]
    players: list[Player]
    """In order of play."""
    planets: list[Planet]
    desks: list[Desk]
    progress: Progress
    turn: int = 0
    ships: list[Ship] = []
    strikes: list[Strike] = []
    bans: list[Ban] = []
    deals: list[Deal] = []
    """Accepted deals stand in order of acceptance."""
    cooldowns: list[Cooldown] = []
    permissions: list[Permission] = []
    time_up: bool = False
    ending: Ending | None = None
    dice_rolled: int = 0
    score_log: list[ScoreChange] = []
    events: list[Event] = []
    """Those of the last round of turns, as are the battles."""
    battles: list[Battle] = []
    outcomes: dict[int, list[Outcome]] = {}
