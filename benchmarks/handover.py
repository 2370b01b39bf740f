"""In Four Sectors, the time from one seat's ready sheet until the next has read its report.

python -m benchmarks.handover [--steps N]

The cluster is real and otherwise quiet. The next seat waits on the event stream, as a client would.
"""

import argparse
import asyncio
import json
import time

from benchmarks.cluster.games import Table, sign_up
from benchmarks.cluster.rig import backends, percentile


async def report_ready(stream, step):
    async for line in stream.content:
        if line.startswith(b"data:"):
            event = json.loads(line[5:])
            if event["kind"] == "report_ready" and event["data"]["step"] == step:
                return


async def handovers(table, stream, most):
    waits = []
    while len(waits) < most and (game := await table.game())["status"] == "running":
        step = game["step"]
        active = [each["seat"] for each in game["players"] if each["duty"] == "must"]
        for seat in active:
            sheet = await table.bot_sheet(step, seat)
            sent = time.perf_counter()
            await table.save(step, seat, sheet, ready=True)
        await report_ready(stream, step + 1)
        await table.report(step + 1, active[-1] % len(table.tokens) + 1)
        waits.append((time.perf_counter() - sent) * 1000)
    return waits


async def measure(steps):
    waits = []
    async with backends() as rig, rig.serving():
        tokens = [await sign_up(rig, f"Seat {seat}") for seat in range(1, 6)]
        while len(waits) < steps:
            table = await Table.started(rig, "sectors", tokens)
            signed = {"Authorization": f"Bearer {tokens[0]}"}
            async with rig.http.get("/v1/events", headers=signed) as stream:
                waits += await handovers(table, stream, steps - len(waits))
    shares = {"median_ms": 0.5, "p95_ms": 0.95, "slowest_ms": 1}
    print(json.dumps({name: round(percentile(waits, share)) for name, share in shares.items()}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=200)
    asyncio.run(measure(parser.parse_args().steps))
