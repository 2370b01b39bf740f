"""Seats that were awaited and sent nothing: when a bot plays them, and what it costs them."""

from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, case
from sqlmodel import col, update

from starpost.games import seating
from starpost.games.records import continues_turn, sheets_of_step
from starpost.host import Host
from starpost.store.queries import Reader, Writer
from starpost.store.tables import Duty, Game, Seat
from starpost.store.tables.games import MissPolicy
from starpost.store.tables.tenures import Tenure

_MISSED = case((col(Tenure.seat).in_(bindparam("silent", expanding=True)), 1), else_=0)
_RECORD = (
    update(Tenure)
    .where(col(Tenure.game_id) == bindparam("game"), col(Tenure.first_step) <= bindparam("step"))
    .where(col(Tenure.ended_at).is_(None), ~col(Tenure.stand_in))
    .where(col(Tenure.seat).in_(bindparam("awaited", expanding=True)))
    .values(turns=col(Tenure.turns) + 1, missed=col(Tenure.missed) + _MISSED)
    .returning(col(Tenure.seat))
)


async def played_by_bots(db: Reader, game: Game, step: int, sent: Collection[int]) -> list[int]:
    """The seats that a bot plays in this step: its own, vacant ones, and those that it covers."""
    seats = await db.find(Seat, game_id=game.id)
    silent = [seat for seat in seats if seat.duty and not seat.resigned and seat.number not in sent]
    covered = {seat.number for seat in silent if seat.account_id and seat.duty == Duty.must}
    if game.miss_policy != MissPolicy.cover:
        covered = set()
    elif covered and await continues_turn(db, game):
        # A player who began the turn ends it by silence. A bot finishes what it began.
        begun = await sheets_of_step(db, game.id, step - 1)
        covered -= {sheet.seat for sheet in begun if sheet.account_id}
    return [seat.number for seat in silent if not seat.account_id or seat.number in covered]


async def count(
    host: Host, db: Writer, game: Game, step: int, sent: Collection[int], seats: Sequence[Seat]
) -> None:
    """Adds the turn to the record of everyone it awaited. A turn counts at its first step only."""
    awaited = {
        seat.number: seat
        for seat in seats
        if seat.duty == Duty.must and seat.account_id and not seat.resigned
        if seat.number in sent or not seat.excused
    }
    kept = [s for s in seats if s.duty == Duty.must and seating.is_vacant(s) and not s.on_offer]
    if not (awaited or kept) or await continues_turn(db, game):
        return
    for seat in kept:
        await _miss(host, db, game, seat)
    silent = [number for number in awaited if number not in sent]
    values = {"game": game.id, "step": step, "awaited": list(awaited), "silent": silent}
    # Whoever took a seat after the step closed has no tenure for it, and is not blamed.
    for number in sorted((await db.execute(_RECORD, values)).scalars()):
        seat = awaited[number]
        if number in silent:
            await _miss(host, db, game, seat)
        elif seat.missed_in_a_row:
            await db.update(seat, Seat, missed_in_a_row=0)


async def _miss(host: Host, db: Writer, game: Game, seat: Seat) -> None:
    """A seat that is kept for a successor waits as long as one whose player has gone quiet."""
    in_a_row = seat.missed_in_a_row + 1
    await db.update(seat, Seat, missed_turns=seat.missed_turns + 1, missed_in_a_row=in_a_row)
    replaceable = game.miss_policy == MissPolicy.cover or seat.account_id is None
    if replaceable and in_a_row >= game.offer_after and not seat.on_offer:
        await seating.offer(host, db, seat)
