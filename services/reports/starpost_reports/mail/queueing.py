"""Which letters new events lead to: a game's go to its seats, and other news to accounts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec

from starpost.host import Host
from starpost.mail.letters import Kind, Letter, delivery_of
from starpost.mail.seats import MailPlayer, mail_players
from starpost.notices.notice import Notice, notices_of
from starpost.notices.occasions import OCCASIONS, Via
from starpost.rules import Standings
from starpost.store.access import players_of
from starpost.store.queries import Reader, Writer
from starpost.store.tables import MASTER_SEAT, Event, Game, Step
from starpost.store.tables.deliveries import MAIL, Delivery
from starpost.store.tables.mail import Mailbox
from starpost_reports.delivery import invitations
from starpost_reports.delivery.listeners import is_occasion, is_out, listeners, rows_with
from starpost_reports.mail.asking import ask_addresses

Letters = list[tuple[str, Letter]]
"""Each with the id of the account that it is for."""


@dataclass(frozen=True)
class _Readers:
    game: Game
    players: list[MailPlayer]
    master: Mailbox | None
    """If the game master holds no seat and has an address."""


async def deliveries_for(host: Host, db: Writer, events: Sequence[Event]) -> list[Delivery]:
    mailed = [e for e in events if e.kind == "report_ready" or is_occasion(e, Via.mail)]
    notices, told = await notices_of(db, mailed, host.now()), await listeners(db, mailed, Via.mail)
    games: dict[str, _Readers] = {}
    letters: Letters = []
    for event, notice in zip(mailed, notices, strict=True):
        others = told.get(event.id, set()) if notice else set()
        if event.game_id and event.account_id is None:
            if event.game_id not in games:
                games[event.game_id] = await _readers(db, event.game_id)
            readers = games[event.game_id]
            if event.kind == "game_filled" and readers.game.step:
                continue  # The game has started since its notice was worded.
            to_game = await _to_game(host, db, event, notice, readers)
            letters += to_game
            others = _beyond_the_seats(event, readers, others) - {who for who, _ in to_game}
        letters += await _news(host, db, event, others)
    return [delivery_of(host, account, letter) for account, letter in letters]


async def _readers(db: Reader, game_id: str) -> _Readers:
    game = await db.one(Game, id=game_id)
    players = await mail_players(db, game_id) if game.step else []
    master = await db.get(Mailbox, account_id=game.master_id)
    plays = any(player.account_id == game.master_id for player in players)
    return _Readers(game, players, master if master and master.address and not plays else None)


async def _to_game(
    host: Host, db: Writer, event: Event, notice: Notice | None, readers: _Readers
) -> Letters:
    if event.kind == "report_ready":
        reports = _letters(event, None, readers, await _report_readers(db, event, readers))
        return [*reports, *await ask_addresses(host, db, readers.players)]
    if notice is None:
        return []
    if OCCASIONS[event.kind].for_those_out:
        return list(_letters(event, notice, readers, readers.players))
    still_in = [p for p in readers.players if p.known_as.in_game and not is_out(p.seat)]
    return list(_letters(event, notice, readers, still_in))


async def _report_readers(db: Reader, event: Event, readers: _Readers) -> list[MailPlayer]:
    """A seat that is out gets the report that tells it so, and then only the game's last."""
    game, step = readers.game, event.data["step"]
    players = [player for player in readers.players if player.known_as.in_game]
    if (game.finished_at and game.step == step) or not any(is_out(p.seat) for p in players):
        return players
    before = await db.get(Step, game_id=game.id, number=step - 1)
    places = (
        msgspec.convert(before.standings, Standings).places if before and before.standings else []
    )
    out_already = {place.seat for place in places if place.out}
    return [p for p in players if not (is_out(p.seat) and p.seat.number in out_already)]


def _letters(
    event: Event, notice: Notice | None, readers: _Readers, players: list[MailPlayer]
) -> Iterator[tuple[str, Letter]]:
    for player in players:
        if event.seat in (None, player.seat.number) and player.addresses.usual:
            for letter in _about(event, notice, player.seat.number, player.known_as.formats):
                yield player.account_id, letter
    master = readers.master
    wants = master and (master.master_reports or event.kind == "game_halted")
    if master and wants and event.seat in (None, MASTER_SEAT):
        for letter in _about(event, notice, MASTER_SEAT, ["text"]):
            yield master.account_id, letter


def _about(event: Event, notice: Notice | None, seat: int, formats: list[str]) -> list[Letter]:
    game, data = event.game_id, event.data
    match event.kind:
        case "report_ready":
            return [Letter(Kind.report, game, seat, data["step"], format=each) for each in formats]
        case "deadline_near":
            return [Letter(Kind.reminder, game, seat, data["step"])]
        case "message":
            return [Letter(Kind.message, game, seat, ref=data["message"], sender=data["sender"])]
        case _:
            return [Letter(Kind.notice, game, seat, text=notice.sentence)] if notice else []


def _beyond_the_seats(event: Event, readers: _Readers, told: set[str]) -> set[str]:
    """Once a game has started, those who play no seat in it are mailed only its result."""
    if not readers.game.step:
        return told
    seated = {each for player in readers.players for each in players_of(player.seat)}
    return told - seated if event.kind == "game_ended" else set()


async def _news(host: Host, db: Writer, event: Event, accounts: set[str]) -> Letters:
    letters: Letters = []
    for mailbox in await rows_with(db, Mailbox, Mailbox.account_id, accounts):
        who = mailbox.account_id
        if not (mailbox.address and mailbox.news):
            continue
        if await invitations.may_send(db, host.now(), event, MAIL, who):
            letters.append((who, Letter(Kind.news, ref=str(event.id))))
    return letters
