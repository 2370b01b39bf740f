"""What a planet is worth to the bot, in points now and to come."""

from starpost_rulesets.sectors import colonisation
from starpost_rulesets.sectors.bot.draft import Draft
from starpost_rulesets.sectors.scoring import PLANET_POINTS, SPECIAL_COLONY_POINTS, gives_influence
from starpost_rulesets.sectors.state import Planet

ANY_COLONY = 1.0
"""Research and achievements count colonies."""
NEW_SECTOR = 6.0
"""A dock, and a step towards influence."""
ROOM_FOR_A_BASE = 3.0
STEP_TO_INFLUENCE = 2.0
CONTESTED = 0.4
"""The share of its worth that a planet keeps while ships must first be driven from its orbit."""


class Appraiser:
    def __init__(self, draft: Draft) -> None:
        self._game, self._player = draft.game, draft.player
        self._held = draft.game.planets_of(draft.player)
        self._prey = draft.prey()
        self._can_build = draft.turns_left > 0

    def planet(self, planet: Planet) -> float:
        """Weighed by the chance of winning it, and 0 if it is not to be had."""
        game, player = self._game, self._player
        visitors = {ship.owner for ship in game.ships_around(planet.cell)} - {player.civilisation}
        if planet.owner not in (None, *self._prey) or not visitors.issubset(self._prey):
            return 0.0
        worth = PLANET_POINTS[planet.level] + (self._prospects(planet) if self._can_build else 0)
        if planet.owner:
            worth += colonisation.capture_bonus(game, player, planet)
            worth += self._harm(planet) / len(game.players)
        chance = colonisation.odds(game, player, planet).chance
        return worth * chance * (CONTESTED if visitors else 1)

    def _prospects(self, planet: Planet) -> float:
        neighbours = [each for each in self._held if each.sector == planet.sector]
        worth = ANY_COLONY
        if not neighbours:
            worth += NEW_SECTOR
        if planet.level == 3 and not any(map(gives_influence, neighbours)):
            worth += STEP_TO_INFLUENCE
        if 0 < len(neighbours) < 3 and planet.level > 1:
            worth += ROOM_FOR_A_BASE
        return worth

    def _harm(self, planet: Planet) -> int:
        return PLANET_POINTS[planet.level] + (SPECIAL_COLONY_POINTS if planet.special else 0)
