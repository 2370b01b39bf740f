"""What bots do in whole games of Galaxy II, as a Markdown table.

python benchmarks/galaxy2_games.py [--seats N] [--seeds N] [--first-seed S] [--max-turns T]
"""

import statistics
from collections import Counter

from balance import print_row, print_table, seeds_of, seeds_parser

from starpost.play.simulation import Simulation
from starpost_rulesets.galaxy2 import RULESET

COUNTS = ("Research", "Fleet battles", "Invasions", "Of them fought", "Captures")


def play(seats, seed, max_turns):
    game, counts = Simulation(RULESET, seats, seed, max_turns=max_turns), Counter()
    while not game.result:
        game.step()
        for battle in game.state.battles:
            fought, invasion = battle.result == "fought", battle.kind == "army"
            counts["Fleet battles"] += fought and not invasion
            counts["Invasions"] += invasion
            counts["Of them fought"] += fought and invasion
            counts["Captures"] += battle.captured
    # Bots do not trade, so every level above the first was researched.
    counts["Research"] = sum(n - 1 for seat in game.state.seats for n in seat.levels.values())
    return game, counts


def main():
    parser = seeds_parser(__doc__, seeds=20)
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--max-turns", type=int, default=120)
    args = parser.parse_args()
    print_table(("Seed", "Ending", "Winner", "Turns", *COUNTS))
    figures, endings = [], Counter()
    for seed in seeds_of(args):
        game, counts = play(args.seats, seed, args.max_turns)
        figures.append([game.turns, *(counts[name] for name in COUNTS)])
        endings[game.result.reason] += 1
        print_row((seed, f"`{game.result.reason}`", game.result.standings[0].name, *figures[-1]))
    medians = (f"{statistics.median(column):g}" for column in zip(*figures, strict=True))
    print_row(("Median", "", "", *medians))
    print("\n" + ", ".join(f"{count} by {reason}" for reason, count in endings.most_common()))


if __name__ == "__main__":
    main()
