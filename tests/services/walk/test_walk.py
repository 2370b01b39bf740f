import itertools
import json
import re

import pytest

from starpost_gateway.api import openapi
from starpost_gateway.api.app import routes
from tests.services.walk.calls import CALLS, SOMEBODY, THIS_SERVER, UNLISTED
from tests.services.walk.routes import graphql_fields, graphql_links, rest_routes
from tests.services.walk.scene import WALKERS, set_scene

UNHURRIED = {
    f"{name}_rate": "100000/minute" for name in ("press", "preview", "practice", "wrong_password")
}
_BY_CHANCE = re.compile(r"[0-9a-f]{20,}|\d{16}|\d{4}-\d\d-\d\dT[\d:.]+")
"""Random ids, the ids of events, which follow the clock, and times."""


@pytest.fixture(scope="module")
def operations():
    return rest_routes(openapi.document()) + graphql_fields() + graphql_links()


@pytest.fixture(scope="module")
async def scene(backends):
    async with backends.server("embedded", **UNHURRIED) as server:
        yield await set_scene(server)


def test_the_walk_covers_every_route_and_field(operations):
    served = {route.path_format for route in routes()}

    assert {each.name for each in operations} == set(CALLS), "see walk/calls.py"
    assert served - set(openapi.document()["paths"]) == set(UNLISTED.split()), "see walk/calls.py"


@pytest.mark.slow
@pytest.mark.parametrize("walker", WALKERS)
async def test_no_route_or_field_shows_a_hidden_fact_or_identity(scene, operations, walker):
    leaks = {}
    for operation in operations:
        for values in every_way_to_call(operation, scene):
            for body in CALLS[operation.name]:
                if found := await probe(scene, walker, operation, values, body):
                    leaks[f"{operation.name} {values} {body}"] = found
    for path in UNLISTED.split():
        if found := scene.secrets_in((await scene.cast[walker].get(path)).text, walker):
            leaks[path] = found

    assert not leaks, "\n".join(f"{call} shows {sorted(found)}" for call, found in leaks.items())


@pytest.mark.slow
@pytest.mark.parametrize("api", ["Route", "Field"])
async def test_the_same_walk_shows_the_victim_its_own_secrets(scene, operations, api):
    """Otherwise finding nothing would prove nothing."""
    found = set()
    for operation in operations:
        if type(operation).__name__ == api and not operation.writes:
            for values in every_way_to_call(operation, scene):
                found |= await probe(scene, "victim", operation, values, CALLS[operation.name][0])

    stand_in_and_blocked = {"stand_in's id", "stand_in's name", "rival's id", "rival's name"}
    assert found == (set(scene.facts) - {"complaint"}) | stand_in_and_blocked


def every_way_to_call(operation, scene):
    known, choices = scene.values | {"account": [SOMEBODY]}, []
    for name, parameter in operation.parameters.items():
        assert name in known or not parameter.required, f"give `{name}` values in walk/scene.py"
        values = known.get(name, [])
        if parameter.whole_number:
            values = [value for value in values if isinstance(value, int)]
        elif name == "seat":
            values = map(str, values)
        choices.append([{name: value} for value in values] + [{}] * (not parameter.required))
    for combination in itertools.product(*choices):
        yield {name: value for choice in combination for name, value in choice.items()}


async def probe(scene, walker, operation, values, body):
    """The secrets that one call gives away."""
    if SOMEBODY not in json.dumps([values, body]):
        return scene.secrets_in(await attempt(scene, walker, operation, values, body), walker)
    answers = []
    for somebody in (scene.cast["victim"], scene.cast["decoy"]):
        about = values | ({"account": somebody.id} if "account" in values else {})
        naming = json.loads(json.dumps(body).replace(SOMEBODY, somebody.name))
        text = await attempt(scene, walker, operation, about, naming)
        answers.append(text.replace(somebody.name, "").replace(somebody.id, "0" * 20))
    alike = len({_BY_CHANCE.sub("", answer) for answer in answers}) == 1
    return scene.secrets_in(answers[0], walker) | (set() if alike else {"that the victim plays"})


async def attempt(scene, walker, operation, values, body):
    """What the walker is told by a call and, if it changed anything, on looking round after it."""
    player, game = scene.cast[walker], scene.table.id
    body = json.loads(json.dumps(body).replace(THIS_SERVER, str(player.http.base_url)))
    answer = await operation.call(player, values, body)
    assert answer.status < 500, (operation.name, answer.text)
    assert answer.status != 429, (operation.name, answer.text)
    assert "invalid_request" not in answer.text, (operation.name, answer.text)
    told = answer.text
    if operation.writes and answer.status < 400:
        victims = scene.values["seat"][0]
        looks = (
            await player.get(f"/v1/games/{game}"),
            await player.get(f"/v1/games/{game}/press"),
            await player.get("/v1/events/history", game=game),
            await player.orders(game, 2, seat=victims),
        )
        ended = (await scene.server.anybody.game(game))["status"] == "finished"
        assert ended == (operation.name == "end_game"), operation.name
        told = "" if ended else told + "".join(look.text for look in looks)
        await scene.restore()
    return told
