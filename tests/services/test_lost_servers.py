"""PostgreSQL and NATS behind a network that is cut in silence, or that is down at the start."""

import asyncio
import contextlib
import socket

import asyncpg
import httpx
import pytest
from sqlalchemy import select, text
from sqlalchemy.exc import DBAPIError

from chaos.relay import Relay
from starpost.bus import nats_client
from starpost.bus.base import Question, Queue
from starpost.failures import explain, may_pass
from starpost.settings import Settings
from starpost.store.postgres import Connector
from starpost.store.postgres_url import WrongUrl, read_url
from starpost.store.tables.deadlines import Pulse
from starpost_cli import wiring
from starpost_cli.service_names import Service
from tests.services.players import eventually, ok
from tests.services.servers import connect, free_port, hosting, serving
from tests.services.streams import over_sse

ECHO = Question("test.echo", str, str)
JOBS = Queue("jobs", str)


@contextlib.asynccontextmanager
async def relayed(values, setting):
    """The settings with a relay in the way of this URL, and the relay."""
    async with Relay(lambda: [httpx.URL(values[setting]).port]).running() as relay:
        yield values | {setting: relay.in_place_of(values[setting])}, relay


@pytest.mark.slow
async def test_deadlines_and_streams_go_on_after_a_silent_failover(backends):
    direct = await backends.settings("cluster", database_timeout="PT3S")
    async with relayed(direct, "database_url") as (values, network), serving(values) as server:
        table = await server.table(schedule={"every": "PT1H"})
        async with over_sse(table.master) as stream:
            # Once it has had an event, the stream depends on the gateway's own loop.
            ok(await table.master.post(f"/v1/games/{table.id}/notices", text="Hold tight."))
            await stream.next()
            network.cut()
            network.mend()
            server.clock.skip(hours=2)

            await stream.until("report_ready")
        assert (await table.master.game(table.id))["step"] == 2


@pytest.mark.slow
async def test_one_timeout_renews_both_pools_and_every_connection_has_a_keepalive(backends):
    direct = await backends.settings("cluster", database_timeout="PT2S")
    async with relayed(direct, "database_url") as (values, network), hosting(values) as host:
        async with host.store.reading() as one, host.store.reading(), host.store.writing():
            driver = (await one.connection.get_raw_connection()).driver_connection
            link = driver._transport.get_extra_info("socket")
            assert link.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        network.cut()
        network.mend()

        with pytest.raises(TimeoutError):
            async with host.store.reading() as db:
                await db.execute(select(1))
        async with host.store.reading() as reader, host.store.writing() as writer:
            assert [await db.get(Pulse, id=1) for db in (reader, writer)] == [None, None]


@pytest.mark.slow
async def test_a_silent_first_host_leaves_the_second_its_time(backends):
    url = (await backends.settings("cluster"))["database_url"]
    async with Relay(list).running() as silent:
        silent.cut()
        both = url.replace("@", f"@127.0.0.1:{silent.port},") + ("&" if "?" in url else "?")
        async with (
            wiring.open_store(Settings(database_url=both + "connect_timeout=2")) as store,
            store.reading() as db,
        ):
            assert (await db.execute(select(1))).scalar() == 1


@pytest.mark.parametrize("code", ["57P03", "53300"], ids=["starting or stopping", "full"])
async def test_a_host_that_takes_no_connections_now_is_passed_over(backends, code):
    async def refuse(reader, writer):
        await reader.readexactly(8)  # the request for TLS, which is declined
        writer.write(b"N")
        await reader.read(1000)
        fields = f"SFATAL\0C{code}\0Mnot now\0\0".encode()
        writer.write(b"E" + (len(fields) + 4).to_bytes(4) + fields)
        writer.close()

    url = (await backends.settings("cluster"))["database_url"].partition("?")[0]
    async with await asyncio.start_server(refuse, "127.0.0.1") as refusing:
        first = f"127.0.0.1:{refusing.sockets[0].getsockname()[1]}"
        both = Connector(read_url(url.replace("@", f"@{first},")))
        connection = await both.connect(None)
        assert await connection.fetchval("SELECT 1") == 1
        await connection.close()

        alone = Connector(read_url(f"postgresql://ada@{first}/games"))
        with pytest.raises(Exception, match="not now") as refused:
            await alone.connect(None)
        assert may_pass(refused.value)
        assert not alone.notice_loss(refused.value)


@pytest.mark.parametrize("condition", ["disk_full", "out_of_memory", "io_error"])
async def test_a_fault_of_the_server_is_an_outage_also_straight_from_the_driver(
    backends, condition
):
    connection = await Connector(read_url(backends.postgres.url())).connect(None)
    with pytest.raises(asyncpg.PostgresError) as failed:
        await connection.execute(f"DO 'BEGIN RAISE {condition}; END'")
    await connection.close()
    with pytest.raises(asyncpg.InterfaceError) as closed:
        await connection.execute("SELECT 1")

    assert explain(failed.value).status == explain(closed.value).status == 503


async def test_what_the_driver_cannot_read_is_not_repeated():
    with pytest.raises(WrongUrl, match="cannot be read") as refused:
        await Connector(read_url("postgresql:///games?port=secret")).connect(None)

    assert "secret" not in str(refused.value)


async def test_a_connection_to_a_server_that_now_only_reads_is_replaced(backends):
    async with hosting(await backends.settings("cluster")) as host:

        async def write_to_demoted():
            async with host.store.writing() as db:
                connections.append((await db.connection.get_raw_connection()).driver_connection)
                await db.execute(text("SET TRANSACTION READ ONLY"))
                await db.delete(Pulse)

        connections = []
        with pytest.raises(DBAPIError) as refused:
            await write_to_demoted()

        assert explain(refused.value).detail == "The database takes no writes. Try again."
        assert connections[0].is_closed()


@pytest.mark.slow
async def test_a_service_waits_unready_for_its_database_and_its_bus(backends):
    direct = await backends.settings("cluster", monitor_port=free_port())
    await wiring.migrate(Settings(**direct))
    async with (
        relayed(direct, "database_url") as (values, to_database),
        relayed(values, "nats_url") as (values, to_bus),
        connect(f"http://127.0.0.1:{direct['monitor_port']}") as operator,
    ):

        async def shows(line):
            assert not service.done(), service.exception()
            with contextlib.suppress(httpx.ConnectError):
                return line in (await operator.get("/metrics")).text

        async def is_ready():
            return (await operator.get("/readyz")).is_success

        to_database.stop()
        to_bus.stop()
        service = asyncio.create_task(wiring.clustered(Settings(**values), Service.ORDERS))
        try:
            for network, part in ((to_database, "database"), (to_bus, "bus")):
                await eventually(lambda part=part: shows(f'{{part="{part}"}} 0.0'))
                assert not await is_ready()
                assert (await operator.get("/healthz")).is_success
                network.mend()
            await eventually(is_ready)
        finally:
            service.cancel()
            await asyncio.wait([service])


async def test_a_wrong_password_is_not_waited_for(backends):
    values = await backends.settings("cluster")
    values["database_url"] = backends.postgres.url().replace("@", "x@")

    with pytest.raises(OSError, match="STARPOST_DATABASE_URL: password authentication failed"):
        await wiring.clustered(Settings(**values), Service.ORDERS)


async def echo(text):
    return text


async def answers(host):
    with contextlib.suppress(Exception):
        return await host.bus.ask(ECHO, "hello")


@pytest.mark.slow
async def test_the_bus_reconnects_although_it_has_unsent_bytes(backends, monkeypatch):
    monkeypatch.setattr(nats_client, "_PING_SECONDS", 0.5)
    async with (
        relayed(await backends.settings("cluster"), "nats_url") as (values, network),
        hosting(values) as host,
        host.bus.answering(ECHO, echo),
    ):
        client = host.bus._client
        network.cut()
        # Far more than the sockets and the relay can hold.
        client._transport.write(bytes(64 << 20))
        network.mend()

        async def has_reconnected():
            return client.stats["reconnects"]

        await eventually(has_reconnected)
        await eventually(lambda: answers(host))


@pytest.mark.slow
async def test_a_service_can_start_on_a_connection_whose_node_has_just_died(backends, monkeypatch):
    monkeypatch.setattr(nats_client, "_PING_SECONDS", 1)
    async with (
        relayed(await backends.settings("cluster"), "nats_url") as (values, network),
        hosting(values) as host,
    ):
        network.cut()
        async with host.bus.answering(ECHO, echo):
            network.mend()
            await eventually(lambda: answers(host))


@pytest.mark.slow
async def test_the_bus_reconnects_after_the_server_has_thrown_it_out(backends):
    async with hosting(await backends.settings("cluster")) as host, host.bus.answering(ECHO, echo):
        host.bus._client._transport.write(b"NONSENSE\r\n")

        await eventually(lambda: answers(host))
        assert host.bus._client.stats["reconnects"] == 1


async def test_a_job_is_queued_only_once_until_a_worker_takes_it(backends, parts):
    taken = asyncio.Queue()
    async with hosting(await backends.settings(parts)) as host:
        for job in ["step"] * 31 + ["last"]:
            await host.bus.enqueue(JOBS, job)

        async with host.bus.working(JOBS, taken.put, at_once=1):
            assert [await taken.get(), await taken.get()] == ["step", "last"]
            await host.bus.enqueue(JOBS, "step")
            assert await taken.get() == "step"
