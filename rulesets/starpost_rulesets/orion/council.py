"""The Galactic Council: bills, and the election of the Emperor."""

from collections import Counter
from functools import partial
from typing import Literal, NamedTuple

from starpost.rules import Refusal, Remark, Reply
from starpost_rulesets.orion import words
from starpost_rulesets.orion.effects import LASTING, read_effects
from starpost_rulesets.orion.instant_effects import apply_once
from starpost_rulesets.orion.orders import Tiebreak, Vote
from starpost_rulesets.orion.records import BoughtVotes, Tally, VoteResult
from starpost_rulesets.orion.state import Law, State, code, seat_of
from starpost_rulesets.orion.tables import Bill
from starpost_rulesets.orion.turn_context import Player, Turn

VOTE_PRICE = 3
ABSTAIN = "abstain"


class Ballot(NamedTuple):
    option: str
    bought: int = 0


def options(state: State) -> list[str]:
    """What can be voted for now, in the order that settles ties if the chair does not."""
    if state.candidates:
        return [code(seat) for seat in state.candidates]
    if state.bill is None:
        return []
    match state.tables.bills[state.bill].affects:
        case "chosen_leader":
            return [code(seat) for seat in state.turn_order()]
        case "chosen_colony":
            return sorted(state.colonies)
    return ["no", "yes"]


def majority(state: State) -> int:
    return majority_of(len(state.colonies))


def majority_of(colonies: int) -> int:
    return colonies // 2 + 1


def put_forward(turn: Turn) -> None:
    """Announce the election that was called, or else draw a bill that has not come up yet."""
    state = turn.state
    state.candidates = sorted(set(turn.callers) & set(state.turn_order()))
    state.bill = None
    bills = [bill for bill in turn.tables.bills if bill not in state.past_bills]
    if bills and not state.candidates:
        state.bill = turn.stream("bill", "council").choice(bills)
        state.past_bills.append(state.bill)


def diplomacy_phase(turn: Turn) -> None:
    state = turn.state
    ballots = {seat: Ballot(code(seat)) for seat in state.candidates}
    preferences: list[str] = []
    for player in turn.players.values():
        player.obey(Vote, partial(_vote, turn, player, ballots), type)
        player.obey(Tiebreak, partial(_tiebreak, turn, player, preferences), type)
    votes, bought = _count(turn, ballots)
    if turn.rehearsal or not (state.bill or state.candidates):
        return
    tallies = tuple(Tally(option, votes[option]) for option in options(state) if votes[option])
    if state.bill:
        chair_vote = [ballot.option for seat, ballot in ballots.items() if seat == state.chair]
        carried = _best({t.option: t.votes for t in tallies}, chair_vote + preferences)
        passed = carried not in (None, "no")
        target = _enact(turn, state.bill, carried, preferences) if carried and passed else None
    else:
        target = next((tally.option for tally in tallies if tally.votes >= majority(state)), None)
        passed = target is not None
        turn.emperor = seat_of(target) if target else None
    state.history.vote = VoteResult(state.bill, tallies, bought, passed, target)


def _vote(turn: Turn, player: Player, ballots: dict[int, Ballot], order: Vote) -> Reply:
    state, option, valid = turn.state, order.option, options(turn.state)
    turn.need_contact()
    if not (state.bill or state.candidates):
        raise Refusal("no_vote", "There is nothing to vote on this turn.")
    if option == ABSTAIN or option in valid:
        ballots[player.seat] = Ballot(option, order.buy)
        if order.buy and state.candidates:
            return Remark("votes_not_for_sale", "No votes can be bought in an election.")
        return None
    if state.bill and _form(option) == state.tables.bills[state.bill].affects:
        ballots[player.seat] = Ballot(ABSTAIN)
        return Remark("counted_as_abstention", f"{option} is no option now, so you abstain.")
    leaders = {code(leader.seat): turn.name_and_code(leader.seat) for leader in state.leaders}
    named = (leaders.get(each, each) for each in valid)
    wanted = ", ".join(named) if len(valid) <= len(state.leaders) else "a colony"
    raise Refusal("wrong_option", f"Vote for {wanted}, or abstain.")


def _form(option: str) -> Literal["chosen_leader", "chosen_colony"] | None:
    if option in ("yes", "no"):
        return None
    return "chosen_leader" if option.startswith("P") else "chosen_colony"


def _tiebreak(turn: Turn, player: Player, preferences: list[str], order: Tiebreak) -> None:
    if turn.state.chair != player.seat:
        raise Refusal("not_chair", "Only this turn's chair settles ties.")
    preferences[:] = order.options


def _count(turn: Turn, ballots: dict[int, Ballot]) -> tuple[Counter[str], tuple[BoughtVotes, ...]]:
    """The votes for each option, and those that were bought, which are paid for here."""
    votes: Counter[str] = Counter()
    purchases = []
    for seat, player in turn.players.items():
        option, wanted = ballots.get(seat, Ballot(ABSTAIN))
        if option == ABSTAIN:
            continue
        weight = len(player.colonies())
        if turn.state.bill:
            bought = min(wanted, player.leader.reserve // VOTE_PRICE)
            player.pay("votes", bought * VOTE_PRICE)
            weight = max(0, weight + player.powers.bonus("votes")) + bought
            purchases += [BoughtVotes(seat, bought)] if bought else []
            if bought < wanted:
                player.remark_on(Vote, Remark("cut_short", f"Your reserve buys {bought} votes."))
        votes[option] += weight
    return votes, tuple(purchases)


def _best(scores: dict[str, int], preferences: list[str]) -> str | None:
    """The highest score. A tie goes to the first one preferred, or else to the first listed."""
    top = max(scores.values(), default=0)
    tied = [option for option, score in scores.items() if score == top]
    return next((option for option in preferences + tied if option in tied), None)


def _enact(turn: Turn, name: str, carried: str, preferences: list[str]) -> str | None:
    """Put a bill into force. Gives the leader or colony that it falls on, if not everyone."""
    state, bill = turn.state, turn.tables.bills[name]
    target = None if bill.affects == "everyone" else carried
    if target == "yes":
        scores = {code(seat): _merit(bill, player) for seat, player in turn.players.items()}
        target = _best(scores, preferences)
    colony = state.colonies.get(target or "")
    seat = seat_of(target) if target and not colony else None
    if any(effect.name in LASTING for effect in read_effects(bill.effects)):
        state.laws.append(Law(name, state.turn + bill.turns, seat, colony.hex if colony else None))
    for player in turn.players.values():
        affected = target is None or player.seat == (colony.owner if colony else seat)
        if affected and (results := apply_once(turn, bill.effects, "bills", player, colony)):
            turn.tell(
                player.seat, "bill", f"By the bill {words.title(name)}: {'; '.join(results)}."
            )
    return target


def _merit(bill: Bill, player: Player) -> int:
    """How well a leader meets a bill's condition."""
    match bill.affects:
        case "most_technologies":
            return sum(player.levels().values())
        case "most_bc":
            return player.leader.reserve
    return -len(player.colonies())
