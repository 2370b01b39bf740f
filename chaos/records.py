"""What the clients write down as they play, and what is found to be wrong."""

import os
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

REST, GRAPHQL, MAIL = "rest", "graphql", "mail"


@dataclass
class Sent:
    """One sheet, sent until the server gave a definite answer. No two have the same text."""

    step: int
    text: str
    off_turn: bool = False
    acknowledged_for: int | None = None
    """The step on its receipt."""
    in_doubt: bool = False
    """A try failed in a way that does not say whether the sheet was stored."""
    road: str = REST


@dataclass
class SeatRecord:
    number: int
    sheets: list[Sent] = field(default_factory=list)
    events: list[dict[str, Any]] = field(default_factory=list)
    reports: dict[int, bytes] = field(default_factory=dict)
    seconds_in_hand: dict[int, float] = field(default_factory=dict)
    """For each timed step: how long before its deadline the player began to send."""
    played: set[int] = field(default_factory=set)
    """The steps in which the archive has a sheet of this seat."""


class Findings:
    """Broken promises, each with its cases."""

    def __init__(self) -> None:
        self.cases: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, broken: str, case: str) -> None:
        if broken not in self.cases:
            # The time is as the services' logs have it. The load tells a hang from a slow machine.
            when, load = datetime.now(UTC), os.getloadavg()[0]
            print(f"FAILED at {when:%H:%M:%S} UTC, load average {load:.0f}: {broken}", flush=True)
        self.cases[broken].append(case)
