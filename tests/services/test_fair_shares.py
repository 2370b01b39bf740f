"""No player can cost another a turn."""

import asyncio
import itertools
import json
from datetime import timedelta
from types import SimpleNamespace

import pytest

from starpost import metering, pulse
from starpost.bus import in_hand
from starpost.bus.messages import LOW_PRIORITY_DEADLINES, SAVE_SHEET, StepDue
from starpost.errors import unavailable
from starpost.store.tables import Game, Submission
from starpost.store.tables.deadlines import SheetInHand
from starpost_engine import stepping
from starpost_gateway.api import large_bodies
from tests.services.players import eventually, ok, refusal
from tests.services.timekeeping import CLUSTER_IS_SLOW, HOUR, Club, at

JSON = {"Content-Type": "application/json"}
LARGE_SHEET = f"; {'long ' * 700}\n" * 40


@pytest.fixture(scope="module", params=CLUSTER_IS_SLOW)
def parts(request):
    return request.param


@pytest.fixture
async def club(server):
    founded = await Club.found(server)
    yield founded
    await founded.adjourn()


@pytest.fixture
def queue(server, monkeypatch):
    """Saves wait on their way to the orders service until this event is set."""
    release, ask = asyncio.Event(), server.host.bus.ask

    async def queued(question, request):
        if question == SAVE_SHEET:
            await release.wait()
        return await ask(question, request)

    monkeypatch.setattr(server.host.bus, "ask", queued)
    return release


async def test_a_sheet_that_is_queued_across_its_deadline_is_played(
    club, server, queue, monkeypatch
):
    # The test's clock jumps, and would pass the end of an ordinary lease before it is renewed.
    monkeypatch.setattr(in_hand, "LEASE", 9 * HOUR)
    match = await club.match()
    saving = asyncio.create_task(match.players[0].save(match.id, 1, "say just in time"))
    await eventually(lambda: server.rows(SheetInHand, game_id=match.id))

    club.skip_to(at((await match.now())["deadline"]) + HOUR)
    await pulse.ask_for_pulses(server.host)
    assert await stepping.claim(server.host, StepDue(match.id, 1)) is None
    queue.set()

    ok(await saving)
    await match.wait_for(step=2)
    assert await match.talk(2) == ["just in time"]


async def test_only_two_large_bodies_of_an_account_are_in_hand_at_once(
    club, server, queue, monkeypatch
):
    match = await club.match()
    greedy, other = match.players
    saves = [asyncio.create_task(greedy.save(match.id, 1, LARGE_SHEET)) for _ in range(2)]

    async def both_are_in_hand():
        return len(await server.rows(SheetInHand, game_id=match.id)) == 2

    await eventually(both_are_in_hand)
    monkeypatch.setattr(large_bodies, "LONGEST_WAIT", 0)

    assert refusal(await greedy.save(match.id, 1, LARGE_SHEET)) == (429, "over_share")
    ok(await greedy.post(f"{match.path}/steps/1/preview", text=LARGE_SHEET))
    queue.set()
    ok(await other.save(match.id, 1, LARGE_SHEET))
    assert sorted([ok(await each)["revision"] for each in saves]) == [1, 2]
    monkeypatch.undo()
    ok(await greedy.save(match.id, 1, LARGE_SHEET))


async def test_a_large_body_that_stalls_gives_up_its_turn(club, monkeypatch):
    match = await club.match()
    player, orders = match.players[0], f"{match.path}/steps/1/orders"
    address = player.http.base_url
    start = f"PUT {orders} HTTP/1.1\r\nHost: any\r\nAuthorization: Bearer {player.token}\r\n"
    with monkeypatch.context() as patch:
        patch.setattr(large_bodies, "LONGEST_SILENCE", 0.01)
        for _ in range(large_bodies.AT_ONCE):
            answer, upload = await asyncio.open_connection(address.host, address.port)
            upload.write(f"{start}Content-Length: 200000\r\n\r\n{{".encode())
            assert b" 408 " in await answer.readline()
            upload.close()

    ok(await player.save(match.id, 1, LARGE_SHEET))


async def test_a_deadline_that_a_bank_moved_still_waits_for_sheets_on_their_way(club, server):
    match = await club.match(bank="PT4H")

    moved = await club.pass_deadline(match)

    [game] = await server.rows(Game, id=match.id)
    assert game.wake_at == at(moved["deadline"]) + server.host.settings.closing_delay


async def test_the_scheduler_knows_that_a_practice_game_has_low_priority(club, server):
    practice = ok(await club.master.post("/v1/practice-games", ruleset="beacons"))
    match = await club.match()

    rows = [(await server.rows(Game, id=game))[0] for game in (practice["id"], match.id)]

    assert [row.low_priority for row in rows] == [True, False]


async def test_a_stranger_cannot_hold_a_step_open(club, server, queue):
    match = await club.match()
    saving = asyncio.create_task(club.members[2].save(match.id, 1, ""))

    assert (await club.pass_deadline(match))["step"] == 2

    queue.set()
    assert refusal(await saving) == (403, "no_seat")


async def test_a_sheet_that_the_server_turns_away_at_the_last_minute_buys_time(
    club, server, monkeypatch
):
    match, ask = await club.match(), server.host.bus.ask

    async def too_busy(question, request):
        if question == SAVE_SHEET:
            raise unavailable("The service is too busy. Try again.")
        return await ask(question, request)

    monkeypatch.setattr(server.host.bus, "ask", too_busy)
    moved = []
    for seconds_left in (600, *[50] * 6):
        before = at((await match.now())["deadline"])
        club.skip_to(before - timedelta(seconds=seconds_left))
        assert refusal(await match.players[0].save(match.id, 1, "")) == (503, "unavailable")
        moved.append(at((await match.now())["deadline"]) > before)

    assert moved == [False, True, True, True, True, True, False]
    assert await match.acts() == ["outage"] * 5


async def test_an_account_past_its_share_is_refused_alone_and_can_still_save(backends, parts):
    async with backends.server(parts, work_share=0.001) as server:
        table = await server.table(options={"together": True})
        greedy, other = table.players
        preview = f"/v1/games/{table.id}/steps/1/preview"
        ok(await greedy.post(preview, text="dig 1\n" * 5000))
        assert server.host.shares.debt(greedy.id) > server.host.shares.debt(other.id)

        server.host.shares.charge(greedy.id, 30)

        refused = await greedy.post(preview, text="")
        assert refusal(refused) == (429, "over_share")
        assert int(refused.headers["Retry-After"]) > 0
        query = 'query($g: String!) { preview(game: $g, step: 1, input: {text: ""}) { text } }'
        assert (await greedy.graphql(query, g=table.id))["errors"][0]["extensions"]["status"] == 429
        ok(await other.post(preview, text=""))
        ok(await greedy.save(table.id, 1, "dig 1"))


async def test_the_gateways_own_time_is_charged_to_each_caller_alone(backends, parts, monkeypatch):
    async with backends.server(parts, work_share=0.00001) as server:
        table = await server.table(options={"together": True})
        greedy, other = table.players
        # From here on, each stretch of work on the event loop seems to take 20 ms.
        clock = SimpleNamespace(thread_time=itertools.count(step=0.02).__next__)
        monkeypatch.setattr(metering, "time", clock)

        for _ in range(300):
            if not (read := await greedy.get(f"/v1/games/{table.id}")).is_success:
                break

        assert refusal(read) == (429, "over_share")
        assert (await greedy.graphql("{ me { id } }"))["errors"][0]["extensions"]["status"] == 429
        ok(await other.get(f"/v1/games/{table.id}"))
        ok(await greedy.save(table.id, 1, "dig 1"))


async def test_a_game_against_bots_waits_for_its_players_share_and_does_not_halt(backends, parts):
    async with backends.server(parts, work_share=0.01) as server:
        table = await server.table(people=1, bots=1, options={"together": True})
        server.host.shares.charge(table.players[0].id, 40)

        ok(await table.players[0].save(table.id, 1, "", ready=True))

        async def put_off():
            [game] = await server.rows(Game, id=table.id)
            return game.wake_at > server.clock() + timedelta(minutes=10) and game

        assert (await eventually(put_off)).failures == 0
        server.host.shares.charge(table.players[0].id, -40)
        server.clock.skip(minutes=30)
        await table.wait_for(step=2)


async def test_a_game_of_people_gives_way_only_when_all_of_them_have_used_much(backends, parts):
    async with backends.server(parts, work_share=0.01) as server:
        table = await server.table(options={"together": True})
        first, second = table.players
        server.host.shares.charge(first.id, 40)
        await table.play(1, "", "")
        server.host.shares.charge(second.id, 40)

        for player in table.players:
            ok(await player.save(table.id, 2, "", ready=True))

        async def put_off():
            [game] = await server.rows(Game, id=table.id)
            return game.wake_at > server.clock() + timedelta(minutes=10) and game

        assert (await eventually(put_off)).closed


async def test_a_large_step_leaves_the_queue_of_ordinary_deadlines(club, server, monkeypatch):
    queues, enqueue = [], server.host.bus.enqueue

    async def noting(queue, job):
        queues.append((queue.name, job))
        await enqueue(queue, job)

    monkeypatch.setattr(server.host.bus, "enqueue", noting)
    monkeypatch.setattr(stepping, "LARGE_STEP_BYTES", 50_000)
    table = await server.table(options={"together": True})

    await table.play(1, "", "")
    await table.play(2, "say " + "x" * 50_000, "")

    low = [job for name, job in queues if name == LOW_PRIORITY_DEADLINES.name]
    assert {job.step for job in low if job.game_id == table.id} == {2}


@pytest.mark.parametrize(
    ("signed_in", "path", "kib", "refused"),
    [
        (False, "/v1/tokens", 17, (413, "body_too_large")),
        (False, "/v1/imported-games", 17, (401, "token_required")),
        (False, "/graphql", 129, (401, "token_required")),
        (True, "/v1/games", 129, (413, "body_too_large")),
        (True, "/v1/imported-games", 400, (413, "body_too_large")),
        (True, "/graphql", 400, (413, "body_too_large")),
    ],
)
async def test_a_body_is_refused_before_it_is_parsed(club, server, signed_in, path, kib, refused):
    caller, not_json = club.master if signed_in else server.anybody, b"[]," * (kib * 1024 // 3)

    async def in_chunks():
        for start in range(0, len(not_json), 5000):
            yield not_json[start : start + 5000]

    for content in (not_json, in_chunks()):
        assert refusal(await caller.request("POST", path, JSON, content=content)) == refused


async def test_values_are_counted_whatever_the_case_of_the_media_type(club):
    headers, body = {"Content-Type": "application/JSON"}, json.dumps([[]] * 100_001)

    response = await club.master.request("POST", "/v1/imported-games", headers, content=body)

    assert refusal(response) == (413, "body_too_large")


async def test_the_longest_message_fits_with_every_character_escaped(club):
    match, body = await club.match(), json.dumps({"text": "🚀" * 10_000})

    ok(await match.players[0].request("POST", f"{match.path}/press", JSON, content=body))


async def test_a_sheet_of_junk_gets_its_first_problems_and_a_count(club):
    match = await club.match()
    player = match.players[0]

    saved = ok(await player.save(match.id, 1, "junk\n" * 500))["problems"]

    assert (len(saved), saved[-1]["line"]) == (101, 101)
    assert saved[-1]["message"].startswith("400 more lines")
    assert ok(await player.orders(match.id, 1))["problems"] == saved


async def test_only_the_latest_revisions_of_a_sheet_are_kept(club, server):
    match = await club.match()

    for number in range(1, 9):
        ok(await match.players[0].save(match.id, 1, f"say {number}", ready=number % 2 == 0))

    kept = await server.rows(Submission, game_id=match.id)
    assert [sheet.revision for sheet in kept] == [4, 5, 6, 7, 8]
