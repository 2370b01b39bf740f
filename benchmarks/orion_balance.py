"""How games between Lord of Orion's bots end, and how each race fares.

python benchmarks/orion_balance.py [--seeds N] [--first-seed S] [--tables FILE.toml]
"""

import argparse
import statistics
from collections import Counter, defaultdict
from pathlib import Path

from starpost.play.simulation import Simulation
from starpost_rulesets.orion import RULESET

SEATS = (2, 4, 6)
ENDINGS = ("conquest", "technology", "diplomacy", "territory", "survival")


def print_table(labels, rows):
    for row in (labels, ["---"] * len(labels), *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=60)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--tables", type=Path, help="house tables to lay over the defaults")
    args = parser.parse_args()
    options = {"tables": args.tables.read_text(encoding="utf-8")} if args.tables else {}
    endings, lengths = Counter(), defaultdict(list)
    played, fair, wins = Counter(), Counter(), Counter()
    for seats in SEATS:
        for seed in range(args.first_seed, args.first_seed + args.seeds):
            game = Simulation(RULESET, seats, seed, options=options)
            endings[seats, game.run().reason] += 1
            lengths[seats].append(game.turns)
            for leader in game.state.leaders:
                played[leader.race] += 1
                fair[leader.race] += 1 / seats
                wins[leader.race] += (leader.seat in game.state.winners) / len(game.state.winners)
    print_table(
        ("Seats", *map(str.capitalize, ENDINGS), "Median turns"),
        [
            (n, *(endings[n, each] for each in ENDINGS), f"{statistics.median(lengths[n]):g}")
            for n in SEATS
        ],
    )
    print_table(
        ("Race", "Seats played", "Wins", "Fair share", "Ratio"),
        [
            (race, played[race], f"{wins[race]:g}", f"{share:.1f}", f"{wins[race] / share:.2f}")
            for race, share in sorted(fair.items())
        ],
    )


if __name__ == "__main__":
    main()
