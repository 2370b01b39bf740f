"""What awaits a player's answer, and by when."""

from collections.abc import Iterator

from starpost.rules import Prompt
from starpost_rulesets.sectors import protests, transfers, treaties
from starpost_rulesets.sectors.board import HQ_SITE
from starpost_rulesets.sectors.game import Game, allowed
from starpost_rulesets.sectors.state import Player

TROPHIES_SUGGESTED = 5


def prompts(game: Game, player: Player) -> Iterator[Prompt]:
    if player.resigned or game.state.ending:
        return
    if game.progress.player is None:
        civilisations, sites = " ".join(game.cards), " ".join(game.board.marked(HQ_SITE))
        yield Prompt("civilisation", "Rank the civilisations.", (f"civ {civilisations}",))
        yield Prompt("hq", "Rank the HQ sites.", (f"hq {sites}",))
        return
    yield from _deals(game, player)
    yield from _calls_to_arms(game, player)
    yield from _trophies(game, player)
    yield from _protests(game, player)


def _deals(game: Game, player: Player) -> Iterator[Prompt]:
    name = player.civilisation
    for deal in game.state.deals:
        if deal.status == "offered" and deal.recipient == name:
            message = f"Offer {deal.id}, open until your turn in round {deal.lapses} ends"
            answers = (f"accept {deal.id}", f"decline {deal.id}")
            yield Prompt("offer", f"{message}: {deal.text}.", answers)
        elif name in deal.awaited:
            answers = (f"approve {deal.id}", f"object {deal.id}")
            yield Prompt("deal", f"Deal {deal.id} waits for your say: {deal.text}.", answers)
        elif deal.status == "in_force" and (debts := transfers.debts(deal, player)):
            due = min(debt.owed_by or 0 for debt in debts)
            message = f"Your debt in {deal.id} is due by the end of your turn in round {due}."
            yield Prompt("debt", message, (f"deliver {deal.id}",))


def _calls_to_arms(game: Game, player: Player) -> Iterator[Prompt]:
    for deal, call in treaties.calls_on(game, player.civilisation):
        if call.due:
            duty = f"attack a ship of {game.players[call.aggressor]}'s"
            yield Prompt("alliance", f"Under {deal.id} you must {duty} by round {call.due}.")


def _trophies(game: Game, player: Player) -> Iterator[Prompt]:
    for ban in protests.unclaimed(game, player):
        best = protests.trophies(game, ban)[:TROPHIES_SUGGESTED]
        claims = [" ".join(planet.cell for planet in planets) for planets in best]
        answers = tuple(f"trophy {ban.protester} {claim}" for claim in [*claims, "none"])
        debt = f"{game.players[ban.protester]} owes you a trophy"
        yield Prompt(
            "trophy", f"{debt}. Claim it in your turn, by round {ban.trophy_due}.", answers
        )


def _protests(game: Game, player: Player) -> Iterator[Prompt]:
    for strike in game.state.strikes:
        if strike.victim != player.civilisation:
            continue
        aggressor = game.players[strike.striker]
        if allowed(protests.check_protest, game, player, aggressor):
            superior = "superiority" in game.card(aggressor).traits
            price = f"{protests.SUPERIORITY_POINTS} VP" if superior else "a trophy of your planets"
            message = f"You may protest against {aggressor}, who would gain {price}."
            yield Prompt("protest", message, (f"protest {strike.striker}",))
