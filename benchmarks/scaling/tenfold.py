"""The costs of `make bench` at ten times its seats, turns and games, each on a cluster of its own.

python -m benchmarks.scaling.tenfold [--only seats turns]
"""

import argparse
import json

import uvloop

from benchmarks.cluster.floor import floor_meter
from benchmarks.cluster.measures import Workload
from benchmarks.cluster.rig import backends

USUAL = {"seats": 8, "turns": 10, "games": 50}


async def measure(seats, turns, games):
    async with backends() as rig:
        work = Workload(rig, seats, turns)
        async with floor_meter(rig) as floor, rig.serving():
            await work.prepare(galaxies=1, games=games)
            cpu = {
                "submit_cpu_ms": await work.cpu_of(work.submit, 600),
                "first_read_cpu_ms": await work.cpu_of_first_reads(),
                "read_cpu_ms": await work.cpu_of(work.read, 2000),
                "floor_cpu_ms": {"all": await floor()},
                "burst_cpu_ms_per_game": (await work.burst(games))[0],
            }
        stored, cpu["compact_cpu_ms_per_turn"] = await work.bytes_per_turn()
    totals = {key: round(sum(parts.values()), 2) for key, parts in cpu.items()}
    return totals | {"stored_kb_per_turn": round(stored / 1000, 1)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scaling.tenfold")
    parser.add_argument("--only", nargs="*", choices=["usual", *USUAL], default=["usual", *USUAL])
    for larger in parser.parse_args().only:
        size = {name: usual * 10 if name == larger else usual for name, usual in USUAL.items()}
        print(json.dumps(size | uvloop.run(measure(**size))), flush=True)
