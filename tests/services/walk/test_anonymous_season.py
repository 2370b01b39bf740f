"""Profiles, inboxes and a season's events, while one anonymous table of a round still plays."""

import re

import pytest

from starpost_gateway.api import openapi
from starpost_reports.delivery.inbox import fill_inboxes
from tests.services.players import ok
from tests.services.seasons import Season, one_turn, people, play
from tests.services.walk.routes import graphql_fields, graphql_links, rest_routes

PROFILE = """get_account get_reliability list_account_games list_account_seasons
    list_account_ratings list_rating_history"""
NOTICES = "get_inbox list_season_events follow_season_events"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
async def server(backends):
    async with backends.server("embedded") as running:
        yield running


@pytest.fixture(scope="module")
def operations():
    return rest_routes(openapi.document()) + graphql_fields() + graphql_links()


async def answers(operations, names, walker, **known):
    """What each of these operations tells the walker, over REST and GraphQL."""
    chosen = [each for each in operations if each.name in names.split()]
    assert {each.name for each in chosen} == set(names.split())
    told = []
    for operation in chosen:
        values = {name: value for name, value in known.items() if name in operation.parameters}
        answer = await operation.call(walker, values, None)
        assert answer.status == 200 or not walker.token, (operation.name, answer.text)
        told.append(answer.text)
    return "\n".join(told)


async def test_nothing_shows_who_sits_where_until_the_round_is_over(server, operations):
    season = await Season.plan(server, one_turn(3, anonymous=True))
    entrants = await people(server, 6)
    await season.start(*entrants)
    done, playing = (table["game"] for table in await season.tables(1))
    early = [each for each in entrants if (await each.game(done))["my_seat"]]
    late = [each for each in entrants if each not in early]

    async def profile(walker, player):
        text = await answers(operations, PROFILE, walker, account=player.id, ruleset="beacons")
        return re.sub(f"{player.id}|{player.name}", "", text)

    async def named_in_notices(walker):
        await fill_inboxes(server.host)
        text = await answers(operations, NOTICES, walker, season=season.id)
        others = (each for each in entrants if each is not walker)
        return [each for each in others if each.id in text or each.name in text]

    await play(done, early)
    walkers = (server.anybody, season.organiser, early[1], late[1])
    for walker in walkers:
        assert await profile(walker, early[0]) == await profile(walker, late[0])
        assert await named_in_notices(walker) == []
    told = {each["game"] for each in ok(await early[1].get("/v1/me/inbox"))["items"]}
    assert told == {None, done}

    # The same walk finds them once it may, or finding nothing would prove nothing.
    await play(playing, late)
    await season.final()
    assert done in await profile(server.anybody, early[0])
    assert await named_in_notices(season.organiser)
