"""Hands a mail to the operator's SMTP server, the only one that Starpost ever dials."""

import logging
from email.message import EmailMessage
from urllib.parse import unquote

import aiosmtplib
from pydantic import AnyUrl

from starpost.store.tables.deliveries import DeliveryStatus
from starpost_reports.delivery.courier import Attempt

log = logging.getLogger(__name__)

_USUAL_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}


async def hand_over(url: AnyUrl, sender: str, to: str, mail: EmailMessage) -> Attempt:
    try:
        await aiosmtplib.send(
            mail.as_bytes(),
            sender=sender,
            recipients=[to],
            hostname=str(url.host).strip("[]"),
            port=url.port or _USUAL_PORTS[url.scheme],
            username=unquote(url.username) if url.username else None,
            password=unquote(url.password) if url.password else None,
            use_tls=url.scheme == "smtps",
            start_tls=url.scheme == "smtp+starttls",
            local_hostname=sender.rpartition("@")[2],
        )
    except aiosmtplib.SMTPRecipientsRefused as refusal:
        return _refused(refusal.recipients[0].code, for_good=True)
    except aiosmtplib.SMTPResponseException as refusal:
        # A refused sign-in or sender is the operator's to mend, and the mail can wait for that.
        return _refused(refusal.code, for_good=isinstance(refusal, aiosmtplib.SMTPDataError))
    except (aiosmtplib.SMTPException, OSError) as failure:
        log.warning("the SMTP server cannot be used: %s", failure)
        return Attempt(DeliveryStatus.pending, "The mail server is out of reach.")
    return Attempt(DeliveryStatus.delivered)


def _refused(code: int, for_good: bool) -> Attempt:
    """Only the code is kept, since the server's words may hold the address."""
    log.warning("the SMTP server answered %d", code)
    status = DeliveryStatus.failed if for_good and code >= 500 else DeliveryStatus.pending
    return Attempt(status, f"The mail server answered {code}.")
