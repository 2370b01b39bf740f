"""The four kinds of work: submitting, reading, a shared deadline, and waiting."""

import asyncio
import itertools
import json
import math
import random
import time

from benchmarks.cluster.games import (
    STEP_COLUMNS,
    Table,
    copy_games,
    make_due,
    sign_up,
    stored_accounts,
)
from benchmarks.cluster.rig import each_of, percentile

SHEET_BYTES = 1000
SAVE = """mutation($game: String!, $step: Int!, $sheet: Submission!) {
  saveOrders(game: $game, step: $step, input: $sheet) { step revision problems { line message } }
}"""


class Workload:
    """GalaxyNG games, each seat with a draft of 1 kB."""

    def __init__(self, rig, size=8, turn=10):
        self.rig, self.size, self.turn = rig, size, turn
        self.originals = []
        self.sheets = {}
        self.games = []

    async def prepare(self, galaxies, games):
        tokens = await stored_accounts(self.rig, self.size)
        # The copies are this account's too, so it stands for thousands of game masters.
        master = await sign_up(self.rig, "Host")
        # The usual galaxy has no room for many more races.
        options = {"size": 45 * math.isqrt(self.size)} if self.size > 8 else {}
        self.originals = [
            await Table.started(self.rig, "galaxyng", tokens, master, options)
            for _ in range(galaxies)
        ]
        await each_of(self.originals, lambda table: table.play_until(self.turn))
        for galaxy, table in enumerate(self.originals):
            for seat in await table.awaited():
                self.sheets[galaxy, seat] = await _long_sheet(table, self.turn, seat)
                await table.save(self.turn, seat, self.sheets[galaxy, seat])
        self.games = await copy_games(self.rig, self.originals, games, "busy")

    def seats(self):
        """Every seat of the busy games with its sheet, without end, in a fixed random order."""
        seats = [
            (table, seat, sheet)
            for number, table in enumerate(self.games)
            for (galaxy, seat), sheet in self.sheets.items()
            if galaxy == number % len(self.originals)
        ]
        random.Random(1).shuffle(seats)
        return itertools.cycle(seats)

    async def cpu_of(self, request, count):
        """Milliseconds per request, by part."""
        await each_of(itertools.islice(self.seats(), 50), request)
        before = self.rig.cpu()
        await each_of(itertools.islice(self.seats(), count), request)
        return self.rig.cpu_since(before, count)

    async def cpu_of_first_reads(self):
        """Of each report once, when the gateway has none of them ready to send."""
        count = len(self.games) * len(self.sheets) // len(self.originals)
        before = self.rig.cpu()
        await each_of(itertools.islice(self.seats(), count), self.read)
        return self.rig.cpu_since(before, count)

    async def submit(self, job):
        table, seat, sheet = job
        await table.save(self.turn, seat, sheet)

    async def submit_graphql(self, job):
        table, seat, sheet = job
        variables = {"game": table.id, "step": self.turn, "sheet": {"text": sheet}}
        token = table.tokens[seat - 1]
        reply = await self.rig.call("POST", "/graphql", token, query=SAVE, variables=variables)
        if errors := json.loads(reply).get("errors"):
            raise RuntimeError(errors)

    async def read(self, job):
        table, seat, _ = job
        await table.report(self.turn, seat)

    async def burst(self, count):
        """CPU per game by part, the seconds taken, and the p99 of other submissions meanwhile."""
        games = await copy_games(self.rig, self.originals, count, "burst")
        before, start = self.rig.cpu(), time.perf_counter()
        await make_due(self.rig, "burst")
        waiting = "SELECT count(*) FROM game WHERE id LIKE 'burst%' AND step = $1"
        jobs, submissions = self.seats(), []
        while await self.rig.db.fetchval(waiting, self.turn):
            for job in itertools.islice(jobs, 10):
                submissions.append(asyncio.create_task(self._timed_submit(job)))
                await asyncio.sleep(0.1)
        seconds, cpu = time.perf_counter() - start, self.rig.cpu_since(before, count)
        waits = await asyncio.gather(*submissions)
        # Views commit with their step. This only confirms that, so it is not counted.
        await each_of(games, lambda table: table.report(self.turn + 1, 1))
        return cpu, seconds, percentile(waits, 0.99)

    async def _timed_submit(self, job):
        start = time.perf_counter()
        await self.submit(job)
        return (time.perf_counter() - start) * 1000

    async def idle_mb(self, games):
        """Memory with this many games waiting, after each service has done some work."""
        missing = games - await self.rig.db.fetchval("SELECT count(*) FROM game")
        await copy_games(self.rig, self.originals, max(0, missing), f"idle{games}x")
        async with self.rig.serving():
            await self.cpu_of(self.submit, 100)
            await self.cpu_of(self.read, 100)
            await (await Table.started(self.rig, "galaxyng", self.games[0].tokens)).play_until(2)
            await asyncio.sleep(5)
            return self.rig.memory_mb()

    async def bytes_per_turn(self):
        """The stored rows of one played turn, without their indexes, and the CPU to compact it."""
        ids = [each.id for each in self.originals]
        async with self.rig.serving():
            for (galaxy, seat), sheet in self.sheets.items():
                await self.originals[galaxy].save(self.turn, seat, sheet, ready=True)
            await each_of(self.originals, lambda table: table.wait_for_step(self.turn + 1))
            # The copies from the burst are compacted too, so that there are enough to time.
            before = self.rig.cpu()
            due = "UPDATE step SET compact_at = opened_at WHERE number > $1"
            count = int((await self.rig.db.execute(due, self.turn)).split()[1])
            waiting = "SELECT count(*) FROM step WHERE number > $1 AND compact_at IS NOT NULL"
            while await self.rig.db.fetchval(waiting, self.turn):  # noqa: ASYNC110
                await asyncio.sleep(0.2)
            cpu = self.rig.cpu_since(before, count)
        total = 0
        for table, step in STEP_COLUMNS.items():
            query = f"""SELECT sum(pg_column_size(row.*)) FROM {table} AS row
                WHERE game_id = ANY($1) AND {step} = $2"""
            total += await self.rig.db.fetchval(query, ids, self.turn)
        return total / len(ids), cpu


async def _long_sheet(table, turn, seat):
    """The bot's orders, and then new ship types until the sheet is as long as a person's."""
    sheet = await table.bot_sheet(turn, seat) + "\n"
    while len(sheet) < SHEET_BYTES:
        mark = sheet.count("\n")
        sheet += f"D Escort_Mk{mark} {mark + 3}.25 2 2.50 4.75 0\n"
    return sheet
