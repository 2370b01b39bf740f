import asyncio

import pytest

from starpost.bus.messages import SAVE_ADVANCE_SHEET, SaveAdvanceSheet
from starpost.errors import ApiError
from starpost.play.replay import verify
from tests.services.players import ok, refusal

TOGETHER = {"together": True, "goal": 1000}


async def ahead(player, table, turn, **body):
    return await player.request("PUT", f"/v1/games/{table.id}/advance-orders/{turn}", json=body)


async def waiting(player, table):
    page = ok(await player.get(f"/v1/games/{table.id}/advance-orders"))
    return [each["turn"] for each in page["items"]]


async def test_the_last_sheet_sent_ahead_is_its_turns_first_revision(server):
    table = await server.table(options=TOGETHER)
    ada, rival = table.players
    for turn, text in ((2, "dig 1"), (2, "dig 2"), (3, "dig 3"), (4, "dig 1")):
        ok(await ahead(ada, table, turn, text=text))
    ok(await ada.delete(f"/v1/games/{table.id}/advance-orders/4"))
    assert [await waiting(each, table) for each in (ada, rival)] == [[2, 3], []]

    await table.play(1, "", "")

    sheet = ok(await ada.orders(table.id, 2))
    assert (sheet["text"], sheet["revision"], sheet["ready"]) == ("dig 2", 1, False)
    assert await waiting(ada, table) == [3]
    assert ok(await ada.save(table.id, 2, "dig 1"))["revision"] == 2


async def test_turns_for_which_all_are_ready_run_at_once_and_replay(server):
    table = await server.table(options=TOGETHER, max_turns=3)
    for player in table.players:
        for turn in (2, 3):
            ok(await ahead(player, table, turn, text="dig 2", ready=True))

    await table.play(1, "", "")

    await table.wait_for(status="finished")
    verify((await table.master.get(f"/v1/games/{table.id}/archive")).content)
    assert ok(await table.players[0].report(table.id, 4))["hoards"]["1"] >= 4


async def test_only_a_seat_may_send_ahead_and_only_for_a_turn_to_come(server):
    table = await server.table(max_turns=5)
    ada = table.players[0]

    assert refusal(await ahead(ada, table, 1, text="")) == (409, "turn_not_ahead")
    assert refusal(await ahead(ada, table, 6, text="")) == (422, "turn_too_far")
    assert refusal(await ahead(table.master, table, 2, text="")) == (403, "no_seat")
    missing = await ada.get(f"/v1/games/{table.id}/advance-orders/2")
    assert refusal(missing) == (404, "no_advance_orders")


async def test_a_sheet_that_races_its_turns_opening_is_played_or_refused(cluster):
    table = await cluster.table(options=TOGETHER)
    ada = table.players[0]
    for step in range(1, 6):
        _, sent = await asyncio.gather(
            table.play(step, "", ""), ahead(ada, table, step + 1, text="dig 3")
        )

        assert sent.status_code in (200, 409)
        assert ok(await ada.orders(table.id, step + 1))["text"] == "dig 3" * sent.is_success


@pytest.mark.rule("NG-99")
async def test_a_sheet_sent_ahead_keeps_its_personal_data_and_outlasts_a_new_name(server):
    table = await server.table("galaxyng")
    ada = table.players[0]
    ok(await ahead(ada, table, 2, text="Y sesame"))
    assert ok(await ada.get(f"/v1/games/{table.id}/advance-orders/2"))["text"] == "Y sesame"

    await table.play(1, "C Weavers\nY other", "")

    assert ok(await ada.orders(table.id, 2))["text"] == "Y sesame"


async def test_a_request_that_was_held_up_does_not_replace_a_later_sheet(server):
    table = await server.table()
    ada = table.players[0]
    held_up = SaveAdvanceSheet(table.id, 2, ada.id, "dig 1", False, server.clock())
    ok(await ahead(ada, table, 2, text="dig 2"))

    with pytest.raises(ApiError, match="sent later"):
        await server.host.bus.ask(SAVE_ADVANCE_SHEET, held_up)

    assert ok(await ada.get(f"/v1/games/{table.id}/advance-orders/2"))["text"] == "dig 2"
