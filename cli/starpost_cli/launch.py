"""Where the `starpost` script begins.

Loading the full list of commands takes as long as playing a usual GalaxyNG turn, so the plain form
of `galaxyng run` goes round it. Any other spelling, and every mistake, takes the usual way.
"""

import sys
from pathlib import Path

_RUN_FLAGS = ("--data", "--orders", "--out", "--seed")


def plain_run(words: list[str]) -> tuple[Path, Path, Path, int] | None:
    given = dict(zip(words[2::2], words[3::2], strict=False))
    if words[:2] != ["galaxyng", "run"] or sorted(words[2::2]) != sorted(_RUN_FLAGS):
        return None
    data, orders, out, seed = (given.get(flag, "") for flag in _RUN_FLAGS)
    return (Path(data), Path(orders), Path(out), int(seed)) if seed.isdecimal() else None


def main() -> None:
    if arguments := plain_run(sys.argv[1:]):
        from starpost_cli.classic_games import run_turn

        run_turn(*arguments)
    else:
        from starpost_cli.main import app

        app()
