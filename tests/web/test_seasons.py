"""An organiser runs whole seasons in the browser, while the entrants play through the API."""

import pytest
from playwright.async_api import expect

from tests.services.inboxes import caught_up
from tests.services.players import PASSWORD, eventually, ok
from tests.services.seasons import Season, column, halt, one_turn, people, seated
from tests.services.servers import FOR_TESTS, serving
from tests.web.browsing import SMALL_PHONE

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
async def server(tmp_path_factory):
    """One that fills inboxes. It has no webhook or device to send anything to."""
    values = {"data": tmp_path_factory.mktemp("data"), "deliver_every": "PT0.1S"}
    async with serving(FOR_TESTS | values) as running:
        yield running


async def open_planner(open_tab, organiser, name):
    league = ok(await organiser.post("/v1/leagues", name=name))["id"]
    return await open_tab(organiser, f"leagues/{league}"), league


async def plan(tab, organiser, league):
    await tab.press("Plan it")
    await tab.shows("Nobody has entered yet.")
    return Season(organiser, league, tab.page.url.rpartition("/")[2])


def in_dialog(tab, label):
    return tab.page.get_by_role("dialog").get_by_label(label)


async def submit(tab, verb):
    await tab.page.get_by_role("dialog").get_by_role("button", name=verb, exact=True).click()
    await expect(tab.page.get_by_role("dialog")).to_have_count(0)


async def play_round(season, number, order):
    """At each table the loser resigns, and the game master ends the game there."""
    for table in await season.tables(number):
        _, *losers = [player for player in order if player.id in seated(table)]
        await season.organiser.wait_for(table["game"], status="running")
        # Or a resignation could let the step be played, and the rules end the game first.
        ok(await season.organiser.post(f"/v1/games/{table['game']}/pause"))
        for loser in losers:
            ok(await loser.post(f"/v1/games/{table['game']}/resign"))
        ok(await season.organiser.post(f"/v1/games/{table['game']}/end"))


async def story(player, season):
    """The player's inbox for the season, oldest first, once it has their final place."""

    async def look():
        items = ok(await player.get("/v1/me/inbox", limit=200))["items"]
        told = [item for item in reversed(items) if item["season"] == season.id]
        return "season_placed" in column(told, "kind") and told

    return await eventually(look)


async def test_a_swiss_season_of_nine_with_a_late_entry_and_a_correction(open_tab, server):
    organiser, late, *early = await people(server, 10)
    order = [*early, late]
    tab, league = await open_planner(open_tab, organiser, "Swiss League")
    await tab.field("Pairing").select_option(index=1)
    await tab.fill(Name_of_the_season="Spring", Late_entry_until_round="2", Seats="2")
    await tab.press("Add rounds on other terms")
    await tab.shows("Round 4")
    await tab.field("Name").last.fill("Finale")
    await tab.field("Most turns").last.fill("7")
    await tab.page.get_by_text("Rounds 1 to 3").click()
    await tab.field("Rounds").first.fill("2")
    season = await plan(tab, organiser, league)
    await tab.press("Invite players…")
    await in_dialog(tab, "Account names").fill("\n".join(player.name for player in early))
    await submit(tab, "Invite")
    await season.enter(*early)
    await tab.press("Start the season…")
    await tab.shows("Round 1 is drawn for 8 entrants")
    await submit(tab, "Start the season")

    await caught_up(server)
    latecomer = await open_tab(late, f"seasons/{season.id}", device=SMALL_PHONE)
    await latecomer.shows("Open to anybody, until round 2 is drawn")
    await latecomer.press("Enter from round 2")
    await latecomer.shows("From round 2")
    await latecomer.fits()
    await play_round(season, 1, order)
    await season.tables(2)
    [first, *_] = await season.tables(1)
    loser = max(first["entrants"], key=lambda each: each["result"]["place"])["account"]
    await tab.page.reload()
    await tab.page.locator("summary", has_text="Round 1").click()
    await tab.press("Correct… Round 1, table 1")
    for each in first["entrants"]:
        place = "1st" if each["account"] == loser else "2nd"
        await in_dialog(tab, each["account"]["name"]).select_option(label=place)
    await in_dialog(tab, "Reason").fill("The wrong player resigned")
    await submit(tab, "Correct the result")
    await tab.shows("The wrong player resigned")
    await play_round(season, 2, order)
    await play_round(season, 3, order)
    [standings] = await season.final()
    await tab.page.reload()

    winner = standings[0]["account"]["name"]
    await tab.shows(f"{winner} has won the season.")
    rows = tab.page.get_by_role("table", name="Standings").get_by_role("row")
    await expect(rows).to_have_count(10)
    rounds = column((await season.read())["rounds"], "terms")
    assert [(each["name"], each["max_turns"]) for each in rounds] == [
        ("Round 1", 200),
        ("Round 2", 200),
        ("Finale", 7),
    ]
    for standing in standings:
        [player] = [each for each in order if each.id == standing["account"]["id"]]
        told = await story(player, season)
        opening = [] if player is late else ["season_invited", "round_drawn"]
        assert [kind for kind in column(told, "kind") if kind != "bye_given"] == [
            *opening,
            *("entered_late", "round_drawn", "result_corrected", "round_drawn"),
            *("season_ended", "season_placed"),
        ]
        assert column(told, "kind").count("bye_given") == len(standing["byes"])
        assert f"{winner} won." in told[-2]["text"]
        assert f"finished {standing['rank']}" in told[-1]["text"]


async def test_a_knockout_with_a_halted_table_and_a_changed_round(open_tab, server):
    organiser, *order = await people(server, 6)
    tab, league = await open_planner(open_tab, organiser, "Knockout League")
    await tab.field("Pairing").select_option(index=2)
    await tab.fill(Name_of_the_season="Cup", Rounds="1", Seats="2")
    season = await plan(tab, organiser, league)
    await season.enter(*order)
    await tab.press("Start the season…")
    await submit(tab, "Start the season")
    [table] = await season.tables(1)
    await halt(server, table["game"])
    await tab.page.reload()

    await tab.shows("Round 1 is waiting for 1 halted table.")
    await tab.press("Change the rounds…", "Add rounds on other terms")
    await in_dialog(tab, "Most turns").fill("9")
    await submit(tab, "Change them")
    await tab.shows("Round 2 was added.")
    await tab.press("Score… Round 1, table 1")
    await in_dialog(tab, "Seat 1").select_option(label="1st")
    await in_dialog(tab, "Seat 2").select_option(label="Forfeit")
    await in_dialog(tab, "Reason").fill("Seat 2 gave up")
    await submit(tab, "End and score the game")
    await play_round(season, 2, order)
    await play_round(season, 3, order)
    [standings] = await season.final()
    await tab.page.reload()

    await tab.shows(f"{standings[0]['account']['name']} has won the season.")
    await expect(tab.page.get_by_text("Out in round")).to_have_text(
        [f"Out in round {number}" for number in (3, 2, 2, 1)]
    )
    for player in order:
        kinds = column(await story(player, season), "kind")
        assert ("knocked_out" in kinds) == (player.id != standings[0]["account"]["id"])
        assert {"rounds_changed", "result_corrected", "season_ended"} <= set(kinds)


async def test_promotion_shows_once_earned_and_a_deleted_entrant_breaks_nothing(open_tab, server):
    leaver, order = await server.sign_up(), await people(server, 4)
    season = await Season.plan(server, one_turn(), one_turn(), divisions=["A", "B"], promote=1)
    await season.invite((leaver, "A"), (order[0], "A"), *((each, "B") for each in order[1:3]))
    await season.start(leaver, *order[:3])
    await season.play(1, [leaver, *order])
    second = await season.tables(2)
    ok(await leaver.post("/v1/me/deletion", password=PASSWORD))

    tab = await open_tab(None, f"seasons/{season.id}")
    await tab.shows("Deleted player")
    await tab.shows("In a place to go up")
    await expect(tab.page.get_by_text("Promoted")).to_have_count(0)
    for table in second:
        ok(await season.rule(table, 1, 2))
    await season.final()
    await tab.page.reload()

    await expect(tab.page.get_by_text("Promoted")).to_have_count(1)


async def test_a_table_on_a_shared_map_is_closed_but_offers_its_seats(open_tab, server):
    spectator, *order = await people(server, 5)
    season = await Season.plan(server, one_turn(same_map=True))
    await season.start(*order)
    [table, _] = await season.tables(1)
    [leaver] = [player for player in order if player.id == seated(table)[0]]
    await leaver.wait_for(table["game"], status="running")
    ok(await leaver.post(f"/v1/games/{table['game']}/seats/1/handover"))
    tab = await open_tab(spectator)
    tab.expected = ("403",)

    await tab.go(f"games/{table['game']}")
    await tab.shows("play on the same map")
    await tab.press("Take seat 1")

    await tab.status_is("No orders yet")


async def test_an_anonymous_table_is_scored_after_a_bot_has_taken_a_seat(open_tab, server):
    season = await Season.plan(server, one_turn(3, anonymous=True))
    await season.start(*await people(server, 3))
    [table] = await season.tables(1)
    await season.organiser.wait_for(table["game"], status="running")
    ok(await season.organiser.post(f"/v1/games/{table['game']}/seats/2/replace", bot=True))
    tab = await open_tab(season.organiser, f"seasons/{season.id}")

    await tab.page.get_by_role("button", name="Score…").click()
    await in_dialog(tab, "Seat 1").select_option(label="1st")
    await in_dialog(tab, "Seat 3").select_option(label="2nd")
    await in_dialog(tab, "Reason").fill("Seat 2 left")
    await submit(tab, "End and score the game")

    await tab.shows("seat 2 forfeits")


async def test_an_organiser_appoints_deducts_and_plans_the_next_season_on_a_phone(open_tab, server):
    helper, *order = await people(server, 3)
    season = await Season.plan(server, pairing="swiss")
    await season.start(*order)
    tab = await open_tab(season.organiser, "leagues", device=SMALL_PHONE)

    await tab.press("Organisers…")
    await in_dialog(tab, "Invite another").fill(helper.name)
    await submit(tab, "Invite")
    invited = await open_tab(helper, "leagues", device=SMALL_PHONE)
    await invited.fits()
    await invited.press("Accept")
    await invited.shows(f"Organised by {season.organiser.name}, {helper.name}.")
    await tab.go(f"seasons/{season.id}")
    await tab.fits()
    await tab.press("Settings…")
    await tab.fill(Name="Early spring")
    await submit(tab, "Save")
    await tab.shows("Orion Cup: Early spring")
    await tab.press("Deduct points…")
    await in_dialog(tab, "Entrant").select_option(label=order[0].name)
    await tab.fill(Points="1.5", Reason="Late again")
    await submit(tab, "Deduct")
    await tab.shows(f"{order[0].name}: 1.5 points were deducted.")
    await season.play(1, order)
    await season.final()
    await tab.page.reload()
    await tab.page.get_by_role("link", name="Plan the next season").click()
    await tab.fill(Name_of_the_season="Summer")
    await tab.page.get_by_text("Points, byes and divisions").click()
    await tab.fill(Points_by_place="3, 0,5")
    await tab.fits()
    await tab.press("Plan it")

    await tab.shows("Orion Cup: Summer")
    sequel = ok(await helper.get("/v1/seasons/" + tab.page.url.rpartition("/")[2]))
    assert [sequel[name] for name in ("follows", "pairing", "points")] == [
        season.id,
        "swiss",
        [3, 0.5],
    ]
    assert sequel["rounds"] == (await season.read())["rounds"]
