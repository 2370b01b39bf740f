import asyncio
import contextlib
import resource
import socket
from collections.abc import AsyncIterator, Iterator
from datetime import timedelta
from functools import partial

import uvicorn

from starpost.host import Host
from starpost.tasks import DRAIN_SECONDS, repeating
from starpost_gateway.api.callers import Gateway
from starpost_gateway.api.idempotency import forget_old_keys
from starpost_gateway.app import serve_with
from starpost_gateway.leagues import secretary
from starpost_gateway.pulse import pulsing
from starpost_gateway.tokens import forget_spent_tokens

TIDY_EVERY = timedelta(minutes=10)


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The process may run other services too, so signals are left to whoever started it."""
        yield


@contextlib.asynccontextmanager
async def running(host: Host) -> AsyncIterator[str]:
    """Serves until the block ends, and gives the address at which it does."""
    name = host.settings.host
    family = socket.AF_INET6 if ":" in name else socket.AF_INET
    gateway = Gateway(host)
    _allow_many_connections()
    config = uvicorn.Config(
        serve_with(gateway),
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=DRAIN_SECONDS,
        ws_max_size=1 << 20,
        # A compressor for each socket would take more memory than all else that it needs.
        ws_per_message_deflate=False,
    )
    with socket.create_server((name, host.settings.port), family=family) as listener:
        # asyncio sets this only on sockets that were made with the TCP protocol named.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        shown = f"[{name}]" if family == socket.AF_INET6 else name
        server = _Server(config)
        serving = asyncio.create_task(server.serve([listener]))
        try:
            # The feed ends its streams first, so that the server need not wait for them.
            async with (
                gateway.feed.running(),
                repeating(partial(tidy, host), TIDY_EVERY),
                pulsing(host),
                secretary.on_duty(host),
            ):
                yield f"http://{shown}:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            await serving


async def tidy(host: Host) -> None:
    await forget_old_keys(host)
    await forget_spent_tokens(host)


def _allow_many_connections() -> None:
    """Each stream is an open file, and a process often starts with leave for only 1,024."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
