"""A client for Starpost's REST API. These names are public; the modules behind them are not."""

from starpost_client.client import Client
from starpost_client.errors import ApiError, StarpostError, Unreachable
from starpost_client.models import (
    Account,
    AgendaEntry,
    Event,
    Game,
    OrderHelp,
    Place,
    Preview,
    Problem,
    Receipt,
    Result,
    Ruleset,
    RulesetManual,
    SavedOrders,
    Seat,
    TakenSeat,
)

__all__ = [
    "Account",
    "AgendaEntry",
    "ApiError",
    "Client",
    "Event",
    "Game",
    "OrderHelp",
    "Place",
    "Preview",
    "Problem",
    "Receipt",
    "Result",
    "Ruleset",
    "RulesetManual",
    "SavedOrders",
    "Seat",
    "StarpostError",
    "TakenSeat",
    "Unreachable",
]
