"""Players that let a ruleset's own bot write their orders, from the report that the API serves."""

import json

import msgspec

from starpost.play.registry import load_ruleset
from starpost.rules import Dice
from tests.services.players import ok

GAME = """query($game: String!) {
  game(game: $game) { status step my_seat: mySeat players { seat duty } }
}"""
REPORT = "query($game: String!, $step: Int!) { report(game: $game, step: $step) { json } }"
SAVE = """mutation($game: String!, $step: Int!, $sheet: Submission!) {
  saveOrders(game: $game, step: $step, input: $sheet) { problems { severity message } }
}"""


class RestBot:
    def __init__(self, player, game, ruleset):
        self.player, self.game, self.ruleset = player, game, load_ruleset(ruleset)
        self.sheets = {}

    async def status(self):
        return await self.player.game(self.game)

    async def report(self, step):
        return (await self.player.report(self.game, step)).raise_for_status().content

    async def save(self, step, sheet):
        return ok(await self.player.save(self.game, step, **sheet))

    async def act(self, ready=True):
        """Sends a sheet if the open step waits for one."""
        now = await self.status()
        duties = {seat["seat"]: seat["duty"] for seat in now["players"]}
        if duties[now["my_seat"]] != "must" or (step := now["step"]) in self.sheets:
            return
        view = msgspec.json.decode(await self.report(step), type=self.ruleset.view_type)
        self.sheets[step] = self.ruleset.bot(view, Dice(bytes(32)).stream(step))
        receipt = await self.save(step, {"text": self.sheets[step], "ready": ready})
        assert [each for each in receipt["problems"] if each["severity"] == "error"] == []


class GraphqlBot(RestBot):
    async def status(self):
        return await self.player.ask(GAME, game=self.game)

    async def report(self, step):
        return json.dumps((await self.player.ask(REPORT, game=self.game, step=step))["json"])

    async def save(self, step, sheet):
        return await self.player.ask(SAVE, game=self.game, step=step, sheet=sheet)


def sheets_played(archive, seat):
    steps = archive["steps"]
    return {
        each["step"]: each["sheets"][str(seat)] for each in steps if str(seat) in each["sheets"]
    }
