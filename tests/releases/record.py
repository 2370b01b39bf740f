"""Records what this release stores, for every later one to open. `make release-fixtures` runs it.

A set is a folder named after its release. It has a database with a finished and a running game of
each ruleset, the archives of the finished ones, and what the API said about them all.
"""

import asyncio
import gzip
import json
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from starpost.play.registry import load_ruleset, ruleset_ids
from starpost.settings import Settings
from starpost_cli import backups
from tests.services.bots import RestBot
from tests.services.players import eventually, ok
from tests.services.servers import FOR_TESTS, serving

SETS = Path(__file__).parent
PLAYER = "Ada"


async def play(player, game, ruleset, until):
    bot = RestBot(player, game, ruleset)

    async def move():
        now = await player.game(game)
        assert now["status"] != "halted", now["halt_reason"]
        if until(now):
            return now
        if now["players"][0]["duty"] == "must" and not now["players"][0]["ready"]:
            await bot.act()
        return None

    return await eventually(move)


def finished(game):
    return game["status"] == "finished"


async def start(player, ruleset, max_turns):
    seats = max(2, load_ruleset(ruleset).min_seats)
    game = await player.create(ruleset, seats, max_turns=max_turns, schedule={"every": "P1D"})
    ok(await player.post(f"/v1/games/{game}/seats"))
    for _ in range(seats - 1):
        ok(await player.post(f"/v1/games/{game}/seats", bot=True))
    ok(await player.post(f"/v1/games/{game}/start"))
    return game


async def record_games(player, ruleset, folder):
    """The running game is left in its third turn or so, with a draft that is yet to be played."""
    over, game = await start(player, ruleset, 3), await start(player, ruleset, 5)
    await play(player, over, ruleset, until=finished)
    archive = (await player.get(f"/v1/games/{over}/archive")).raise_for_status()
    (folder / f"{ruleset}.archive.json.gz").write_bytes(gzip.compress(archive.content))

    def awaited_in_turn_3(now):
        seat = now["players"][0]
        return now["turn"] >= 3 and seat["duty"] == "must" and not seat["ready"]

    step = (await play(player, game, ruleset, until=awaited_in_turn_3))["step"]
    await RestBot(player, game, ruleset).act(ready=False)
    ok(await player.post(f"/v1/games/{game}/press", text="Until the next release 🚀"))
    paths = [f"{over}/archive", f"{game}/press", f"{game}/steps/{step}/report"]
    answers = {path: ok(await player.get(f"/v1/games/{path}")) for path in paths}
    draft = ok(await player.orders(game, step))["text"]
    return {"game": game, "step": step, "draft": draft, "answers": answers}


async def record(folder):
    with tempfile.TemporaryDirectory() as data:
        values = FOR_TESTS | {"data": data}
        async with serving(values) as server:
            player = await server.sign_up(PLAYER)
            games = {each: await record_games(player, each, folder) for each in ruleset_ids()}
        backup = Path(data) / "backup"
        await backups.back_up(backup, Settings(**values))
        (folder / "starpost.sqlite.gz").write_bytes(gzip.compress(backup.read_bytes()))
    (folder / "games.json.gz").write_bytes(gzip.compress(json.dumps(games).encode()))


def main():
    release = version("starpost")
    if subprocess.check_output(["git", "tag", "--list", release, f"v{release}"], cwd=SETS):
        sys.exit(f"{release} has been released, so its set must stay. Raise the version first.")
    with tempfile.TemporaryDirectory() as draft:
        asyncio.run(record(Path(draft)))
        shutil.rmtree(SETS / release, ignore_errors=True)
        shutil.copytree(draft, SETS / release)
    print(f"Recorded {SETS / release}")


if __name__ == "__main__":
    main()
