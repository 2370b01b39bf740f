"""Schedules in running games: early resolution, banks, leave, reminders and the calendar feed."""

import asyncio

import icalendar
import pytest
from sqlalchemy.event import listen

from starpost.store.tables import Event
from starpost_cli import wiring
from starpost_cli.service_names import Service
from starpost_engine.scheduler import sweep
from starpost_engine.timekeeping import keep_time
from tests.services.players import eventually, ok, refusal
from tests.services.servers import hosting
from tests.services.timekeeping import CLUSTER_IS_SLOW, DAY, HOUR, Club, about, at, near


@pytest.fixture(scope="module", params=CLUSTER_IS_SLOW)
def parts(request):
    return request.param


@pytest.fixture(scope="module")
async def founded(server):
    return await Club.found(server)


@pytest.fixture
async def club(founded):
    yield founded
    await founded.adjourn()


async def bank(player, match):
    return ok(await player.get(f"{match.path}/bank"))


async def book(player, match, starts, ends):
    times = {"starts_at": starts.isoformat(), "ends_at": ends.isoformat()}
    return await player.post(f"{match.path}/bank/leave", **times)


async def test_a_schedule_is_read_as_people_type_it_and_previewed_over_both_apis(server):
    typed = {
        "cron": " 30\t9  * *\u00a0mon-fri",
        "zone": "america/new york",
        "quiet_hours": {"start": "24:00", "end": "9.45"},
    }
    start = "2027-03-11T16:00:00Z"

    rest = await server.anybody.post("/v1/schedules/preview", schedule=typed, start=start, count=2)
    graphql = await server.anybody.ask("""{ previewSchedule(input: {
      schedule: {cron: "45 9 * * 1-5", zone: "America/New_York"}
      start: "2027-03-11T16:00:00Z", count: 2
    }) { items } }""")

    expected = [at("2027-03-12T09:45-05:00"), at("2027-03-15T09:45-04:00")]
    assert [*map(at, ok(rest)["items"])] == [*map(at, graphql["items"])] == expected


@pytest.mark.parametrize(
    ("schedule", "cause"),
    [
        ({"every": "PT24H", "cron": "0 0 * * *"}, "not both"),
        ({"cron": "0 0 0 * * *"}, "five fields"),
        ({"cron": "0 24 * * *"}, "bad hour"),
        ({"cron": "0 0 29 2 *"}, "once a year"),
        ({"zone": "../../etc/passwd"}, "IANA"),
        ({"quiet_hours": {"start": "11pm", "end": "07:00"}}, "24-hour clock"),
        ({"quiet_hours": {"start": "7:00", "end": "07:00"}}, "same time"),
        ({"every": None, "bank": "P1D"}, "need deadlines"),
        ({"early": False, "early_delay": "PT5M"}, "needs `early`"),
        ({"bank": "P30D", "extension": "PT1M"}, "100 extensions"),
        ({"reminders": ["-PT1H"]}, "ISO 8601"),
    ],
)
async def test_a_bad_schedule_is_refused_with_its_cause(server, schedule, cause):
    response = await server.anybody.post("/v1/schedules/preview", schedule=schedule)

    assert refusal(response) == (422, "invalid_request")
    assert cause in response.json()["detail"]


async def test_a_game_without_deadlines_waits_until_all_are_ready(club):
    match = await club.match(every=None)
    club.clock.skip(days=40)

    game = await match.play(1, "say one", "say two")

    assert (game["step"], game["deadline"], game["resolves_at"]) == (2, None, None)
    assert await match.talk(2) == ["one", "two"]
    assert ok(await match.master.get(f"{match.path}/deadlines"))["items"] == []
    extended = await match.master.post(f"{match.path}/steps/2/extend", by="PT1H")
    assert refusal(extended) == (409, "no_deadline")


async def test_with_early_resolution_off_a_step_runs_to_its_deadline(club):
    match = await club.match(early=False)
    for player in match.players:
        ok(await player.save(match.id, 1, "", ready=True))

    game = await match.now()

    assert (game["step"], game["resolves_at"]) == (1, game["deadline"])
    assert (await club.pass_deadline(match))["step"] == 2


async def test_a_delay_leaves_time_to_take_back_ready(club):
    match = await club.match(early_delay="PT10M")
    hasty = match.players[0]
    for player in match.players:
        ok(await player.save(match.id, 1, "say hasty", ready=True))
    assert near((await match.now())["resolves_at"], club.clock() + HOUR / 6)

    club.clock.skip(minutes=5)
    ok(await hasty.save(match.id, 1, "say wait"))
    game = await match.now()
    assert game["resolves_at"] == game["deadline"]
    club.clock.skip(minutes=20)
    ok(await hasty.save(match.id, 1, "say considered", ready=True))
    club.clock.skip(minutes=10)

    await match.wait_for(step=2)
    assert await match.talk(2) == ["considered", "hasty"]


async def test_the_bank_is_spent_instead_of_missing_a_turn_until_it_is_empty(club):
    match = await club.match(bank="PT5H", extension="PT3H")
    absent, drafting = match.players
    ok(await drafting.save(match.id, 1, "say a draft is played"))

    first = await club.pass_deadline(match)
    assert first["step"] == 1
    assert near(first["deadline"], club.clock() + 3 * HOUR)
    second = await club.pass_deadline(match)
    assert near(second["deadline"], club.clock() + 2 * HOUR)
    assert (await club.pass_deadline(match))["step"] == 2

    assert await match.misses() == [1, 0]
    assert [(await bank(each, match))["left"] for each in (absent, drafting)] == ["PT0S", "PT5H"]
    assert [entry["details"] for entry in await match.log()] == [
        {"seats": [1], "by": "PT3H"},
        {"seats": [1], "by": "PT2H"},
    ]


async def test_a_player_who_comes_in_during_an_extension_misses_nothing(club):
    match = await club.match(bank="PT8H")
    await club.pass_deadline(match)

    await match.play(1, "", "")

    assert await match.misses() == [0, 0]
    assert (await bank(match.players[0], match))["left"] == "PT6H"


async def test_a_turn_waits_for_leave_and_costs_the_others_nothing(club):
    match = await club.match(bank="P3D")
    away, other = match.players
    now = club.clock()
    ok(await book(away, match, now + HOUR / 2, now + 2 * DAY))

    game = await club.pass_deadline(match)

    assert game["step"] == 1
    assert near(game["deadline"], now + 2 * DAY)
    assert about((await bank(away, match))["left"], DAY + HOUR / 2)
    assert await bank(other, match) == {"seat": 2, "left": "P3D", "leave": []}


async def test_leave_booked_end_to_end_holds_a_turn_for_one_bank_at_most(club):
    match = await club.match(people=3, bank="P2D")
    first = at((await match.now())["deadline"])
    for days, player in enumerate(match.players):
        starts = first - HOUR / 2 + DAY * days * 1.5
        ok(await book(player, match, starts, starts + 2 * DAY))

    while (game := await club.pass_deadline(match))["step"] == 1:
        assert at(game["deadline"]) < first + 2 * DAY + HOUR / 10

    # Only the second was on leave when the turn could wait no longer.
    assert await match.misses() == [1, 0, 1]


async def test_leave_is_checked_and_can_be_called_off(club):
    match = await club.match(bank="P2D")
    player, rival = match.players
    soon = club.clock() + DAY
    leave = ok(await book(player, match, soon, soon + DAY))
    path = f"{match.path}/bank/leave"

    assert refusal(await book(player, match, soon + DAY, soon + 3 * DAY)) == (409, "bank_too_small")
    assert refusal(await book(player, match, soon, soon + HOUR)) == (409, "leave_overlaps")
    assert refusal(await book(player, match, soon, soon - HOUR)) == (422, "invalid_request")
    assert refusal(await book(club.master, match, soon, soon + HOUR)) == (403, "no_seat")
    assert "offset" in (await player.post(path, ends_at="2090-01-01T00:00")).json()["detail"]
    assert refusal(await rival.delete(f"{path}/{leave['id']}")) == (404, "unknown_leave")
    assert await bank(player, match) == {"seat": 1, "left": "P1D", "leave": [leave]}
    ok(await player.delete(f"{path}/{leave['id']}"))
    assert await bank(player, match) == {"seat": 1, "left": "P2D", "leave": []}


async def test_only_seats_that_are_not_ready_are_reminded_and_each_time_once(club):
    match = await club.match(people=3, bots=1, every="PT10H", reminders=["PT1H", "PT4H", "P1D"])
    deadline = (await match.now())["deadline"]

    async def reminded(ahead, count):
        async def look():
            events = await club.server.rows(Event, game_id=match.id, kind="deadline_near")
            return events if len(events) >= count else None

        club.skip_to(at(deadline) - ahead)
        return await eventually(look)

    ok(await match.players[0].save(match.id, 1, "", ready=True))
    await reminded(4 * HOUR, 2)
    ok(await match.players[1].save(match.id, 1, "", ready=True))
    events = await reminded(HOUR, 3)

    assert [event.seat for event in events] == [2, 3, 3]
    assert events[0].data == {"step": 1, "deadline": deadline}


async def test_the_calendar_feed_follows_its_owners_deadlines_until_it_is_replaced(club, server):
    title = "Orion; the\\ rematch, 二"
    player = await server.sign_up()
    game = ok(await club.master.post("/v1/games", name=title, ruleset="beacons", seats=2))["id"]
    ok(await player.post(f"/v1/games/{game}/seats"))
    ok(await club.master.post(f"/v1/games/{game}/seats", bot=True))
    ok(await club.master.post(f"/v1/games/{game}/start"))
    await club.match()
    path = ok(await player.post("/v1/me/calendar-feed"))["path"]

    async def entry():
        response = await server.anybody.get(path)
        assert response.headers["content-type"] == "text/calendar; charset=utf-8"
        [event] = icalendar.Calendar.from_ical(response.content).events
        return event

    before = await entry()
    extended = ok(await club.master.post(f"/v1/games/{game}/steps/1/extend", by="P1D"))
    after = await entry()

    assert before["summary"] == f"{title}, turn 1: orders due"
    assert (after.uid, after.start) == (before.uid, before.start + DAY)
    assert after.start == at(extended["deadline"]).replace(microsecond=0)
    replaced = (await player.ask("mutation { createCalendarFeed { path } }"))["path"]
    assert refusal(await server.anybody.get(path)) == (404, "unknown_feed")
    assert (await server.anybody.get(replaced)).is_success
    ok(await player.delete("/v1/me/calendar-feed"))
    assert refusal(await server.anybody.get(replaced)) == (404, "unknown_feed")


async def test_a_reminder_that_falls_due_with_no_engine_running_is_sent_later(backends):
    async with backends.server("embedded", [Service.ORDERS, Service.GATEWAY]) as server:
        async with wiring.services(server.host, [Service.TURN_ENGINE]):
            table = await server.table(schedule={"reminders": ["PT6H", "PT4H"]})
        server.clock.skip(hours=21)

        await asyncio.gather(keep_time(server.host), keep_time(server.host))

        events = await server.rows(Event, game_id=table.id, kind="deadline_near")
        assert [event.seat for event in events] == [1]


async def test_a_sweep_with_nothing_due_only_looks_in_indexes(backends):
    asked = []
    async with hosting(await backends.settings("embedded")) as host:
        engine = host.store.readers
        listen(engine.sync_engine, "before_cursor_execute", lambda *call: asked.append(call[2:4]))

        await sweep(host)
        await keep_time(host)

        assert len(asked) == 2
        async with engine.connect() as db:
            for query, values in list(asked):
                plan = str((await db.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", values)).all())
                assert "INDEX" in plan
                assert "SCAN" not in plan.replace("SCAN CONSTANT ROW", "")
