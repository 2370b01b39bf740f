"""Who wins games of Darkness of Silverfall between bots, and what the bots do in them.

python benchmarks/silverfall_balance.py [--seeds 20] [--first-seed 1] [--seats 4 8 20]
"""

import statistics
from collections import Counter

from balance import print_row, print_table, seeds_of, seeds_parser

from starpost.play.simulation import Simulation
from starpost_rulesets.silverfall import RULESET

DEEDS = ("Mines started", "Ore sold", "Ships built", "Damage to rivals", "Damage to Sauran")


def play(seats, seed):
    """The last state, and what the average bot did on the way there."""
    game, deeds = Simulation(RULESET, seats, seed), Counter()
    while not game.result:
        game.step()
        for player in game.state.empires:
            news = player.news
            deeds["Mines started"] -= news.credits.get("Mines", 0) / 5000
            deeds["Ore sold"] += news.credits.get("Ore sold", 0)
            deeds["Ships built"] += sum(event.code == "ship_built" for event in news.events)
            for hit in news.hits:
                if not hit.taken:
                    deeds[f"Damage to {'Sauran' if hit.other_owner == 99 else 'rivals'}"] += (
                        hit.damage
                    )
    return game.state, [deeds[deed] / seats for deed in DEEDS]


def main():
    parser = seeds_parser(__doc__, seeds=20)
    parser.add_argument("--seats", type=int, nargs="+", default=[4, 8, 20])
    args = parser.parse_args()
    labels = ("Seats", "A player wins", "Sauran wins", "Median last turn", "Median best score")
    print_table(labels + DEEDS)
    for seats in args.seats:
        states, deeds = zip(*(play(seats, seed) for seed in seeds_of(args)), strict=True)
        won = sum(bool(state.winners) for state in states)
        turns = statistics.median(state.turn - 1 for state in states)
        best = statistics.median(max(p.score for p in state.empires) for state in states)
        cells = [seats, won, len(states) - won, turns, best]
        cells += map(statistics.mean, zip(*deeds, strict=True))
        print_row(f"{cell:,.0f}" for cell in cells)


if __name__ == "__main__":
    main()
