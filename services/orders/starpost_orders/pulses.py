"""Takes the gateways' pulses, but not while saves fail: a pulse is small, and needs no child."""

import contextlib
import secrets
from collections.abc import AsyncIterator

from starpost.bus.messages import PulseSent, Saved, SaveSheet
from starpost.failures import STORAGE_FAULTS, cause_of
from starpost.host import Host
from starpost.pulse import record_fault, record_pulse
from starpost.sandbox import HostFailed, Sandbox
from starpost.store.tables import Parcel
from starpost.store.tables.deadlines import Pulse
from starpost_orders.redrafting import Drafters
from starpost_orders.saving import save_sheet

_TRIAL_BYTES = 256 << 10


async def take_pulse(host: Host, sandbox: Sandbox, sent: PulseSent) -> None:
    async with host.store.reading() as db:
        last = await db.get(Pulse, id=1)
    in_doubt = sent.stumbled or bool(last and last.fault)
    if in_doubt:
        async with _recording_faults(host):
            await _try_saving(host, sandbox)
    await record_pulse(host, sent, tried_saving=in_doubt)


async def save_watched(
    host: Host, sandbox: Sandbox, drafters: Drafters, request: SaveSheet
) -> Saved:
    async with _recording_faults(host):
        return await save_sheet(host, sandbox, drafters, request)


async def _try_saving(host: Host, sandbox: Sandbox) -> None:
    """Needs what a large sheet needs: a child process, and room on the disk."""
    await sandbox.run(int)
    trial = Parcel(data=secrets.token_bytes(_TRIAL_BYTES), created_at=host.now())
    async with host.store.writing() as db:
        await db.add(trial)
    async with host.store.writing() as db:
        await db.delete(Parcel, id=trial.id)


@contextlib.asynccontextmanager
async def _recording_faults(host: Host) -> AsyncIterator[None]:
    """Records a failure that any other save would meet too."""
    try:
        yield
    except Exception as failure:
        fault = HostFailed.CAUSE if isinstance(failure, HostFailed) else cause_of(failure)
        if fault in (HostFailed.CAUSE, *STORAGE_FAULTS):
            # If even this cannot be written, then neither can a pulse.
            with contextlib.suppress(Exception):
                await record_fault(host, fault)
        raise
