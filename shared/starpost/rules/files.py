"""Files of another server for the same game, through which a game can move in and out."""

from collections.abc import Callable
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from starpost.rules.dice import Stream

OptionsT = TypeVar("OptionsT")
StateT = TypeVar("StateT")

SeatKeeper = Callable[[int, Literal["password", "address", "real_name"], str], str]
"""Puts aside a seat's one piece of personal data of that kind, and returns its handle."""


class Setup(Struct, Generic[OptionsT], frozen=True):
    """A game that has yet to begin."""

    name: str
    options: OptionsT
    addresses: list[str]
    """The mail address of each seat's player, in seat order."""
    warnings: list[str] = []


class Files(Struct, Generic[OptionsT, StateT], frozen=True, kw_only=True):
    """Give those that the game has. A reader raises a `Refusal` that names the line at fault."""

    read_setup: Callable[[str], Setup[OptionsT]] | None = None
    read_state: Callable[[str, str, SeatKeeper], tuple[OptionsT, StateT]] | None = None
    """From a file and the game's name. The state must hold handles in place of personal data."""
    write_state: Callable[[StateT, Stream], str] | None = None
    """The state has values in place of its handles, and an empty string for each one erased."""
