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
