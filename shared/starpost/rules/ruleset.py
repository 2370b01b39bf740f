"""The contract between Starpost and a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from types import MappingProxyType
from typing import Any, Final, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from starpost.rules.dice import Dice, Stream
from starpost.rules.feedback import Outcome, Preview, Problem, Prompt
from starpost.rules.files import Files
from starpost.rules.inputs import HostInput
from starpost.rules.mail import MailDialect
from starpost.rules.options import Form
from starpost.rules.orders.language import Language
from starpost.rules.scene import Scene
from starpost.rules.standings import Standings

PUBLIC: Final = "public"
MASTER: Final = "master"
Viewer = int | Literal["public", "master"]
"""A seat's number, counted from 1, or one of the two readers who hold no seat."""

Sheets = Mapping[int, str]
"""Order sheets by seat. A silent seat is missing; an empty sheet is an empty string."""

Keeper = Callable[[Literal["password", "address", "real_name"], str], str]
"""Puts one piece of personal data aside and returns its handle, a word of letters and digits."""


class View(Struct, kw_only=True):
    """All that one viewer may know while a step is open. Rulesets add their own fields."""

    turn: int
    seat: int | None = None
    """Whose view it is; None for the public and the game master."""
    prompts: list[Prompt] = []
    outcomes: list[Outcome] = []
    """What came of each line of the seat's last sheet."""


OptionsT = TypeVar("OptionsT", bound=Form)
ChoicesT = TypeVar("ChoicesT", bound=Form)
StateT = TypeVar("StateT", bound=Struct)
ViewT = TypeVar("ViewT", bound=View)


class Entrant(Struct, Generic[ChoicesT], frozen=True):
    """A seat as the game begins."""

    seat: int
    name: str | None
    """What its player asked to be called: up to 40 characters of any script."""
    choices: ChoicesT
    password: str = ""
    """A handle for the seat's mail password; see `Ruleset.conceal`."""
    address: str = ""
    """A handle for the seat's mail address."""


class Awaiting(Struct, frozen=True):
    """Whom the open step waits for."""

    turn: int
    """The turn that the step plays, from 1; 0 for a set-up step. A turn may take several steps."""
    must: tuple[int, ...]
    may: tuple[int, ...] = ()
    """Seats that may send orders, though the step does not wait for them."""
    master: bool = False
    """Whether the game master may send a `Ruling`. It is checked against the public view."""


@dataclass(frozen=True)
class ReportFormat(Generic[ViewT]):
    media_type: str
    render: Callable[[ViewT], str]


class Ruleset(ABC, Generic[OptionsT, ChoicesT, StateT, ViewT]):
    """One game's rules, with no clock, I/O or global randomness.

    No method changes its arguments. Checks, previews, reports, maps and bots get a view and never
    the state, so only `view` can leak a secret.
    """

    id: str
    name: str
    summary: str
    min_seats: int
    max_seats: int
    rules_version: int = 1
    """Raise it when the same state and orders would give other bytes than in the last release."""
    state_format: int = 1
    """Raise it when released states no longer decode, and convert them in `upgrade`."""

    options_type: type[OptionsT]
    choices_type: type[ChoicesT]
    state_type: type[StateT]
    view_type: type[ViewT]
    forecast_type: type[Any]
    language: Language[Any]
    formats: Mapping[str, ReportFormat[ViewT]] = MappingProxyType({})
    """Further report formats, by name."""
    mail: MailDialect[StateT] | None = None
    """The game's own ways by mail, in place of Starpost's."""
    files: Files[OptionsT, StateT] = Files()
    """How to import and export the files of the game's other servers."""

    @abstractmethod
    def start(self, options: OptionsT, entrants: Sequence[Entrant[ChoicesT]], dice: Dice) -> StateT:
        """The first state. Entrants come in seat order, from 1 without gaps."""

    @abstractmethod
    def awaiting(self, state: StateT) -> Awaiting: ...

    @abstractmethod
    def resolve(
        self, state: StateT, sheets: Sheets, inputs: Sequence[HostInput], dice: Dice
    ) -> StateT:
        """The next state, which also holds what happened. No sheet may make this raise."""

    @abstractmethod
    def view(self, state: StateT, viewer: Viewer) -> ViewT: ...

    @abstractmethod
    def standings(self, state: StateT) -> Standings:
        """A place for every seat, at any turn. Only the host sees them until the game ends."""

    @abstractmethod
    def check(self, view: ViewT, sheet: str) -> list[Problem]:
        """Advice on each line. The whole sheet is stored anyway, and judged again in `resolve`."""

    @abstractmethod
    def preview(self, view: ViewT, sheet: str) -> Preview[Any]: ...

    @abstractmethod
    def text(self, view: ViewT) -> str: ...

    @abstractmethod
    def scene(self, view: ViewT) -> Scene: ...

    @abstractmethod
    def bot(self, view: ViewT, dice: Stream) -> str:
        """A sheet for the view's seat, whenever it must or may act."""

    def views(self, state: StateT, viewers: Sequence[Viewer]) -> list[ViewT]:
        """The same as `view` for each. Override it to work out their common parts once."""
        return [self.view(state, viewer) for viewer in viewers]

    def check_options(self, options: OptionsT, seats: int) -> None:
        """Raise a `Refusal` if these options cannot make a game of this many seats."""

    def check_entrant(
        self, options: OptionsT, entrant: Entrant[ChoicesT], others: Sequence[Entrant[ChoicesT]]
    ) -> None:
        """Raise a `Refusal` if the name or the choices are not allowed beside the others'."""

    def conceal(self, sheet: str, keep: Keeper) -> str:
        """The sheet with each piece of personal data swapped for its handle, line for line.

        The host stores only the result. It swaps a handle back wherever it appears in a view that
        is read by its own seat or game master, so put one only where its value may be seen.
        """
        return sheet

    def time_limit(self, options: OptionsT) -> timedelta | None:
        """How long after the start the host begins to send `TimeUp`."""
        return None

    def upgrade(self, state: dict[str, Any], state_format: int) -> dict[str, Any]:
        """A state stored in an earlier format, as the JSON of the present one."""
        raise NotImplementedError(f"{self.id} cannot read states of format {state_format}")


AnyRuleset = Ruleset[Any, Any, Any, Any]


def clone(original: StateT) -> StateT:
    """A deep copy to work on, several times faster than `copy.deepcopy`."""
    return msgspec.msgpack.decode(msgspec.msgpack.encode(original), type=type(original))
