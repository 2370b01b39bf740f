"""Sends Web Push messages (RFC 8030), encrypted for their device (RFC 8291)."""

import base64
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from http import HTTPStatus
from typing import ClassVar

import aiohttp
import http_ece
from cachetools import TTLCache
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid
from yarl import URL

from starpost.delivery.push_contact import push_contact
from starpost.delivery.push_key import push_key
from starpost.host import Host
from starpost.store.queries import Writer
from starpost.store.tables import Event
from starpost.store.tables.deliveries import Delivery, DeliveryStatus, PushSubscription
from starpost_reports.delivery import outbound, push_messages, subscriptions
from starpost_reports.delivery.courier import Attempt, Limits

log = logging.getLogger(__name__)

KEPT_FOR_DEVICE = timedelta(days=2)
SIGNATURE_LASTS = timedelta(hours=12)
SIGNATURE_USED_FOR = SIGNATURE_LASTS / 2
"""Push services ask that a signature be used again, so that they need not check each one."""


@dataclass
class Pushes:
    host: Host
    session: aiohttp.ClientSession
    _signatures: TTLCache[str, dict[str, str]] = field(init=False)

    limits: ClassVar[Limits] = Limits()
    waits: ClassVar[Sequence[timedelta]] = (
        timedelta(seconds=5),
        *(timedelta(minutes=count) for count in (1, 5, 30, 120)),
    )

    def __post_init__(self) -> None:
        seconds = SIGNATURE_USED_FOR.total_seconds()
        self._signatures = TTLCache(100, seconds, timer=lambda: self.host.now().timestamp())

    async def wanted(self, db: Writer, events: Sequence[Event]) -> list[Delivery]:
        return await push_messages.wanted(db, events, self.host.now())

    async def send(self, delivery: Delivery) -> Attempt:
        async with self.host.store.reading() as db:
            device = await db.get(PushSubscription, id=delivery.recipient)
            if device is None:
                return subscriptions.UNSUBSCRIBED
            event = await subscriptions.visible_event(db, device, delivery, self.host.now())
            if event is None:
                return subscriptions.NOT_YOURS
            message = await push_messages.message(db, event, device.account_id, self.host.now())
        if message is None:
            return Attempt(DeliveryStatus.cancelled, "There is nothing for you to do.")
        body = _encrypted(message, device)
        attempt = await outbound.post(self.session, device.url, body, await self._headers(device))
        if attempt.http_status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            async with self.host.store.writing() as writer:
                await writer.delete(PushSubscription, id=device.id)
            return replace(attempt, status=DeliveryStatus.failed)
        if attempt.http_status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            log.warning(
                "%s answered %d to a push. Check the clock, and that STARPOST_PUSH_CONTACT, "
                "now %s, is a real address",
                *(URL(device.url).host, attempt.http_status, push_contact(self.host.settings)),
            )
        elif attempt.http_status and attempt.status != DeliveryStatus.delivered:
            log.warning("%s answered %d to a push", URL(device.url).host, attempt.http_status)
        return attempt

    async def gave_up(self, delivery: Delivery) -> None:
        """Keeps the subscription, since the push service may only be down for a while."""

    async def _headers(self, device: PushSubscription) -> dict[str, str]:
        return {
            **await self._signature(str(URL(device.url).origin())),
            "Content-Type": "application/octet-stream",
            "Content-Encoding": "aes128gcm",
            "TTL": str(int(KEPT_FOR_DEVICE.total_seconds())),
        }

    async def _signature(self, origin: str) -> dict[str, str]:
        if known := self._signatures.get(origin):
            return known
        claims = {
            "aud": origin,
            "sub": push_contact(self.host.settings),
            "exp": int((self.host.now() + SIGNATURE_LASTS).timestamp()),
        }
        # The library's own check of the contact refuses a URL with a port or a path.
        vapid = Vapid(await push_key(self.host.store), {"no-strict": True})
        return self._signatures.setdefault(origin, vapid.sign(claims))


def _encrypted(message: bytes, device: PushSubscription) -> bytes:
    # Browsers leave out the padding, and Python ignores any that is spare.
    key, secret = (base64.urlsafe_b64decode(each + "==") for each in (device.p256dh, device.auth))
    own_key = ec.generate_private_key(ec.SECP256R1())
    body: bytes = http_ece.encrypt(message, private_key=own_key, dh=key, auth_secret=secret)
    return body
