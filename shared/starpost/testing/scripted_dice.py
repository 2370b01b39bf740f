"""Dice that fall as a test says."""

from collections import deque
from collections.abc import Iterable

from starpost.rules import Dice, Stream


class _Script(Stream):
    def __init__(self, rolls: Iterable[float]) -> None:
        super().__init__(self._fraction)
        self.rolls = deque(rolls)

    def between(self, low: int, high: int) -> int:
        if not self.rolls or isinstance(self.rolls[0], float):
            return super().between(low, high)
        roll = int(self.rolls.popleft())
        if not low <= roll <= high:
            raise AssertionError(f"the script has {roll} for a roll from {low} to {high}")
        return roll

    def _fraction(self) -> float:
        if not self.rolls:
            raise AssertionError("the rules rolled more dice than the script has")
        if not isinstance(self.rolls[0], float):
            raise AssertionError(f"the script has {self.rolls[0]} where a fraction is drawn")
        return self.rolls.popleft()


class ScriptedDice(Dice):
    """`ScriptedDice(6, 1)` scripts every stream; `ScriptedDice(battle=[6, 1])` those so named.

    A whole number is the result of `die` or `between`, or the index that `choice` takes. A float
    is the result of `random`. Streams without a script are seeded as usual.
    """

    def __init__(self, *rolls: float, **named: Iterable[float]) -> None:
        super().__init__(b"scripted")
        self._common = _Script(rolls) if rolls else None
        self._named = {name: _Script(script) for name, script in named.items()}

    def stream(self, *name: str | int) -> Stream:
        return self._named.get(str(name[0])) or self._common or super().stream(*name)

    @property
    def unused(self) -> list[float]:
        scripts = [self._common, *self._named.values()]
        return [roll for script in scripts if script for roll in script.rolls]
