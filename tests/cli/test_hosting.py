"""`starpost serve` and `starpost cluster`, each as real processes."""

import dataclasses
import json
import socket

import pytest

from tests.cli.running import starpost, started
from tests.services.bots import GraphqlBot, RestBot, sheets_played
from tests.services.players import ok


async def test_two_accounts_and_two_bots_play_ten_turns_on_the_cluster(scratch, tmp_path):
    async with started("cluster", scratch / "ten-turns") as lobby:
        table = await lobby.table("galaxyng", 2, bots=2, max_turns=10, schedule={"every": "PT12S"})
        rest = RestBot(table.players[0], table.id, "galaxyng")
        graphql = GraphqlBot(table.players[1], table.id, "galaxyng")
        for step in range(1, 11):
            await rest.act()
            # In turn 4 one sheet stays a draft, so that only the deadline can end the turn.
            await graphql.act(ready=step != 4)
            await table.wait_for(step + 1)
        game = await table.master.game(table.id)
        archive = ok(await lobby.anybody.get(f"/v1/games/{table.id}/archive"))
        draft = ok(await graphql.player.orders(table.id, 4))

    assert (game["status"], game["result"]["reason"]) == ("finished", "turn_limit")
    assert not draft["ready"]
    assert list(rest.sheets) == list(graphql.sheets) == list(range(1, 11))
    assert [sheets_played(archive, seat) for seat in (1, 2)] == [rest.sheets, graphql.sheets]

    file = tmp_path / "archive.json"
    file.write_text(json.dumps(archive))
    assert starpost("verify", file).returncode == 0

    archive["steps"][4]["sheets"]["1"] += "\nC Forgers"
    file.write_text(json.dumps(archive))
    forged = starpost("verify", file)
    assert forged.returncode == 1
    assert "step 5 does not lead to the recorded state" in forged.stderr


@pytest.mark.parametrize("command", ["serve", pytest.param("cluster", marks=pytest.mark.slow)])
async def test_a_game_and_its_sheets_outlast_a_restart(scratch, command):
    data = scratch / f"restarted-{command}"
    async with started(command, data) as lobby:
        table = await lobby.table("galaxyng", people=2)
        ok(await table.players[0].save(table.id, 1, "C Orvani", ready=True))

    async with started(command, data) as lobby:
        first, second = (dataclasses.replace(each, http=lobby.http) for each in table.players)
        ok(await second.save(table.id, 1, "", ready=True))
        await second.wait_for(table.id, step=2)
        report = await first.report(table.id, 2, {"Accept": "text/plain"})

    assert "Orvani" in report.text


def test_a_port_in_use_is_named_without_a_traceback(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = starpost("serve", "--port", taken.getsockname()[1], "--data", tmp_path)

    assert result.returncode == 1
    assert "already in use" in result.stderr
    assert "Traceback" not in result.stderr
