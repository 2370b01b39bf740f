"""GalaxyNG's orders carry passwords, addresses and real names. Only one table may hold them."""

import zstandard
from sqlmodel import SQLModel

from tests.services.players import ok

SHEET = "= Grace_Quillfeather\nY sesame-opens\nZ grace@example.org"
SECRETS = ("Quillfeather", "sesame-opens", "grace@example.org")
ZSTD = b"\x28\xb5\x2f\xfd"


def found_in(text):
    return [secret for secret in SECRETS if secret in text]


def readable(value):
    packed = isinstance(value, bytes) and value.startswith(ZSTD)
    return repr(zstandard.decompress(value) if packed else value)


async def test_personal_data_is_shown_to_its_seat_and_kept_from_all_else(server):
    table = await server.table("galaxyng", people=2, max_turns=1)
    grace, rival = table.players
    await table.play(1, SHEET, "")

    own = ok(await grace.orders(table.id, 1))["text"]
    report = await grace.report(table.id, 2, {"Accept": "text/plain"})
    opened = [
        await rival.orders(table.id, 1, seat="1"),
        await rival.report(table.id, 2, seat="1"),
        await rival.report(table.id, 2, seat="master"),
        await rival.get(f"/v1/games/{table.id}/archive"),
    ]
    async with server.host.store.reading() as db:
        holders = {
            name
            for name, stored in SQLModel.metadata.tables.items()
            for row in await db.execute(stored.select())
            if found_in(" ".join(map(readable, row)))
        }

    assert own == SHEET
    assert found_in(report.text) == list(SECRETS)
    assert [found_in(reply.raise_for_status().text) for reply in opened] == [[]] * 4
    assert holders == {"personal_value"}
