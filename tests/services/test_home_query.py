"""The query that draws a home screen costs about as many SQL statements for 50 games as for one."""

from unittest import mock

import pytest
from sqlalchemy import event

from starpost.monitoring.logs import request_id
from starpost.store import audience
from starpost.store.numbering import number_events
from starpost.store.prepared import DirectPool
from tests.services.players import ok
from tests.services.test_graph import HOME

pytestmark = pytest.mark.slow


async def number_events_uncounted(store, **options):
    """Numbering takes up to five statements, by whether a sweep was quicker and a minute began."""
    counted = request_id.set("numbering")
    try:
        return await number_events(store, **options)
    finally:
        request_id.reset(counted)


async def statements_of_home(server, player, games):
    """Those of every service. The request's id tells them from the sweeps' statements."""
    statements = []

    def note(_connection, _cursor, statement, *_):
        if request_id.get() == "home":
            statements.append(statement)

    async def note_and_run(pool, prepared, values):
        note(None, None, prepared.statement)
        return await run(pool, prepared, values)

    run = DirectPool.run  # These statements do not pass through SQLAlchemy.
    engines = [each.sync_engine for each in (server.host.store.readers, server.host.store.writers)]
    for engine in engines:
        event.listen(engine, "before_cursor_execute", note)
    with (
        mock.patch.object(DirectPool, "run", note_and_run),
        mock.patch.object(audience, "number_events", number_events_uncounted),
    ):
        named = {"X-Request-ID": "home"}
        response = await player.request("POST", "/graphql", named, json={"query": HOME})
    for engine in engines:
        event.remove(engine, "before_cursor_execute", note)

    reply = ok(response)
    assert "errors" not in reply, reply["errors"][0]
    shown = [entry["forGame"] for entry in reply["data"]["agenda"]["items"]]
    assert {game["id"]: game["orders"]["text"] for game in shown} == games
    assert all(game["report"]["briefing"]["goal"] for game in shown)
    return len(statements)


async def test_fifty_games_cost_about_as_many_statements_as_one(backends, parts):
    async with backends.server(parts, save_rate="1000/minute") as server:
        master, player, games = await server.sign_up(), await server.sign_up(), {}

        async def add_games(ruleset, count):
            for _ in range(count):
                game = await master.create(ruleset, visibility="private")
                ok(await master.post(f"/v1/games/{game}/invitations", name=player.name))
                ok(await player.post(f"/v1/games/{game}/seats"))
                ok(await master.post(f"/v1/games/{game}/seats", bot=True))
                ok(await master.post(f"/v1/games/{game}/start"))
                games[game] = f"; The sheet of {game}"
                ok(await player.save(game, 1, games[game]))

        # GalaxyNG's views hold personal data, which costs a statement more.
        await add_games("galaxyng", 1)
        for_one = await statements_of_home(server, player, games)
        await add_games("galaxyng", 9)
        await add_games("beacons", 40)
        for_fifty = await statements_of_home(server, player, games)

    assert 5 < for_one <= 15
    # Games of different rulesets may part into two batches, and over NATS into a few more.
    assert for_fifty <= for_one + (3 if parts == "embedded" else 12)
