"""What a viewer calls the things of a game, and where they are on the viewer's map."""

import re
from functools import cached_property

from starpost_rulesets.galaxy2 import scene
from starpost_rulesets.galaxy2.view import View

_ID = re.compile(r"\w+\.\w+")
_ID_OR_QUOTATION = re.compile(rf"`[^`]*`|{_ID.pattern}")


class Names:
    """Takes ids as an order may have them: in any letter case, and bare for one's own."""

    def __init__(self, view: View) -> None:
        self._view = view
        self.faction = view.factions[view.seat - 1].name if view.seat else None

    def of(self, word: str) -> str:
        return scene.spoken(self.at(word) or word, self.faction)

    def at(self, word: str | None) -> str | None:
        """The id of the thing's shape, if it has one."""
        if not word:
            return None
        return self._shapes.get((word if "." in word else f"{self.faction}.{word}").lower())

    def star_of(self, faction: str) -> str | None:
        """The id of a faction's own shape, which it has for as long as it plays."""
        playing = (each.name for each in self._view.factions if each.status == "playing")
        return next((name for name in playing if name.lower() == faction.lower()), None)

    def target_of(self, attacker: str) -> str | None:
        """The planet that a foreign force is attacking."""
        force = self.at(attacker)
        return next((self.at(n.planet) for n in self._view.notices if n.force == force), None)

    def within(self, message: str) -> str:
        """A message of the rules, with a name in place of each id.

        What stands in backticks is to be typed, and stays. So does a word such as `Bleu.Home`,
        which starts with no faction's name.
        """
        factions = {each.name.lower() for each in self._view.factions}

        def named(found: re.Match[str]) -> str:
            is_id = found[0].partition(".")[0].lower() in factions
            return self.of(found[0]) if is_id else found[0]

        return _ID_OR_QUOTATION.sub(named, message)

    def place_in(self, message: str) -> str | None:
        """The shape of the first thing in a message of the rules that has one."""
        return next(filter(None, map(self.at, _ID.findall(message))), None)

    @cached_property
    def _shapes(self) -> dict[str, str]:
        return {id.lower(): id for id in scene.placed_ids(self._view)}
