"""How much one account may have on the server. docs/security.md gives the figures and reasons."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import col, func, select

from starpost.errors import ApiError, forbidden
from starpost.game.model import GameStatus
from starpost.store import tallies
from starpost.store.queries import Reader, Writer
from starpost.store.tables import Account, Game
from starpost.store.tables.accounts import Quota, RaisedQuota
from starpost.store.tables.games import Origin
from starpost.store.tables.leagues import League, Season, SeasonStatus

USUAL = {
    Quota.open_games: 200,
    Quota.practice_games: 500,
    Quota.imports: 50,
    Quota.leagues: 50,
    Quota.seasons: 200,
    Quota.stored_kb: 2_000_000,
}
STORAGE_PERIOD = timedelta(days=30)
WRITES_PAST_STORAGE = "20/hour"
"""Enough to send orders, vote, resign or end a game, so that the quota costs nobody a turn."""

_OF_ORIGIN = {
    Origin.hosted: Quota.open_games,
    Origin.practice: Quota.practice_games,
    Origin.imported: Quota.imports,
}
_WORDS = {
    Quota.open_games: "unfinished games as their game master",
    Quota.practice_games: "unfinished practice games and sandboxes",
    Quota.imports: "unfinished imported games",
    Quota.leagues: "leagues",
    Quota.seasons: "unfinished seasons",
    Quota.stored_kb: f"kB stored in {STORAGE_PERIOD.days} days",
}


async def most(db: Reader, account_id: str, quota: Quota) -> int:
    raised = await db.get(RaisedQuota, account_id=account_id, quota=quota)
    return max(USUAL[quota], raised.most if raised else 0)


async def used(db: Reader, now: datetime, account_id: str, quota: Quota) -> int:
    if quota == Quota.stored_kb:
        return await tallies.total(db, now, quota, account_id)
    return (await db.execute(_count(account_id, quota))).scalar_one()  # type: ignore[no-any-return]


def _count(account_id: str, quota: Quota) -> Any:
    leagues = select(func.count()).select_from(League).where(League.organiser_id == account_id)
    if quota == Quota.leagues:
        return leagues
    if quota == Quota.seasons:
        unfinished = col(Season.status).in_([SeasonStatus.open, SeasonStatus.running])
        return leagues.join(Season).where(unfinished)
    [origin] = (origin for origin, its_quota in _OF_ORIGIN.items() if its_quota == quota)
    games = select(func.count()).select_from(Game).filter_by(master_id=account_id, origin=origin)
    return games.where(Game.status != GameStatus.finished)


async def require_room(db: Reader, now: datetime, account_id: str, quota: Quota) -> None:
    """Refuses one more. For the answer to hold, lock the account and add it in one transaction."""
    for each in (quota, Quota.stored_kb):
        if await used(db, now, account_id, each) >= (limit := await most(db, account_id, each)):
            raise _exceeded(each, limit)


async def admit_game(db: Writer, game: Game) -> None:
    """Refuses a new game for which its master has no room. A season's tables are always let in."""
    if quota := _OF_ORIGIN.get(game.origin):
        await db.lock(Account, id=game.master_id)
        await require_room(db, game.created_at, game.master_id, quota)


def payers_of(game: Game, holders: Iterable[str | None]) -> list[str]:
    """Who shares the cost of a game's steps. An import's players may have no accounts."""
    people = [account_id for account_id in holders if account_id]
    return people if people and game.origin != Origin.imported else [game.master_id]


async def charge_storage(db: Writer, now: datetime, accounts: Collection[str], size: int) -> None:
    """Shares these bytes among the accounts. Call it last in a transaction: it takes locks."""
    totals = [(Quota.stored_kb, account_id) for account_id in sorted(accounts)]
    kb = max(1, round(size / len(accounts) / 1000))
    await tallies.add_to_each(db, now, STORAGE_PERIOD, kb, totals)


async def charge_own_write(
    db: Writer, now: datetime, account_id: str, rate_past_quota: str = WRITES_PAST_STORAGE
) -> None:
    """Charges what the transaction has added. Past the quota, only a few writes an hour pass."""
    if (size := db.bytes_added) <= 0:
        return
    kb = max(1, round(size / 1000))
    total = await tallies.add(db, now, STORAGE_PERIOD, kb, Quota.stored_kb, account_id)
    if total <= USUAL[Quota.stored_kb]:
        return
    limit = await most(db, account_id, Quota.stored_kb)
    if total > limit and not await tallies.within(
        db, now, rate_past_quota, "writes past storage", rate_past_quota, account_id
    ):
        raise _exceeded(Quota.stored_kb, limit)


async def all_past_storage(db: Reader, now: datetime, accounts: Collection[str]) -> bool:
    for account_id in accounts:
        quota = Quota.stored_kb
        kb = await used(db, now, account_id, quota)
        if kb < USUAL[quota] or kb < await most(db, account_id, quota):
            return False
    return True


def _exceeded(quota: Quota, limit: int) -> ApiError:
    detail = f"You may have {limit:,} {_WORDS[quota]}. An administrator can raise `{quota}`."
    return forbidden("quota_exceeded", detail)
