"""How the cost of a late turn of Darkness of Silverfall grows with ten times the ships.

python benchmarks/silverfall_crowd.py [--seats 20] [--turn 20] [--seed 1]
"""

import argparse
import json

from late_turn import late_game, measure
from msgspec.structs import replace

from starpost.rules import clone
from starpost_rulesets.silverfall import RULESET
from starpost_rulesets.silverfall.ship_types import BATTLE_STATION


def multiply_ships(state, times):
    """Each ship but a station gets twins beside it, which the bots then command like any other."""
    free = iter(sorted(set(range(100, 10_000)) - {*state.ships, *state.lost_ships}))
    for ship in [ship for ship in state.ships.values() if ship.type != BATTLE_STATION]:
        for _ in range(times - 1):
            twin = replace(clone(ship), number=next(free), artifact=None)
            twin.order = twin.order and replace(twin.order, ship=twin.number)
            state.ships[twin.number] = twin


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, default=20)
    parser.add_argument("--turn", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    game = late_game(RULESET, args)
    for times in (1, 10):
        multiply_ships(game.state, times)
        print(json.dumps({"ships": len(game.state.ships)} | measure(game, game.bot_sheets())))


if __name__ == "__main__":
    main()
