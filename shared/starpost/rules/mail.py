"""A game's own ways by mail. A ruleset that has none is played in Starpost's."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, Literal, TypeVar

from msgspec import Struct

StateT = TypeVar("StateT")


class MailRequest(Struct, frozen=True, kw_only=True):
    """What a mail asks for. The host matches its names and password without regard to case."""

    kind: Literal["orders", "report", "relay"]
    game: str
    """A `Correspondent.game`, or the game's id."""
    name: str
    password: str
    turn: int | None = None
    """The turn that the orders are for, or that the report is read for. By default, the present."""
    step: int | None = None
    """In place of the turn."""
    ready: bool = False
    text: str = ""
    """The sheet, or the message to relay. It must not hold the password."""
    to: str | None = None
    """A relay goes to the seat of this name or, for None, to everybody."""
    to_master: bool = False


class Correspondent(Struct, frozen=True, kw_only=True):
    """A seat as mail knows it."""

    seat: int
    game: str
    """What mails call the game. Other games may be called the same."""
    name: str
    password: str
    address: str
    """Like the password, a handle."""
    in_game: bool = True
    formats: tuple[str, ...] = ("text",)
    """The reports that it is sent, each in a mail of its own. Without `text`, no forecasts."""
    zipped: bool = False


class MailTopic(Struct, frozen=True, kw_only=True):
    """What a mail from the host is about."""

    kind: Literal[
        "report", "copy", "forecast", "advance", "reminder", "message", "notice", "rejection"
    ]
    game: str = ""
    name: str | None = None
    """The reader's, or None for the game master."""
    turn: int = 0
    """As in `MailRequest`."""
    format: str = "text"
    ready: bool = False
    sender: str = ""
    """Of a message."""


class MailDialect(ABC, Generic[StateT]):
    @abstractmethod
    def read(self, subject: str, text: str) -> MailRequest | None:
        """None for a mail that is not in this dialect. Raises `Refusal` for one that is faulty."""

    @abstractmethod
    def correspondents(self, state: StateT) -> Sequence[Correspondent]:
        """One for each seat."""

    @abstractmethod
    def opening(self, game: str, name: str, password: str) -> str:
        """The line with which a player's mail says whom it is from."""

    @abstractmethod
    def subject(self, topic: MailTopic) -> str: ...
