"""The sheet as text, forms for a ruleset without actions, the full report and the map."""

import asyncio
import re

import msgspec
import pytest
from playwright.async_api import expect

from starpost.play.registry import load_ruleset
from starpost.play.setup import read_options
from tests.services.players import ok
from tests.web.browsing import GAMES, PHONE

pytestmark = pytest.mark.slow


async def test_a_ruleset_without_actions_is_played_by_forms_from_its_schema(open_tab, server):
    table = await server.table(options={"together": True})
    tab = await open_tab(table.players[0], f"games/{table.id}", PHONE)

    await tab.choose("Orders")
    await tab.page.get_by_role("button", name="in your own turn").click()
    await tab.fill(Shifts="2")
    await tab.press("Add order")

    await tab.has_orders("dig 2")
    await tab.status_is("Saved, not ready")
    assert ok(await table.players[0].orders(table.id, 1))["text"] == "dig 2\n"


@pytest.mark.parametrize("ruleset_id", GAMES)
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

    await tab.write("dig 2\n\ndigg 1")

    await tab.shows("There is no order digg. Did you mean dig?")
    await expect(tab.page.locator(".lines > .error")).to_have_text(["digg 1"])
    await tab.page.get_by_text("Forecast", exact=True).click()
    await tab.shows("2 shifts", within=".preview")
    await tab.press("Ready", "Ready anyway")
    await tab.status_is("Saved and ready")
    await tab.write("dig 2")
    await tab.status_is("Saved, not ready")
    saved = ok(await table.players[0].orders(table.id, 1))
    assert (saved["text"], saved["ready"]) == ("dig 2", False)


async def test_a_turn_arrives_live_and_the_slider_looks_back(open_tab, server):
    table = await server.table(options={"together": True})
    first, second = [await open_tab(player, f"games/{table.id}") for player in table.players]
    agenda = await open_tab(table.players[0], "games")
    await agenda.shows(re.compile(r"23 h 5\d min left"))

    await first.write("say Good luck\ndig 9")
    await first.press("Ready", "Ready anyway")
    await first.status_is("Saved and ready")
    await second.press("Ready")

    await first.shows("Turn 2", within=".headline")
    await agenda.shows("Turn 2")
    await first.shows("“dig 9” was refused", within=".news")
    await first.shows("Good luck", within=".report")
    await first.press("Earlier step")
    await first.shows("Looking back: Turn 1")
    await first.choose("Orders")
    await expect(first.panel.locator(".sentence")).to_have_text(['say "Good luck"', "dig 9"])
    await first.press("Back to now")
    await first.status_is("No orders yet")


async def test_a_long_table_sorts_and_filters(open_tab, server):
    table = await server.table("galaxyng", people=1, bots=3)
    sites = ok(await table.players[0].report(table.id, 1))["galaxy"]
    tab = await open_tab(table.players[0], f"games/{table.id}")
    await tab.page.get_by_text("Full report").click()
    await tab.page.locator("summary", has_text="Galaxy").click()
    grid = tab.page.get_by_role("table", name="Galaxy")

    await grid.get_by_role("button", name="X", exact=True).click()
    eastmost = max(sites, key=lambda site: site["x"])
    await expect(grid.locator("td").first).to_have_text(str(eastmost["id"]))
    await tab.fill(Filter_Galaxy="no such planet")
    await tab.shows("No row matches.")


async def centred(tab, name):
    """Finds a shape and closes its card. It then lies in the middle of what the card left free."""
    await tab.centre_on(name)
    box, card = await tab.page.locator("canvas").bounding_box(), await tab.card.bounding_box()
    await tab.press("Close")
    if card["width"] == box["width"]:
        return box["width"] / 2, (box["y"] + card["y"]) / 2
    below_search = box["y"] + 38
    return (card["x"] + card["width"] + box["width"]) / 2, (
        below_search + box["y"] + box["height"]
    ) / 2


async def test_the_map_pans_zooms_and_is_used_from_the_keyboard(open_tab, server):
    table = await server.table()
    tab = await open_tab(table.players[0], f"games/{table.id}")
    canvas, title = tab.page.locator("canvas"), tab.card.locator("h2")
    x, y = await centred(tab, "Miner 1")

    await tab.page.mouse.move(x, y)
    await tab.page.mouse.down()
    await tab.page.mouse.move(x - 150, y + 30, steps=3)
    await tab.page.mouse.up()
    await expect(title).to_have_count(0)
    await tab.page.mouse.wheel(0, -400)
    await tab.page.mouse.click(x - 150, y + 30)
    await expect(title).to_have_text("Mine Miner 1")

    held = asyncio.Queue()
    await tab.page.route("**/actions", lambda route: held.put_nowait(route))
    await canvas.press("n")
    await expect(title).to_have_text("Mine Miner 2")
    await canvas.press("Enter")
    await expect(title).to_be_focused()
    # The card is drawn again when its actions arrive.
    first_title = await title.element_handle()
    await (await held.get()).continue_()
    await first_title.wait_for_element_state("hidden")
    await expect(title).to_be_focused()
    await tab.page.keyboard.press("Escape")
    await expect(tab.card).to_be_hidden()
    await expect(canvas).to_be_focused()


async def test_two_fingers_zoom_about_the_point_between_them(open_tab, server):
    table = await server.table()
    tab = await open_tab(table.players[0], f"games/{table.id}", PHONE)
    x, y = await centred(tab, "Miner 1")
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
