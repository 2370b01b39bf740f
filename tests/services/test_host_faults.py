"""A full disk, a dead proxy and a machine that is short of memory cost nobody a turn."""

import asyncio
import contextlib
import errno
import os
import secrets
import signal
import subprocess
import time
from datetime import timedelta

import pytest
from sqlalchemy import text

from chaos.postgres import Breakable
from chaos.relay import Relay
from starpost import children, tasks
from starpost.bus.messages import StepDue
from starpost.monitoring import checks
from starpost.play.limits import untimed
from starpost.sandbox import HostFailed, RulesFailed, Sandbox
from starpost.settings import Settings
from starpost.store.disk import warn_if_low
from starpost.store.tables import Game
from starpost.store.tables.deadlines import Pulse
from starpost_cli import wiring
from starpost_cli.service_names import Service
from starpost_engine import stepping
from tests.services.players import eventually, ok
from tests.services.sites import given_back, site_and_club
from tests.services.timekeeping import HOUR

WATCHFUL = {"outage_after": "PT20M"}


@pytest.fixture(scope="module")
async def shared(backends):
    async with site_and_club(await backends.settings("embedded", **WATCHFUL)) as both:
        yield both


@pytest.fixture
async def running(shared):
    yield shared
    await shared[1].adjourn()


async def outlast(site, match):
    """Lets two hours pass, in which the step falls due and must not close."""
    await site.run_for(2 * HOUR)
    assert await stepping.claim(site.host, StepDue(match.id, 1)) is None


async def assert_no_turn_was_lost(site, match, before):
    await site.pulse()
    await match.moved_from(before)
    assert sum(await given_back(match), timedelta()) >= 2 * HOUR
    await match.play(1, "", "")
    assert await match.misses() == [0, 0]


async def assert_full_disk_is_an_outage(site, match):
    sheet = "".join(f"say {secrets.token_hex(40)}\n" for _ in range(900))
    refused = await match.players[0].save(match.id, 1, sheet)

    assert refused.status_code == 503, refused.text
    assert refused.json()["detail"] == "The database's disk is full. Try again."
    ready = await site.http.get("/readyz")
    assert (ready.status_code, ready.json()["detail"]) == (503, "The database's disk is full.")
    await outlast(site, match)


async def test_a_full_sqlite_is_named_and_holds_the_deadline(running):
    site, club = running
    match = await club.match()
    before = await match.now()

    async def allow_pages(count):
        async with site.host.store.writing() as db:
            await db.execute(text(f"PRAGMA max_page_count = {count}"))

    # SQLite takes a limit that is too low to mean the pages that it has.
    await allow_pages(1)
    await assert_full_disk_is_an_outage(site, match)
    await allow_pages(1 << 30)

    await assert_no_turn_was_lost(site, match, before)
    ok(await site.http.get("/readyz"))


@pytest.mark.slow
async def test_so_is_a_full_disk_under_postgresql(backends):
    with Breakable(backends.postgres.program, backends.scratch / "small") as postgres:
        values = await backends.settings("cluster", database_url=postgres.url(), **WATCHFUL)
        async with site_and_club(values) as (site, club):
            match, host = await club.match(), site.host
            before = await match.now()
            assert "are free" in await checks.check_disk(host.settings, host.store)

            with postgres.full():
                with pytest.raises(checks.Unsound, match=r"Only 0\.0 GB"):
                    await checks.check_disk(host.settings, host.store)
                await assert_full_disk_is_an_outage(site, match)

            await assert_no_turn_was_lost(site, match, before)


@pytest.mark.parametrize(("size_gb", "warns"), [(0.001, True), (1000, False)])
async def test_a_hosted_database_is_measured_against_the_size_given(
    backends, caplog, size_gb, warns
):
    settings = Settings(database_url=backends.postgres.url(), database_disk_gb=size_gb)

    async with wiring.open_store(settings) as store:
        await warn_if_low(settings, store)

    assert ("the database's disk is nearly full" in caplog.text) == warns


@pytest.mark.slow
async def test_a_dead_proxy_holds_the_deadline(backends):
    async with Relay(lambda: [site.http.base_url.port]).running() as proxy:
        url = f"http://127.0.0.1:{proxy.port}"
        # The pulses are real, and so is their pace. Skipped time is a gap of the server's own.
        paced = {"public_url": url, "pulse_every": "PT1S", "outage_after": "PT2M"}
        async with site_and_club(await backends.settings("embedded", **paced)) as (site, club):

            async def last_pulse():
                return next(iter(await club.server.rows(Pulse)), None)

            async def counts():
                return (last := await last_pulse()) and last.public_at

            await eventually(counts)
            assert "leads to a gateway" in await checks.check_public_url(site.host.settings)
            proxy.stop()
            with pytest.raises(checks.Unsound, match="is not reached"):
                await checks.check_public_url(site.host.settings)
            match = await club.match(every="PT1S")
            from_turn_2 = {"every": "PT1H"}
            ok(await match.master.request("PUT", f"{match.path}/schedule", json=from_turn_2))
            [game] = await club.server.rows(Game, id=match.id)

            async def overdue():
                return club.clock() > game.deadline + timedelta(seconds=4)

            await eventually(overdue)
            assert (await match.now())["step"] == 1
            proxy.mend()

            await eventually(lambda: given_back(match))
            await match.play(1, "", "")
            assert await match.misses() == [0, 0]


@contextlib.contextmanager
def no_forks():
    def refuse(*_, **__):
        raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(children, "_take_idle", lambda _: None)
        patch.setattr(subprocess, "Popen", refuse)
        yield


async def test_saves_that_get_no_child_hold_the_deadline(running):
    site, club = running
    match = await club.match()
    before = await match.now()

    with no_forks():
        refused = await match.players[0].save(match.id, 1, "dig 1")
        assert (refused.status_code, "short of memory" in refused.text) == (503, True)
        await outlast(site, match)

    await assert_no_turn_was_lost(site, match, before)


async def test_a_step_that_gets_no_child_is_tried_without_limit(running):
    site, club = running
    match = await club.match()
    async with site.without(Service.TURN_ENGINE):
        for player in match.players:
            ok(await player.save(match.id, 1, "", ready=True))
        with no_forks():
            for _ in range(site.host.settings.step_attempts + 1):
                await stepping.resolve_step(site.host, Sandbox(site.host), StepDue(match.id, 1))
        assert (await match.now())["status"] == "running"
        club.clock.skip(seconds=2)

    await match.wait_for(step=2)


@pytest.mark.parametrize(
    ("ending", "blamed"), [(signal.SIGKILL, HostFailed), (signal.SIGALRM, RulesFailed)]
)
async def test_only_a_child_that_the_machine_killed_is_not_the_rules_fault(shared, ending, blamed):
    with pytest.raises(blamed):
        await Sandbox(shared[0].host).run(signal.raise_signal, ending)


class SlowToLoad:
    """Unpickling it takes as long as importing a large module may."""

    def __reduce__(self):
        return time.sleep, (1.2,)


def load_slowly(_):
    with untimed():
        time.sleep(1.2)
    return "done"


@pytest.mark.slow
async def test_start_up_is_outside_the_time_limit(shared):
    sandbox = Sandbox(shared[0].host, timedelta(seconds=1))

    assert await sandbox.run(load_slowly, SlowToLoad()) == "done"


@pytest.mark.parametrize("hangs", [True, False], ids=["hangs", "is cancelled"])
async def test_a_loop_that_stops_turning_fails_the_liveness_probe(shared, monkeypatch, hangs):
    async def sweep():
        if hangs:
            await asyncio.Future()
        raise asyncio.CancelledError

    async def complaint():
        return (answer := await shared[0].http.get("/healthz")).is_error and answer.text

    monkeypatch.setattr(tasks, "STUCK_AFTER", timedelta(milliseconds=20))
    monkeypatch.setattr(tasks, "DRAIN_SECONDS", 0)
    async with tasks.repeating(sweep, timedelta(milliseconds=1)):
        assert "sweep" in await eventually(complaint)
    assert not await complaint()
