from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from starpost.bus import messages
from starpost.host import Host
from starpost.sandbox import Sandbox
from starpost_orders.advance import save_in_advance
from starpost_orders.advice import Advice
from starpost_orders.pulses import save_watched, take_pulse
from starpost_orders.reading import read_sheet
from starpost_orders.redrafting import Drafters


@asynccontextmanager
async def running(host: Host) -> AsyncIterator[None]:
    # Saves have children of their own, so that no number of slow previews can make one late.
    # They also have twice the allowance, so that an account that has used its share can still save.
    saves, others = Sandbox(host, bursts=2), Sandbox(host)
    advice, bus = Advice(host), host.bus
    async with (
        bus.answering(messages.SAVE_SHEET, partial(save_watched, host, saves, Drafters())),
        bus.answering(messages.SAVE_ADVANCE_SHEET, partial(save_in_advance, host, saves)),
        bus.answering(messages.READ_SHEET, partial(read_sheet, host, others)),
        bus.answering(messages.PREVIEW_SHEET, advice.preview),
        bus.answering(messages.LIST_ACTIONS, advice.actions),
        bus.answering(messages.REVISE_ACTION, advice.revise),
        bus.answering(messages.TELL_SHEET, advice.sentences),
        bus.answering(messages.SUGGEST_SHEET, advice.suggestion),
        bus.answering(messages.WORK_OUT_ODDS, advice.odds),
        bus.answering(messages.PULSE_ORDERS, partial(take_pulse, host, Sandbox(host))),
    ):
        yield
