import argparse
import json
import statistics

import uvloop

from benchmarks.cluster.floor import floor_meter
from benchmarks.cluster.measures import Workload
from benchmarks.cluster.rig import backends

FLOORS_ALLOWED = {
    "submit_cpu_ms": 5,
    "submit_graphql_cpu_ms": 7,
    "read_cpu_ms": 2,
    "burst_cpu_ms_per_game": 35,
}
ROUNDS = 5
FLOORS_IN_A_ROUND = 1200


async def beside_floor(floor, work, request, count):
    """CPU by part, and the floor. They take turns, since a shared machine's speed drifts."""
    floors, rounds = [await floor(FLOORS_IN_A_ROUND)], []
    for _ in range(ROUNDS):
        rounds.append(await work.cpu_of(request, count // ROUNDS))
        floors.append(await floor(FLOORS_IN_A_ROUND))
    parts = {name: statistics.mean(each[name] for each in rounds) for name in rounds[0]}
    return parts, statistics.mean(floors)


async def measure(scale):
    """The floors beside each kind of request, CPU by part, and the other figures."""
    cpu, floors, figures = {}, {}, {}
    async with backends() as rig:
        work = Workload(rig)
        async with rig.serving():
            await work.prepare(galaxies=5, games=50)
        figures["idle_mb_1000"] = await work.idle_mb(int(1000 * scale))
        async with floor_meter(rig) as floor, rig.serving():
            for key, request, count in (
                ("submit_cpu_ms", work.submit, 2000),
                ("submit_graphql_cpu_ms", work.submit_graphql, 2000),
                ("read_cpu_ms", work.read, 4000),
            ):
                cpu[key], floors[key] = await beside_floor(floor, work, request, count)
            cpu["burst_cpu_ms_per_game"], seconds, p99 = await work.burst(int(1000 * scale))
        figures |= {"burst_seconds": seconds, "burst_submit_p99_ms": p99}
        figures["idle_mb"] = await work.idle_mb(int(10_000 * scale))
        stored, cpu["compact_cpu_ms_per_turn"] = await work.bytes_per_turn()
        figures["stored_kb_per_turn"] = stored / 1000
    return floors, cpu, figures


def show(floors, cpu, figures):
    floor = statistics.mean(floors.values())
    print(f"{'floor_cpu_ms':24}{floor:8.2f}")
    for key, parts in cpu.items():
        total = sum(parts.values())
        shares = ", ".join(f"{name} {ms:.2f}" for name, ms in parts.items())
        allowed = f"of {FLOORS_ALLOWED[key]}" if key in FLOORS_ALLOWED else ""
        in_floors = total / floors.get(key, floor)
        print(f"{key:24}{total:8.2f}{in_floors:6.1f} floors {allowed:6} {shares}")
    for key, value in figures.items():
        print(f"{key:24}{value:8.1f}")
    totals = {"floor_cpu_ms": floor} | {key: sum(parts.values()) for key, parts in cpu.items()}
    print(json.dumps({key: round(value, 2) for key, value in (totals | figures).items()}))


parser = argparse.ArgumentParser(prog="python -m benchmarks.cluster")
parser.add_argument("--scale", type=float, default=1, help="0.1 has a tenth as many games")
show(*uvloop.run(measure(parser.parse_args().scale)))
