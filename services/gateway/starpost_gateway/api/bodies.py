"""Limits each request's body before it is parsed, and notes who pays for the request's work."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar, TypeVarTuple

from starlette.requests import HTTPConnection, Request
from starlette.routing import compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from starpost.errors import ApiError, token_required
from starpost.metering import in_thread
from starpost.shares import Payer, Shares, expected_seconds, payer
from starpost_gateway.api.callers import Visitor, identify
from starpost_gateway.api.large_bodies import next_chunk

T = TypeVar("T")
Args = TypeVarTuple("Args")

SMALL_BODY = 16 << 10
"""Every route takes this much, from anybody."""
USUAL_BODY = 128 << 10
"""The limit with a token. The longest message fits, even with every character escaped."""
LARGE_BODY = 8 << 20
"""For routes that take sheets or files. There is room for the largest sheet, likewise."""

MOST_CONTAINERS = 100_000
MOST_COMMAS = 400_000
"""Parsing costs by the value, not by the byte. A sheet of 20,000 JSON orders stays below both."""

_PARSING_SECONDS_PER_BYTE = 2e-7


class BodyLimits:
    def __init__(self, app: ASGIApp, large_routes: Iterable[str]) -> None:
        """Each of `large_routes` is a method and a path, such as `POST /v1/games`."""
        self._app = app
        self._large_routes: list[tuple[str, str, re.Pattern[str]]] = [
            (method, path, compile_path(path)[0]) for method, path in map(str.split, large_routes)
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        turns: list[asyncio.Semaphore] = []

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        try:
            body = await self._read(request, turns)
            _note_payer(request, body)
            unread: list[Message] = [{"type": "http.request", "body": body}]
            await self._app(scope, replay, send)
        finally:
            for turn in turns:
                turn.release()

    async def _read(self, request: Request, turns: list[asyncio.Semaphore]) -> bytes:
        """A large body first waits for its turn, which is added to `turns`."""
        stated, chunks, size = int(request.headers.get("content-length", 0)), [], 0
        limit = await self._limit_for(request, stated, turns) if stated > SMALL_BODY else None
        stream = request.stream()
        while (chunk := await (next_chunk(stream) if turns else anext(stream, None))) is not None:
            chunks.append(chunk)
            size += len(chunk)
            # A body that comes in chunks need not state its length.
            if size > (limit or SMALL_BODY):
                limit = await self._limit_for(request, size, turns)
        body = b"".join(chunks)
        if size > USUAL_BODY and "json" in request.headers.get("content-type", "json").lower():
            _require_few_values(body)
        return body

    async def _limit_for(self, request: Request, size: int, turns: list[asyncio.Semaphore]) -> int:
        """The limit of a body that is larger than small, unless it is past that limit already.

        One that is larger than usual is also charged for, and waits for its turn.
        """
        path = request.url.path
        large_route = self._large_route(request.method, path)
        limit = LARGE_BODY if large_route else USUAL_BODY
        if size > limit:
            raise _too_large("8 MiB" if large_route else "128 KiB on this route")
        visitor = await identify(request)
        if visitor.account_id is None:
            # A long query is no reason to need a token.
            if path == "/graphql" and size <= USUAL_BODY:
                return USUAL_BODY
            raise token_required() if large_route else _too_large("16 KiB without a token")
        if size > USUAL_BODY:
            _charge_for_parsing(visitor.host.shares, visitor.account_id, size)
            bodies = visitor.gateway.large_bodies
            turns.append(await bodies.wait_for_turn(visitor.account_id, large_route))
            return limit
        return USUAL_BODY

    def _large_route(self, method: str, path: str) -> str:
        """The request's route if that takes large bodies, and otherwise an empty string."""
        for its_method, its_path, pattern in self._large_routes:
            if its_method == method and pattern.match(path):
                return f"{method} {its_path}"
        return ""


async def admit_message(
    socket: HTTPConnection, message: bytes, whose: Callable[[], Awaitable[Visitor]]
) -> None:
    """Limits a WebSocket's message as a body is limited. `whose` checks the socket's token."""
    if len(message) > USUAL_BODY:
        visitor = await whose()
        if visitor.account_id is None:
            raise _too_large("128 KiB without a token")
        _charge_for_parsing(visitor.host.shares, visitor.account_id, len(message))
        _require_few_values(message)
    _note_payer(socket, message)


async def off_the_loop_if_large(check: Callable[[*Args], T], *args: *Args) -> T:
    """Runs a check of the request's arguments, in a thread if the body is large."""
    paying = payer.get()
    if paying and paying.expected_seconds > expected_seconds(USUAL_BODY):
        return await in_thread(check, *args)
    return check(*args)


def _note_payer(connection: HTTPConnection, body: bytes) -> None:
    expected = expected_seconds(len(body))
    payer.set(Payer(connection.client.host if connection.client else "unknown", expected))


def _charge_for_parsing(shares: Shares, account_id: str, size: int) -> None:
    shares.admit(account_id, bursts=2)
    shares.charge(account_id, size * _PARSING_SECONDS_PER_BYTE)


def _require_few_values(body: bytes) -> None:
    if body.count(b"[") + body.count(b"{") > MOST_CONTAINERS or body.count(b",") > MOST_COMMAS:
        raise _too_large(f"{MOST_CONTAINERS:,} lists and objects and {MOST_COMMAS:,} commas")


def _too_large(limit: str) -> ApiError:
    return ApiError(413, "body_too_large", f"A request's body may have {limit}.")
