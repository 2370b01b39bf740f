"""Elimination, the four victories and the ranking."""

from collections.abc import Collection

from starpost.rules import Place, Standings, ranks
from starpost_rulesets.orion.hexes import ORION
from starpost_rulesets.orion.players import Turn
from starpost_rulesets.orion.state import LAST_TURN, Leader, State, code
from starpost_rulesets.orion.technology import TOP_LEVEL


def eliminate_the_landless(turn: Turn, resigned: Collection[int]) -> None:
    state = turn.state
    state.colonies = {hex: c for hex, c in state.colonies.items() if c.owner not in resigned}
    for leader in state.survivors():
        if not state.colonies_of(leader.seat):
            _eliminate(state, leader)
            fate = "resigned" if leader.seat in resigned else "been eliminated"
            turn.tell(None, "elimination", f"{code(leader.seat)} has {fate}.")


def _eliminate(state: State, leader: Leader) -> None:
    seat = leader.seat
    leader.eliminated_on, leader.ships, leader.cards = state.turn, {}, []
    state.missions = [mission for mission in state.missions if mission.owner != seat]
    state.treaties = [each for each in state.treaties if seat not in (each.first, each.second)]
    state.proposals = [each for each in state.proposals if seat not in (each.sender, each.receiver)]


def check_victory(turn: Turn) -> None:
    state = turn.state
    alive, orion = state.survivors(), state.colonies.get(ORION)
    claims = {
        "conquest": [each for each in alive if orion and orion.owner == each.seat],
        "technology": [each for each in alive if TOP_LEVEL in each.levels.values()],
        "diplomacy": [each for each in alive if each.seat == turn.emperor],
        "survival": alive if len(alive) == 1 else [],
        "territory": alive if state.turn == LAST_TURN else [],
    }
    for ending, claimants in claims.items():
        if claimants:
            best = max(_merit(state, each) for each in claimants)
            state.ending = ending
            state.winners = [each.seat for each in claimants if _merit(state, each) == best]
            return
    if not alive:
        state.ending = "extinction"
        state.winners = [each.seat for each in state.leaders if each.eliminated_on == state.turn]


def standings(state: State) -> Standings:
    def merit(leader: Leader) -> tuple[int, ...]:
        if leader.eliminated_on is not None:
            return 0, leader.eliminated_on
        return 1, leader.seat in state.winners, *_merit(state, leader)

    rank = ranks({leader.seat: merit(leader) for leader in state.leaders})
    places = [
        Place(
            leader.seat,
            leader.name,
            rank[leader.seat],
            score=float(len(state.colonies_of(leader.seat))),
            out=leader.eliminated_on is not None,
            won=leader.seat in state.winners,
        )
        for leader in state.leaders
    ]
    return Standings(places, state.ending)


def _merit(state: State, leader: Leader) -> tuple[int, int, int]:
    colonies = state.colonies_of(leader.seat)
    return len(colonies), sum(colony.population for colony in colonies), leader.reserve
