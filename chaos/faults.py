"""The schedule of faults, which the seed alone decides."""

import itertools
import random
from dataclasses import dataclass

from starpost_cli.hosting import Service

REPLICAS = 2
POSTGRES, NATS = "postgres", "nats"
KILL, FREEZE = "kill", "freeze"

_SECONDS_FROZEN = (1, 2, 4, 7, 7, 12)
_SECONDS_DEAD = (0, 1, 3)


@dataclass(frozen=True)
class Fault:
    action: str
    target: str
    replica: int
    seconds: float
    """How long the target stays frozen, or dead."""
    lull: float
    """The time since the fault before, which need not have ended."""

    def __str__(self) -> str:
        name = self.target if self.target in (POSTGRES, NATS) else f"{self.target} {self.replica}"
        return f"{self.action} {name} for {self.seconds} s"


def schedule(seed: int, count: int) -> list[Fault]:
    """Each run of ten holds every kind of fault once."""
    dice = random.Random(seed)
    kinds = [*itertools.product((KILL, FREEZE), map(str, Service)), (KILL, POSTGRES), (KILL, NATS)]
    rounds = (dice.sample(kinds, len(kinds)) for _ in itertools.count())
    return [
        Fault(
            action,
            target,
            replica=0 if target in (POSTGRES, NATS) else dice.randrange(REPLICAS),
            seconds=dice.choice(_SECONDS_FROZEN if action == FREEZE else _SECONDS_DEAD),
            lull=dice.uniform(0.5, 3.5),
        )
        for action, target in itertools.islice(itertools.chain.from_iterable(rounds), count)
    ]
