"""Once the faults are over, fetches what the server has kept and runs the checks on it."""

import asyncio

from chaos import checks
from chaos.calls import Api
from chaos.players import Account, Table
from starpost.play.archive import Played
from starpost.play.replay import Mismatch, verify

_SECONDS_TO_CATCH_UP = 60


async def audit_game(table: Table) -> int:
    """Gives the number of its steps."""
    api, findings = table.api, table.api.findings
    reply = await api.call("GET", f"{table.path}/archive", refusals=["game_not_finished"])
    if reply.refusal or not table.over:
        game = (await api.call("GET", table.path)).json()
        findings.add("a game was not played to its end", f"{table.path}: {game}")
        return 0
    try:
        archive = verify(reply.body)
    except Mismatch as mismatch:
        findings.add("an archive does not verify", f"{table.path}: {mismatch}")
        return 0
    steps = [step for step in archive.steps if isinstance(step, Played)]
    seats = (await api.call("GET", table.path)).json()["players"]
    log = (await api.call("GET", f"{table.path}/log?limit=200")).json()["items"]
    extended = [entry["step"] for entry in log if entry["act"] == "outage"]
    # A finding quotes the game's log, since the database goes with the run.
    acts = "".join(f"\n        {entry['at']} {entry['text']}" for entry in log)
    for player in table.players:
        record, seat = player.record, player.record.number
        played = {step.step: step.sheets[seat] for step in steps if seat in step.sheets}
        record.played = set(played)
        reports = {step: await player.report(step) for step in range(1, len(steps) + 2)}
        for broken, case in (
            *checks.check_sheets(record.sheets, played),
            *checks.check_misses(record, len(steps), seats[seat - 1]["missed_turns"], extended),
            *checks.check_events(record, len(steps)),
            *checks.check_reports(record, reports),
        ):
            findings.add(broken, f"{table.path}, seat {seat}: {case}{acts}")
    return len(steps)


async def audit_stream(api: Api, account: Account) -> None:
    """The stream brought exactly the events that the log has for this account."""
    logged, after = [], "0"
    while after:
        page = (await api.call("GET", f"/v1/events/history?after={after}", account.token)).json()
        logged += [event["id"] for event in page["items"]]
        after = page["next"]
    for _ in range(_SECONDS_TO_CATCH_UP):
        if len(account.events) >= len(logged):
            break
        await asyncio.sleep(1)
    streamed = [event["id"] for event in account.events]
    if streamed != logged:
        case = f"{len(streamed)} for {len(logged)}, apart from {set(streamed) ^ set(logged)}"
        api.findings.add("a stream skipped, repeated or reordered events", case)
