"""What a child process does to end a game from outside its rules."""

from starpost.play.packing import unpack
from starpost.play.referee import Referee, Result, Stop, load_state
from starpost.play.registry import load_ruleset


def result(ruleset_id: str, state: bytes, state_format: int, stop: Stop) -> Result:
    ruleset = load_ruleset(ruleset_id)
    # Standings take no dice, so the key stays where it is.
    referee = Referee(ruleset, key=b"", max_turns=0)
    return referee.stopped(load_state(ruleset, unpack(state), state_format), stop)
