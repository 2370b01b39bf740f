"""How the gateway serves the web client, and the operation that its forms rely on."""

import re

from tests.services.players import ok, refusal


async def test_the_page_is_revalidated_and_its_files_are_kept_for_good(server):
    page = await server.http.get("/")
    again = await server.http.get("/", headers={"If-None-Match": page.headers["etag"]})
    script = await server.http.get(re.search(r'src="(.*?)"', page.text)[1])

    assert (page.headers["cache-control"], again.status_code) == ("no-cache", 304)
    assert "immutable" in script.headers["cache-control"]
    assert script.headers["content-encoding"] == "gzip"
    assert script.headers["content-type"].startswith("text/javascript")


async def test_the_policy_allows_nothing_inline_and_no_other_host(server):
    policy = (await server.http.get("/")).headers["content-security-policy"]

    rules = dict(rule.split(" ", 1) for rule in policy.split("; "))
    assert rules["default-src"] == rules["frame-ancestors"] == "'none'"
    assert {value for name, value in rules.items() if name.endswith("-src")} == {"'none'", "'self'"}


async def test_every_file_that_the_page_worker_and_manifest_name_is_there(server):
    texts = [
        (await server.http.get(path)).text for path in ("/", "/sw.js", "/manifest.webmanifest")
    ]
    named = set(re.findall(r"/app/[^\s\"]+", " ".join(texts)))

    assert len(named) > 40
    assert {(await server.http.get(path)).status_code for path in named} == {200}


async def test_another_releases_address_is_served_but_never_kept(server):
    response = await server.http.get("/app/older/main.js")

    assert (response.status_code, response.headers["cache-control"]) == (200, "no-store")


async def test_only_the_clients_own_files_are_served(server):
    for name in ("missing.js", "..%2F__init__.py", "sw.js"):
        assert refusal(await server.http.get(f"/app/any/{name}")) == (404, "not_found")


async def test_json_orders_are_written_as_text(server):
    player = await server.sign_up()
    orders = [{"order": "say", "text": "Well met"}, {"order": "dig", "shifts": 9}]

    written = ok(await player.post("/v1/rulesets/beacons/sheets", orders=orders))

    assert written["text"] == 'say "Well met"\n# order 2 was not understood\n'
    assert [(each["line"], each["code"]) for each in written["problems"]] == [(2, "invalid_order")]
    too_many = await player.post("/v1/rulesets/beacons/sheets", orders=orders * 501)
    assert refusal(too_many)[0] == 422
