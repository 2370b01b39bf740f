"""What the benchmarks that play many games of bots share."""

import argparse
from collections import Counter


def seeds_parser(description, seeds):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--seeds", type=int, default=seeds)
    parser.add_argument("--first-seed", type=int, default=1)
    return parser


def seeds_of(args):
    return range(args.first_seed, args.first_seed + args.seeds)


def print_table(labels, rows=()):
    """A Markdown table for a manual. `print_row` adds to it."""
    print_row(labels)
    print("|---" * len(labels) + "|")
    for row in rows:
        print_row(row)


def print_row(cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


class Shares:
    """Wins by race, against a fair share: 1/N for each seat played in a game of N."""

    def __init__(self):
        self.played, self.wins, self.fair = Counter(), Counter(), Counter()

    def add(self, result, races):
        """`races` gives each seat's race. Joint winners split the win."""
        winners = [place.seat for place in result.standings if place.won]
        for seat, race in races.items():
            self.played[race] += 1
            self.fair[race] += 1 / len(races)
            self.wins[race] += 1 / len(winners) if seat in winners else 0

    def ratio(self, race):
        return self.wins[race] / self.fair[race]
