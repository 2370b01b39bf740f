"""Gives back a stored sheet."""

from typing import Any

import msgspec

from starpost.bus.messages import SeatAtStep, StoredSheet
from starpost.host import Host
from starpost.rules import MASTER, Problem
from starpost.sandbox import Sandbox
from starpost.shares import Payer, expected_seconds, payer
from starpost.store import access, personal
from starpost.store.access import Permit
from starpost.store.batches import batched
from starpost.store.records import last_sheets
from starpost.store.tables import MASTER_SEAT, StoredView
from starpost_orders import authors, child


async def read_sheet(host: Host, sandbox: Sandbox, request: SeatAtStep) -> StoredSheet:
    permit, view = await sight_for_sheet(host, request)
    sheet = await batched(host.store, last_sheets, (request.game_id, request.step, permit.seat))
    checked_by = await authors.view_for_checking(host.store, view)
    if sheet is None:
        return StoredSheet(request.step, 0, False, None, "", [], [])
    if paying := payer.get():
        payer.set(Payer(paying.name, expected_seconds(len(sheet.text))))
    described = await sandbox.run(child.describe, permit.game.ruleset, sheet.text, checked_by)
    text, orders, problems = msgspec.json.decode(
        await personal.reveal(host.store, permit, described, limited=request.limited),
        type=tuple[str, list[Any], list[Problem]],
    )
    return StoredSheet(
        sheet.step, sheet.revision, sheet.ready, sheet.saved_at, text, orders, problems
    )


async def sight_for_sheet(host: Host, request: SeatAtStep) -> tuple[Permit, StoredView]:
    """The permit to read a seat's sheet, and that seat's view of the step."""
    store, reader = host.store, request.account_id
    visit = await access.batched_visit(store, request.game_id, reader, request.step)
    if request.seat == MASTER and visit.game.master_id == reader:
        # A game master may read their own rulings without seeing behind the fog.
        permit = Permit(visit.game, MASTER_SEAT, own=False)
    else:
        permit = await access.permit_for_visit(store, visit, reader, request.seat)
    return permit, await visit.view_of(store, request.step, permit.seat)
