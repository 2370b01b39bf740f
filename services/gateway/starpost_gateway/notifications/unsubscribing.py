"""The link in every mail that stops more of its kind (RFC 8058). It needs no account."""

import re

from starlette.requests import Request
from starlette.responses import Response

from starpost.errors import ApiError
from starpost.host import Host
from starpost.mail import unsubscribing
from starpost.mail.unsubscribing import ACCOUNT_MAIL_STOPS_FOR, Mailing, Topic
from starpost.store.queries import Reader
from starpost.store.tables import Game
from starpost_gateway import pages
from starpost_gateway.api.callers import stranger
from starpost_gateway.api.operations import Feature

api = Feature("Mail")

IN_SUBJECT = re.compile(r"unsubscribe\s+(\w+\.\w+\.\w+)", re.IGNORECASE | re.ASCII)

_TOPICS: dict[str, str] = {
    Topic.news: "invitations and the news of seasons and games",
    Topic.invitations: "requests to receive a game's reports",
    Topic.account: f"codes for an account, for {ACCOUNT_MAIL_STOPS_FOR.days} days",
}


async def unsubscribe(host: Host, ticket: str) -> None:
    mailing = await unsubscribing.mailing_of(host.store, ticket)
    async with host.store.writing() as db:
        await unsubscribing.stop(db, mailing, host.now())


@api.endpoints.add("GET POST /unsubscribe/{ticket}", listed=False)
async def unsubscribe_page(request: Request, ticket: str, wish: str = "stop") -> Response:
    """A GET changes nothing, since mail programs prefetch links. A POST's body is not read."""
    host = stranger(request).host
    try:
        mailing = await unsubscribing.mailing_of(host.store, ticket)
    except ApiError as error:
        return pages.page("unsubscribe.html", error.status, error=error)
    everything = Mailing(mailing.address_digest, Topic.everything)
    if request.method == "POST":
        async with host.store.writing() as db:
            if wish == "resume":
                await unsubscribing.resume(db, mailing)
            else:
                await unsubscribing.stop(db, everything if wish == "all" else mailing, host.now())
    async with host.store.reading() as reader:
        return pages.page(
            "unsubscribe.html",
            error=None,
            what=await _in_words(reader, mailing.topic),
            is_game=mailing.topic not in _TOPICS,
            stopped=await unsubscribing.is_stopped(reader, mailing, host.now()),
            all_stopped=await unsubscribing.is_stopped(reader, everything, host.now()),
        )


async def _in_words(db: Reader, topic: str) -> str:
    if topic in _TOPICS:
        return _TOPICS[topic]
    game = await db.get(Game, id=topic)
    return f"the mail of the game “{game.name}”" if game else "the mail of a game that is gone"
