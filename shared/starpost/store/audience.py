"""Who may see an event. Streams, lists, webhooks and push all ask here.

The answer goes by who plays each seat now, and not when the event was logged, so whoever loses a
seat loses its events with it.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlmodel import and_, col, or_, select

from starpost.store.database import Store
from starpost.store.numbering import number_events, start_of_period
from starpost.store.queries import Reader
from starpost.store.tables import MASTER_SEAT, Event, Game, Seat, Token
from starpost.store.tables.leagues import Appointment, Entry, EntryStatus, League, Season

_AT_A_TIME = 500


def _is_for(seat: Any) -> sa.ColumnElement[bool]:
    to_seat = or_(col(Event.seat).is_(None), Event.seat == seat)
    return and_(col(Event.account_id).is_(None), to_seat)


def _ways_to_be_told() -> list[sa.Select[Any, Any]]:
    """Each pairs the id of a game's event with an account that may see it."""
    event = col(Event.id)
    by_seat = and_(Seat.game_id == Event.game_id, _is_for(Seat.number))
    by_office = and_(Game.id == Event.game_id, _is_for(MASTER_SEAT))
    after_resigning = and_(Seat.game_id == Event.game_id, Event.kind == "game_ended")
    return [
        sa.select(event, col(Seat.resigned_by)).join_from(Event, Seat, after_resigning),
        sa.select(event, col(Seat.account_id)).join_from(Event, Seat, by_seat),
        sa.select(event, col(Seat.stand_in_id)).join_from(Event, Seat, by_seat),
        sa.select(event, col(Game.master_id)).join_from(Event, Game, by_office),
        sa.select(event, col(Event.account_id)),
    ]


def _ways_to_hear_of_a_season() -> list[sa.Select[Any, Any]]:
    """The same for a season's public events. Whoever has dropped out still hears its end."""
    event, public = col(Event.id), col(Event.account_id).is_(None)
    took_part = and_(col(Entry.lot).is_not(None), Event.kind == "season_ended")
    entered = or_(Entry.status == EntryStatus.entered, took_part)
    by_entry = and_(Entry.season_id == Event.season_id, public, entered)
    of_season = and_(Season.id == Event.season_id, public)
    return [
        sa.select(event, col(Entry.account_id)).join_from(Event, Entry, by_entry),
        sa.select(event, col(League.organiser_id)).join_from(Event, Season, of_season).join(League),
        sa.select(event, col(Appointment.account_id))
        .join_from(Event, Season, of_season)
        .join(Appointment, col(Appointment.league_id) == Season.league_id)
        .where(col(Appointment.accepted)),
    ]


_WAYS = _ways_to_be_told()
_AUDIENCES = sa.union_all(
    *(
        way.where(col(Event.id).in_(sa.bindparam("events", expanding=True)))
        # A bot's seat has no account, and a game may have hundreds.
        .where(way.selected_columns[1].is_not(None))
        for way in (*_WAYS, *_ways_to_hear_of_a_season())
    )
)
_AFTER = select(Event).where(col(Event.id) > sa.bindparam("after")).order_by(col(Event.id))
_LOG = _AFTER.limit(sa.bindparam("limit"))
_TOLD = col(Event.id).in_(
    sa.union_all(
        *(
            way.where(way.selected_columns[1] == sa.bindparam("account"))
            .where(col(Event.id) > sa.bindparam("after"))
            .with_only_columns(col(Event.id))
            .correlate(None)
            for way in _WAYS
        )
    )
)
_OF_ACCOUNT = _LOG.where(_TOLD, col(Event.game_id).is_not(None))
_OF_SEASON = _LOG.where(
    Event.season_id == sa.bindparam("season"),
    or_(col(Event.account_id).is_(None), Event.account_id == sa.bindparam("account")),
)
_OF_GAME = _LOG.where(
    Event.game_id == sa.bindparam("game"), or_(_TOLD, _is_for(sa.bindparam("seat")))
)


async def audiences(db: Reader, events: Sequence[Event]) -> dict[int, set[str]]:
    """The accounts that each event is for, by its id. One query."""
    found: dict[int, set[str]] = {event.id: set() for event in events}
    for event_id, account_id in await db.execute(_AUDIENCES, {"events": list(found)}):
        found[event_id].add(account_id)
    return found


@dataclass(frozen=True)
class Follower:
    """An account that follows all its games, or anybody who follows one game or one season."""

    account_id: str | None = None
    game_id: str | None = None
    seat: int | None = None
    """In place of the account, for a token that is limited to one seat of the game."""
    season_id: str | None = None

    def sees(self, event: Event, audience: Collection[str]) -> bool:
        if event.season_id or self.season_id:
            return event.season_id == self.season_id and event.account_id in (None, self.account_id)
        if self.game_id is None:
            return self.account_id in audience
        in_view = event.account_id is None and event.seat in (None, self.seat)
        return event.game_id == self.game_id and (in_view or self.account_id in audience)

    async def read(self, db: Reader, after: int, limit: int) -> list[Event]:
        """The stored events that it `sees`."""
        values = {"account": self.account_id, "after": after, "limit": limit}
        if self.season_id:
            return await db.rows(_OF_SEASON, season=self.season_id, **values)
        if self.game_id is None:
            return await db.rows(_OF_ACCOUNT, **values)
        return await db.rows(_OF_GAME, game=self.game_id, seat=self.seat, **values)

    async def present_cursor(self, store: Store) -> int:
        """A cursor for all that happens from now on. It does not move with hidden events."""
        cursor = start_of_period(await number_events(store, reach_this_period=True))
        async with store.reading() as db:
            while seen := await self.read(db, cursor, _AT_A_TIME):
                cursor = seen[-1].id
                if len(seen) < _AT_A_TIME:
                    break
        return cursor


def follower_for(token: Token) -> Follower:
    """Follows all the games that the token may."""
    if token.game_id:
        return Follower(game_id=token.game_id, seat=token.seat)
    return Follower(token.account_id)


async def events_after(db: Reader, cursor: int, limit: int) -> list[Event]:
    """Everybody's events."""
    return await db.rows(_LOG, after=cursor, limit=limit)


def published(event: Event) -> dict[str, Any]:
    """The JSON that every channel sends. The id is text, since it may outgrow 32 bits."""
    of_game = {"game": event.game_id, "seat": event.seat}
    return {
        "id": str(event.id),
        "kind": event.kind,
        **({"season": event.season_id} if event.season_id else of_game),
        "at": msgspec.to_builtins(event.created_at),
        "data": event.data,
    }
