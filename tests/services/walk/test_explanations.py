"""In every ruleset, all that explains a game comes from the reader's own views and nothing else.

The contract suite shows that a view holds no secret. Here everything else that is stored of the
game is destroyed, and no answer may change.
"""

import secrets

import pytest
from sqlmodel import col, delete, update

from starpost.play.handles import handles_in
from starpost.play.packing import unpack
from starpost.play.registry import load_ruleset, ruleset_ids
from starpost.store import game_rows
from starpost.store.tables import PUBLIC_SEAT, Game, PersonalValue, Step, StoredView, Submission
from starpost.store.tables.mail import MailSeat
from starpost.store.tables.steps import StepFigures
from starpost_gateway.api import openapi
from tests.services.players import eventually, ok, refusal
from tests.services.walk.routes import graphql_fields, rest_routes

pytestmark = pytest.mark.slow

TURNS = 3
EXPLANATIONS = {
    "get_briefing": None,
    "get_history": None,
    "get_suggestion": None,
    "list_actions": {},
    "revise_action": {},
    "list_sentences": {},
    "list_odds": {"trials": 1},
    "preview": {},
}


@pytest.fixture(scope="module")
def parts():
    return "embedded"


@pytest.fixture(scope="module")
def operations():
    every = rest_routes(openapi.document()) + graphql_fields()
    return [each for each in every if each.name in EXPLANATIONS]


async def play_some_turns(server, ruleset):
    """A game in which one person has played as a bot would, and is now awaited; and its step."""
    bots = max(3, load_ruleset(ruleset).min_seats) - 1
    table = await server.table(ruleset, people=1, bots=bots, rated=False)
    [player] = table.players

    async def play():
        game = await player.game(table.id)
        mine, step = game["players"][0], game["step"]
        if mine["duty"] != "must" or mine["ready"]:
            return None
        if game["turn"] > TURNS:
            return step
        sheet = ok(await player.get(f"/v1/games/{table.id}/steps/{step}/suggestion"))["text"]
        ok(await player.save(table.id, step, sheet, ready=True))
        return None

    return table, await eventually(play)


async def destroy_all_but_seat_1(server, game_id):
    others = col(StoredView.seat).not_in([1, PUBLIC_SEAT])
    async with server.host.store.writing() as db:
        await db.execute(update(Step).filter_by(game_id=game_id).values(state=b"", state_hash=""))
        await db.execute(
            update(StoredView).filter_by(game_id=game_id).where(others).values(data=b"")
        )
        for table in (StepFigures, Submission):
            await db.execute(delete(table).filter_by(game_id=game_id))
        new_key = update(Game).filter_by(id=game_id).values(key=secrets.token_bytes(32))
        await game_rows.unguarded(db).execute(new_key)


@pytest.mark.parametrize("ruleset", sorted(set(ruleset_ids()) - {"beacons", "lanterns"}))
async def test_explanations_and_sandboxes_need_only_the_readers_views(server, operations, ruleset):
    table, step = await play_some_turns(server, ruleset)
    [player], path = table.players, f"/v1/games/{table.id}/steps/{step}"
    sheet = ok(await player.get(f"{path}/suggestion"))["text"]
    key = ok(await player.post(f"{path}/actions"))["items"][0]["key"]
    bodies = EXPLANATIONS | {"revise_action": {"key": key}}
    bodies |= {
        name: bodies[name] | {"text": sheet} for name in ("preview", "list_sentences", "list_odds")
    }
    imagines = load_ruleset(ruleset).has("imagine")

    async def answers(reader, **more):
        found = {}
        for each in operations:
            if set(more) <= set(each.parameters) and (imagines or each.name != "list_odds"):
                values = {"game": table.id, "step": step} | more
                values = {name: v for name, v in values.items() if name in each.parameters}
                found[each.name, type(each)] = await each.call(reader, values, bodies[each.name])
        return found

    before = await answers(player)
    assert {answer.status for answer in (await answers(player, seat="2")).values()} == {403}
    assert {answer.status for answer in (await answers(server.anybody, seat="1")).values()} == {401}
    await destroy_all_but_seat_1(server, table.id)

    assert await answers(player) == before
    assert [name for name, answer in before.items() if answer.status != 200] == []
    assert [name for name, answer in before.items() if handles_in(answer.text.encode())] == []
    made = await player.post(f"{path}/sandbox")
    if imagines:
        await check_sandbox(server, player, ok(made)["id"], sheet)
    else:
        assert refusal(made) == (422, "cannot_imagine")


async def check_sandbox(server, player, game_id, sheet):
    """It plays on, and has neither the real game's personal data nor its names for mail."""
    ok(await player.save(game_id, 1, sheet, ready=True))
    await player.wait_for(game_id, 2)
    states = [unpack(step.state) for step in await server.rows(Step, game_id=game_id)]

    assert ok(await player.get(f"/v1/games/{game_id}/steps/2/briefing"))["goal"]
    assert handles_in(b" ".join(states)) == []
    assert await server.rows(PersonalValue, game_id=game_id) == []
    assert await server.rows(MailSeat, game_id=game_id) == []
