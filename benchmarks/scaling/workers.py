"""Steps and commits a second with 1, 2 and 4 turn engines, while PostgreSQL's flush is slow.

    python -m benchmarks.scaling.workers [--flush-ms 50] [--games 200]

`commit_delay` makes each flush of the log sleep first. Other commits wait behind it and then share
the next flush, as they do on a network disk. The games are small, so a step mostly waits.
"""

import argparse
import asyncio
import json
import time

import uvloop

from benchmarks.cluster.games import Table, copy_games, make_due, stored_accounts
from benchmarks.cluster.rig import backends
from starpost_cli.cluster.supervisor import ServiceProcess
from starpost_cli.service_names import Service


async def play_all(rig, original, count, prefix):
    """The rates at which this many copies of a game get through one shared deadline."""
    await copy_games(rig, [original], count, prefix)
    await make_due(rig, prefix)
    waiting = "SELECT count(*) FROM game WHERE starts_with(id, $1) AND step = 1"
    # The clock starts with the first step, since the scheduler may take a while to notice them.
    while (left := await rig.db.fetchval(waiting, prefix)) == count:  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    # Only a transaction that writes takes a number.
    first, began = await rig.db.fetchval("SELECT txid_current()"), time.perf_counter()
    while await rig.db.fetchval(waiting, prefix):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    seconds = time.perf_counter() - began
    commits = await rig.db.fetchval("SELECT txid_current()") - first
    return {
        "steps_a_second": round(left / seconds, 1),
        "commits_a_second": round(commits / seconds),
    }


async def measure(flush_ms, games):
    async with backends() as rig, rig.serving():
        original = await Table.started(rig, "galaxyng", await stored_accounts(rig, 2))
        await rig.db.execute(f"ALTER SYSTEM SET commit_delay = {flush_ms * 1000}")
        await rig.db.execute("ALTER SYSTEM SET commit_siblings = 0")
        await rig.db.execute("SELECT pg_reload_conf()")
        running = 1
        for workers in (1, 2, 4):
            for _ in range(workers - running):
                rig.services.append(
                    await ServiceProcess.start(Service.TURN_ENGINE, rig.environment)
                )
                await rig.services[-1].ready()
            running = workers
            await play_all(rig, original, 10 * workers, f"warm{workers}x")
            rates = await play_all(rig, original, games, f"timed{workers}x")
            print(json.dumps({"flush_ms": flush_ms, "workers": workers} | rates), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scaling.workers")
    parser.add_argument("--flush-ms", type=int, default=50, help="from 0 to 100")
    parser.add_argument("--games", type=int, default=200)
    uvloop.run(measure(**vars(parser.parse_args())))
