"""A newcomer plays every game, with nothing in the client that knows any of them."""

import re
import secrets

import msgspec
import pytest
from playwright.async_api import expect

from starpost.play.registry import load_ruleset
from starpost.play.setup import read_options
from starpost.rules import Dice
from tests.services.players import PASSWORD, Player, eventually, ok
from tests.web.browsing import DESKTOP, PHONE

pytestmark = pytest.mark.slow

# An order, the field to fill from the map with the kind of own shape to tap, and what to type.
FORMS = {
    "beacons": ("Dig", None, {"Shifts": "2"}),
    "galaxy2": ("Refuge", ("planet", "planet"), {}),
    "galaxyng": ("Produce", ("planet", "planet"), {"Product": "CAP"}),
    "orion": ("Forbid", ("hex", "hex"), {}),
    "sectors": ("Pass", None, {}),
    "silverfall": ("Name planet", ("planet", "planet"), {"Name": "Haven"}),
}
EITHER_WIDTH = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])


async def my_move(tab, me, game, after):
    """Waits for the next step that needs the player, on the server and then on the screen."""

    async def look():
        now = await me.game(game)
        return now if now["step"] > after and now["players"][0]["duty"] == "must" else None

    now = await eventually(look)
    await tab.is_at_step(now["step"])
    await tab.status_is("No orders yet")
    await tab.choose("Orders")
    return now


async def order_by_form(tab, scene, title, pick, typed):
    """Returns the values that the order must have."""
    values = dict(typed)
    if pick:
        shapes = scene["bodies"] + scene["cells"]
        shape = next(s for s in shapes if s["kind"] == pick[1] and s["owner"] == 1)
        values[pick[0]] = shape["word"]
        await tab.centre_on(f"{shape['kind'].title()} {shape['word']}")
        await tab.choose("Orders")
    await tab.press("Add an order")
    await tab.fits()
    await tab.page.locator(".catalogue").get_by_text(title, exact=True).click()
    if pick:
        await tab.press(f"Pick {pick[0]} on the map")
        await tab.tap_centre()
    await tab.fill(**typed)
    await tab.fits()
    await tab.press("Add to sheet")
    await tab.status_is("Saved, not ready")
    return {name.lower(): value for name, value in values.items()}


@EITHER_WIDTH
@pytest.mark.parametrize("ruleset_id", FORMS)
async def test_a_newcomer_plays_a_turn_by_form_and_one_by_text(
    open_tab, server, ruleset_id, device
):
    ruleset, name = load_ruleset(ruleset_id), f"Newcomer {secrets.token_hex(3)}"
    tab = await open_tab(device=device)
    await tab.fits()
    await tab.press(f"Play bots at {ruleset.name}")
    await tab.fill(Name=name, Password=PASSWORD)
    await tab.press("Create account")
    await tab.page.wait_for_url(re.compile("#/games/."))
    game = tab.page.url.rpartition("/")[2]
    token = ok(await server.anybody.post("/v1/tokens", name=name, password=PASSWORD))["token"]
    me = Player(server.http, token=token)

    now = await my_move(tab, me, game, after=0)
    while now["turn"] == 0:
        for prompt in ok(await me.report(game, now["step"]))["prompts"]:
            await tab.press(prompt["answers"][0])
        await tab.press("Ready")
        now = await my_move(tab, me, game, now["step"])

    first = now["step"]
    scene = ok(await me.get(f"/v1/games/{game}/steps/{first}/scene"))
    values = await order_by_form(tab, scene, *FORMS[ruleset_id])
    await tab.press("Ready")
    second = (await my_move(tab, me, game, first))["step"]
    [order] = ok(await me.orders(game, first))["orders"]
    assert {name: str(order[name]) for name in values} == values

    view = msgspec.json.decode((await me.report(game, second)).content, type=ruleset.view_type)
    sheet = ruleset.bot(view, Dice(bytes(32)).stream(second))
    await tab.sheet.fill(sheet)
    await tab.press("Ready")
    await my_move(tab, me, game, second)
    assert ok(await me.orders(game, second))["text"] == sheet
    await expect(tab.sheet).to_have_value("")
    for each in ("Report", "Press", "Game"):
        await tab.choose(each)
        await tab.fits()


@pytest.mark.parametrize("ruleset_id", FORMS)
async def test_forms_give_back_every_example_order_and_every_default(open_tab, server, ruleset_id):
    schemas = ok(await server.anybody.get(f"/v1/rulesets/{ruleset_id}/schemas"))
    tab = await open_tab()

    read = await tab.page.evaluate(
        """async ({ order: root, options, choices }) => {
            const base = document.querySelector("script").src;
            const { fields, changedFields } = await import(new URL("forms/fields.js", base));
            const { ordersOf } = await import(new URL("forms/schema.js", base));
            const { h } = await import(new URL("lib/dom.js", base));
            const settings = [options, choices].map(changedFields);
            const box = document.body.appendChild(h("div", {}, settings.map(({ node }) => node)));
            for (let shut; (shut = box.querySelector("details:not([open])")); ) {
                shut.open = true;
                shut.dispatchEvent(new Event("toggle"));
            }
            const orders = ordersOf(root).map((order) => {
                const [value] = order.examples;
                return [value, fields(order, { root, value }).read()];
            });
            return JSON.stringify({ changes: settings.map((each) => each.read()), orders });
        }""",
        schemas,
    )

    read, ruleset = msgspec.json.decode(read), load_ruleset(ruleset_id)
    language, (options, choices) = ruleset.language, read["changes"]
    assert (read_options(ruleset, options), choices) == (ruleset.options_type(), {})
    assert len(read["orders"]) == len(language.kinds)
    for example, from_form in read["orders"]:
        assert language.from_json([from_form]) == language.from_json([example])


async def test_problems_show_at_their_lines_and_ready_asks_first(open_tab, server):
    table = await server.table(options={"together": True})
    tab = await open_tab(table.players[0], f"games/{table.id}")

    await tab.sheet.fill("dig 2\n\ndigg 1")

    await tab.shows("There is no order digg. Did you mean dig?")
    await expect(tab.page.locator(".lines > .error")).to_have_text(["digg 1"])
    await tab.shows("2 shifts", within=".preview")
    await tab.press("Ready", "Ready anyway")
    await tab.status_is("Saved and ready")
    await tab.sheet.fill("dig 2")
    await tab.status_is("Saved, not ready")
    saved = ok(await table.players[0].orders(table.id, 1))
    assert (saved["text"], saved["ready"]) == ("dig 2", False)


async def test_a_turn_arrives_live_and_the_slider_looks_back(open_tab, server):
    table = await server.table(options={"together": True})
    first, second = [await open_tab(player, f"games/{table.id}") for player in table.players]
    agenda = await open_tab(table.players[0], "games")
    await agenda.shows(re.compile(r"23 h 5\d min left"))

    await first.sheet.fill("say Good luck\ndig 9")
    await first.press("Ready", "Ready anyway")
    await first.status_is("Saved and ready")
    await second.press("Ready")

    await first.shows("Turn 2", within=".headline")
    await agenda.shows("Turn 2")
    await first.press("See why")
    await first.shows("dig 9", within=".report .notice")
    await first.shows("Good luck", within=".report")
    await first.press("Earlier step")
    await first.shows("Turn 1 report")
    await first.choose("Orders")
    await expect(first.field("Your orders")).to_have_text("say Good luck\ndig 9")
    await first.press("Back to now")
    await first.status_is("No orders yet")


async def test_a_long_table_sorts_and_filters(open_tab, server):
    table = await server.table("galaxyng", people=1, bots=3)
    sites = ok(await table.players[0].report(table.id, 1))["galaxy"]
    tab = await open_tab(table.players[0], f"games/{table.id}")
    await tab.choose("Report")
    await tab.page.locator("summary", has_text="Galaxy").click()
    grid = tab.page.get_by_role("table", name="Galaxy")

    await grid.get_by_role("button", name="X", exact=True).click()
    eastmost = max(sites, key=lambda site: site["x"])
    await expect(grid.locator("td").first).to_have_text(str(eastmost["id"]))
    await tab.fill(Filter_Galaxy="no such planet")
    await tab.shows("No row matches.")


async def test_the_map_pans_zooms_and_gives_orders_from_the_keyboard(open_tab, server):
    table = await server.table("galaxyng", people=1, bots=1)
    home = ok(await table.players[0].report(table.id, 1))["planets"][0]["name"]
    tab = await open_tab(table.players[0], f"games/{table.id}")
    canvas, title = tab.page.locator("canvas"), tab.page.locator(".map-card h2")
    await tab.centre_on(f"Planet {home}")
    await tab.press("Zoom in", "Zoom in", "Close")
    box = await canvas.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    await tab.page.mouse.move(x, y)
    await tab.page.mouse.down()
    await tab.page.mouse.move(x + 150, y - 90, steps=3)
    await tab.page.mouse.up()
    await expect(title).to_have_count(0)
    await tab.page.mouse.wheel(0, -400)
    await tab.page.mouse.click(x + 150, y - 90)
    await expect(title).to_have_text(f"Planet {home}")

    await canvas.press("Escape")
    await tab.press("Add an order")
    await tab.page.locator(".catalogue").get_by_text("Claim", exact=True).click()
    await tab.press("Pick planet on the map")
    for key in ("n", "Enter"):
        await tab.page.keyboard.press(key)
    await expect(tab.field("Planet")).to_have_value(home)


async def test_two_fingers_zoom_about_the_point_between_them(open_tab, server):
    table = await server.table()
    tab = await open_tab(table.players[0], f"games/{table.id}", PHONE)
    await tab.centre_on("Miner 1")
    await tab.press("Close")
    box = await tab.page.locator("canvas").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    devtools = await tab.page.context.new_cdp_session(tab.page)

    async def touch(kind, *reaches):
        fingers = [{"x": x, "y": y - 40 + reach, "id": n} for n, reach in enumerate(reaches)]
        await devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    await touch("touchStart", -25, 25)
    await touch("touchMove", -100, 100)
    await touch("touchEnd")
    # The mine lay 40 pixels below the fingers, which have spread fourfold.
    await tab.page.touchscreen.tap(x, y - 40 + 160)

    await expect(tab.page.locator(".map-card h2")).to_have_text("Mine Miner 1")
