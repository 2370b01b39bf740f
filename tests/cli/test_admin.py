import asyncio

import pytest

from tests.cli.running import starpost, started
from tests.services.players import PASSWORD, Player, ok, refusal


@pytest.mark.slow
@pytest.mark.parametrize("command", ["serve", "cluster"])
async def test_the_operator_closes_sign_ups_and_makes_an_administrator(scratch, command):
    data = scratch / f"admin-{command}"

    async def admin(*arguments):
        return await asyncio.to_thread(starpost, "admin", *arguments, "--data", data)

    async with started(command, data) as lobby:
        assert (await admin("sign-ups", "close")).stdout == "Sign-ups are closed.\n"
        password = (await admin("create", " Вега ")).stdout.split()[-1]
        again = await admin("create", "вега")

        signing_up = await lobby.anybody.post("/v1/accounts", name="Late", password=PASSWORD)
        assert refusal(signing_up) == (403, "sign_ups_closed")
        token = ok(await lobby.anybody.post("/v1/tokens", name="Вега", password=password))["token"]
        assert ok(await Player(lobby.http, token=token).get("/v1/me"))["administrator"]
        assert (again.returncode, again.stderr) == (1, "starpost: That name is taken.\n")


def test_a_mistyped_data_folder_is_not_taken_for_an_empty_server(tmp_path):
    result = starpost("admin", "suspend", "Ada", "--data", tmp_path / "dta")

    assert result.returncode == 1
    assert "there is no database" in result.stderr
    assert not (tmp_path / "dta").exists()
