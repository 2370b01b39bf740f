"""A player that spreads with scouts, guards its gains with PDUs, hauls ore and hunts the weak."""

from starpost.rules import Order, Stream
from starpost_rulesets.silverfall.bot import captains, governor
from starpost_rulesets.silverfall.bot.situation import Situation
from starpost_rulesets.silverfall.view import SilverfallView


def orders_for(view: SilverfallView, dice: Stream) -> list[Order]:
    if view.empire is None or not view.is_playing:
        return []
    situation = Situation(view, view.empire, dice)
    return [*captains.orders(situation), *governor.orders(situation)]
