"""A sheet that changes nothing but itself is saved in one statement, under the same rules."""

import asyncio
from unittest import mock

import msgspec
import pytest

from starpost.bus.messages import SaveSheet
from starpost.store import access
from starpost.store.tables import Game, Submission
from starpost_orders import redrafting
from tests.services.players import ok, refusal


@pytest.fixture
async def table(server):
    started = await server.table(options={"together": True})
    ok(await started.players[0].save(started.id, 1, "say first"))
    return started


def request_of(server, table, **changes):
    who = {"game_id": table.id, "step": 1, "account_id": table.players[0].id}
    return msgspec.structs.replace(SaveSheet(**who, sheet="", sent_at=server.clock()), **changes)


async def replace(server, request):
    return await redrafting.replace_sheet(server.host.store, request, 1, "say replaced")


async def test_a_draft_takes_the_place_of_the_last_and_is_played(server, table):
    first, second = table.players

    assert ok(await first.save(table.id, 1, "say second", {"If-Match": '"1"'}))["revision"] == 2
    stale = await first.save(table.id, 1, "say third", {"If-Match": '"1"'})

    assert refusal(stale) == (412, "revision_mismatch")
    [stored] = await server.rows(Submission, game_id=table.id)
    assert (stored.revision, stored.text) == (2, "say second")
    ok(await table.master.post(f"/v1/games/{table.id}/steps/1/resolve"))
    await table.wait_for(step=2)
    assert ok(await second.report(table.id, 2))["talk"] == ["second"]


async def test_saves_that_come_together_each_get_a_revision_of_their_own(table):
    player = table.players[0]

    saves = [player.save(table.id, 1, f"say {n}", ready=n % 5 == 0) for n in range(12)]
    revisions = [ok(each)["revision"] for each in await asyncio.gather(*saves)]

    assert sorted(revisions) == list(range(2, 14))
    assert ok(await player.orders(table.id, 1))["text"] == f"say {revisions.index(13)}"


@pytest.mark.parametrize("since", ["closed", "ended", "replaced", "ready", "saved"])
async def test_nothing_is_written_if_the_game_has_moved_on_since_the_check(server, table, since):
    path, request = f"/v1/games/{table.id}", request_of(server, table)
    match since:
        case "closed":
            ok(await table.master.post(f"{path}/steps/1/resolve"))
            await table.wait_for(step=2)
        case "ended":
            ok(await table.master.post(f"{path}/end"))
        case "replaced":
            ok(await table.master.post(f"{path}/seats/1/replace"))
        case "ready":
            ok(await table.players[0].save(table.id, 1, "say later", ready=True))
            request = request_of(server, table)
        case "saved":
            ok(await table.players[0].save(table.id, 1, "say later"))

    assert await replace(server, request) is None


async def test_a_run_of_drafts_reads_the_game_once(table):
    with mock.patch.object(access, "visit", wraps=access.visit) as visit:
        for number in range(3):
            ok(await table.players[0].save(table.id, 1, f"say {number}"))

    assert visit.call_count == 1


@pytest.mark.parametrize(
    ("act", "refused"),
    [
        ("steps/1/resolve", (409, "step_closed")),
        ("end", (409, "step_closed")),
        ("seats/1/replace", (403, "no_seat")),
    ],
)
async def test_a_run_of_drafts_ends_with_its_step_or_its_seat(server, table, act, refused):
    player = table.players[0]
    ok(await player.save(table.id, 1, "say second"))
    ok(await table.master.post(f"/v1/games/{table.id}/{act}"))

    assert refusal(await player.save(table.id, 1, "say too late")) == refused
    assert "say too late" not in [
        sheet.text for sheet in await server.rows(Submission, game_id=table.id)
    ]


async def test_nothing_is_written_while_another_holds_the_games_lock(cluster):
    table = await cluster.table()
    ok(await table.players[0].save(table.id, 1, "say first"))

    async with cluster.host.store.writing() as db:
        await db.lock(Game, id=table.id)
        assert await replace(cluster, request_of(cluster, table)) is None

    assert await replace(cluster, request_of(cluster, table)) == 2
