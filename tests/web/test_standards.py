"""Accessibility, types and weight."""

import asyncio
import shutil

import pytest

from starpost_web import SITE
from tests.services.players import eventually, ok
from tests.services.seasons import Season, play
from tests.web.browsing import DESKTOP, NODE_MODULES, PHONE

pytestmark = pytest.mark.slow

_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))"""


async def finished_season(server, players):
    season = await Season.plan(server)
    for player in players:
        ok(await season.try_to_enter(player))
    ok(await season.organiser.post(f"{season.path}/start"))

    async def drawn():
        return (await players[0].get(f"{season.path}/rounds/1/tables")).json().get("items")

    async def finished():
        return (await season.read())["status"] == "finished"

    [table] = await eventually(drawn)
    await play(table["game"], players)
    await eventually(finished)
    return season.id


@pytest.mark.parametrize(
    ("device", "theme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "desktop"]
)
async def test_axe_finds_nothing_serious_and_nothing_scrolls_sideways(
    open_tab, server, device, theme
):
    table = await server.table("galaxy2")
    me, rival = table.players
    await table.play(1, "explore\nrecruit Nobody 3", "")
    ok(await rival.post(f"/v1/games/{table.id}/press", text="Peace?"))
    season, unstarted = await finished_season(server, table.players), await me.create()
    tab = await open_tab(me, device=device, color_scheme=theme)
    axe, found = (NODE_MODULES / "axe-core/axe.min.js").read_text(), {}

    async def audit(screen):
        if not await tab.page.evaluate("'axe' in window"):
            await tab.page.evaluate(axe)
        found[screen] = await tab.page.evaluate(_VIOLATIONS)
        await tab.fits()

    pages = ["", "games", "host", "account", "leagues", "ratings/beacons"]
    for path in [*pages, f"seasons/{season}", f"games/{unstarted}", f"games/{table.id}"]:
        await tab.go(path)
        await audit(path)
    await tab.centre_on("Planet Seat1.Home")
    await audit("map")
    await tab.press("Collect")
    await tab.sheet.fill("nonsense")
    await tab.shows("Error, line 1")
    await audit("orders")
    for name, sign in [("Report", "Failed orders"), ("Press", "Peace?"), ("Game", "Terms")]:
        await tab.choose(name)
        await tab.shows(sign)
        await audit(name)
    await tab.press("Ask for a stand-in")
    await audit("dialog")

    assert {screen: violations for screen, violations in found.items() if violations} == {}


async def test_a_first_visit_and_its_first_game_load_under_200_kb_from_this_host(open_tab, server):
    tab = await open_tab(await server.sign_up())
    await tab.press("Play bots at GalaxyNG")
    await tab.status_is("No orders yet")

    loaded = await tab.page.evaluate(
        """performance.getEntries().filter((entry) => "transferSize" in entry)
            .map(({ name, transferSize }) => [name, transferSize])"""
    )

    assert all(name.startswith(str(server.http.base_url)) for name, _ in loaded)
    assert 50_000 < sum(size for _, size in loaded) < 200_000


async def test_its_types_agree_with_the_servers_openapi_document(server, tmp_path):
    async def run(tool, *arguments):
        process = await asyncio.create_subprocess_exec(
            NODE_MODULES / ".bin" / tool, *arguments, cwd=client, stdout=asyncio.subprocess.PIPE
        )
        output, _ = await process.communicate()
        assert process.returncode == 0, output.decode()

    client = shutil.copytree(SITE.parents[1], tmp_path / "web")
    (client / "openapi.json").write_bytes((await server.http.get("/openapi.json")).content)

    await run("openapi-typescript", "openapi.json", "-o", "openapi.d.ts")
    await run("tsc", "-p", "tsconfig.json")
    await run("tsc", "-p", "tsconfig.worker.json")
