"""Starts a game whose seats are all taken."""

from starpost.bus.messages import StartGame
from starpost.errors import conflict
from starpost.games import access, personal
from starpost.games.records import entrants
from starpost.host import Host
from starpost.sandbox import Sandbox
from starpost.store.tables import Game, GameOptions, Seat
from starpost_engine import resolver
from starpost_engine.opening import open_step, terms_of


async def start_game(host: Host, sandbox: Sandbox, request: StartGame) -> None:
    async with host.store.reading() as reader:
        game = await access.find_game(reader, request.game_id)
        access.require_master(game, request.account_id)
        access.require_open(game)
        options = (await reader.one(GameOptions, game_id=game.id)).options
        entered = entrants(await reader.find(Seat, game_id=game.id))
    if len(entered) < game.seats:
        taken = f"{len(entered)} of {game.seats} seats are taken"
        raise conflict("seats_empty", f"Only {taken}. Wait for players, or add bots.")

    position, time_limit = await sandbox.run(resolver.start, terms_of(game), options, entered)

    async with host.store.writing() as db:
        game = await access.lock_game(db, game.id)
        access.require_open(game)
        seats = await db.find(Seat, game_id=game.id)
        if entrants(seats) != entered:
            raise conflict("seats_changed", "Someone left as the game was starting. Try again.")
        for seat in seats:
            await personal.issue_password(db, seat)
        now = host.now()
        await db.update(game, Game, started_at=now, time_up_at=time_limit and now + time_limit)
        await open_step(host, db, game, seats, position)
