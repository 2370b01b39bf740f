from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starpost.host import Host
from starpost.store.tables.deliveries import PUSH, WEBHOOK
from starpost_reports.delivery.courier import Channel, Courier
from starpost_reports.delivery.outbound import guarded_session
from starpost_reports.delivery.push import Pushes
from starpost_reports.delivery.webhooks import Webhooks


@asynccontextmanager
async def delivering(host: Host) -> AsyncIterator[None]:
    async with guarded_session(host.settings) as session:
        channels: dict[str, Channel] = {
            WEBHOOK: Webhooks(host, session),
            PUSH: Pushes(host, session),
        }
        async with Courier(host, channels).running():
            yield
