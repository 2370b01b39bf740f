"""A client's side of the API: it tries again after any fault, at whichever gateway is up."""

import asyncio
import json
import random
import time
import uuid
from collections import Counter
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass, field
from typing import Any

import aiohttp

from chaos.cluster import Cluster
from chaos.records import Findings

_HUNG_AFTER = 60
_PAUSE = 0.5


@dataclass
class Reply:
    body: bytes
    refusal: str | None
    in_doubt: bool
    """An earlier try may have taken effect."""

    def json(self) -> Any:
        return json.loads(self.body)


@dataclass
class Api:
    http: aiohttp.ClientSession
    cluster: Cluster
    findings: Findings
    outcomes: Counter[str] = field(default_factory=Counter)
    longest_wait: float = 0

    async def call(
        self,
        method: str,
        path: str,
        token: str | None = None,
        body: object = None,
        refusals: Collection[str] = (),
        keyed: bool = False,
    ) -> Reply:
        """A success or one of these refusals. Any other answer but "try again" is a finding."""
        headers = _signed(token) | ({"Idempotency-Key": str(uuid.uuid4())} if keyed else {})
        in_doubt = False
        while True:
            code, content = await self._try(method, path, headers, body)
            self.outcomes[code or "ok"] += 1
            if code is None or code in refusals:
                return Reply(content, code, in_doubt)
            if code not in ("no_connection", "unavailable", "request_in_progress"):
                self.findings.add(f"a request ended in {code}", f"{method} {path}")
            in_doubt = True
            await asyncio.sleep(_PAUSE)

    async def events(self, token: str) -> AsyncIterator[dict[str, Any]]:
        """An account's stream, taken up from its last event whenever it breaks."""
        last, patience = "0", aiohttp.ClientTimeout(sock_read=_HUNG_AFTER)
        while True:
            try:
                url, headers = self._url("/v1/events"), _signed(token) | {"Last-Event-ID": last}
                async with self.http.get(url, headers=headers, timeout=patience) as stream:
                    if stream.status not in (200, 503):
                        self.findings.add("a stream was refused", await stream.text())
                    async for line in stream.content:
                        if line.startswith(b"data:") and line.endswith(b"\n"):
                            event = json.loads(line.removeprefix(b"data:"))
                            last = event["id"]
                            yield event
            except TimeoutError:
                self.findings.add("a stream fell silent", f"after event {last}")
            except aiohttp.ClientError:
                pass
            await asyncio.sleep(_PAUSE)

    async def _try(
        self, method: str, path: str, headers: dict[str, str], body: object
    ) -> tuple[str | None, bytes]:
        """The error's code if there is one, and the body."""
        began = time.monotonic()
        try:
            async with (
                asyncio.timeout(_HUNG_AFTER),
                self.http.request(method, self._url(path), headers=headers, json=body) as reply,
            ):
                content = await reply.read()
                return None if reply.ok else json.loads(content)["code"], content
        except TimeoutError:
            return "a minute's silence", b""
        except aiohttp.ClientError:
            return "no_connection", b""
        finally:
            self.longest_wait = max(self.longest_wait, time.monotonic() - began)

    def _url(self, path: str) -> str:
        if not (gateways := self.cluster.gateways):
            raise aiohttp.ClientConnectionError("no gateway is up")
        return random.choice(gateways) + path


def _signed(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}
