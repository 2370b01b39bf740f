"""A bot that picks a road to victory on its first turn, and follows it from its view alone."""

from starpost.rules import Stream
from starpost_rulesets.orion.bot import admiralty, politics, treasury
from starpost_rulesets.orion.bot.mind import Mind
from starpost_rulesets.orion.orders import LANGUAGE
from starpost_rulesets.orion.view import OrionView


def write_sheet(view: OrionView, dice: Stream) -> str:
    if view.seat is None or view.seat not in view.turn_order or view.ending:
        return ""
    mind = Mind(view, view.seat, dice)
    politics.play_cards(mind)
    politics.make_treaties(mind)
    politics.vote(mind)
    treasury.spend(mind)
    admiralty.sail(mind)
    return LANGUAGE.sheet(mind.orders)
