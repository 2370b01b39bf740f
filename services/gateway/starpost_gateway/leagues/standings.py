"""A season's standings. Only finished games count, so they reveal nothing of running ones."""

from collections import defaultdict
from collections.abc import Iterator

import strawberry
from starlette.requests import Request
from starlette.responses import Response

from starpost.metering import in_thread
from starpost.store.queries import Snapshot, Writer
from starpost.store.tables.leagues import EntryStatus, Season, SeasonStatus
from starpost_gateway.accounts.accounts import Account
from starpost_gateway.api.arguments import require_storable
from starpost_gateway.api.callers import Visitor
from starpost_gateway.api.rest import UNCHANGED, UncheckedVisitor, about, conditional
from starpost_gateway.api.scopes import Need, Scope
from starpost_gateway.api.values import Id
from starpost_gateway.leagues import records, scoring, spreadsheets
from starpost_gateway.leagues.history import DivisionHistory, read_history
from starpost_gateway.leagues.leagues import api
from starpost_gateway.leagues.scoring import Finish, Move, Tally, TieBreak


@strawberry.type(description="`place` is null after a forfeit.")
class RoundResult:
    round: int
    game: str
    place: int | None
    points: float


@strawberry.type(description="A round that an entrant sat out, and what that earned.")
class RoundBye:
    round: int
    points: float


@strawberry.type(description="`decided_by` is what puts it ahead of the next, on equal points.")
class Standing:
    rank: int
    account: Account
    points: float
    played: int
    wins: int
    forfeits: int
    missed_turns: int
    opponents: float
    """The points of those whom it has met, summed over every meeting."""
    lot: int
    """The last tie-break, drawn at the season's start. The lower number wins."""
    decided_by: TieBreak | None
    withdrawn: bool
    move: Move | None
    results: list[RoundResult]
    byes: list[RoundBye]
    deducted: float
    seed: int
    first_round: int
    knocked_out_in: int | None


@strawberry.type(
    description="One division of a season, with its entrants in the order of their ranks."
)
class Division:
    name: str
    standings: list[Standing]


@strawberry.type(description="Until they are `final`, `move` says who would change division.")
class Standings:
    final: bool
    divisions: list[Division]


@api.query("GET /v1/seasons/{season}/standings", scope=Scope.read)
async def get_standings(visitor: Visitor, season: Id) -> Standings:
    """Each division, best first, from the games that have ended."""
    async with visitor.one_at_a_time(), visitor.host.store.snapshot() as db:
        return await standings_of(db, await records.find_season(db, season))


@api.query(route=None, scope=Scope.read)
async def get_standings_csv(visitor: Visitor, season: Id) -> str:
    """The standings for a spreadsheet, with a column of points for each round."""
    return spreadsheets.write(_lines(await get_standings(visitor, season)))


@api.endpoints.add(
    "GET /v1/seasons/{season}/standings.csv",
    name="get_standings_csv",
    response_class=Response,
    responses=UNCHANGED | {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}},
    openapi_extra=about(Need(Scope.read)),
)
async def standings_over_rest(visitor: UncheckedVisitor, season: Id, request: Request) -> Response:
    """The standings for a spreadsheet, with a column of points for each round."""
    require_storable(season, "season")
    text = await get_standings_csv(visitor, season)
    headers = {"Content-Disposition": 'attachment; filename="standings.csv"'}
    # Without the byte-order mark, Excel garbles names that are not ASCII.
    return conditional(request, text.encode("utf-8-sig"), "text/csv", headers)


async def standings_of(db: Snapshot | Writer, season: Season) -> Standings:
    """The season must be locked, or come from the same snapshot."""
    history = await read_history(db, season)
    everybody = (entry.account_id for division in history for entry in division.entries)
    accounts = await records.accounts_by_id(db, everybody)
    divisions = await in_thread(_divisions, season, history, accounts)
    return Standings(final=season.status == SeasonStatus.finished, divisions=divisions)


def _divisions(
    season: Season, history: list[DivisionHistory], accounts: dict[str, Account]
) -> list[Division]:
    ranked = [division.ranked() for division in history]
    entries = {entry.account_id: entry for division in history for entry in division.entries}
    gone = {who for who, entry in entries.items() if entry.status != EntryStatus.entered}
    # Those who have left take the relegation places, and no promotion.
    order = [sorted((t.account_id for t in each), key=gone.__contains__) for each in ranked]
    moves = scoring.moves(order, 0 if season.status == SeasonStatus.cancelled else season.promote)
    byes: defaultdict[str, list[RoundBye]] = defaultdict(list)
    for bye in (bye for division in history for bye in division.byes):
        byes[bye.account_id].append(RoundBye(round=bye.round, points=season.bye_points))

    def standing(division: DivisionHistory, rank: int, tally: Tally) -> Standing:
        who = tally.account_id
        return Standing(
            rank=rank,
            account=accounts[who],
            points=scoring.shown(tally.points),
            played=len(tally.finishes),
            wins=tally.wins,
            forfeits=sum(finish.forfeited for finish in tally.finishes),
            missed_turns=tally.missed_turns,
            opponents=scoring.shown(tally.opponents),
            lot=tally.lot,
            decided_by=tally.decided_by,
            withdrawn=who in gone,
            move=moves.get(who),
            results=[result_of(finish, season) for finish in tally.finishes],
            byes=byes[who],
            deducted=entries[who].deducted,
            seed=entries[who].seed or tally.lot,
            first_round=entries[who].first_round,
            knocked_out_in=division.knocked_out_in(who),
        )

    return [
        Division(name=past.name, standings=[standing(past, *each) for each in enumerate(ts, 1)])
        for past, ts in zip(history, ranked, strict=True)
    ]


def result_of(finish: Finish, season: Season) -> RoundResult:
    return RoundResult(
        round=finish.round,
        game=finish.game_id,
        place=None if finish.forfeited else finish.place,
        points=scoring.shown(finish.points(season.points)),
    )


_COLUMNS = (
    *("points", "played", "wins", "forfeits", "missed_turns", "opponents", "lot", "decided_by"),
    *("withdrawn", "move"),
)


def _lines(standings: Standings) -> Iterator[list[object]]:
    everybody = [(d.name, standing) for d in standings.divisions for standing in d.standings]
    rounds = sorted({number for _, each in everybody for number in _points_by_round(each)})
    by_round = [f"round_{number}" for number in rounds]
    yield ["division", "rank", "name", *_COLUMNS, *by_round, "byes", "deducted", "knocked_out_in"]
    for division, each in everybody:
        figures = [getattr(each, name) for name in _COLUMNS]
        figures += map(_points_by_round(each).get, rounds)
        figures += [len(each.byes), each.deducted, each.knocked_out_in]
        yield [division, each.rank, each.account.name, *figures]


def _points_by_round(standing: Standing) -> dict[int, float]:
    from_byes = {bye.round: bye.points for bye in standing.byes}
    return from_byes | {result.round: result.points for result in standing.results}
