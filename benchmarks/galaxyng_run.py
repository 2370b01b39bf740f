"""CPU and peak memory of the whole command `starpost galaxyng run`.

python benchmarks/galaxyng_run.py FOLDER [--runs N]

Each folder within FOLDER is one turn: `before.data` and `orders/`.
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
from pathlib import Path

STARPOST = Path(sys.executable).with_name("starpost")


def run_once(turn):
    with tempfile.TemporaryDirectory() as out:
        files = ["--data", turn / "before.data", "--orders", turn / "orders", "--out", out]
        command = [STARPOST, "galaxyng", "run", *files, "--seed", "1"]
        _, status, usage = os.wait4(os.posix_spawn(STARPOST, command, os.environ), 0)
    if status:
        sys.exit(f"{turn} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    turns = sorted(data.parent for data in args.folder.glob("*/before.data"))
    if not turns:
        parser.error(f"{args.folder} holds no turns")
    for turn in turns:
        seconds, megabytes = zip(*(run_once(turn) for _ in range(args.runs)), strict=True)
        cpu, peak = round(statistics.median(seconds), 3), round(max(megabytes))
        print(json.dumps({"turn": turn.name, "cpu_s": cpu, "peak_mb": peak}))


if __name__ == "__main__":
    main()
