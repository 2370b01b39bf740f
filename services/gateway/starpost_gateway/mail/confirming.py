"""Takes back a code that was mailed to a new address."""

from sqlmodel import col, delete

from starpost.host import Host
from starpost.mail import codes, letters
from starpost.mail.addresses import digest_of
from starpost.mail.letters import Kind, Letter
from starpost.mail.seats import mail_seat
from starpost.store.queries import Writer
from starpost.store.tables import Game, PersonalValue, Seat
from starpost.store.tables.mail import Mailbox, MailCode, Purpose, SeatAddress, Tally


async def confirm(host: Host, code: str) -> None:
    async with host.store.writing() as db:
        purposes = (Purpose.account_address, Purpose.seat_address)
        found = await codes.redeem(db, host.now(), code, *purposes)
        if found.purpose == Purpose.account_address:
            await _for_account(db, found)
        else:
            await _for_seat(host, db, found)


async def _for_account(db: Writer, code: MailCode) -> None:
    mailbox = await db.lock(Mailbox, account_id=code.holder)
    if mailbox is None or digest_of(mailbox.unconfirmed or "") != code.about:
        raise codes.wrong_code()
    await db.update(mailbox, Mailbox, address=mailbox.unconfirmed, unconfirmed=None)


async def _for_seat(host: Host, db: Writer, code: MailCode) -> None:
    """The new address gets the report that went to the old one meanwhile."""
    given = await db.get(PersonalValue, game_id=code.holder, handle=code.about)
    if given is None:
        raise codes.wrong_code()
    asked = await db.one(SeatAddress, game_id=code.holder, handle=code.about)
    await db.update(asked, SeatAddress, confirmed_at=host.now())
    game = await db.one(Game, id=code.holder)
    seat = await db.one(Seat, game_id=game.id, number=given.seat)
    if seat.account_id and game.step:
        formats = (await mail_seat(db, seat)).formats
        reports = (Letter(Kind.report, game.id, seat.number, game.step, format=f) for f in formats)
        await letters.post(host, db, seat.account_id, *reports)


async def forget_lapsed(host: Host) -> None:
    async with host.store.writing() as db:
        await db.execute(delete(MailCode).where(col(MailCode.expires_at) <= host.now()))
        await db.execute(delete(Tally).where(col(Tally.ends_at) <= host.now()))
