import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Iterator

import uvicorn

from starpost.host import Host
from starpost.tasks import DRAIN_SECONDS
from starpost_gateway.app import create_app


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
    config = uvicorn.Config(
        create_app(host),
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=DRAIN_SECONDS,
        ws_max_size=1 << 20,
    )
    with socket.create_server((name, host.settings.port), family=family) as listener:
        # asyncio sets this only on sockets that were made with the TCP protocol named.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        shown = f"[{name}]" if family == socket.AF_INET6 else name
        server = _Server(config)
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield f"http://{shown}:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            await serving
