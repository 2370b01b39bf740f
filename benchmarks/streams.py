"""One gateway's memory with thousands of open streams, and how soon a new turn reaches them.

python -m benchmarks.streams [--streams 5000] [--graphql]
"""

import argparse
import asyncio
import json
import resource
import statistics
import time
from datetime import datetime

import aiohttp
import uvloop

from benchmarks.cluster.games import Table, sign_up, stored_accounts
from benchmarks.cluster.rig import backends, cpu_ms, each_of, family

SEATS, DEVICES, TURNS = 10, 10, 10
IDLE_SECONDS = 30
FOLLOW = "subscription { events { id kind game at data } }"


async def over_sse(http, headers):
    reply = await http.get("/v1/events", headers=headers)
    return (json.loads(line[5:]) async for line in reply.content if line.startswith(b"data:"))


async def over_graphql(http, headers):
    socket = await http.ws_connect("/graphql", protocols=["graphql-transport-ws"], compress=15)
    await socket.send_json({"type": "connection_init", "payload": headers})
    await socket.receive_json()
    await socket.send_json({"type": "subscribe", "id": "1", "payload": {"query": FOLLOW}})
    return (message.json()["payload"]["data"]["events"] async for message in socket)


async def measure(rig, http, count, connect):
    players = [await sign_up(rig, f"Player {seat}") for seat in range(SEATS)]
    table = await Table.started(rig, "galaxyng", players)
    devices = [
        json.loads(await rig.call("POST", "/v1/me/tokens", token, label="Device"))["token"]
        for token in players * DEVICES
    ]
    gateway, delays, readers = rig.services[-1].process.pid, asyncio.Queue(), []

    def memory_mb():
        return sum(each.memory_info().rss for each in family(gateway)) / 1e6

    async def read(events):
        async for event in events:
            if event["kind"] == "step_opened":
                delays.put_nowait(time.time() - datetime.fromisoformat(event["at"]).timestamp())

    async def follow(token):
        events = await connect(http, {"Authorization": f"Bearer {token}"})
        readers.append(asyncio.create_task(read(events)))

    figures = {"empty_mb": memory_mb()}
    await each_of(devices + await stored_accounts(rig, count - len(devices)), follow)
    await asyncio.sleep(2)
    before = cpu_ms(gateway)
    await asyncio.sleep(IDLE_SECONDS)
    figures["idle_cpu_percent"] = (cpu_ms(gateway) - before) / IDLE_SECONDS / 10

    slowest = []
    for step in range(1, TURNS + 1):
        for seat in range(1, SEATS + 1):
            await table.save(step, seat, "", ready=True)
        slowest.append(max([await delays.get() for _ in devices]) * 1000)
    figures |= {
        "open_streams": sum(not reader.done() for reader in readers),
        "memory_mb": memory_mb(),
        "last_of_100_median_ms": statistics.median(slowest),
        "last_of_100_worst_ms": max(slowest),
    }
    for reader in readers:
        reader.cancel()
    return figures


async def main(args):
    async with backends() as rig, rig.serving():
        unlimited = {"connector": aiohttp.TCPConnector(limit=0), "timeout": aiohttp.ClientTimeout()}
        address = rig.services[-1].address
        async with aiohttp.ClientSession(address, raise_for_status=True, **unlimited) as http:
            connect = over_graphql if args.graphql else over_sse
            figures = await measure(rig, http, args.streams, connect)
            print(json.dumps({name: round(value, 1) for name, value in figures.items()}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--streams", type=int, default=5000)
    parser.add_argument("--graphql", action="store_true", help="subscriptions over WebSockets")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    uvloop.run(main(parser.parse_args()))
