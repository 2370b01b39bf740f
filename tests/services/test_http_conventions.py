"""What holds for every REST route: its query, HEAD, and the headers that a browser may read."""

import pytest

from tests.services.players import ok, refusal


@pytest.fixture(scope="module")
def parts():
    return "embedded"


async def test_every_route_refuses_a_parameter_that_it_does_not_take(server):
    player = await server.sign_up()
    paths = ok(await player.get("/openapi.json"))["paths"]
    answers = {
        f"{method} {path}": await player.request(method, path, params={"seet": "public"})
        for path, methods in paths.items()
        for method in methods
        if path.startswith("/v1/")
    }

    accepting = [route for route, answer in answers.items() if "seet: " not in answer.text]
    report = answers["get /v1/games/{game}/steps/{step}/report"]
    assert accepting == ["get /v1/calendar-feeds/{secret}.ics"]
    assert refusal(report) == (422, "invalid_request")
    assert report.json()["detail"].endswith("This route takes seat, format.")


async def test_any_list_takes_a_limit_and_nothing_else_does(server):
    assert ok(await server.anybody.get("/v1/rulesets", limit=200))["items"]
    assert refusal(await server.anybody.get("/v1/rulesets/beacons", limit=200))[0] == 422


@pytest.mark.parametrize(
    "path", ["/v1/me", "/v1/rulesets/galaxyng/rules", "/v1/games/none", "/healthz", "/"]
)
async def test_head_gives_the_status_and_headers_of_get_and_no_body(server, path):
    player = await server.sign_up()

    head, get = [await player.request(method, path) for method in ("HEAD", "GET")]

    for answer in (head, get):
        del answer.headers["date"], answer.headers["x-request-id"]
    assert (head.status_code, head.headers, head.content) == (get.status_code, get.headers, b"")


async def test_head_of_the_event_stream_ends_and_holds_no_stream_open(backends):
    async with backends.server("embedded", streams_per_caller=1) as server:
        player = await server.sign_up()

        answers = [await player.request("HEAD", "/v1/events") for _ in range(3)]

    assert [each.status_code for each in answers] == [200] * 3
    assert answers[0].headers["content-type"].startswith("text/event-stream")


async def test_head_does_not_reach_a_route_that_writes(server):
    assert (await server.anybody.request("HEAD", "/v1/practice-games")).status_code == 405


async def test_a_page_of_another_origin_may_read_the_servers_clock(server):
    answer = await server.anybody.get("/v1/rulesets", {"Origin": "https://app.example"})

    assert "Date" in answer.headers["access-control-expose-headers"].split(", ")
    assert answer.headers["date"].endswith(" GMT")


async def test_a_wrong_method_is_told_every_method_of_its_path(server):
    refused = await server.http.put("/v1/me")

    assert refused.status_code == 405
    assert {"GET", "HEAD", "PATCH"} <= set(refused.headers["Allow"].split(", "))
