"""How often each civilisation wins games of bots, against its fair share.

python benchmarks/sectors_balance.py [--seeds 60] [--first-seed 1]
"""

import argparse
import statistics
from collections import defaultdict
from dataclasses import dataclass, field

from starpost.play.simulation import Simulation
from starpost_rulesets.sectors import RULESET

SEAT_COUNTS = (2, 5, 9)


@dataclass
class Record:
    """One civilisation's games. A game of N seats adds 1/N to the fair share."""

    scores: list[int] = field(default_factory=list)
    wins: float = 0
    fair_share: float = 0


def play(seeds):
    """Each civilisation's record, and for each seat count every game's last state."""
    records, endings = defaultdict(Record), defaultdict(list)
    for seats in SEAT_COUNTS:
        for seed in seeds:
            game = Simulation(RULESET, seats, seed)
            winners = [place.seat for place in game.run().standings if place.won]
            endings[seats].append(game.state)
            for player in game.state.players:
                record = records[player.civilisation]
                record.scores.append(player.score)
                record.wins += (player.seat in winners) / len(winners)
                record.fair_share += 1 / seats
    return records, endings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=60)
    parser.add_argument("--first-seed", type=int, default=1)
    args = parser.parse_args()
    records, endings = play(range(args.first_seed, args.first_seed + args.seeds))
    print("| Civilisation | Games | Wins | Fair share | Wins / fair share | Mean score |")
    print("|---|---|---|---|---|---|")
    for name, each in sorted(records.items()):
        shares = f"{each.wins:.1f} | {each.fair_share:.1f} | {each.wins / each.fair_share:.2f}"
        print(f"| {name} | {len(each.scores)} | {shares} | {statistics.mean(each.scores):.0f} |")
    print("\n| Players | Median rounds | Median winning score | Games that reach the threshold |")
    print("|---|---|---|---|")
    for seats, states in endings.items():
        rounds = statistics.median(state.progress.round for state in states)
        best = statistics.median(max(p.score for p in state.players) for state in states)
        reached = sum(state.ending == "threshold" for state in states)
        print(f"| {seats} | {rounds:g} | {best:g} | {reached} of {len(states)} |")


if __name__ == "__main__":
    main()
