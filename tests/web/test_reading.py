"""What the game screen tells: news, scores, endings, the past, the rules and who is who."""

import pytest
from playwright.async_api import expect

from starpost.game.settling import FIRST_TURN_FOR_A_DRAW
from starpost.rules import wording
from tests.services.players import PASSWORD, eventually, ok
from tests.web.browsing import PHONE, SMALL_PHONE

pytestmark = pytest.mark.slow

_AS_SCORES = """async (scores) => {
    const { points } = await import(new URL("lib/words.js", document.scripts[0].src));
    return scores.map(points);
}"""
FOREIGN_MANUAL = """# Mines

<img src=x onerror=alert(1)> Salt &amp; *ore*. [Trap](javascript:alert(1)), [file](../house.toml),
[web](https://example.org/), [below](#deep-shafts), ![a map](https://example.org/map.png).

<script>alert(1)</script>

## Basics

## Digging

### Deep shafts

| Depth | Yield |
|---|---|
| 3 | `<b>gold</b>` |
"""


@pytest.fixture
async def table(server):
    return await server.table("lanterns", options={"together": True})


async def test_a_new_turn_opens_on_its_news_which_leads_to_its_place(open_tab, table):
    tab = await open_tab(table.players[0], f"games/{table.id}", PHONE)
    await tab.choose("Map")

    await table.play(1, "dig 2", "say Hello")

    await expect(tab.panel.locator(".news .prose")).to_have_text(["You fought the rock.", "Hello"])
    await tab.press("You fought the rock.")
    await expect(tab.card.locator("h2")).to_have_text("Mine Miner 1")
    await expect(tab.page.locator("canvas")).to_be_visible()


async def test_new_news_starts_at_its_top_though_its_tab_was_hidden(open_tab, table):
    tab = await open_tab(table.players[0], f"games/{table.id}", SMALL_PHONE)
    await table.play(1, "dig 2", "say " + "Hello " * 100)
    await tab.is_at_step(2)
    await tab.panel.get_by_text("Full report").scroll_into_view_if_needed()
    heading = tab.panel.get_by_role("heading", name="news")
    await expect(heading).not_to_be_in_viewport()
    await tab.choose("Orders")

    await table.play(2, "dig 2", "say " + "Again " * 100)

    await expect(heading).to_have_text("Turn 3 news")
    await expect(heading).to_be_in_viewport()


async def test_a_past_step_asks_for_nothing(open_tab, server):
    me = await server.sign_up()
    game = ok(await me.post("/v1/practice-games", ruleset="sectors"))["id"]
    asked = ok(await me.get(f"/v1/games/{game}/steps/1/briefing"))["todo"][0]["text"]
    prompt = ok(await me.report(game, 1))["prompts"][0]["message"]
    tab = await open_tab(me, f"games/{game}")
    await tab.shows(asked, within=".panel")
    await tab.press("Ready")
    await tab.next_move(me, game, after=1)

    await tab.field("Earlier step").click()
    await tab.field("Step").fill("1")
    await tab.shows("Looking back: Set-up")
    await tab.page.get_by_text("Full report").click()

    await tab.shows("As text")
    for gone in ("To do", asked, prompt):
        await expect(tab.page.get_by_text(gone, exact=True)).to_have_count(0)


async def test_an_ending_says_who_won_and_the_game_can_be_replayed(open_tab, server):
    table = await server.table("lanterns", options={"together": True, "goal": 1})
    winner, loser = [await open_tab(each, f"games/{table.id}") for each in table.players]

    ok(await table.players[0].save(table.id, 1, "dig 3", ready=True))
    await loser.press("Ready")

    await winner.shows("You won", within=".ending")
    await loser.shows("Miner 1 won", within=".ending")
    await loser.shows((await table.master.game(table.id))["result"]["summary"], within=".ending")
    scores = [3, 12.5, 1234.567, 1000.125, 1000.375, 2.675]
    on_the_scoreboard = await loser.page.evaluate(_AS_SCORES, scores)
    assert on_the_scoreboard == [wording.number(score) for score in scores]
    await expect(loser.page.locator(".line-chart > svg polyline")).to_have_count(1)
    await loser.page.evaluate(
        """() => new MutationObserver(([{ target }]) => (window.told ||= target.textContent))
            .observe(document.querySelector(".map-caption"), { childList: true })"""
    )
    await loser.press("Replay the game")
    assert "Turn 1" in await eventually(lambda: loser.page.evaluate("window.told"))
    await loser.status_is("The game is over")


async def test_a_draw_is_not_shown_as_a_win(open_tab, table):
    for step in range(1, FIRST_TURN_FOR_A_DRAW):
        await table.play(step, "", "")
    tab = await open_tab(table.players[0], f"games/{table.id}")

    for player in table.players:
        ok(await player.request("PUT", f"/v1/games/{table.id}/votes/draw"))

    await tab.shows("You share a draw", within=".ending")
    await expect(tab.page.locator(".scoreboard .badge")).to_have_text(["Drew", "Drew"])
    await tab.go("games")
    await expect(tab.page.locator(".item .badge")).to_have_text(["Drawn"])


async def test_a_player_who_is_knocked_out_is_told_at_once(open_tab, table):
    async def knock_out(route):
        answer = await route.fetch()
        await route.fulfill(response=answer, json=await answer.json() | {"out": True})

    tab = await open_tab(table.players[0], f"games/{table.id}")
    await tab.page.route("**/steps/{2,3}/briefing", knock_out)
    await tab.choose("Rules")

    await table.play(1, "", "")

    await tab.shows("You are out of the game", within=".panel")
    await table.play(2, "", "")
    await tab.is_at_step(3)
    await tab.press("See how it happened")
    await tab.shows("Looking back: Turn 2.")


async def test_a_deadline_that_moves_says_why(open_tab, table):
    tab = await open_tab(table.players[0], f"games/{table.id}")

    ok(await table.master.post(f"/v1/games/{table.id}/steps/1/extend", by="P1D"))

    why = (await table.master.game(table.id))["deadline_reason"]
    await tab.shows(why, within=".toasts")
    await tab.page.reload()
    await tab.shows(why, within=".panel")


async def test_an_earlier_players_message_is_not_put_in_the_new_players_mouth(
    open_tab, server, table
):
    (reader, earlier), successor = table.players, await server.sign_up()
    path = f"/v1/games/{table.id}"
    ok(await earlier.post(f"{path}/press", text="I shall betray you"))
    ok(await table.master.post(f"{path}/seats/2/replace"))
    ok(await successor.post(f"{path}/seats/2/take"))

    for player in (reader, successor):
        tab = await open_tab(player, f"games/{table.id}")
        await tab.choose("Press")
        letter = tab.page.locator(".letter")
        await expect(letter.locator("strong")).to_have_text(f"Miner 2 ({earlier.name})")
        await expect(letter).to_contain_text("Earlier player of this seat")


async def test_a_revoked_sign_in_says_so_and_keeps_the_draft(open_tab, server):
    me = await server.sign_up()
    game = ok(await me.post("/v1/practice-games", ruleset="lanterns"))["id"]
    tab = await open_tab(me, f"games/{game}")
    tab.expected = ("401", "404")
    await tab.write("dig 1")
    await tab.status_is("Saved, not ready")
    await tab.page.route("**/events*", lambda route: None)
    await tab.page.reload()
    await tab.status_is("Saved, not ready")
    token = ok(await me.get("/v1/tokens/current"))["id"]
    await me.request("DELETE", f"/v1/tokens/{token}")

    await tab.write("dig 2")

    await expect(tab.page.locator("h1")).to_have_text("You were signed out")
    await tab.page.locator("main").get_by_role("button", name="Sign in").click()
    await tab.fill(Name=me.name, Password=PASSWORD)
    await tab.page.keyboard.press("Enter")
    await expect(tab.sheet).to_have_value("dig 2")


async def test_the_rules_are_searched_in_a_players_words(open_tab, server):
    table = await server.table("galaxyng")
    tab = await open_tab(table.players[0], f"games/{table.id}")
    await tab.choose("Rules")

    for spelling in ("colonise", "How do I colonize?"):
        await tab.fill(Search_the_rules="xyzzy")
        await tab.shows("The rules say nothing of")
        await tab.fill(Search_the_rules=spelling)
        await tab.shows("Unload", within=".order-help strong")


async def test_a_manual_can_hold_no_markup_and_no_link_but_to_the_web(open_tab):
    tab = await open_tab()
    await tab.page.route("**/rulesets/beacons/rules", lambda it: it.fulfill(body=FOREIGN_MANUAL))
    await tab.go("rules/beacons")
    manual = tab.page.locator(".manual")

    await tab.press("below")

    await expect(manual.get_by_role("cell", name="<b>gold</b>")).to_be_visible()
    await tab.shows("<img src=x onerror=alert(1)> Salt & ore. Trap, file, web, below, a map.")
    await tab.shows("<script>alert(1)</script>")
    await expect(manual.locator("img, script, b")).to_have_count(0)
    await expect(manual.locator("a")).to_have_attribute("href", "https://example.org/")
