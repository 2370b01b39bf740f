"""Times an ordinary player's saves and deadlines while other accounts take all that they can.

    python -m benchmarks.greedy serve --accounts 10

It starts its own server on loopback, with default settings, and each load stops by itself.
"""

import argparse
import asyncio
import collections
import contextlib
import json
import multiprocessing
import os
import secrets
import tempfile
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from subprocess import DEVNULL

import httpx
import psutil

from benchmarks.cluster.rig import percentile
from benchmarks.worst_turn.galaxyng import one_gun_against_40000_ships
from starpost.rules import Dice
from tests.cli.running import started
from tests.services.players import Player, Table, ok

JSON = {"Content-Type": "application/json"}
BAD_LINES = json.dumps({"text": "build nothing at all\n" * 20_000}).encode()
MEBIBYTE_TEXT = "".join(f"; {secrets.token_hex(510)}\n" for _ in range(1024))
MEBIBYTE = json.dumps({"text": MEBIBYTE_TEXT}).encode()
BRACKETS = b"[" + b"[]," * (8 * 2**20 // 3 - 2) + b"[]]"
PROBLEMS = "query($g: String!) { orders(game: $g, step: 1) { problems { line message } } }"


async def practice(player, ruleset, **terms):
    return ok(await player.post("/v1/practice-games", ruleset=ruleset, **terms))["id"]


def saving(player, game, body):
    return lambda: player.request("PUT", f"/v1/games/{game}/steps/1/orders", JSON, content=body)


# Each load prepares what it needs, and gives the requests that are then repeated side by side.


async def bad_sheets(player):
    return [saving(player, await practice(player, "galaxy2"), BAD_LINES)] * 16


async def reading_a_bad_sheet(player):
    game = await practice(player, "galaxy2")
    ok(await saving(player, game, BAD_LINES)())
    over_graphql = {"query": PROBLEMS, "variables": {"g": game}}
    return [lambda: player.orders(game, 1), lambda: player.post("/graphql", **over_graphql)] * 8


async def huge_bodies(player):
    return [lambda: Player(player.http).request("POST", "/v1/tokens", JSON, content=BRACKETS)] * 2


async def hopeless_battles(player):
    """Imports one gun with a vanishing chance against 40,000 ships, with a turn every second."""
    game, _ = one_gun_against_40000_ships()
    file = game.ruleset.files.write_state(game.state, Dice(bytes(32)).stream("export"))
    terms = {"ruleset": "galaxyng", "file": file, "schedule": {"every": "PT1S"}}
    names = (f"Duel-{player.id}-{number}" for number in range(3))
    made = [ok(await player.post("/v1/imported-games", name=name, **terms)) for name in names]

    async def watch():
        await asyncio.sleep(0.5)
        return await player.get(f"/v1/games/{made[0]['game']['id']}")

    return [watch]


async def mebibyte_sheets(player):
    return [saving(player, await practice(player, "galaxyng"), MEBIBYTE)] * 2


async def large_practice_games(player):
    def playing(game):
        async def get_ready():
            step = (await player.game(game))["step"] or 1
            await asyncio.sleep(0.5)
            return await player.save(game, step, "", ready=True)

        return get_ready

    terms = {"seats": 200, "options": {"size": 600}}
    return [playing(await practice(player, "galaxyng", **terms)) for _ in range(6)]


async def exports(player):
    """Of an account and a game that have ten played sheets of 1 MiB."""
    game = await practice(player, "galaxyng", max_turns=10, options={"dont_drop_dead": True})
    for step in range(1, 11):
        ok(await player.save(game, step, MEBIBYTE_TEXT, ready=True))
        await player.wait_for(game, step + 1)
    return [lambda: player.get("/v1/me/export"), lambda: player.get(f"/v1/games/{game}/archive")]


async def endless_games(player):
    return [lambda: player.post("/v1/games", name="One more", ruleset="galaxyng")] * 8


async def wrong_passwords(player):
    guess = {"name": player.name, "password": "a wrong guess"}
    return [lambda: Player(player.http).post("/v1/tokens", **guess)] * 50


LOADS = [
    *(bad_sheets, reading_a_bad_sheet, huge_bodies, hopeless_battles, mebibyte_sheets, exports),
    *(endless_games, large_practice_games, wrong_passwords),
]


async def repeat(request, until, answers):
    while time.monotonic() < until:
        status = (await request()).status_code
        answers[status] += 1
        # It ignores Retry-After. The pause only keeps this process from being the bottleneck.
        await asyncio.sleep(0.5 if status >= 400 else 0)


def save_times(url, token, seconds):
    """Runs in a process of its own, so that sending the load does not delay it."""
    times, until = [], time.monotonic() + seconds
    with httpx.Client(headers={"Authorization": f"Bearer {token}"}, trust_env=False) as http:
        while time.monotonic() < until:
            sheet = {"text": "D Hauler 2 0 0 0 1\nP 1 Hauler\n", "ready": len(times) % 4 == 0}
            began = time.perf_counter()
            ok(http.put(url, json=sheet, timeout=90))
            times.append((time.perf_counter() - began) * 1000)
            time.sleep(0.03)
    return times


async def lateness(table, until):
    """How long after each deadline the next step could be seen, in seconds."""
    late = []
    while not late or time.monotonic() < until:
        game = await table.master.game(table.id)
        deadline = datetime.fromisoformat(game["deadline"])
        await asyncio.sleep((deadline - datetime.now(UTC)).total_seconds())
        await table.wait_for(game["step"] + 1)
        late.append((datetime.now(UTC) - deadline).total_seconds())
    return late


def memory_mb():
    """Of the server and all that it has started. Only those have other process groups."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess, ProcessLookupError):
            if os.getpgid(process.pid) != os.getpgrp():
                total += process.memory_info().rss
    return total / 1e6


async def peak_memory_mb(until):
    peak = memory_mb()
    while time.monotonic() < until:
        await asyncio.sleep(0.5)
        peak = max(peak, memory_mb())
    return peak


@dataclass
class Ordinary:
    """A player who saves sheets in one game, and watches the deadlines of another."""

    saved_in: Table
    watched: Table
    process: Executor

    @classmethod
    async def seated(cls, lobby, process):
        quick = {"schedule": {"every": "PT2S"}, "options": {"dont_drop_dead": True}}
        return cls(await lobby.table("galaxyng"), await lobby.table("galaxyng", **quick), process)

    async def save_times(self, seconds):
        player, loop = self.saved_in.players[0], asyncio.get_running_loop()
        url = str(player.http.base_url.join(f"/v1/games/{self.saved_in.id}/steps/1/orders"))
        return await loop.run_in_executor(self.process, save_times, url, player.token, seconds)


async def measure(ordinary, name, requests, seconds):
    until, answers = time.monotonic() + seconds, collections.Counter()
    load = [asyncio.create_task(repeat(request, until, answers)) for request in requests]
    times, late, peak = await asyncio.gather(
        ordinary.save_times(seconds), lateness(ordinary.watched, until), peak_memory_mb(until)
    )
    figures = f"{len(times):4} saves, p50 {percentile(times, 0.5):4.0f} ms"
    figures += f", p99 {percentile(times, 0.99):4.0f} ms, worst {max(times):4.0f} ms"
    figures += f"; latest deadline {max(late):4.1f} s"
    print(f"{name:22}{figures}; {peak:5.0f} MB; answers to the load {dict(answers)}", flush=True)
    for task in load:
        task.cancel()
    await asyncio.gather(*load, return_exceptions=True)


async def main(command, accounts, seconds, only):
    loads = [each for each in LOADS if not only or each.__name__ in only]
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        for load in loads:
            # A server for each, since the work that one load has queued would spill into the next.
            with tempfile.TemporaryDirectory(prefix="starpost-") as folder:
                Path(folder).chmod(0o755)  # noqa: ASYNC240
                # It logs the load's requests that are still waiting when it is stopped.
                async with started(command, Path(folder) / "data", log=DEVNULL) as lobby:
                    ordinary = await Ordinary.seated(lobby, process)
                    await ordinary.save_times(0.5)
                    if load is loads[0]:
                        await measure(ordinary, "quiet", [], seconds)
                    greedy = [await lobby.sign_up() for _ in range(accounts)]
                    prepared = await asyncio.gather(*map(load, greedy))
                    requests = [request for each in prepared for request in each]
                    await measure(ordinary, load.__name__, requests, seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.greedy")
    parser.add_argument("command", choices=["serve", "cluster"])
    parser.add_argument("--accounts", type=int, default=1, choices=range(1, 11))
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--only", nargs="*", choices=[each.__name__ for each in LOADS])
    asyncio.run(main(**vars(parser.parse_args())))
