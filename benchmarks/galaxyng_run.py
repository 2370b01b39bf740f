"""CPU and peak memory of the whole command `starpost galaxyng run`, and its CPU without start-up.

python benchmarks/galaxyng_run.py FOLDER [--runs N]

Each folder within FOLDER is one turn: `before.data` and `orders/`. The command starts from
compiled bytecode, as an installed package does.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from starpost.play.garbage import collect_less_often
from starpost_cli.classic_games import run_turn
from starpost_rulesets.galaxyng.report import public, sections

STARPOST = Path(sys.executable).with_name("starpost")


def run_command(turn, environment):
    with tempfile.TemporaryDirectory() as out:
        files = ["--data", turn / "before.data", "--orders", turn / "orders", "--out", out]
        command = [STARPOST, "galaxyng", "run", *files, "--seed", "1"]
        _, status, usage = os.wait4(os.posix_spawn(STARPOST, command, environment), 0)
    if status:
        sys.exit(f"{turn} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def run_warm(turn):
    """In this process, but without the parts of reports that an earlier run has left cached."""
    public.chart_of([])
    for each in (*vars(public).values(), *vars(sections).values()):
        if hasattr(each, "cache_clear"):
            each.cache_clear()
    with tempfile.TemporaryDirectory() as out:
        start = time.process_time()
        run_turn(turn / "before.data", turn / "orders", Path(out), seed=1)
        return time.process_time() - start


def measure_command(turn, runs, environment):
    seconds, megabytes = zip(*(run_command(turn, environment) for _ in range(runs)), strict=True)
    return {"cpu_s": round(statistics.median(seconds), 3), "peak_mb": round(max(megabytes))}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    turns = sorted(data.parent for data in args.folder.glob("*/before.data"))
    if not turns:
        parser.error(f"{args.folder} holds no turns")
    with tempfile.TemporaryDirectory() as bytecode:
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
        run_command(turns[0], environment)
        # A child's peak memory is at least its parent's, so the commands go before the warm runs.
        commands = [measure_command(turn, args.runs, environment) for turn in turns]
    collect_less_often()  # As a server's child does.
    for turn, figures in zip(turns, commands, strict=True):
        run_warm(turn)
        warm = statistics.median(run_warm(turn) for _ in range(args.runs))
        print(json.dumps({"turn": turn.name} | figures | {"warm_cpu_s": round(warm, 3)}))


if __name__ == "__main__":
    main()
