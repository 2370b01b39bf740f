"""A whole game in memory, played by bots, with a seed in place of the random key."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from starpost.play.archive import Archive, Opening, Played, RolledBack, sealed
from starpost.play.referee import Referee, Result, fingerprint, save_state
from starpost.play.setup import DEFAULT_MAX_TURNS, as_json, read_entrants, settle_options
from starpost.rules import AnyRuleset, Entrant, HostInput, Sheets


class Simulation:
    """Call `run`, or `step` until there is a `result`."""

    def __init__(
        self,
        ruleset: AnyRuleset,
        seats: int,
        seed: int,
        *,
        max_turns: int = DEFAULT_MAX_TURNS,
        options: Mapping[str, Any] | None = None,
        choices: Mapping[int, Mapping[str, Any]] | None = None,
        silent: Collection[int] = (),
    ) -> None:
        self.ruleset = ruleset
        self.seats = range(1, seats + 1)
        self.silent = silent
        self.referee = Referee(ruleset, hashlib.sha256(b"%d" % seed).digest(), max_turns)
        self.options = settle_options(ruleset, options or {}, seats)
        given: list[Entrant[Any]] = [
            Entrant(seat, None, (choices or {}).get(seat, {}), f"password{seat}", f"address{seat}")
            for seat in self.seats
        ]
        self.entrants = read_entrants(ruleset, given)
        self.state = self.referee.start(self.options, self.entrants)
        self.opening = Opening(ruleset.rules_version, fingerprint(save_state(self.state)))
        self.steps: list[Played | RolledBack] = []
        self.turns = 0
        """The turn of the last step played."""
        self.result: Result | None = self.referee.result(self.state)

    def bot_sheets(self) -> dict[int, str]:
        """What the bots would send for the open step."""
        awaiting = self.ruleset.awaiting(self.state)
        acting = [seat for seat in (*awaiting.must, *awaiting.may) if seat not in self.silent]
        views = dict(zip(acting, self.ruleset.views(self.state, acting), strict=True))
        return self.referee.bot_sheets(views, len(self.steps) + 1)

    def step(self, sheets: Sheets | None = None, inputs: Sequence[HostInput] = ()) -> None:
        """Resolve the open step, with the bots' sheets unless others are given."""
        sheets = dict(sorted((self.bot_sheets() if sheets is None else sheets).items()))
        self.turns = self.ruleset.awaiting(self.state).turn
        self.state = self.referee.resolve(self.state, sheets, inputs)
        state_hash = fingerprint(save_state(self.state))
        number, version = len(self.steps) + 1, self.ruleset.rules_version
        self.steps.append(Played(number, version, sheets, list(inputs), state_hash))
        self.result = self.referee.result(self.state)

    def run(self) -> Result:
        while self.result is None:
            self.step()
        return self.result

    def archive(self) -> Archive:
        result = self.run()
        return sealed(
            Archive(
                name="Simulation",
                ruleset=self.ruleset.id,
                max_turns=self.referee.max_turns,
                key=self.referee.key.hex(),
                key_hash=fingerprint(self.referee.key),
                options=as_json(self.options),
                entrants=self.entrants,
                opening=self.opening,
                steps=self.steps,
                result=result,
            )
        )
