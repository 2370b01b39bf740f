"""How long each kind of request takes while all five games are played at once.

    python -m benchmarks.scaling.mixed [--tables 2] [--seconds 60] [--pause 0.25]

In every step, each awaited seat reads its report, briefing, map and actions, saves a draft, reads
the actions that are left, and sends the bot's sheet as ready. It pauses between two requests.
"""

import argparse
import asyncio
import itertools
import multiprocessing
import random
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

import msgspec
import uvloop

from benchmarks.cluster.games import Table, stored_accounts
from benchmarks.cluster.rig import backends, percentile
from starpost.play.registry import load_ruleset, ruleset_ids
from starpost.rules import Dice

SEATS = 4


def bot_sheet(ruleset_id, report):
    """Runs in another process, so that it delays no request that is being timed."""
    ruleset = load_ruleset(ruleset_id)
    view = msgspec.json.decode(report, type=ruleset.view_type)
    return ruleset.bot(view, Dice(bytes(32)).stream(len(report)))


class Players:
    def __init__(self, rig, pause, bots):
        self.bots = bots
        self.rig, self.pause, self.luck = rig, pause, random.Random(1)
        self.waits = defaultdict(list)
        self.last_turns = defaultdict(int)

    async def timed(self, kind, request):
        began = time.perf_counter()
        answer = await request
        self.waits[kind].append((time.perf_counter() - began) * 1000)
        return answer

    async def play_seat(self, table, step, seat):
        token, path = table.tokens[seat - 1], f"/v1/games/{table.id}/steps/{step}"
        await asyncio.sleep(self.luck.uniform(0, 2 * self.pause))
        report = await self.timed("report", table.report(step, seat))
        loop = asyncio.get_running_loop()
        sheet = await loop.run_in_executor(self.bots, bot_sheet, table.ruleset.id, report)
        draft = "".join(sheet.splitlines(keepends=True)[:3])
        requests = [
            ("briefing", "GET", "briefing", {}),
            ("map", "GET", "scene", {}),
            ("actions", "POST", "actions", {"text": ""}),
            ("save", "PUT", "orders", {"text": draft}),
            ("actions", "POST", "actions", {"text": draft}),
            ("ready", "PUT", "orders", {"text": sheet, "ready": True}),
        ]
        for kind, method, name, body in requests:
            await asyncio.sleep(self.luck.uniform(0, 2 * self.pause))
            await self.timed(kind, self.rig.call(method, f"{path}/{name}", token, **body))

    async def play_games(self, ruleset, tokens, until):
        """One game after another."""
        while time.monotonic() < until:
            table = await Table.started(self.rig, ruleset, tokens)
            while time.monotonic() < until and (game := await table.game())["status"] == "running":
                step, seats = game["step"], await table.awaited()
                self.last_turns[ruleset] = max(self.last_turns[ruleset], game["turn"])
                await asyncio.gather(*(self.play_seat(table, step, seat) for seat in seats))
                await self.timed("next step", table.wait_for_step(step + 1, look_every=0.02))


async def measure(bots, tables, seconds, pause):
    rulesets = [each for each in ruleset_ids() for _ in range(tables)]
    sizes = [max(SEATS, load_ruleset(each).min_seats) for each in rulesets]
    async with backends() as rig, rig.serving():
        tokens = iter(await stored_accounts(rig, sum(sizes)))
        seated = [list(itertools.islice(tokens, size)) for size in sizes]
        # The first round starts the children, and has them import the rulesets.
        for length in (5, seconds):
            players, until = Players(rig, pause, bots), time.monotonic() + length
            began, before = time.monotonic(), sum(rig.cpu().values())
            games = zip(rulesets, seated, strict=True)
            await asyncio.gather(*(players.play_games(*each, until) for each in games))
        took = time.monotonic() - began
        cores = (sum(rig.cpu().values()) - before) / 1000 / took
    for kind, waits in players.waits.items():
        figures = f"median {percentile(waits, 0.5):4.0f} ms, p99 {percentile(waits, 0.99):4.0f} ms"
        print(f"{kind:10}{len(waits):6} times, {figures}")
    requests = sum(len(waits) for kind, waits in players.waits.items() if kind != "next step")
    print(f"{requests / took:.0f} a second on {cores:.2f} cores; turns {dict(players.last_turns)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scaling.mixed")
    parser.add_argument("--tables", type=int, default=2, help="of each game")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--pause", type=float, default=0.25, help="the mean, in seconds")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        uvloop.run(measure(process, **vars(parser.parse_args())))
