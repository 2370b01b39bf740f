"""Makes a running game from another server's file, in one transaction or not at all."""

import secrets

from starpost.bus.messages import FileKind, GameImported, ImportGame
from starpost.game import lifecycle, seats
from starpost.game.model import MissPolicy, Seat
from starpost.host import Host
from starpost.sandbox import Sandbox
from starpost.store import access, placeholders
from starpost.store.games import StoredGame, add_game
from starpost.store.tables import Game, PersonalValue, Role
from starpost.store.tables.games import Origin, PressRule, Visibility
from starpost_engine.game_files import FileToRead, ImportedGame, read_import
from starpost_engine.opening import open_step


async def import_game(host: Host, sandbox: Sandbox, request: ImportGame) -> GameImported:
    key = secrets.token_bytes(32)
    is_setup = request.kind == FileKind.setup
    file = FileToRead(request.ruleset, request.file, is_setup, request.name, request.max_turns)
    imported = await sandbox.run(read_import, file, key)
    game = Game(
        name=imported.name,
        ruleset=request.ruleset,
        seats=len(imported.entrants),
        max_turns=imported.max_turns,
        schedule=request.schedule,
        visibility=Visibility(request.visibility),
        anonymous=request.anonymous,
        press=PressRule(request.press),
        miss_policy=MissPolicy(request.miss_policy),
        # Its game master hands out the seats, and may have written the position.
        rated=False,
        origin=Origin.imported,
        imported=request.kind == FileKind.state,
        master_id=request.account_id,
        key=key,
        created_at=host.now(),
    )
    async with host.store.writing() as db:
        stored = await add_game(host, db, game, imported.options)
        if game.imported:
            await access.take_role(db, game.id, game.master_id, Role.overseer)
        await _seat_placeholders(stored, imported)
        limit, now = imported.time_limit, stored.now
        await open_step(stored, imported.position, lambda g, p: lifecycle.start(g, p, limit, now))
        await stored.save()
    return GameImported(game.id, imported.warnings)


async def _seat_placeholders(stored: StoredGame, imported: ImportedGame) -> None:
    game_id, personal = stored.game.id, imported.personal
    for each in imported.entrants:
        holder = placeholders.placeholder(game_id, each.seat, stored.now)
        await stored.db.add(holder)
        seat = Seat(number=each.seat, account_id=holder.id, name=each.name, choices=each.choices)
        stored.apply(seats.join(stored.game, seat, stored.now))
        stored.handles[each.seat] = {
            "password_handle": each.password,
            "address_handle": each.address,
        }
    values = [
        PersonalValue(
            game_id=game_id, handle=personal.handle(n, kind), seat=n, kind=kind, value=value
        )
        for (n, kind), value in personal.values.items()
    ]
    await stored.db.add(*values)
