"""`starpost serve` and `starpost cluster`, each as real processes."""

import dataclasses
import json
import socket
import sys
from functools import partial
from importlib.metadata import requires
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from typer.testing import CliRunner

from starpost.settings import Settings
from starpost_cli import data_folder, main, wiring
from starpost_cli.cluster.supervisor import local_cluster
from starpost_cli.failure import CannotRun
from starpost_cli.service_names import Service
from tests.cli.running import starpost, started
from tests.services.bots import GraphqlBot, RestBot, sheets_played
from tests.services.players import ok


@pytest.mark.slow
async def test_two_accounts_and_two_bots_play_ten_turns_on_the_cluster(scratch, tmp_path):
    async with started("cluster", scratch / "ten-turns") as lobby:
        table = await lobby.table("galaxyng", 2, bots=2, max_turns=10, schedule={"every": "PT1H"})
        rest = RestBot(table.players[0], table.id, "galaxyng")
        graphql = GraphqlBot(table.players[1], table.id, "galaxyng")
        for step in range(1, 11):
            if step in (3, 4):  # A new schedule holds from the next turn.
                pace = {"every": "PT12S" if step == 3 else "PT1H"}
                ok(await table.master.request("PUT", f"/v1/games/{table.id}/schedule", json=pace))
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
@pytest.mark.slow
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


@pytest.mark.parametrize("command", [wiring.embedded, local_cluster])
async def test_a_second_server_on_a_folder_is_refused(tmp_path, command):
    with data_folder.claimed(tmp_path), pytest.raises(CannotRun, match="another server is running"):
        await command(Settings(data=tmp_path, port=0))


@pytest.mark.slow
async def test_serve_holds_its_folder_against_a_second_serve(tmp_path):
    async with started("serve", tmp_path / "data") as lobby:
        second = starpost("serve", "--port", 0, "--data", tmp_path / "data")
        await lobby.sign_up()

    assert (second.returncode, second.stderr.count("\n")) == (1, 1)
    assert "another server is running" in second.stderr


@pytest.mark.parametrize(
    "command", [wiring.embedded, local_cluster, partial(wiring.clustered, name=Service.REPORTS)]
)
async def test_a_server_that_would_queue_mail_and_never_send_it_does_not_start(tmp_path, command):
    unused = {"database_url": f"sqlite:///{tmp_path}/unused", "nats_url": "unused"}

    with pytest.raises(CannotRun, match="set STARPOST_SMTP_URL"):
        await command(Settings(data=tmp_path, mail_from="galaxy@example.org", **unused))


async def test_sqlite_flushes_each_commit_out_of_the_drives_cache(tmp_path):
    async with wiring.open_store(Settings(data=tmp_path)) as store, store.writing() as db:
        assert (await db.connection.exec_driver_sql("PRAGMA fullfsync")).scalar() == 1


def test_windows_is_not_asked_for_uvloop_and_is_told_where_a_server_runs(monkeypatch):
    [uvloop] = [Requirement(each) for each in requires("starpost") if each.startswith("uvloop")]
    monkeypatch.setattr(main, "sys", SimpleNamespace(platform="win32"))

    result = CliRunner().invoke(main.app, ["migrate"])

    assert not uvloop.marker.evaluate({"sys_platform": "win32"})
    assert (result.exit_code, "WSL" in result.stderr) == (1, True)


@pytest.mark.slow
def test_a_simulation_needs_no_module_that_windows_lacks():
    program = (
        "import sys, subprocess, asyncio;"
        "sys.modules.update(dict.fromkeys(['uvloop', 'resource', 'fcntl', 'pwd', 'grp']));"
        "from starpost_cli.__main__ import main; main()"
    )

    result = starpost("-c", program, "simulate", "beacons", program=sys.executable)

    assert result.returncode == 0, result.stderr
