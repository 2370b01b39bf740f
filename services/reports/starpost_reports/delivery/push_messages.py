"""What is pushed to a device. It names the game or season, and never holds a message's text."""

from collections.abc import Sequence
from datetime import datetime

import msgspec

from starpost.notices.notice import notice_of
from starpost.notices.occasions import OCCASIONS, Via
from starpost.store.audience import published
from starpost.store.queries import Reader, Writer
from starpost.store.tables import Event
from starpost.store.tables.deliveries import PUSH, Delivery, PushSubscription
from starpost_reports.delivery import invitations, subscriptions
from starpost_reports.delivery.listeners import listeners

LONGEST_BODY = 300
"""With the event beside it, a message must fit the 4 KiB that push services take."""


async def wanted(db: Writer, events: Sequence[Event], now: datetime) -> list[Delivery]:
    told = await listeners(db, events, Via.push)
    held = await subscriptions.held_for(db, PushSubscription, events, told)
    # One invitation counts once, however many devices it goes to.
    each_once = {(device.account_id, event.id): event for device, event in held}
    allowed = {
        (who, event_id)
        for (who, event_id), event in each_once.items()
        if await invitations.may_send(db, now, event, PUSH, who)
    }
    sent = [(device, event) for device, event in held if (device.account_id, event.id) in allowed]
    return subscriptions.deliveries(PUSH, sent, now)


async def message(db: Reader, event: Event, account_id: str, now: datetime) -> bytes | None:
    """None if the event no longer concerns the account, as when its orders are now ready."""
    notice = await notice_of(db, event, now)
    if notice is None or account_id not in (await listeners(db, [event], Via.push))[event.id]:
        return None
    topic = OCCASIONS[event.kind].topic or event.kind
    shown = {"title": notice.title, "body": notice.sentence[:LONGEST_BODY], "path": notice.path}
    tag = f"{event.game_id or event.season_id}:{topic}"
    # Lists of winners and reasons are left out if they are long. The page has them.
    data = {k: v for k, v in event.data.items() if len(msgspec.json.encode(v)) <= 2 * LONGEST_BODY}
    return msgspec.json.encode(shown | {"tag": tag, "event": published(event) | {"data": data}})
