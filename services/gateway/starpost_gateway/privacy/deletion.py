"""Deleting an account, in one transaction, without breaking any game that it played."""

import strawberry
from sqlmodel import col, delete, select, update

from starpost.games import access, founding, seating
from starpost.host import Host
from starpost.store.queries import Writer
from starpost.store.tables import Account, Game, GameStatus, PersonalValue, Seat
from starpost.store.tables.games import Visibility
from starpost.store.tables.press import Message
from starpost.store.tables.tenures import Parting
from starpost_gateway.accounts import DELETED_NAME, Password, confirm_password
from starpost_gateway.api.callers import Caller
from starpost_gateway.api.operations import Feature
from starpost_gateway.api.values import Input
from starpost_gateway.oauth.apps import remove_apps
from starpost_gateway.privacy.holdings import HOLDINGS, Fate

api = Feature("Accounts")


@strawberry.input
class Confirmation(Input):
    password: Password


@api.mutation("POST /v1/me/deletion", status=204)
async def delete_account(caller: Caller, body: Confirmation) -> None:
    """Delete your account for good. Your seats go on offer, and old games say "Deleted player"."""
    account, host = await confirm_password(caller, body.password), caller.host
    seated = col(Game.id).in_(select(Seat.game_id).where(access.plays(account.id)))
    unstarted = (col(Game.master_id) == account.id) & (col(Game.status) == GameStatus.open)
    async with host.store.writing() as db:
        # In the order of their ids, so that two who leave at once cannot wait for each other.
        for game in await db.rows(select(Game).where(seated | unstarted).order_by(Game.id)):
            await _leave(host, db, await access.lock_game(db, game.id), account.id)
        # No name has a key in capitals, so nobody can sign in to this row or collide with it.
        emptied = {"name": DELETED_NAME, "name_key": f"DELETED {account.id}", "password_hash": ""}
        await db.update(account, Account, **emptied, administrator=False, deleted_at=host.now())
        await db.execute(update(Message).filter_by(account_id=account.id).values(text=None))
        await remove_apps(db, owner_id=account.id)
        for holding in HOLDINGS:
            if holding.fate == Fate.ERASED:
                await db.execute(delete(holding.key.table).where(holding.key == account.id))


async def _leave(host: Host, db: Writer, game: Game, account_id: str) -> None:
    if game.status == GameStatus.open and game.master_id == account_id:
        await db.update(game, Game, visibility=Visibility.unlisted)
    seat = await access.find_seat(db, game.id, account_id)
    if seat is None:
        return
    if game.status == GameStatus.open:
        await founding.free_seat(host, db, game, seat)
    elif game.status == GameStatus.finished:
        if seat.account_id == account_id:
            await db.delete(PersonalValue, game_id=game.id, seat=seat.number)
    elif seat.stand_in_id == account_id:
        await seating.relieve_stand_in(host, db, game, seat)
    elif seat.resigned:
        await seating.vacate(host, db, game, seat, Parting.withdrew)
    else:
        await seating.hand_over(host, db, game, seat)
        await seating.offer(host, db, seat)
