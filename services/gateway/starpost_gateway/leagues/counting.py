"""Counts a finished game into the ratings and its season, in one transaction and so only once."""

from dataclasses import dataclass

from openskill.models import PlackettLuce

from starpost.host import Host
from starpost.rules import ranks
from starpost.store.queries import Reader, Writer
from starpost.store.tables import Account, Game, GameStatus, Seat
from starpost.store.tables.leagues import DrawnSeat, Fixture, Season
from starpost.store.tables.ratings import Rating, RatingChange
from starpost.store.tables.tenures import Parting, Tenure

# Spelt out, so that no release of the library changes what stored ratings mean.
_MODEL = PlackettLuce(mu=25, sigma=25 / 3, beta=25 / 6, tau=25 / 300)


@dataclass(frozen=True)
class _Starter:
    """Somebody who began the game. A replacement has nothing at stake in it."""

    account_id: str
    place: int
    shared_by: int
    won: bool
    forfeited: bool
    removed: bool
    missed_turns: int


async def count_game(host: Host, game_id: str) -> None:
    async with host.store.writing() as db:
        game = await db.lock(Game, id=game_id, status=GameStatus.finished)
        if game is None or game.counted_at:
            return
        await db.update(game, Game, counted_at=host.now())
        starters = await _starters(db, game)
        if game.rated:
            # A game master's word must not cost anybody their rating.
            await _rate(host, db, game, [each for each in starters if not each.removed])
        if fixture := await db.get(Fixture, game_id=game.id):
            await _score(host, db, game, fixture, starters)


async def _starters(db: Reader, game: Game) -> list[_Starter]:
    places = {each["seat"]: each for each in game.result["standings"]} if game.result else {}
    tenures = await db.find(Tenure, game_id=game.id, stand_in=False)
    starters = []
    for seat in await db.find(Seat, game_id=game.id):
        held = sorted((t for t in tenures if t.seat == seat.number), key=lambda t: t.began_at)
        if seat.number not in places or not held or held[0].began_at != game.started_at:
            continue
        first, place = held[0], places[seat.number]
        stints = [tenure for tenure in held if tenure.account_id == first.account_id]
        starters.append(
            _Starter(
                account_id=first.account_id,
                place=place["rank"],
                shared_by=sum(other["rank"] == place["rank"] for other in places.values()),
                won=place["won"],
                forfeited=not _saw_it_through(seat, stints[-1], last=stints[-1] is held[-1]),
                removed=stints[-1].parting == Parting.removed,
                missed_turns=sum(tenure.missed for tenure in stints),
            )
        )
    return starters


def _saw_it_through(seat: Seat, tenure: Tenure, last: bool) -> bool:
    """Resigning is a move in the game. A seat still on offer was left to a bot."""
    return last and (seat.resigned or not (tenure.parting or seat.on_offer))


async def _rate(host: Host, db: Writer, game: Game, starters: list[_Starter]) -> None:
    if len(starters) < 2:
        return
    # Two games that share players take their locks in the same order.
    starters = sorted(starters, key=lambda each: each.account_id)
    before = [await _lock_rating(db, each.account_id, game.ruleset) for each in starters]
    merits = [(0, 0) if each.forfeited else (1, -each.place) for each in starters]
    places = list(ranks(dict(enumerate(merits))).values())
    teams = [[_MODEL.rating(old.mu, old.sigma)] for old in before]
    after = _MODEL.rate(teams, ranks=[float(place) for place in places])
    for old, [new], place in zip(before, after, places, strict=True):
        if (await db.one(Account, id=old.account_id)).deleted_at:
            # Its opponents have beaten a newcomer, and nothing is kept about it.
            await db.delete(Rating, account_id=old.account_id)
            continue
        skill = {"mu": new.mu, "sigma": new.sigma, "rating": new.ordinal()}
        await db.update(old, Rating, games=old.games + 1, **skill)
        change = RatingChange(
            account_id=old.account_id,
            ruleset=game.ruleset,
            number=old.games + 1,
            game_id=game.id,
            place=place,
            players=len(starters),
            change=new.ordinal() - old.rating,
            at=host.now(),
            **skill,
        )
        await db.add(change)


async def _lock_rating(db: Writer, account_id: str, ruleset: str) -> Rating:
    new = Rating(account_id=account_id, ruleset=ruleset, mu=_MODEL.mu, sigma=_MODEL.sigma, rating=0)
    await db.add(new, if_absent=True)
    rating = await db.lock(Rating, account_id=account_id, ruleset=ruleset)
    assert rating
    return rating


async def _score(
    host: Host, db: Writer, game: Game, fixture: Fixture, starters: list[_Starter]
) -> None:
    started = {each.account_id: each for each in starters}
    for drawn in await db.find(DrawnSeat, game_id=fixture.game_id):
        if starter := started.get(drawn.account_id):
            await db.update(
                drawn,
                DrawnSeat,
                place=starter.place,
                shared_by=starter.shared_by,
                won=starter.won,
                forfeited=starter.forfeited,
                missed_turns=starter.missed_turns,
            )
        elif game.started_at:
            # They left before the first step.
            await db.update(drawn, DrawnSeat, forfeited=True)
    await db.update(fixture, Fixture, counted=True)
    await db.update(await db.one(Season, id=fixture.season_id), Season, wake_at=host.now())
