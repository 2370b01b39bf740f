import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

import uvloop

from chaos.run import run

CASES_SHOWN = 5


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


parser = argparse.ArgumentParser(prog="python -m chaos")
parser.add_argument("--seed", type=int, default=1, help="decides the schedule of faults")
parser.add_argument("--games", type=positive, default=100)
parser.add_argument("--faults", type=positive, default=100)
asked = parser.parse_args()

logs = Path(tempfile.mkdtemp(prefix="starpost-chaos-"))
print(f"The services log to {logs}, which is kept if the run fails.", flush=True)
figures, findings = uvloop.run(run(asked.seed, asked.games, asked.faults, logs))
for broken, cases in findings.cases.items():
    print(f"FAILED, {len(cases)} times: {broken}", *cases[:CASES_SHOWN], sep="\n    ")
print(json.dumps({"seed": asked.seed, "passed": not findings.cases, **figures}))
if findings.cases:
    sys.exit(1)
shutil.rmtree(logs)
