"""A battle as news: one sentence, and a round for each pair of columns."""

from collections import Counter
from collections.abc import Iterator

from starpost import rules
from starpost.rules import MAJOR, NOTABLE, Loss, News, Round, Units, wording
from starpost_rulesets.galaxy2.combat import INWARD
from starpost_rulesets.galaxy2.names import Names
from starpost_rulesets.galaxy2.records import Battle, Clash, Combatant, Troops
from starpost_rulesets.galaxy2.terms import TROOP_NAMES
from starpost_rulesets.galaxy2.upgrades import UPGRADES


def news(names: Names, battle: Battle) -> News:
    story = _Story(names, battle)
    told = story.told() if battle.result != "called_off" else None
    importance = MAJOR if battle.captured or battle.result == "fought" else NOTABLE
    return News("battle", story.headline(), importance, names.at(battle.planet), told)


class _Story:
    def __init__(self, names: Names, battle: Battle) -> None:
        self.names, self.battle = names, battle
        self.unit = TROOP_NAMES[battle.kind]
        self.planet = names.of(battle.planet)
        self.attacker = self._force(battle.attacking_force)
        self.defender = battle.defending_faction
        if battle.defender:
            self.defender = self._force(battle.defender.force)

    def headline(self) -> str:
        battle, attacker, planet = self.battle, self.attacker, self.planet
        is_ours = battle.defending_faction == self.names.faction
        owner = "you" if is_ours else battle.defending_faction
        if battle.attacker and battle.defender:
            text = self._fight(battle.attacker, battle.defender)
        elif battle.result == "called_off":
            text = f"the attack by {attacker} at {planet} was called off"
        elif battle.result == "fled":
            fleets = "your fleets" if is_ours else f"the fleets of {owner}"
            text = f"{fleets} fled from {attacker} at {planet}"
        elif battle.captured:
            text = f"{attacker} captured {planet} from {owner}, with no army to stop it"
        else:
            text = f"{attacker} found no fleet to fight at {planet}"
        return wording.sentence(text)

    def told(self) -> rules.Battle:
        battle, attacker_won = self.battle, self.battle.winner == "attacker"
        attackers = self._forces([clash.attacker for clash in battle.columns])
        defenders = self._forces([clash.defender for clash in battle.columns])
        defender = battle.defender.force if battle.defender else None
        sides = [
            rules.Combatant(
                self.names.of(battle.attacking_force),
                battle.attacking_seat,
                attackers,
                attacker_won,
            ),
            rules.Combatant(
                self.names.of(defender) if defender else battle.defending_faction,
                battle.defending_seat,
                defenders,
                not attacker_won,
            ),
        ]
        return rules.Battle(sides, [self._round(clash) for clash in battle.columns])

    def _force(self, id: str) -> str:
        is_ours = id.partition(".")[0] == self.names.faction
        return "your " * is_ours + self.names.of(id)

    def _fight(self, attacker: Combatant, defender: Combatant) -> str:
        if self.battle.captured:
            result = f"{self.attacker} beat {self.defender} and captured {self.planet}"
        elif self.battle.winner == "attacker":
            result = f"{self.attacker} beat {self.defender} at {self.planet}"
        else:
            result = f"{self.defender} drove off {self.attacker} at {self.planet}"
        fates = [self._fate(self.attacker, attacker), self._fate(self.defender, defender)]
        return f"{result}. {wording.sentence(', and '.join(fates))}"

    def _fate(self, name: str, side: Combatant) -> str:
        size = wording.count(side.size, self.unit)
        if not side.left:
            return f"{name} ({size}) was destroyed"
        if side.left == side.size:
            return f"{name} ({size}) had no losses"
        return f"{name} lost {side.size - side.left} of its {size}"

    def _forces(self, columns: list[Troops | None]) -> list[Units]:
        units: Counter[str] = Counter()
        for troops in filter(None, columns):
            units[self.unit] += troops.size
            if troops.support:
                units[_support_name(troops.support)] += 1
        return [Units(name, count) for name, count in units.items()]

    def _round(self, clash: Clash) -> Round:
        sides = [(self.attacker, clash.attacker), (self.defender, clash.defender)]
        (winner, won), (_, lost) = sides if clash.winner == "attacker" else sides[::-1]
        if not won or not lost:
            text = f"{winner} met nobody here"
        elif won.strength is None:
            text = f"{winner} won, since opening fire left nobody to fight"
        elif won.strength == lost.strength:
            text = f"both had a strength of {won.strength}, so {winner} won as the defender"
        else:
            text = f"{winner} won, with a strength of {won.strength} against {lost.strength}"
        if clash.flank_earned:
            text += f". That gives its column {INWARD[clash.column]} +{clash.flank_earned} strength"
        return Round(f"Column {clash.column}", wording.sentence(text), list(self._losses(clash)))

    def _losses(self, clash: Clash) -> Iterator[Loss]:
        for side, troops in enumerate((clash.attacker, clash.defender)):
            if troops and troops.losses:
                yield Loss(side, self.unit, troops.losses)
            if troops and troops.support and troops.support_lost:
                yield Loss(side, _support_name(troops.support), 1)


def _support_name(code: str) -> str:
    """A singular noun, which most of the upgrades' own names are not."""
    return f"{UPGRADES[code].name} support"
