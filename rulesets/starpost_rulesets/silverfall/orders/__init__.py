"""The order language: two-letter codes followed by numbers."""

from starpost.rules import Language, Order
from starpost_rulesets.silverfall.orders.battle import BattleOrder
from starpost_rulesets.silverfall.orders.empire import EmpireOrder
from starpost_rulesets.silverfall.orders.ships import ShipOrder

LANGUAGE: Language[Order] = Language(BattleOrder | ShipOrder | EmpireOrder)
