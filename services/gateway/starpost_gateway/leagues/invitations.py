"""The organiser's entrant list. It invites people and sets their divisions, and enters nobody."""

from collections.abc import Iterable, Sequence
from email.message import Message
from typing import Annotated

import strawberry
from pydantic import Field
from sqlmodel import col, select
from starlette.requests import Request

from starpost.errors import invalid
from starpost.metering import in_thread
from starpost.notices.season_events import SeasonInvited
from starpost.rules import Refusal, decode_text
from starpost.store.queries import Reader, Writer
from starpost.store.tables import Account
from starpost.store.tables.leagues import Entry, EntryStatus, Season
from starpost_gateway.accounts.accounts import name_key
from starpost_gateway.api.callers import Caller
from starpost_gateway.api.rest import UncheckedVisitor, about
from starpost_gateway.api.scopes import Need, Scope
from starpost_gateway.api.values import Id, Input
from starpost_gateway.leagues import records, spreadsheets
from starpost_gateway.leagues.leagues import api
from starpost_gateway.leagues.spreadsheets import Listed

Cell = Annotated[str, Field(max_length=200)]


@strawberry.input(description="An account's name, and a division's name or number.")
class Invitee(Input):
    name: Cell
    division: Cell | None = None


@strawberry.input(description="Either `entrants`, or the text of a CSV file.")
class EntrantList(Input):
    entrants: Annotated[list[Invitee], Field(max_length=spreadsheets.MOST_ROWS)] | None = None
    csv: str | None = None


@strawberry.type(description="Why one row of a list of entrants was not taken.")
class RowProblem:
    row: int
    name: str
    code: str
    message: str


@strawberry.type(description="How many rows were taken, and why each of the others was not.")
class LoadedList:
    invited: int
    already_listed: int
    problems: list[RowProblem]


@api.mutation("POST /v1/seasons/{season}/invitations", scope=Scope.host, large_body=True)
async def invite_entrants(caller: Caller, season: Id, body: EntrantList) -> LoadedList:
    """Invite people by name, and set their divisions. A bad row never costs the good ones."""
    async with caller.host.store.reading() as reader:
        found = await records.season_organised_by(reader, season, caller.account_id)
    async with caller.one_at_a_time():
        rows = await in_thread(_rows_of, body, found.divisions)
        keys = await in_thread(_all_keys, rows)
        async with caller.host.store.reading() as reader:
            known = await _accounts_named(reader, {key for each in keys for key in each})
        named = [next((known[key] for key in each if key in known), "") for each in keys]
        async with caller.writing() as db:
            locked = await records.lock_season(db, season)
            records.require_taking_entries(locked)
            loaded = await _load(caller, db, locked, zip(rows, named, strict=True))
            await records.require_room(db, season)
    return loaded


_A_FILE = {"required": True, "content": {"text/csv": {"schema": {"type": "string"}}}}


api.large_routes.append("POST /v1/seasons/{season}/invitations.csv")


@api.endpoints.add(
    "POST /v1/seasons/{season}/invitations.csv",
    name="invite_entrants_from_file",
    openapi_extra=about(Need(Scope.host), needs_token=True) | {"requestBody": _A_FILE},
)
async def invite_over_rest(visitor: UncheckedVisitor, season: Id, request: Request) -> LoadedList:
    """The same, with the file itself as the body: UTF-8, unless `Content-Type` has a `charset`."""
    [operation] = (each for each in api.operations if each.function is invite_entrants)
    operation.admit(visitor)
    header = Message()
    header["Content-Type"] = request.headers.get("content-type", "")
    try:
        text = decode_text(await request.body(), header.get_content_charset("utf-8"))
    except Refusal:
        remedy = 'Save it as "CSV UTF-8", or name its encoding: `text/csv; charset=windows-1252`.'
        raise invalid("invalid_encoding", f"The file is in another encoding. {remedy}") from None
    loaded: LoadedList = await operation.perform(
        visitor, {"season": season, "body": EntrantList(csv=text)}
    )
    return loaded


def _rows_of(body: EntrantList, divisions: Sequence[str]) -> list[Listed]:
    if (body.csv is None) == (body.entrants is None):
        raise invalid("invalid_request", "Send either `entrants` or `csv`.")
    rows = spreadsheets.read_entrants(body.csv or "", divisions) or [
        Listed(row, spreadsheets.tidy(each.name), spreadsheets.tidy(each.division or ""))
        for row, each in enumerate(body.entrants or [], 1)
    ]
    if all(row.above_heading for row in rows):
        raise invalid("empty_list", "The list has no names.")
    return rows


async def tell_invited(caller: Caller, db: Writer, season: Season, invited: list[str]) -> None:
    """Whoever has blocked an organiser is on the list like the others, but hears nothing."""
    blocking = await records.shunning(db, season.league_id)
    for who in invited:
        if who not in blocking:
            db.emit(season.id, SeasonInvited(), caller.host.now(), account=who)


async def _load(
    caller: Caller, db: Writer, season: Season, rows: Iterable[tuple[Listed, str]]
) -> LoadedList:
    """Each row comes with the id of the account that it names, or with an empty one."""
    entries = {entry.account_id: entry for entry in await db.find(Entry, season_id=season.id)}
    taken: dict[str, Listed] = {}
    blocked = await records.kept_out(db, season.league_id)
    problems = []
    for row, who in rows:
        if row.above_heading and not who:
            continue
        if fault := _fault(season, row, who, taken.get(who), entries.get(who), who in blocked):
            code, message = fault
            problems.append(RowProblem(row=row.row, name=row.name, code=code, message=message))
        else:
            taken[who] = row
    new = []
    for who, row in taken.items():
        division = spreadsheets.division_named(row.division, season.divisions)
        if entry := entries.get(who):
            status = EntryStatus.invited if entry.status == EntryStatus.removed else entry.status
            await db.update(entry, Entry, status=status, division=division or entry.division)
        else:
            status = EntryStatus.invited
            new.append(Entry(season_id=season.id, account_id=who, status=status, division=division))
    await db.add(*new)
    on_the_list = {who for who, entry in entries.items() if entry.status != EntryStatus.removed}
    await tell_invited(caller, db, season, [who for who in taken if who not in on_the_list])
    return LoadedList(invited=len(new), already_listed=len(taken) - len(new), problems=problems)


def _all_keys(rows: list[Listed]) -> list[list[str]]:
    return [list(map(name_key, spreadsheets.spellings(row.name))) for row in rows]


async def _accounts_named(db: Reader, wanted: set[str]) -> dict[str, str]:
    keys, found = list(wanted), {}
    query = select(Account.name_key, Account.id).where(col(Account.deleted_at).is_(None))
    # A statement takes only so many values.
    for first in range(0, len(keys), 10_000):
        some = query.where(col(Account.name_key).in_(keys[first : first + 10_000]))
        found.update(dict((await db.execute(some)).all()))
    return found


def _fault(
    season: Season,
    row: Listed,
    account_id: str,
    earlier: Listed | None,
    entry: Entry | None,
    is_blocked: bool,
) -> tuple[str, str] | None:
    if row.above_heading:
        return "above_heading", "This row is above the headings, so it was read as a title."
    if not row.name:
        return "missing_name", "The row has no name."
    if not account_id and spreadsheets.division_named(row.name, season.divisions):
        return "unknown_name", "This looks like a division. Head the columns Name and Division."
    if not account_id:
        return "unknown_name", "No account has this name."
    if earlier:
        return "repeated_name", f"This account is in row {earlier.row} already."
    if row.division and not spreadsheets.division_named(row.division, season.divisions):
        return "unknown_division", f"The season has no division “{row.division}”."
    if is_blocked and not (entry and entry.status == EntryStatus.entered):
        return "not_admitted", "The league's first organiser does not admit them."
    if entry and entry.status == EntryStatus.withdrawn:
        return "declined", "They have declined or withdrawn, and can only enter again themselves."
    division = spreadsheets.division_named(row.division, season.divisions)
    if entry and entry.lot and division not in (None, entry.division):
        return "already_placed", "They have begun the season in another division."
    return None
