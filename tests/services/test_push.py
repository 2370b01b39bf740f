"""Web Push, with a loopback receiver as the push service and the test as the browser."""

import base64
import json
import re

import pytest
from py_vapid import Vapid

from starpost.store.tables.deliveries import Delivery, PushSubscription
from tests.services.players import eventually, ok, refusal
from tests.services.receivers import DELIVERING, Browser, base64url, receiving

ROUTE = "/v1/push-subscriptions"


@pytest.fixture(
    scope="module", params=["embedded", pytest.param("cluster", marks=pytest.mark.slow)]
)
def parts(request):
    return request.param


@pytest.fixture(scope="module")
async def service():
    async with receiving() as running:
        yield running


@pytest.fixture(scope="module")
async def server(backends, parts, service):
    async with backends.server(parts, **DELIVERING) as running:
        yield running


async def test_a_new_turn_is_pushed_to_the_seat_that_must_act_and_no_other(server, service):
    table = await server.table()
    mover, waiter = [await Browser(service).subscribe(player) for player in table.players]

    await table.play(1, "dig 1")

    [notice] = await waiter.shown()
    assert notice["title"] == "Test"
    assert re.fullmatch(r"Turn 2 is open until \w{3} \d\d:\d\d UTC\.", notice["body"])
    assert notice["path"] == f"/#/games/{table.id}"
    assert (notice["event"]["game"], notice["event"]["data"]["step"]) == (table.id, 2)
    assert await server.rows(Delivery, recipient=mover.id) == []


async def test_push_can_be_switched_off_for_one_game(server, service):
    table, host = await server.table(), await server.sign_up()
    player, path = table.players[1], f"/v1/games/{table.id}/notifications"
    browser = await Browser(service).subscribe(player)

    switched = ok(await player.request("PATCH", path, json={"push": False}))
    await table.play(1, "dig 1")
    ok(await host.post(f"/v1/games/{await host.create()}/invitations", name=player.name))

    assert switched == ok(await player.get(path)) == {"mail": True, "push": False}
    assert [each["body"] for each in await browser.shown()] == ["You are invited to play."]
    assert len(await server.rows(Delivery, recipient=browser.id)) == 1


async def test_strangers_can_have_only_twenty_invitations_a_day_pushed_to_a_player(server, service):
    player, host = await server.sign_up(), await server.sign_up()
    phone, tablet = [await Browser(service).subscribe(player) for _ in range(2)]
    invitations = f"/v1/games/{await host.create()}/invitations"

    for _ in range(21):
        ok(await host.post(invitations, name=player.name))
        ok(await host.request("DELETE", f"{invitations}/{player.id}"))

    await eventually(lambda: server.has_followed("deliveries"))
    assert len(await server.rows(Delivery, recipient=phone.id)) == 20
    assert len(await server.rows(Delivery, recipient=tablet.id)) == 20


async def test_a_reminder_is_pushed_in_place_of_the_turns_notice(server, service):
    table = await server.table(schedule={"every": "PT2H", "reminders": ["PT1H"]})
    browser = await Browser(service).subscribe(table.players[1])
    await table.play(1, "dig 1")
    await browser.shown()

    server.clock.skip(minutes=61)

    turn, reminder = await browser.shown(2)
    assert re.fullmatch("Orders are due by .* UTC, and yours are not ready.", reminder["body"])
    assert reminder["tag"] == turn["tag"]


async def test_a_message_is_pushed_without_its_text_or_its_authors_account(server, service):
    table = await server.table(anonymous=True)
    author, reader = table.players
    browser = await Browser(service).subscribe(reader)
    seat = (await reader.game(table.id))["my_seat"]

    ok(await author.post(f"/v1/games/{table.id}/press", to=[seat], text="Attack at dawn"))

    [notice] = await browser.shown()
    assert notice["body"] == "You have a new message."
    assert not [told for told in (author.id, author.name, "dawn") if told in json.dumps(notice)]


async def test_a_push_is_signed_with_the_key_that_the_server_publishes(server, service):
    table = await server.table()
    browser = await Browser(service).subscribe(table.players[1])
    published = ok(await server.anybody.get("/v1/push-key"))["application_server_key"]

    await table.play(1, "dig 1")

    await browser.shown()
    headers = browser.requests[0].headers
    token, key = headers["authorization"].removeprefix("vapid t=").split(",k=")
    claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
    assert Vapid.verify(headers["authorization"])
    assert (key, claims["aud"]) == (published, f"http://127.0.0.1:{service.port}")
    assert (headers["content-encoding"], headers["ttl"]) == ("aes128gcm", "172800")


async def test_a_subscription_that_the_push_service_has_dropped_is_forgotten(
    server, service, monkeypatch
):
    table = await server.table()
    browser = await Browser(service).subscribe(table.players[1])
    monkeypatch.setattr(service, "status", 410)

    await table.play(1, "dig 1")

    await eventually(lambda: server.rows(Delivery, recipient=browser.id, status="failed"))
    assert ok(await table.players[1].get(ROUTE))["items"] == []


async def test_a_browser_belongs_to_whoever_subscribed_last_until_they_sign_out(server, service):
    first, second, browser = await server.sign_up(), await server.sign_up(), Browser(service)
    await browser.subscribe(first)
    await browser.subscribe(second)

    assert ok(await first.get(ROUTE))["items"] == []
    assert refusal(await first.delete(f"{ROUTE}/{browser.id}")) == (404, "unknown_subscription")
    assert [each["endpoint"] for each in ok(await second.get(ROUTE))["items"]] == [browser.endpoint]
    ok(await second.delete("/v1/tokens/current"))
    assert await server.rows(PushSubscription, url=browser.endpoint) == []


async def test_keys_that_could_not_be_encrypted_to_are_refused(server, service):
    player, browser = await server.sign_up(), Browser(service)
    off_the_curve = base64url(b"\x04" + bytes(64))

    for wrong in ({"p256dh": off_the_curve}, {"p256dh": "é"}, {"auth": "c2hvcnQ"}, {"auth": "a"}):
        reply = await player.post(ROUTE, endpoint=browser.endpoint, keys=browser.keys | wrong)
        assert refusal(reply) == (422, "invalid_request")


async def test_an_account_has_at_most_twenty_devices(server, service):
    player, extra = await server.sign_up(), Browser(service)
    browsers = [await Browser(service).subscribe(player) for _ in range(20)]

    reply = await player.post(ROUTE, endpoint=extra.endpoint, keys=extra.keys)

    assert refusal(reply) == (409, "too_many_subscriptions")
    ok(await player.delete(f"{ROUTE}/{browsers[0].id}"))
    await extra.subscribe(player)
