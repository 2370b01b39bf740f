"""Requests and event streams that outlast a bad connection."""

import itertools
import random
import time
import uuid
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from typing import Any, TypeVar

import httpx
import msgspec
from httpx_sse import SSEError, connect_sse

from starpost_client.errors import ApiError, StarpostError, Unreachable
from starpost_client.models import Event

T = TypeVar("T")

FIRST_PAUSE, LONGEST_PAUSE = 0.25, 30
LONGEST_SILENCE = 45
"""Seconds. A live stream has a heartbeat every 15."""


class _Problem(msgspec.Struct):
    code: str
    detail: str


class Connection:
    def __init__(self, http: httpx.Client, token: str | None, retries: int) -> None:
        self.http = http
        self.token = token
        self._retries = retries

    def send(
        self,
        method: str,
        path: str,
        body: object = None,
        params: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        repeatable: bool = True,
    ) -> bytes:
        """Every try of a write has the same idempotency key, so the server acts on it once."""
        headers = self._signed(headers or {})
        if method != "GET":
            headers.setdefault("Idempotency-Key", str(uuid.uuid4()))
        request = self.http.build_request(
            method, path, json=body, params=given(params or {}) or None, headers=headers
        )
        return self._persist(lambda: self._try(request), repeatable)

    def present(self, game: str | None) -> str:
        """The cursor of this moment, which a new stream opens with."""

        def ask() -> str:
            with closing(self._stream(game, None)) as stream:
                return next(stream)[0]

        return self._persist(ask, repeatable=True)

    def events(self, game: str | None, after: str) -> Generator[Event, None, None]:
        """Reconnects for as long as it takes, each time from the last event that it gave."""
        pauses = itertools.count()
        while True:
            try:
                for cursor, event in self._stream(game, after):
                    after, pauses = cursor or after, itertools.count()
                    if event:
                        yield event
            except StarpostError as error:
                if not _may_pass(error):
                    raise
                _pause(error, next(pauses))

    def _persist(self, call: Callable[[], T], repeatable: bool) -> T:
        for failures in range(self._retries):
            try:
                return call()
            except StarpostError as error:
                if not (_may_pass(error) and (repeatable or _had_no_effect(error))):
                    raise
                _pause(error, failures)
        return call()

    def _signed(self, headers: Mapping[str, str]) -> httpx.Headers:
        signed = httpx.Headers(headers)
        if self.token:
            signed["Authorization"] = f"Bearer {self.token}"
        return signed

    def _try(self, request: httpx.Request) -> bytes:
        try:
            response = self.http.send(request)
        except httpx.RequestError as error:
            raise self._unreachable(error) from error
        _require_success(response)
        return response.content

    def _stream(
        self, game: str | None, after: str | None
    ) -> Generator[tuple[str, Event | None], None, None]:
        try:
            with connect_sse(
                self.http,
                "GET",
                "/v1/events",
                params=given({"game": game}),
                headers=self._signed(given({"Last-Event-ID": after})),
                timeout=LONGEST_SILENCE,
            ) as source:
                _require_success(source.response)
                for block in source.iter_sse():
                    yield block.id, decode(block.data, Event) if block.data else None
        except (httpx.RequestError, SSEError) as error:
            raise self._unreachable(error) from error
        raise Unreachable("The event stream ended.")

    def _unreachable(self, error: Exception) -> Unreachable:
        return Unreachable(f"No answer from {self.http.base_url}: {str(error) or repr(error)}")


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    """Without those that are left to the server's default."""
    return {name: value for name, value in values.items() if value is not None}


def decode(reply: bytes | str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(reply, type=kind)
    except msgspec.DecodeError as error:
        raise StarpostError(f"That is not a Starpost server's reply: {error}") from error


def _require_success(response: httpx.Response) -> None:
    if response.is_success:
        return
    try:
        problem = msgspec.json.decode(response.read(), type=_Problem)
    except msgspec.DecodeError:
        # A proxy has answered in the server's place.
        detail = f"{response.url} answered {response.status_code} {response.reason_phrase}."
        problem = _Problem("http_error", detail)
    wait = response.headers.get("Retry-After", "")
    seconds = int(wait) if wait.isdecimal() else 0
    raise ApiError(response.status_code, problem.code, problem.detail, seconds)


def _may_pass(error: StarpostError) -> bool:
    if isinstance(error, ApiError):
        busy = error.status in (429, 502, 503, 504) or error.code == "request_in_progress"
        return busy and error.retry_after <= 2 * LONGEST_PAUSE
    return isinstance(error, Unreachable)


def _had_no_effect(error: StarpostError) -> bool:
    if isinstance(error, ApiError):
        return error.status == 429
    return isinstance(error.__cause__, httpx.ConnectError | httpx.ConnectTimeout)


def _pause(error: StarpostError, failures: int) -> None:
    backoff = min(FIRST_PAUSE * 2 ** min(failures, 10), LONGEST_PAUSE) * random.uniform(0.5, 1)
    time.sleep(max(backoff, error.retry_after if isinstance(error, ApiError) else 0))
