"""Brings a game into being, and has it start without anybody asking."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from starpost.bus.messages import STARTS
from starpost.games import access, personal
from starpost.games.events import SeatChanged
from starpost.host import Host
from starpost.store.queries import Writer
from starpost.store.tables import Game, GameOptions, Role, Seat, Token


@dataclass(frozen=True)
class Sitter:
    """Who takes a seat: an account or, for None, a bot."""

    account_id: str | None
    name: str | None = None
    choices: dict[str, Any] = field(default_factory=dict)


async def found_game(
    host: Host, db: Writer, game: Game, options: Any, sitters: Sequence[Sitter] = ()
) -> None:
    """Stores a new game, with the sitters in seats 1, 2 and so on. The options must be whole.

    If that fills it, it starts by itself once the transaction commits, whatever crashes between.
    """
    await db.add(game)
    await db.add(GameOptions(game_id=game.id, options=options))
    for number, sitter in enumerate(sitters, 1):
        await add_seat(host, db, new_seat(game, number, sitter))
    if len(sitters) == game.seats:
        await db.update(game, Game, start_when_full=True, start_at=start_now(host, db, game))


def new_seat(game: Game, number: int, sitter: Sitter) -> Seat:
    return Seat(
        game_id=game.id,
        number=number,
        account_id=sitter.account_id,
        bot=sitter.account_id is None,
        name=sitter.name,
        choices=sitter.choices,
        **personal.new_secrets(),
    )


async def add_seat(host: Host, db: Writer, seat: Seat) -> None:
    if seat.account_id:
        await access.take_role(db, seat.game_id, seat.account_id, Role.player)
    await db.add(seat)
    db.log(seat.game_id, SeatChanged(seat.number), host.now())


async def free_seat(host: Host, db: Writer, game: Game, seat: Seat) -> None:
    """Before the start, which then waits for the seat to be filled again."""
    await db.delete(Seat, game_id=game.id, number=seat.number)
    if seat.account_id:
        await db.delete(Token, game_id=game.id, account_id=seat.account_id)
    await db.update(game, Game, start_at=None)
    db.log(game.id, SeatChanged(seat.number), host.now())


def start_now(host: Host, db: Writer, game: Game) -> datetime:
    """Calls the turn engine, and gives the `start_at` at which the sweep calls it again."""
    db.after_commit.append(functools.partial(host.bus.enqueue, STARTS, game.id))
    return host.now() + host.settings.redeliver_after
