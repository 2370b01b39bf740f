"""Request ids, clients' addresses and the server's own, with the test as the proxy."""

import re

import pytest

from tests.services.players import PASSWORD, ok

DISCOVERY = "/.well-known/oauth-authorization-server"


async def sign_up_statuses(server, *forwarded_for):
    statuses = []
    for number, addresses in enumerate(forwarded_for):
        account = {"name": f"Ada {number}", "password": PASSWORD}
        headers = {"X-Forwarded-For": addresses}
        answer = await server.anybody.request("POST", "/v1/accounts", headers, json=account)
        statuses.append(answer.status_code)
    return statuses


async def test_behind_trusted_proxies_each_client_has_its_own_rate_whatever_it_claims(backends):
    settings = {"trusted_proxies": "127.0.0.1, 10.0.0.0/8", "sign_up_rate": "1/hour"}
    async with backends.server("embedded", **settings) as server:
        statuses = await sign_up_statuses(
            server, "192.0.2.1", "192.0.2.2, 10.1.1.1", "192.0.2.3, 192.0.2.1", "192.0.2.2"
        )
        described = ok(await server.anybody.get(DISCOVERY, {"X-Forwarded-Proto": "https"}))

    assert statuses == [201, 201, 429, 429]
    assert described["issuer"].startswith("https://127.0.0.1:")


@pytest.mark.parametrize("trusted", ["", "10.0.0.0/8"])
async def test_nobody_else_is_believed(backends, trusted):
    settings = {"trusted_proxies": trusted, "sign_up_rate": "1/hour"}
    async with backends.server("embedded", **settings) as server:
        statuses = await sign_up_statuses(server, "192.0.2.1", "192.0.2.2")
        described = ok(await server.anybody.get(DISCOVERY, {"X-Forwarded-Proto": "https"}))

    assert statuses == [201, 429]
    assert described["issuer"].startswith("http://")


async def test_the_public_url_is_in_every_address_that_the_gateway_builds(backends):
    async with backends.server("embedded", public_url="https://play.example.org/") as server:
        described = ok(await server.anybody.get(DISCOVERY, {"Host": "other.example.org"}))
        redirect = await server.anybody.get("/v1/rulesets/")

    assert described["token_endpoint"] == "https://play.example.org/oauth/token"
    assert redirect.headers["location"] == "https://play.example.org/v1/rulesets"


async def test_every_answer_has_a_request_id_which_is_the_clients_if_that_is_plain(backends):
    async with backends.server("embedded") as server:

        async def answered(path, given=None):
            answer = await server.anybody.get(path, {"X-Request-ID": given} if given else None)
            return answer.headers["x-request-id"]

        assert await answered("/v1/rulesets", "Turn-12_a.b") == "Turn-12_a.b"
        made = [await answered("/v1/nothing", each) for each in (None, 'a" b', "a" * 65, b"\xe9")]

    assert len(set(made)) == 4
    assert all(re.fullmatch("[0-9a-f]{16}", each) for each in made)
