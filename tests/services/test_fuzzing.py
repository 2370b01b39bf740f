"""schemathesis sends what the OpenAPI document allows, and much that it does not."""

import asyncio
import json
import sys
from pathlib import Path

import pytest

from starpost.settings import Settings
from tests.services.players import ok
from tests.services.seasons import Season

SCHEMATHESIS = Path(sys.executable).with_name("schemathesis")
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
]
NO_RATES = {name: "10000/second" for name in Settings.model_fields if name.endswith("_rate")}
# The first never ends. The second would sign the run out.
LEFT_OUT = ["follow_events", "revoke_token"]


@pytest.mark.slow
@pytest.mark.timeout(900)
async def test_no_request_gets_a_server_error_or_a_reply_outside_the_schema(backends, tmp_path):
    # Nothing is ever sent to the URLs that it makes up for webhooks and push.
    async with backends.server("cluster", deliver_every="P1D", **NO_RATES) as server:
        season = await Season.plan(server)
        me = season.organiser
        running = ok(await me.post("/v1/practice-games", ruleset="beacons"))["id"]
        known = {"game": [running, await me.create()], "step": [1], "account": [me.id]}
        known |= {"league": [season.league], "season": [season.id], "round": [1], "seat": [1, 2]}
        known["ruleset"] = ["beacons"]
        # Random ids alone would get little but 404s.
        lines = ["[dictionaries]"]
        lines += [f"{name} = {{ values = {json.dumps(each)} }}" for name, each in known.items()]
        lines += ["[parameters]"]
        lines += [
            f'"{where}" = {{ dictionary = "{where.partition(".")[2]}", probability = 0.8 }}'
            for where in [*(f"path.{name}" for name in known), "body.ruleset"]
        ]
        (tmp_path / "schemathesis.toml").write_text("\n".join(lines))

        run = await asyncio.create_subprocess_exec(
            *(SCHEMATHESIS, "run", str(server.http.base_url.join("/openapi.json"))),
            *("--header", f"Authorization: Bearer {me.token}", "--checks", ",".join(CHECKS)),
            *("--phases", "examples,fuzzing", "--max-examples", "10", "--seed", "8"),
            *("--generation-database", "none", "--suppress-health-check", "all", "--no-shrink"),
            *("--request-timeout", "90", "--max-redirects", "0", "--no-color"),
            *(word for each in LEFT_OUT for word in ("--exclude-operation-id", each)),
            cwd=tmp_path,
            stdout=asyncio.subprocess.PIPE,
        )
        report, _ = await run.communicate()

        print(report.decode())
        assert run.returncode == 0
        assert (await me.get("/v1/me")).is_success
