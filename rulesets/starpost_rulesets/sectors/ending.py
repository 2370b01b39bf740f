"""How a game ends, and who wins it."""

from collections.abc import Sequence

from starpost.rules import Place, ranks
from starpost_rulesets.sectors.deals import lapse_undecided
from starpost_rulesets.sectors.game import Game, listed
from starpost_rulesets.sectors.scoring import leader
from starpost_rulesets.sectors.state import Ending, Player

REASONS: dict[Ending, str] = {
    "threshold": "the threshold was reached",
    "round_limit": "the last round was played",
    "time_up": "time ran out",
    "concession": "everyone conceded",
    "last_player": "the others resigned",
}


def ending_after_round(game: Game) -> Ending | None:
    state = game.state
    if any(player.untouchable for player in state.players):
        return "threshold"
    if game.round >= state.settings.rounds:
        return "round_limit"
    return "time_up" if state.time_up else None


def early_ending(game: Game) -> Ending | None:
    if len(game.staying) < 2:
        return "last_player"
    best = leader(game.state.players)
    if best and all(p is best or p.concedes_to == best.civilisation for p in game.staying):
        return "concession"
    return None


def end_game(game: Game, ending: Ending) -> None:
    game.state.ending = ending
    lapse_undecided(game)
    winners = [game.seated(each.seat) for each in places(game.state.players, over=True) if each.won]
    result = f"Victory goes to {listed(winners)}." if winners else "Nobody wins."
    game.announce("game", f"The game is over: {REASONS[ending]}. {result}")


def places(players: Sequence[Player], over: bool) -> list[Place]:
    top = max((player.score for player in players if not player.resigned), default=0)
    tied = [player for player in players if player.score == top and not player.resigned]
    earliest = min((player.untouchable for player in tied if player.untouchable), default=None)
    rank = ranks(
        {
            player.seat: (
                not player.resigned,
                player.score,
                player in tied and player.untouchable == earliest,
            )
            for player in players
        }
    )
    return [
        Place(
            seat=player.seat,
            name=f"{player.name} ({player})" if player.civilisation else player.name,
            rank=rank[player.seat],
            score=float(player.score),
            out=player.resigned,
            won=over and rank[player.seat] == 1 and not player.resigned,
        )
        for player in sorted(players, key=lambda player: player.seat)
    ]
