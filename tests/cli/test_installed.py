"""Starpost works when installed away from the checkout, with only its declared dependencies."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import started
from tests.services.players import ok

ROOT = Path(__file__).parents[2]
UV = ROOT / ".tools/uv/bin/uv"

pytestmark = pytest.mark.slow


def uv(*arguments):
    subprocess.run([UV, "--quiet", *arguments], check=True)


@pytest.fixture(params=["wheel", "git"])
def program(request, tmp_path):
    source = f"starpost @ git+{ROOT.as_uri()}"
    if request.param == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path, ROOT)
        [source] = tmp_path.glob("*.whl")
    uv("venv", "--python", sys.executable, tmp_path / "venv")
    pinned = ("--constraint", ROOT / "requirements.lock")
    uv("pip", "install", "--python", tmp_path / "venv/bin/python", *pinned, source)
    return tmp_path / "venv/bin/starpost"


async def test_an_installed_starpost_hosts_a_game(program, tmp_path):
    async with started("serve", tmp_path / "data", program) as lobby:
        table = await lobby.table("galaxyng", people=1, bots=1)
        await table.play(1, "C Orvani")
        report = ok(await table.players[0].report(table.id, 2))
        front_page = await lobby.http.get("/", follow_redirects=True)

    assert [each["text"] for each in report["outcomes"]] == ["C Orvani"]
    assert front_page.headers["content-type"].startswith("text/html")
