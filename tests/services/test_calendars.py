"""Long games on a calendar, played through the services with a controlled clock."""

import random
from collections import Counter
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from starpost.bus.messages import StepDue
from starpost.games.timing import announce
from starpost.store.tables import Step
from tests.services.players import ok
from tests.services.timekeeping import DAY, HOUR, Club, at

pytestmark = pytest.mark.slow

ENDLESS = {"max_turns": 1000, "options": {"together": True}}


@pytest.fixture
async def club(backends):
    async with backends.server("embedded") as server:
        yield await Club.found(server)


@pytest.mark.parametrize("name", ["Europe/Berlin", "America/New_York", "Australia/Lord_Howe"])
async def test_a_daily_deadline_at_half_past_two_fires_once_a_day_for_a_year(club, name):
    zone, first = ZoneInfo(name), date(datetime.now(UTC).year + 2, 1, 1)
    club.skip_to(datetime.combine(first - DAY, time(12), zone))
    match = await club.match(cron="30 2 * * *", zone=name, settings=ENDLESS)

    for step in range(1, 366):
        club.skip_to(at((await match.now())["deadline"]))
        # Only to save waiting for the sweep: an announcement that is early resolves nothing.
        await announce(club.server.host, StepDue(match.id, step), bots_only=False)
        await match.wait_for(step + 1)

    steps = await club.server.rows(Step, game_id=match.id)
    fired = [step.opened_at.astimezone(zone) for step in steps[1:]]
    assert [each.date() for each in fired] == [first + DAY * days for days in range(365)]
    assert Counter((each.hour, each.minute // 10) for each in fired)[2, 3] >= 364


async def test_two_hundred_early_late_and_extended_turns_stay_on_the_previewed_calendar(club):
    dice = random.Random(7)
    match = await club.match(cron="30 2 * * *", zone="Europe/Berlin", settings=ENDLESS)
    preview = ok(await club.master.get(f"{match.path}/deadlines", count=400))["items"]

    for step in range(1, 201):
        deadline = (await match.now())["deadline"]
        left = at(deadline) - club.clock()
        assert deadline in preview
        assert 11.4 * HOUR < left < 37.6 * HOUR
        manner = dice.choice(["early", "late", "extended"])
        if manner == "early":
            club.clock.ahead += left * dice.uniform(0, 0.9)
            await match.play(step, "", "")
            continue
        if manner == "extended":
            game = await match.act(f"steps/{step}/extend", by=f"PT{dice.randint(1, 30)}H")
            deadline = game["deadline"]
        club.skip_to(at(deadline) + HOUR * dice.uniform(0, 16) * (manner == "late"))
        await match.wait_for(step + 1)
