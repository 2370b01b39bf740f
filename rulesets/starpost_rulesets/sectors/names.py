"""Players, planets, ships and deals in a player's words, for reports, news and actions."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from starpost.rules import wording
from starpost_rulesets.sectors import raids
from starpost_rulesets.sectors.board import Sector
from starpost_rulesets.sectors.orders import KIND_NAMES, Kind
from starpost_rulesets.sectors.standings import REASONS
from starpost_rulesets.sectors.state import Civilisation, Planet, Player, State, Term
from starpost_rulesets.sectors.tables import Achievement, ShipEffects
from starpost_rulesets.sectors.view import SectorsView

LEVELS = {1: "I", 2: "II", 3: "III"}
SECTOR_NAMES: dict[Sector, str] = {
    "NW": "north-west",
    "NE": "north-east",
    "SE": "south-east",
    "SW": "south-west",
}
_TRAITS = {
    "peacemaker": "starts with a bonus that is lost by striking first",
    "peaceful": "earns points every turn from three bases",
    "superiority": "scores when a victim protests",
    "anarchy": "boards cargo ships, and needs no repairs for basic ships",
}
_FEATS = {
    "colonies": ("holding", "colony"),
    "sectors": ("holding planets in", "sector"),
    "techs": ("holding", "technology"),
    "raids": ("completing", "cargo raid"),
    "wins": ("winning", "attack"),
    "captures": ("capturing", "planet"),
}


class Names:
    """Words for one reader, who is called "you". Any name may be of a thing that does not exist."""

    def __init__(self, game: State | SectorsView, reader: str | None) -> None:
        self.reader = reader
        self._planets = {planet.cell: planet for planet in game.planets}
        self._technologies = {each.number: each.name for each in game.technologies}

    def who(self, player: str | None) -> str:
        if player == "all":
            return "everyone"
        return "you" if player == self.reader else (player or "").capitalize()

    def whose(self, player: str | None) -> str:
        return "your" if player == self.reader else wording.possessive(self.who(player))

    def planet(self, cell: str) -> str:
        planet = self._planets.get(cell)
        return f"level {LEVELS[planet.level]} planet {cell}" if planet else f"planet {cell}"

    def holding(self, cell: str) -> str:
        """A planet with its owner, such as `Red's level II planet h4` or `your HQ at f2`."""
        planet = self._planets.get(cell)
        if planet is None or planet.owner is None:
            return self.planet(cell)
        name = f"HQ at {cell}" if planet.special == "hq" else self.planet(cell)
        return f"{self.whose(planet.owner)} {name}"

    def technology(self, number: int) -> str:
        return self._technologies.get(number, "an unknown technology")

    def deal(self, parties: Sequence[str]) -> str:
        if self.reader in parties:
            [other] = [name for name in parties if name != self.reader]
            return f"your deal with {self.who(other)}"
        return f"the deal between {wording.listed(map(self.who, parties))}"

    def terms(self, terms: Sequence[Term]) -> str:
        """Such as `peace for 3 rounds; you give level II planet h4; Red gives 6 VP`."""
        parts = list(dict.fromkeys(f"peace {_duration(t)}" for t in terms if t.kind == "peace"))
        one_sided = [term for term in terms if term.kind != "peace"]
        for giver in dict.fromkeys(term.giver for term in one_sided):
            goods = wording.listed(self._term(term) for term in one_sided if term.giver == giver)
            parts.append(f"{self.who(giver)} {'give' if giver == self.reader else 'gives'} {goods}")
        return "; ".join(parts)

    def abilities(self, card: Civilisation) -> str:
        return "; ".join(self._abilities(card))

    def _term(self, term: Term) -> str:
        when = f" by round {term.owed_by}" if term.owed_by else ""
        match term.kind:
            case "vp":
                return f"{term.number} VP{when}"
            case "planet":
                return self.planet(term.planet or "") + when
            case "tech":
                return f"a copy of {self.technology(term.number)}{when}"
            case "defend":
                foe = f"{self.who(term.versus)} and any" if term.versus else "any"
                return f"help against {foe} attacker within {wording.count(term.number, 'turn')}"
            case "access":
                return f"consent to colonise {_duration(term)}"
            case _:
                return f"a promise not to attack {_duration(term)}"

    def _abilities(self, card: Civilisation) -> Iterator[str]:
        yield from (_TRAITS[trait] for trait in card.traits)
        yield from (f"starts with {self.technology(number)}" for number in card.technologies)
        if card.cargo_ships:
            yield f"has {wording.count(card.cargo_ships, 'cargo ship')}"
        yield from (f"builds no {each}s" for each in ("dock", "base") if each not in card.builds)
        if card.research:
            yield f"researches with {', then '.join(map(str, card.research))} colonies"
        yield from (f"gains {each.points} VP for {feat(each)}" for each in card.achievements)


def ship_kind(name: str) -> str:
    """The kind of ship with this name, such as `cargo ship` for `cg1`."""
    return KIND_NAMES[Kind(name[:2])]


def ships(names: Iterable[str]) -> str:
    """Such as `ships bs1 and bs2`, or `cargo ship cg1`."""
    names = list(names)
    kinds = {ship_kind(name) for name in names}
    noun = "ship" if len(kinds) != 1 or names[0].startswith(Kind.BASIC) else kinds.pop()
    return f"{noun if len(names) == 1 else wording.plural(noun)} {wording.listed(names)}"


def feat(achievement: Achievement) -> str:
    """What an achievement asks, such as `holding 5 colonies`."""
    verb, noun = _FEATS[achievement.counter]
    return f"{verb} {wording.count(achievement.count, noun)}"


def raid_goal(owner: Player, check_ins: int) -> str:
    if check_ins == raids.CHECK_INS:
        return "home"
    return f"the {SECTOR_NAMES[raids.next_sector(owner, check_ins)]}"


def effects_in_words(effects: ShipEffects) -> str | None:
    amounts = msgspec.structs.asdict(effects).items()
    return ", ".join(f"{spaced(name)} {amount:+}" for name, amount in amounts if amount) or None


def spaced(code: str) -> str:
    return "VP for a victory" if code == "win_vp" else code.replace("_", " ")


def headline(view: SectorsView) -> str:
    progress = view.progress
    if view.ending:
        return f"game over, as {REASONS[view.ending]}"
    if progress.player is None:
        return "set-up"
    step = f", step {progress.step}" if progress.step > 1 else ""
    mover = progress.player.capitalize()
    return f"round {progress.round} of {view.settings.rounds}, {mover}'s turn{step}"


def special_name(planet: Planet) -> str:
    if planet.special:
        return "HQ" if planet.special == "hq" else planet.special
    return "HQ site" if planet.hq_site else ""


def _duration(term: Term) -> str:
    return f"for {wording.count(term.rounds, 'round')}" if term.rounds else "to the end of the game"
