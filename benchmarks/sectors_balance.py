"""How often each civilisation wins games of bots, against its fair share.

python benchmarks/sectors_balance.py [--seeds 60] [--first-seed 1]
"""

import statistics
from collections import defaultdict

from balance import Shares, print_row, print_table, seeds_of, seeds_parser

from starpost.play.simulation import Simulation
from starpost_rulesets.sectors import RULESET

SEAT_COUNTS = (2, 5, 9)


def main():
    args = seeds_parser(__doc__, seeds=60).parse_args()
    shares, scores, endings = Shares(), defaultdict(list), defaultdict(list)
    for seats in SEAT_COUNTS:
        for seed in seeds_of(args):
            game = Simulation(RULESET, seats, seed)
            result = game.run()
            shares.add(result, {player.seat: player.civilisation for player in game.state.players})
            endings[seats].append(game.state)
            for player in game.state.players:
                scores[player.civilisation].append(player.score)
    labels = ("Civilisation", "Games", "Wins", "Fair share", "Wins / fair share", "Mean score")
    print_table(labels)
    for name, games in sorted(shares.played.items()):
        wins = f"{shares.wins[name]:.1f}", f"{shares.fair[name]:.1f}", f"{shares.ratio(name):.2f}"
        print_row((name, games, *wins, f"{statistics.mean(scores[name]):.0f}"))
    print()
    labels = ("Players", "Median rounds", "Median winning score", "Games that reach the threshold")
    print_table(labels)
    for seats, states in endings.items():
        rounds = statistics.median(state.progress.round for state in states)
        best = statistics.median(max(p.score for p in state.players) for state in states)
        reached = sum(state.ending == "threshold" for state in states)
        print_row((seats, f"{rounds:g}", f"{best:g}", f"{reached} of {len(states)}"))


if __name__ == "__main__":
    main()
