from itertools import permutations

from starpost.rules import Outcome
from starpost.testing import RulesetContract
from starpost_rulesets.sectors import RULESET
from starpost_rulesets.sectors.state import JUDGE, Deal, Event, Permission, Term
from tests.rulesets.sectors.invariants import check_invariants


class TestContract(RulesetContract):
    ruleset = RULESET
    max_turns = 60

    def check_invariants(self, state):
        check_invariants(state)

    def change_hidden_facts(self, state, viewer):
        state.dice_rolled += 5
        others = [player for player in state.players if player.seat != viewer]
        names = [player.civilisation for player in others if player.civilisation]
        for seat in (JUDGE, *(player.seat for player in others)):
            state.outcomes[seat] = [Outcome(1, "civ red", "refused", "secret", "A secret.")]
        for player in others:
            desk = state.desks[player.seat - 1]
            desk.autoprotest = [each.civilisation for each in state.players if each is not player]
            desk.offers_made += 3
            desk.messages_sent += 3
            desk.last_line_succeeded = not desk.last_line_succeeded
        for first, second in permutations(names, 2):
            terms = [Term(first, second, "vp", 2), Term(second, first, "access")]
            state.deals.insert(0, Deal(f"{first}-9", first, second, "A secret", terms, lapses=9))
            state.permissions.insert(0, Permission(first, second, True, ["d4"]))
            state.events.insert(0, Event(state.turn, "talk", "A secret.", (first, second)))
            state.events.append(Event(state.turn, "colony", "Another.", (first,)))
