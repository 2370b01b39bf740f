"""What the host, rather than a seat, brings to a step. It is archived like the orders."""

from msgspec import Struct


class _Input(Struct, frozen=True, tag_field="input", forbid_unknown_fields=True):
    pass


class Resignation(_Input, frozen=True, tag="resignation"):
    """The seat leaves the game for good. Every ruleset must stop awaiting it."""

    seat: int


class TimeUp(_Input, frozen=True, tag="time_up"):
    """The ruleset's `time_limit` has passed. Sent with every step from then on."""


class Ruling(_Input, frozen=True, tag="ruling"):
    """The game master's own sheet, in the ruleset's order language. See `Awaiting.master`."""

    sheet: str


class Notice(_Input, frozen=True, tag="notice"):
    """A word from the game master, for rulesets whose reports have a place for it."""

    text: str


HostInput = Resignation | TimeUp | Ruling | Notice
