"""The letters that carry a code. It is made as the letter is sent, and only its digest is kept."""

from starpost.host import Host
from starpost.mail import codes
from starpost.mail.addresses import address_in, digest_of
from starpost.mail.letters import Kind, Letter
from starpost.store.tables import Account, PersonalValue
from starpost.store.tables.mail import Mailbox, Purpose
from starpost_reports.mail.packing import Draft

_CONFIRM = """\
Somebody asked for {what} to be sent to this address.

If that was you, reply to this mail within a week and leave its subject as it is,
or give this code to your Starpost client, as in `starpost address --code CODE`:

{code}

If it was not you, do not reply. Then no reports will be sent here.
"""
_RESET = """\
Somebody asked to reset the password of your Starpost account, {name}.

If that was you, give this code to your Starpost client within an hour,
as in `starpost reset-password --code CODE`:

{code}

If it was not you, do nothing. Your password stays as it is.
"""


async def write(host: Host, account_id: str, letter: Letter) -> Draft | None:
    """A letter to an unconfirmed address holds no word that a user chose."""
    async with host.store.reading() as db:
        account = await db.one(Account, id=account_id)
        mailbox = await db.get(Mailbox, account_id=account_id) or Mailbox(account_id=account_id)
        given = await db.get(PersonalValue, game_id=letter.game or "", handle=letter.ref)
    if letter.kind == Kind.password_reset:
        if not mailbox.address:
            return None
        about = codes.about_reset(account, mailbox.address)
        code = await codes.issue(host, Purpose.password_reset, account_id, about)
        text = _RESET.format(name=account.name, code=code)
        return Draft(mailbox.address, "[Starpost] Reset your password", text)
    if given and (address := address_in(given.value)):
        code = await codes.issue(host, Purpose.seat_address, given.game_id, given.handle)
        return _confirmation(address, "the reports of a Starpost game", code)
    if letter.game is None and (address := mailbox.unconfirmed):
        code = await codes.issue(host, Purpose.account_address, account_id, digest_of(address))
        return _confirmation(address, "the mail of a Starpost account", code)
    return None


def _confirmation(address: str, what: str, code: str) -> Draft:
    return Draft(address, f"[Starpost] confirm {code}", _CONFIRM.format(what=what, code=code))
