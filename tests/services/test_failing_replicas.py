"""A replica that dies or freezes costs its callers a moment, and nobody an order."""

import asyncio
import logging
from datetime import timedelta
from unittest import mock

import msgspec
import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from starpost import pulse
from starpost.bus.messages import SAVE_SHEET, PulseSent
from starpost.errors import ApiError
from starpost.failures import explain
from starpost.game.events import SeatChanged
from starpost.store import queries
from starpost.store.numbering import number_events_in
from starpost.tasks import repeating
from tests.services.freezing import held_up
from tests.services.players import ok, refusal


async def test_a_sheet_that_was_held_up_does_not_replace_a_later_one(server):
    table = await server.table()
    player = table.players[0]
    stale = await held_up(server, SAVE_SHEET, player.save(table.id, 1, "say first thought"))
    ok(await player.save(table.id, 1, "say second thought"))

    with pytest.raises(ApiError, match="sent later"):
        await server.host.bus.ask(SAVE_SHEET, stale)

    assert ok(await player.orders(table.id, 1))["text"] == "say second thought"


async def test_a_sheet_that_was_held_up_and_replaced_is_not_played_a_step_later(server):
    table = await server.table(people=3)
    off_turn = table.players[2]
    stale = await held_up(server, SAVE_SHEET, off_turn.save(table.id, 1, "say first thought"))
    ok(await off_turn.save(table.id, 1, "say second thought"))
    await table.play(1, "dig 1")

    with pytest.raises(ApiError, match="sent later"):
        await server.host.bus.ask(SAVE_SHEET, stale)

    assert ok(await off_turn.orders(table.id, 2))["revision"] == 0


async def test_a_sender_who_is_overtaken_but_still_waits_is_served(server, monkeypatch):
    table = await server.table()
    player, ask, overtaking = table.players[0], server.host.bus.ask, ["say phone"]

    async def slowly(question, request):
        if question == SAVE_SHEET and overtaking:
            later = {"sheet": overtaking.pop(), "sent_at": server.clock()}
            await ask(question, msgspec.structs.replace(request, **later))
        return await ask(question, request)

    monkeypatch.setattr(server.host.bus, "ask", slowly)

    assert ok(await player.save(table.id, 1, "say laptop"))["revision"] == 2
    assert ok(await player.orders(table.id, 1))["text"] == "say laptop"


async def test_an_off_turn_sheet_sent_again_after_its_step_is_not_played_twice(server):
    table = await server.table(people=3)
    off_turn = table.players[2]
    ok(await off_turn.save(table.id, 1, "say once"))
    await table.play(1, "dig 1")

    assert refusal(await off_turn.save(table.id, 1, "say once")) == (409, "step_closed")
    assert ok(await off_turn.orders(table.id, 2))["revision"] == 0


async def test_a_transaction_that_has_stored_events_holds_up_no_other_game(cluster):
    master = await cluster.sign_up()
    stuck, other = await master.create(), await master.create()

    async with cluster.host.store.writing() as db:
        db.emit(stuck, SeatChanged(1), cluster.clock())
        await db.write_events()
        ok(await master.post(f"/v1/games/{other}/seats", bot=True))
        page = ok(await master.get("/v1/events/history"))

    assert [event["game"] for event in page["items"]] == [other]
    later = ok(await master.get("/v1/events/history", after=page["cursor"]))["items"]
    assert [event["game"] for event in later] == [stuck]


async def test_a_process_frozen_while_it_numbers_events_does_not_stop_the_log(cluster):
    master = await cluster.sign_up()
    game = await master.create()

    async def freeze_with_the_event_counter():
        async with cluster.host.store.writing() as db:
            await number_events_in(db)
            limit = await db.execute(text("SHOW idle_in_transaction_session_timeout"))
            assert limit.scalar() == queries.LONGEST_IDLE_WITH_SHARED_LOCK
            with mock.patch.object(queries, "LONGEST_IDLE_WITH_SHARED_LOCK", "100ms"):
                await db.limit_lock_time()
            ok(await master.post(f"/v1/games/{game}/seats", bot=True))
            assert ok(await master.get("/v1/events/history"))["items"]

    with pytest.raises(DBAPIError) as thawed:
        await freeze_with_the_event_counter()

    assert explain(thawed.value).status == 503


async def test_a_frozen_process_cannot_queue_for_a_shared_lock_for_long(cluster, monkeypatch):
    monkeypatch.setattr(queries, "LONGEST_WAIT_FOR_SHARED_LOCK", "100ms")
    async with cluster.host.store.writing() as holder:
        await holder.execute(text("LOCK TABLE pulse"))
        with pytest.raises(DBAPIError, match="lock timeout") as waited:
            await pulse.record_pulse(cluster.host, PulseSent(gateway="any"))

    assert explain(waited.value).status == 503


@pytest.mark.parametrize(
    ("failure", "level"), [(ConnectionRefusedError(), logging.WARNING), (KeyError(), logging.ERROR)]
)
async def test_repeated_work_logs_an_outage_in_a_line_and_a_bug_in_full(caplog, failure, level):
    failed = asyncio.Event()

    async def work():
        failed.set()
        raise failure

    async with repeating(work, timedelta(milliseconds=1)):
        await failed.wait()

    logged = {(r.levelno, bool(r.exc_info)) for r in caplog.records if r.name == "starpost.tasks"}
    assert logged == {(level, level == logging.ERROR)}
