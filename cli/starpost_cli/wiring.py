"""The one place where services, store and bus are put together."""

import asyncio
import importlib
import logging
import signal
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import TypeVar

import typer
import uvloop
from asyncpg import PostgresError
from pydantic import ValidationError
from sqlalchemy import URL
from sqlalchemy.exc import SQLAlchemyError

from starpost.bus.local import LocalBus
from starpost.bus.nats import NatsBus
from starpost.failures import may_pass
from starpost.host import Host
from starpost.monitoring import logs
from starpost.settings import Settings
from starpost.store import schema
from starpost.store.database import Store
from starpost_cli import data_folder, tuning
from starpost_cli.failure import CannotRun, fail
from starpost_cli.service_names import Service

log = logging.getLogger(__name__)

T = TypeVar("T")

# In the order of starting. The gateway is last, so that it is the first to stop.
PACKAGES = {
    Service.TURN_ENGINE: "starpost_engine",
    Service.ORDERS: "starpost_orders",
    Service.REPORTS: "starpost_reports",
    Service.GATEWAY: "starpost_gateway",
}


def run(
    main: Callable[[Settings], Awaitable[None]], service: str = "starpost", **flags: object
) -> None:
    """Runs until it ends or is told to stop. Flags that were given override the environment."""
    try:
        settings = Settings(**{name: v for name, v in flags.items() if v is not None})  # type: ignore[arg-type]
    except ValidationError as error:
        faults = (f"STARPOST_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        fail("; ".join(faults), 2)
    logs.configure(settings, service)
    tuning.give_back_large_blocks()
    try:
        uvloop.run(_until_signal(main(settings)))
    except (CannotRun, schema.WrongSchema, OSError, PostgresError, SQLAlchemyError) as error:
        fail(str(getattr(error, "orig", error)) or repr(error))


async def _until_signal(main: Awaitable[None]) -> None:
    task = asyncio.ensure_future(main)
    for number in (signal.SIGINT, signal.SIGTERM):
        # A second signal must not interrupt the shutdown that the first began.
        asyncio.get_running_loop().add_signal_handler(
            number, lambda: task.cancelling() or task.cancel()
        )
    with suppress(asyncio.CancelledError):
        await task


@asynccontextmanager
async def open_store(settings: Settings) -> AsyncIterator[Store]:
    url: str | URL
    if settings.database_url:
        url = settings.database_url.get_secret_value()
    else:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        url = URL.create("sqlite", database=str(settings.data / data_folder.SQLITE))
    store = Store(url, settings.database_connections, settings.database_timeout)
    try:
        yield store
    finally:
        await store.close()


@asynccontextmanager
async def services(host: Host, names: Iterable[Service] = PACKAGES) -> AsyncIterator[str | None]:
    """Runs the named services in this process, and gives the gateway's address if it is one."""
    async with AsyncExitStack() as stack:
        address = None
        for name in names:
            module = importlib.import_module(f"{PACKAGES[name]}.service")
            address = await stack.enter_async_context(module.running(host)) or address
        yield address


@asynccontextmanager
async def _monitored(
    host: Host, names: Collection[Service], prepare: Callable[[Store], Awaitable[None]]
) -> AsyncIterator[str | None]:
    """Starts the services once the database and the bus answer and `prepare` has passed.

    The monitoring port opens before that, and closes after the services have drained.
    """
    async with AsyncExitStack() as stack:
        monitor = None
        if host.settings.monitor_port:
            from starpost.monitoring.port import monitoring

            # Both report the installation's totals, so a backlog shows even if one is down.
            reports_totals = Service.GATEWAY in names or Service.TURN_ENGINE in names
            monitor = await stack.enter_async_context(monitoring(host, reports_totals))
        await _patiently(lambda: prepare(host.store))
        if isinstance(host.bus, NatsBus):
            await stack.enter_async_context(host.bus.joined())
        address = await _patiently(lambda: stack.enter_async_context(services(host, names)))
        tuning.keep_pauses_short()
        if monitor:
            monitor.working = True
            stack.callback(setattr, monitor, "working", False)
        yield address


async def _patiently(attempt: Callable[[], Awaitable[T]]) -> T:
    """Tries again for as long as the database is away."""
    while True:
        try:
            return await attempt()
        except Exception as failure:
            if not may_pass(failure):
                raise
            log.warning("waiting for the database: %r", getattr(failure, "orig", failure))
        await asyncio.sleep(1)


async def migrate(settings: Settings) -> None:
    async with open_store(data_folder.with_database(settings, or_new=True)) as store:
        await schema.migrate(store)


async def embedded(settings: Settings) -> None:
    from starpost_cli import backup_schedule

    require_mail_server(settings)
    async with AsyncExitStack() as stack:
        if not settings.database_url:
            stack.enter_context(data_folder.claimed(settings.data))
        host = Host(settings, await stack.enter_async_context(open_store(settings)), LocalBus())
        address = await stack.enter_async_context(_monitored(host, PACKAGES, schema.migrate))
        await stack.enter_async_context(backup_schedule.backing_up(settings))
        welcome(str(address), "its database" if settings.database_url else str(settings.data))
        await asyncio.Future()


async def clustered(settings: Settings, name: Service) -> None:
    if not (settings.database_url and settings.nats_url):
        raise CannotRun("a service needs STARPOST_DATABASE_URL and STARPOST_NATS_URL")
    if name == Service.REPORTS:
        require_mail_server(settings)
    async with open_store(settings) as store:
        host = Host(settings, store, NatsBus(store, settings))
        async with _monitored(host, [name], schema.require_current) as address:
            typer.echo(f"{name} is ready" + (f" at {address}" if address else ""))
            await asyncio.Future()


def require_mail_server(settings: Settings) -> None:
    """For whatever runs the reports service. The others only queue mail, and need no server."""
    if settings.mail_from and not settings.smtp_url:
        raise CannotRun("no mail could be sent: set STARPOST_SMTP_URL, or unset STARPOST_MAIL_FROM")


def welcome(address: str, kept_in: str) -> None:
    typer.echo(f"Starpost is running. Open {address}/")
    typer.echo(f"Games are kept in {kept_in}. Ctrl-C stops the server.")
