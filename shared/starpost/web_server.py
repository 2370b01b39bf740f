"""Runs an ASGI application beside whatever else the process does."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Iterator
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from starpost.tasks import DRAIN_SECONDS


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The process may run other services too, so signals are left to whoever started it."""
        yield


@contextlib.asynccontextmanager
async def serving(app: ASGIApp, name: str, port: int, **options: Any) -> AsyncIterator[str]:
    """Gives its address. When the block ends, requests in hand get a few seconds to finish."""
    family = socket.AF_INET6 if ":" in name else socket.AF_INET
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=DRAIN_SECONDS,
        **options,
    )
    with socket.create_server((name, port), family=family) as listener:
        # asyncio sets this only on sockets that were made with the TCP protocol named.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        shown = f"[{name}]" if family == socket.AF_INET6 else name
        server = _Server(config)
        running = asyncio.create_task(server.serve([listener]))
        try:
            yield f"http://{shown}:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            await running
