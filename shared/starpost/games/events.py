"""The kinds of event in the log. They say that something happened, and never carry a secret."""

from datetime import datetime

from msgspec import Struct


class _Event(Struct, tag_field="kind"):
    pass


class SeatChanged(_Event, tag="seat_changed"):
    seat: int


class StepOpened(_Event, tag="step_opened"):
    step: int
    turn: int
    deadline: datetime | None


class ReportReady(_Event, tag="report_ready"):
    step: int


class GameHalted(_Event, tag="game_halted"):
    step: int
    reason: str


class GameEnded(_Event, tag="game_ended"):
    reason: str


class DeadlineChanged(_Event, tag="deadline_changed"):
    """The open step has been given more time."""

    step: int
    deadline: datetime


class DeadlineNear(_Event, tag="deadline_near"):
    """A reminder, for a seat that must act and is not ready."""

    step: int
    deadline: datetime


class GamePaused(_Event, tag="game_paused"):
    """The clock has stopped. Orders can still be saved."""

    step: int


class GameResumed(_Event, tag="game_resumed"):
    """A paused or halted game goes on."""

    step: int
    deadline: datetime | None


class VoteChanged(_Event, tag="vote_changed"):
    """A seat has voted for a pause or a draw, or has taken its vote back."""

    motion: str


class LogWritten(_Event, tag="log_written"):
    """The game's log has a new entry, such as a notice or an act of the game master."""

    number: int
    act: str
    text: str
