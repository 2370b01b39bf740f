"""Where dice come from: the game's generator in play, and a supposition in a rehearsal."""

from collections.abc import Container, Sequence
from typing import NamedTuple, Protocol

from starpost.rules import Dice
from starpost_rulesets.sectors.state import State, Technology

FACES = range(1, 7)


class Roll(NamedTuple):
    """How likely an order was to succeed, and whether it did."""

    chance: float
    succeeded: bool


class Luck(Protocol):
    def die(self) -> int:
        """One die, on which more is better."""

    def duel(self) -> tuple[int, int]:
        """The attacker's die and the defender's."""

    def technology(self, available: Sequence[Technology]) -> tuple[Technology, list[int]]:
        """One of these technologies, and the dice that chose it."""


class RealLuck:
    """Each die has its own stream, so it is the same in whichever step it is rolled."""

    def __init__(self, state: State, dice: Dice) -> None:
        self._state = state
        self._dice = dice

    def die(self) -> int:
        self._state.dice_rolled += 1
        return self._dice.stream("die", self._state.dice_rolled).die()

    def duel(self) -> tuple[int, int]:
        return self.die(), self.die()

    def technology(self, available: Sequence[Technology]) -> tuple[Technology, list[int]]:
        by_number = {technology.number: technology for technology in available}
        dice = [self.die(), self.die()]
        while sum(dice[-2:]) not in by_number:
            dice += [self.die(), self.die()]
        return by_number[sum(dice[-2:])], dice


class SupposedLuck:
    """Every roll is the best, except that those listed, counted from 0, are the worst."""

    def __init__(self, failures: Container[int] = ()) -> None:
        self._failures = failures
        self.rolls = 0

    def die(self) -> int:
        fails = self.rolls in self._failures
        self.rolls += 1
        return FACES[0] if fails else FACES[-1]

    def duel(self) -> tuple[int, int]:
        die = self.die()
        return die, FACES[0] + FACES[-1] - die

    def technology(self, available: Sequence[Technology]) -> tuple[Technology, list[int]]:
        return Technology(number=0, name="a technology yet to be drawn"), []
