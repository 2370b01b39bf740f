"""How games between Lord of Orion's bots end, and how each race fares.

python benchmarks/orion_balance.py [--seeds N] [--first-seed S] [--tables FILE.toml]
"""

import statistics
from collections import Counter, defaultdict
from pathlib import Path

from balance import Shares, print_table, seeds_of, seeds_parser

from starpost.play.simulation import Simulation
from starpost_rulesets.orion import RULESET

SEATS = (2, 4, 6)
ENDINGS = ("conquest", "technology", "diplomacy", "territory", "survival")


def main():
    parser = seeds_parser(__doc__, seeds=60)
    parser.add_argument("--tables", type=Path, help="house tables to lay over the defaults")
    args = parser.parse_args()
    options = {"tables": args.tables.read_text(encoding="utf-8")} if args.tables else {}
    endings, lengths = Counter(), defaultdict(list)
    shares = Shares()
    for seats in SEATS:
        for seed in seeds_of(args):
            game = Simulation(RULESET, seats, seed, options=options)
            endings[seats, game.run().reason] += 1
            lengths[seats].append(game.turns)
            shares.add(game.result, {each.seat: each.race for each in game.state.leaders})
    print_table(
        ("Seats", *map(str.capitalize, ENDINGS), "Median turns"),
        [
            (n, *(endings[n, each] for each in ENDINGS), f"{statistics.median(lengths[n]):g}")
            for n in SEATS
        ],
    )
    print()
    print_table(
        ("Race", "Seats played", "Wins", "Fair share", "Ratio"),
        [
            (race, n, f"{shares.wins[race]:g}", f"{shares.fair[race]:.1f}", f"{ratio:.2f}")
            for race, n in sorted(shares.played.items())
            for ratio in [shares.ratio(race)]
        ],
    )


if __name__ == "__main__":
    main()
