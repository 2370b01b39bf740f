"""Games to measure: a few are played through the API, and the rest are copies of their rows."""

import asyncio
import json
from dataclasses import dataclass
from datetime import UTC, datetime

import msgspec
from sqlmodel import SQLModel

from benchmarks.cluster.rig import each_of
from starpost.play.registry import load_ruleset
from starpost.rules import Dice
from starpost.store.database import Store
from starpost.store.tables import Account, Token
from starpost_gateway.api.callers import token_digest

STEP_COLUMNS = {"step": "number", "stored_view": "step", "view_frame": "step", "submission": "step"}
LAST_STEP_OF_BOTS = 30
"""Later sheets are empty, or a bot would have won before a late turn could be measured."""


async def sign_up(rig, name):
    who = {"name": name, "password": "a benchmark's own"}
    await rig.call("POST", "/v1/accounts", **who)
    return json.loads(await rig.call("POST", "/v1/tokens", **who))["token"]


async def stored_accounts(rig, count):
    """Tokens of an account each. They are stored directly, since hashing passwords is slow."""
    now, names = datetime.now(UTC), [f"player{number}" for number in range(count)]
    store = Store(rig.postgres.url())
    async with store.writing() as db:
        await db.add(
            *(Account(id=n, name=n, name_key=n, password_hash="", created_at=now) for n in names)
        )
        await db.add(*(Token(account_id=n, digest=token_digest(n), created_at=now) for n in names))
    await store.close()
    return names


@dataclass
class Table:
    rig: object
    ruleset: object
    id: str
    tokens: list

    @classmethod
    async def started(cls, rig, ruleset, tokens, master=None, options=None):
        master = master or tokens[0]
        terms = {"name": "Benchmark", "ruleset": ruleset, "seats": len(tokens)}
        terms["options"] = options or {}
        game = json.loads(await rig.call("POST", "/v1/games", master, **terms))["id"]
        for token in tokens:
            await rig.call("POST", f"/v1/games/{game}/seats", token)
        await rig.call("POST", f"/v1/games/{game}/start", master)
        return cls(rig, load_ruleset(ruleset), game, tokens)

    async def game(self):
        return json.loads(await self.rig.call("GET", f"/v1/games/{self.id}"))

    async def awaited(self):
        return [each["seat"] for each in (await self.game())["players"] if each["duty"] == "must"]

    async def report(self, step, seat):
        path = f"/v1/games/{self.id}/steps/{step}/report"
        return await self.rig.call("GET", path, self.tokens[seat - 1])

    async def view(self, step, seat):
        return msgspec.json.decode(await self.report(step, seat), type=self.ruleset.view_type)

    async def bot_sheet(self, step, seat):
        return self.ruleset.bot(await self.view(step, seat), Dice(bytes(32)).stream(step, seat))

    async def save(self, step, seat, text, ready=False):
        path = f"/v1/games/{self.id}/steps/{step}/orders"
        return await self.rig.call("PUT", path, self.tokens[seat - 1], text=text, ready=ready)

    async def play_until(self, last):
        async def play(seat):
            sheet = await self.bot_sheet(step, seat) if step <= LAST_STEP_OF_BOTS else ""
            await self.save(step, seat, sheet, ready=True)

        for step in range(1, last):
            await each_of(await self.awaited(), play)
            await self.wait_for_step(step + 1)

    async def wait_for_step(self, step, look_every=0.05):
        while (await self.game())["step"] < step:  # noqa: ASYNC110
            await asyncio.sleep(look_every)


async def copy_games(rig, originals, count, prefix):
    """Copies, each with the open step and its sheets but no earlier history."""
    ids = [f"{prefix}{number}" for number in range(count)]
    sources = [originals[number % len(originals)] for number in range(count)]
    for table in SQLModel.metadata.sorted_tables:
        key = "id" if table.name == "game" else "game_id"
        if key not in table.primary_key.columns:
            continue
        columns = [f'"{name}"' for name in table.columns.keys() if name != key]  # noqa: SIM118
        step = STEP_COLUMNS.get(table.name)
        await rig.db.execute(
            f"""INSERT INTO "{table.name}" ({key}, {", ".join(columns)})
            SELECT copy.id, {", ".join(f"old.{name}" for name in columns)}
            FROM unnest($1::text[], $2::text[]) AS copy (id, original)
            JOIN game ON game.id = copy.original
            JOIN "{table.name}" AS old ON old.{key} = copy.original
            {f"WHERE old.{step} = game.step" if step else ""}""",
            ids,
            [each.id for each in sources],
        )
    await rig.db.execute("ANALYZE")
    return [Table(rig, old.ruleset, new, old.tokens) for new, old in zip(ids, sources, strict=True)]


async def make_due(rig, prefix):
    """Their clocks start now, or they would be given back the benchmark's own restarts."""
    await rig.db.execute(
        "UPDATE game SET deadline = $1, due_at = $1, wake_at = $1, ticking_since = $1"
        " WHERE starts_with(id, $2)",
        await rig.db.fetchval("SELECT now() AT TIME ZONE 'UTC'"),
        prefix,
    )
