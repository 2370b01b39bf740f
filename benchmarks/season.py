"""A Swiss season of 1,000 entrants on a cluster with default settings, and the cost of a draw.

python -m benchmarks.season [--entrants 1000] [--rounds 2] [--pairing-only]

Any refusal, such as a rate or a quota, stops it with an error.
"""

import argparse
import asyncio
import itertools
import json
import time
from collections import Counter
from random import Random

import uvloop

from benchmarks.cluster.games import stored_accounts
from benchmarks.cluster.rig import backends, each_of
from starpost.store.tables.leagues import Pairing
from starpost_gateway.leagues.draw import draw
from starpost_gateway.leagues.draw.field import Field, Format

ROUND = {"ruleset": "galaxyng", "seats": 2, "max_turns": 1, "same_map": True}
STANDINGS = """query ($season: String!) { standings(season: $season) { divisions { standings {
    rank account { id name } points played results { round game place points } } } } }"""


def slowest_pairing(entrants, pairing, seats, rounds):
    """The most CPU seconds that deciding one round's tables takes, with random results."""
    names, luck = [f"p{number}" for number in range(entrants)], Random(1)
    earlier, byes, points, slowest = [], Counter(), Counter(), 0
    for _ in range(rounds):
        began = time.process_time()
        drawn = draw(Field(names, earlier, byes, points), Format(pairing, seats, byes=True), luck)
        slowest = max(slowest, time.process_time() - began)
        earlier += drawn.tables
        byes.update(drawn.byes)
        for table in drawn.tables:
            points.update(dict(zip(luck.sample(table, seats), range(seats), strict=True)))
    return slowest


async def ask(rig, method, path, token=None, **body):
    return json.loads(await rig.call(method, path, token, **body))


async def until(look):
    while not (seen := await look()):  # noqa: ASYNC110
        await asyncio.sleep(2)
    return seen


async def start(rig, season, organiser):
    """Draws round 1, while another client keeps asking the same gateway for a small answer."""
    before, slowest = rig.cpu(), 0
    drawing = asyncio.create_task(rig.call("POST", f"{season}/start", organiser))
    while not drawing.done():
        began = time.monotonic()
        await rig.call("GET", "/v1/me", organiser)
        slowest = max(slowest, time.monotonic() - began)
        await asyncio.sleep(0.2)
    await drawing
    cpu = rig.cpu_since(before, 1000)
    return {
        "draw_gateway_cpu_s": cpu["gateway"],
        "draw_postgres_cpu_s": cpu["postgres"],
        "slowest_answer_meanwhile_s": slowest,
    }


async def play_round(rig, season, number):
    """Each entrant's token is their account's id."""

    async def started():
        tables = (await ask(rig, "GET", f"{season}/rounds/{number}/tables"))["items"]
        return {table["status"] for table in tables} == {"running"} and tables

    async def play(table):
        for entrant in table["entrants"]:
            path, token = f"/v1/games/{table['game']}/steps/1/orders", entrant["account"]["id"]
            await rig.call("PUT", path, token, text="", ready=True)

    await each_of(await until(started), play, at_once=4)


async def run_season(rig, entrants, rounds):
    organiser, *players = await stored_accounts(rig, entrants + 1)
    league = (await ask(rig, "POST", "/v1/leagues", organiser, name="Cup"))["id"]
    plan = {"name": "Open", "pairing": "swiss", "open_entry": False, "rounds": [ROUND] * rounds}
    season_id = (await ask(rig, "POST", f"/v1/leagues/{league}/seasons", organiser, **plan))["id"]
    season = f"/v1/seasons/{season_id}"
    await rig.call("POST", f"{season}/invitations", organiser, csv="\n".join(players))
    await each_of(players, lambda token: rig.call("PUT", f"{season}/entry", token), at_once=4)
    figures = await start(rig, season, organiser)
    print(json.dumps(figures), flush=True)
    for number in range(1, rounds + 1):
        await play_round(rig, season, number)

    async def has_finished():
        return (await ask(rig, "GET", season))["status"] == "finished"

    await until(has_finished)
    answer = await ask(rig, "POST", "/graphql", query=STANDINGS, variables={"season": season_id})
    assert "errors" not in answer, answer["errors"]
    [division] = answer["data"]["standings"]["divisions"]
    print("entrants by games played:", dict(Counter(s["played"] for s in division["standings"])))


async def main(args):
    async with backends() as rig, rig.serving():
        await run_season(rig, args.entrants, args.rounds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--pairing-only", action="store_true", help="no cluster: only the pairing")
    args = parser.parse_args()
    if not args.pairing_only:
        uvloop.run(main(args))
    else:
        for pairing, seats in itertools.product(Pairing, (2, 4)):
            seconds = slowest_pairing(args.entrants, pairing, seats, args.rounds)
            print(f"{pairing}, {seats} seats: {seconds:.2f} s")
