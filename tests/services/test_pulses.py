"""Which outages the pulses put on record, with the default settings. Times are in seconds."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from starpost import pulse
from starpost.bus.messages import PulseSent
from starpost.store.tables.deadlines import GatewayPulse, Outage, Pulse
from starpost.tasks import overlapping, repeating, set_within
from starpost_gateway.deadlines.pulse import Pulser, pulsing
from tests.services.servers import hosting

START, SECOND = datetime(2030, 1, 1, tzinfo=UTC), timedelta(seconds=1)
URL = "https://play.example.org"


class Record:
    """Takes pulses at the times that a test gives. No service runs."""

    def __init__(self):
        self.host, self.now = None, START

    async def pulses(self, *times, gateway="a", public=None, **more):
        """`public` says whether the public URL answers, if there is one."""
        for time in times:
            self.now = START + time * SECOND
            road = {"public_url": URL, "public_reached_at": self.now if public else None}
            sent = PulseSent(gateway=gateway, **({} if public is None else road) | more)
            await pulse.record_pulse(self.host, sent)

    async def outages(self):
        async with self.host.store.reading() as db:
            found = await db.find(Outage)
        return [(seconds(o.began_at), seconds(o.ended_at), o.cause) for o in found]

    async def known_until(self):
        async with self.host.store.reading() as db:
            return seconds((await db.one(Pulse)).at)


def seconds(moment):
    return (moment - START) / SECOND


@pytest.fixture(scope="module")
async def shared(backends):
    record, defaults = Record(), {"outage_after": "PT2M", "pulse_every": "PT2S"}
    values = await backends.settings("embedded", public_outage_limit="PT30S", **defaults)
    async with hosting(values, lambda: record.now) as record.host:
        yield record


@pytest.fixture
async def record(shared):
    async with shared.host.store.writing() as db:
        for table in (Pulse, GatewayPulse, Outage):
            await db.delete(table)
    return shared


async def test_a_restart_of_twenty_seconds_is_on_record_and_a_late_pulse_is_not(record):
    await record.pulses(0, 2, 6)
    await pulse.sign_off(record.host, "a")
    await record.pulses(26, 28, gateway="b")

    assert (await record.outages(), await record.known_until()) == ([(6, 26, "server")], 28)


async def test_deadlines_wait_for_a_silent_gateway_for_most_of_two_minutes(record):
    await record.pulses(0, gateway="b")
    await record.pulses(*range(4, 109, 4))
    assert (await record.outages(), await record.known_until()) == ([], 0)

    await record.pulses(110, 112)
    assert (await record.outages(), await record.known_until()) == ([(0, 110, "partial")], 112)


async def test_a_frozen_gateways_gap_lasts_until_it_wakes_and_can_read_the_sheets_it_holds(record):
    await record.pulses(0, gateway="b")
    await record.pulses(*range(4, 81, 4))
    await record.pulses(81, gateway="b")

    assert (await record.outages(), await record.known_until()) == ([(0, 81, "partial")], 80)


async def test_a_silent_gateways_gap_is_kept_when_the_whole_server_then_stalls(record):
    await record.pulses(0, gateway="b")
    await record.pulses(*range(4, 41, 4), 46)

    assert await record.outages() == [(0, 40, "partial"), (40, 46, "server")]


async def test_deadlines_do_not_wait_for_a_gateway_that_is_known_to_be_gone(record):
    await record.pulses(0, gateway="b")
    await record.pulses(2, gone=["b"])

    assert (await record.outages(), await record.known_until()) == ([(0, 2, "partial")], 2)


async def test_a_gateway_that_stops_in_good_order_beside_another_is_no_outage(record):
    await record.pulses(0, gateway="b")
    await record.pulses(1)
    await pulse.sign_off(record.host, "b")
    await record.pulses(3, 5, 7)

    assert (await record.outages(), await record.known_until()) == ([], 7)


async def test_a_failure_between_two_pulses_is_on_record(record):
    await record.pulses(0)
    await record.pulses(2, stumbled=True)

    assert await record.outages() == [(0, 2, "partial")]


async def test_a_public_url_counts_only_once_it_has_worked(record):
    await record.pulses(0, 4, 8, 12, public=False)
    assert (await record.outages(), await record.known_until()) == ([], 12)

    await record.pulses(14, public=True)
    await record.pulses(18, 22, 26, public=False)
    assert await record.known_until() == 14

    await record.pulses(28, public=True)
    assert (await record.outages(), await record.known_until()) == ([(14, 28, "public")], 28)


async def test_a_new_public_url_starts_afresh(record):
    await record.pulses(0, public=True)
    await record.pulses(4, 8, 12, public_url="https://new.example.org")

    assert (await record.outages(), await record.known_until()) == ([], 12)


@pytest.mark.parametrize("url", ["https://new.example.org", None])
@pytest.mark.parametrize(
    ("changed_at", "outages"),
    [(14, [(0, 14, "public")]), (100, [(0, 12, "public"), (12, 100, "server")])],
)
async def test_the_gap_of_a_public_url_is_kept_when_it_is_changed(record, url, changed_at, outages):
    await record.pulses(0, public=True)
    await record.pulses(4, 8, 12, public=False)
    await record.pulses(changed_at, changed_at + 2, public_url=url)

    assert (await record.outages(), await record.known_until()) == (outages, changed_at + 2)


async def test_changing_the_public_url_gives_nothing_past_the_weekly_limit(record):
    await record.pulses(0, public=True)
    await record.pulses(*range(4, 28, 4), public=False)
    await record.pulses(28, public=True)
    await record.pulses(32, public=False)
    await record.pulses(36)

    assert await record.outages() == [(0, 28, "public")]


async def test_a_faulty_probe_holds_games_only_up_to_the_weekly_limit(record, caplog):
    await record.pulses(0, public=True)
    await record.pulses(4, 8, 12, 16, public=False)
    await record.pulses(20, public=True)
    await record.pulses(24, 28, 32, 36, public=False)
    await record.pulses(40, public=True)
    await record.pulses(44, 48, 52, public=False)

    assert await record.outages() == [(0, 20, "public"), (20, 32, "public")]
    assert await record.known_until() == 52
    assert "STARPOST_PUBLIC_OUTAGE_LIMIT" in caplog.text


async def test_a_stopped_server_does_not_use_up_the_limit_of_its_public_url(record):
    await record.pulses(0, public=True)
    await record.pulses(4, 8, 12, public=False)
    await record.pulses(1000, public=False)
    await record.pulses(1002, public=True)

    assert await record.outages() == [(0, 12, "public"), (12, 1000, "server")]
    assert await record.known_until() == 1002


async def test_a_pulse_starts_without_waiting_for_the_last(shared, monkeypatch):
    started, third_started = [], asyncio.Event()

    async def send_slowly(pulser):
        started.append(pulser)
        if len(started) == 3:
            third_started.set()
        await third_started.wait()

    monkeypatch.setattr(Pulser, "send", send_slowly)
    monkeypatch.setattr(pulse, "interval", lambda _: SECOND / 100)
    async with pulsing(shared.host):
        assert await set_within(third_started, 10 * SECOND)


async def test_only_so_many_pulses_are_under_way():
    started, release, beats = [], asyncio.Event(), asyncio.Queue()

    async def hang():
        started.append(True)
        await release.wait()

    every = SECOND / 1000
    async with overlapping(hang, every, at_once=2), repeating(lambda: beats.put(True), every):
        for _ in range(10):
            await beats.get()
        under_way = len(started)
        release.set()

    assert under_way == 2
