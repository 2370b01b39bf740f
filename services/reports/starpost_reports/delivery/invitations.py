"""Limits the invitations that one account is sent, since any stranger can invite it."""

from datetime import datetime

from starpost.store import tallies
from starpost.store.queries import Writer
from starpost.store.tables import Event

RATE = "20/day"
"""For each channel. The inbox has them all."""
_KINDS = ("invited", "season_invited", "organiser_invited")


async def may_send(db: Writer, now: datetime, event: Event, channel: str, account_id: str) -> bool:
    """Counts the event if it is an invitation. Any other may always be sent."""
    if event.kind not in _KINDS:
        return True
    return await tallies.within(db, now, RATE, "invited", channel, account_id)
