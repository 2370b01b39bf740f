"""Time in which players could not submit is given back."""

import signal
from datetime import timedelta

import pytest

from starpost import pulse
from starpost.bus.messages import StepDue
from starpost_cli.cluster.servers import Postgres
from starpost_cli.service_names import Service
from starpost_engine import stepping
from tests.services.players import eventually, ok
from tests.services.sites import given_back, site_and_club
from tests.services.timekeeping import CLUSTER_IS_SLOW, DAY, HOUR, about, at, near


@pytest.fixture(scope="module", params=CLUSTER_IS_SLOW)
def parts(request):
    return request.param


@pytest.fixture(scope="module")
async def shared(backends, parts):
    async with site_and_club(await backends.settings(parts, outage_after="PT20M")) as both:
        yield both


@pytest.fixture
async def running(shared, monkeypatch):
    # A pulse given up on a slow machine would leave skipped time looking like an outage.
    monkeypatch.setattr(pulse, "PATIENCE_SECONDS", 90)
    yield shared
    await shared[1].adjourn()


@pytest.mark.parametrize("service", [Service.GATEWAY, Service.ORDERS])
async def test_a_deadline_inside_an_outage_moves_by_its_length(running, service):
    site, club = running
    match, far = await club.match(bank="P1D"), await club.match(every="P9D")
    before, far_before = await match.now(), await far.now()

    async with site.without(service):
        club.clock.skip(hours=5)
        assert await stepping.claim(site.host, StepDue(match.id, 1)) is None

    after, far_after = await match.moved_from(before), await far.moved_from(far_before)
    assert near(after["deadline"], at(before["deadline"]) + 5 * HOUR)
    assert near(far_after["deadline"], at(far_before["deadline"]) + 5 * HOUR)
    assert (after["step"], await match.acts()) == (1, ["outage"])
    await match.play(1, "", "")
    assert await match.misses() == [0, 0]


async def test_neither_an_early_short_break_nor_a_stopped_engine_is_an_outage(running):
    site, club = running
    match = await club.match()

    async with site.without(Service.ORDERS):
        club.clock.skip(minutes=15)
    async with site.without(Service.TURN_ENGINE):
        await site.run_for(HOUR)

    await match.wait_for(step=2)
    assert (await match.acts(), await match.misses()) == ([], [1, 1])


async def test_a_pause_in_an_outage_keeps_the_time_that_was_left_before_it(running):
    site, club = running
    match = await club.match()

    async with site.without(Service.ORDERS):
        club.clock.skip(hours=3)
        paused = await match.act("pause")
        club.clock.skip(hours=3)
    await site.pulse()
    resumed = await match.act("resume")
    await site.run_for(HOUR + HOUR / 6)

    assert about(paused["time_left"], HOUR)
    assert near(resumed["deadline"], club.clock() - HOUR / 6)
    await match.wait_for(step=2)
    assert len(await given_back(match)) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("hours", "days_to_next"), [(2, 1), (20, 2)])
async def test_a_calendar_keeps_its_dates_and_the_next_turn_is_not_cut_short(
    running, hours, days_to_next
):
    site, club = running
    match = await club.match(cron="30 2 * * *")
    before = await match.now()

    async with site.without(Service.ORDERS):
        club.clock.skip(hours=hours)
    moved = at((await match.moved_from(before))["deadline"])
    await site.run_for(moved - club.clock() + HOUR / 6)

    following = (await match.wait_for(step=2))["deadline"]
    assert at(following) == at(before["deadline"]) + DAY * days_to_next


@pytest.mark.slow
async def test_play_resumes_unaided_after_the_database_dies_with_seconds_as_the_limit(backends):
    with Postgres(backends.postgres.program, backends.scratch / "mortal") as postgres:
        changes = {"database_url": postgres.url(), "outage_after": "PT3S"}
        async with site_and_club(await backends.settings("cluster", **changes)) as (_, club):
            match = await club.match(every="PT60S")
            ok(await match.players[0].save(match.id, 1, "say before", ready=True))
            before = await match.now()

            postgres.stop(signal.SIGQUIT)
            assert (await match.players[1].save(match.id, 1, "say lost")).status_code == 503
            club.clock.skip(seconds=90)
            postgres.start()

            async def moved():
                game = (await club.master.get(match.path)).json()
                shift = game.get("deadline") and at(game["deadline"]) - at(before["deadline"])
                return shift and shift >= timedelta(seconds=90)

            await eventually(moved)
            ok(await match.players[1].save(match.id, 1, "say after", ready=True))
            await match.wait_for(step=2)
            assert (await match.talk(2), await match.misses()) == (["before", "after"], [0, 0])
