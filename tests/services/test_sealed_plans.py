"""Galaxy II's attacker commits a plan a whole step before the defender answers it."""

import pytest

from tests.services.players import ok

WEIGHT = "917331"
REPORT = """query($game: String!) {
  report(game: $game) { text svg json scene }
  orders(game: $game, step: 1) { text }
}"""


@pytest.mark.slow
async def test_no_route_shows_the_defender_a_sealed_plan(server):
    table = await server.table("galaxy2")
    (attacker, defender), game = table.players, table.id
    red, blue = (f["name"] for f in ok(await defender.report(game, 1))["factions"])
    await table.play(1, f"attack Fleet {blue}.Home {WEIGHT}:D1", "# waiting")

    async def everything(player):
        answer = f"defend {red}.Fleet 10:D1"
        replies = [
            await player.post(f"/v1/games/{game}/steps/2/preview", text=answer),
            await player.save(game, 2, answer),
            await player.get(f"/v1/games/{game}"),
            await player.get(f"/v1/games/{game}/archive"),
            await player.post("/graphql", query=REPORT, variables={"game": game}),
        ]
        for seat in (1, 2, "public", "master"):
            replies.append(await player.orders(game, 1, seat=seat))
            for form in ("json", "text", "svg", "scene"):
                replies.append(await player.report(game, 2, seat=seat, format=form))
        return "\n".join(reply.text for reply in replies)

    defended = await everything(defender)

    assert f"{red}.Fleet attacks your fleets at {blue}.Home." in defended
    assert WEIGHT not in defended
    assert WEIGHT in await everything(attacker)
