from starpost.play.registry import load_ruleset
from starpost.testing import RulesetContract


class TestBeacons(RulesetContract):
    ruleset = load_ruleset("beacons")

    def check_invariants(self, state):
        assert all(miner.ore >= 0 for miner in state.miners)

    def change_hidden_facts(self, state, viewer):
        for seat, miner in enumerate(state.miners, 1):
            if seat != viewer:
                miner.ore += 1
                miner.outcomes = []
