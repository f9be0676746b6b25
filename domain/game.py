"""What a game must provide for the core to referee it."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from tactics.domain.base_model import Model
from tactics.domain.canonical_json import Json
from tactics.domain.dice import Dice
from tactics.domain.errors import LimitExceeded, Refusal
from tactics.domain.rules_revisions import Mend, Revision

WATCHER = "watcher"

MAX_FACTS = 10_000
MAX_STEPS = 1_000_000
"""Edited data can make one event explode, so cap the facts and search steps per event."""

State = TypeVar("State")
Action = TypeVar("Action", contravariant=True)
Plan = TypeVar("Plan")
T = TypeVar("T")


class Result(NamedTuple):
    winner: str | None
    reason: str


class Context:
    """The only side effects that rules have: rolling dice, and emitting facts about what happened."""

    __slots__ = ("dice", "facts", "listener", "notes", "steps")

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.facts: list[Json] = []
        self.listener: Callable[[Json], None] | None = None
        self.notes: list[Json] | None = None
        """Explanations of the latest event, collected only when this is a list. They are never stored."""
        self.steps = 0

    @classmethod
    def without_dice(cls) -> "Context":
        """For a position rebuilt from a view, where any roll is an error."""
        return cls(Dice(b"", feed=()))

    def emit(self, kind: str, /, **details: object) -> None:
        """Call it as the fact happens: who witnesses it is judged from the state at that moment."""
        self.add({"fact": kind, **details})

    def add(self, fact: Json) -> None:
        if len(self.facts) >= MAX_FACTS:
            raise LimitExceeded.of("facts in one event", MAX_FACTS)
        self.facts.append(fact)
        if self.listener:
            self.listener(fact)

    def count_steps(self, steps: int) -> None:
        """Call it before a search, with the number of tiles or pairs that the search will look at."""
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise LimitExceeded.of("tiles weighed for one event or answer", MAX_STEPS)

    def note(self, kind: str, /, **details: object) -> None:
        """Adds an explanation. Hot code checks `notes` first, to avoid building the text."""
        if self.notes is not None:
            self.notes.append({"note": kind, **details})


class Game(Protocol[State, Action, Plan]):
    """One game under fixed tables, options and rules revision. Only its `State` changes."""

    seats: ClassVar[tuple[str, ...]]
    mends: ClassVar[tuple[Mend, ...]]
    """Every correction to the rules since their first revision."""

    data_folder: ClassVar[str]
    tables_model: ClassVar[type[Model]]
    """Has a field for each file, or folder of files, in `data_folder`."""
    action_models: ClassVar[tuple[type[Model], ...]]
    """Each has a literal `do`. The core adds `concede`."""
    question_models: ClassVar[tuple[type[Model], ...]]
    """Each has a literal `ask`."""
    position_model: ClassVar[type[Model]]
    scenario_model: ClassVar[type[Model]]

    options: Json
    """Every option with its value, defaults included."""

    def __init__(self, tables: Any, options: Json, revision: Revision) -> None:
        """Raises `BadInput` for an option that can't be used."""

    @classmethod
    def default_clock(cls, tables: Any) -> int | None:
        """Seconds per seat, or None for no clocks."""

    @classmethod
    def from_scenario(cls, tables: Any, scenario: Any) -> tuple[Json, Json]:
        """The options and the position that a scenario describes."""

    def start(self, context: Context, position: Json | None) -> State:
        """The state before anybody has joined. Rolls no dice and emits no facts."""

    def on_all_joined(self, state: State) -> None:
        """Plays whatever comes before the first action, such as dealing cards."""

    def check(self, state: State, seat: str, action: Action) -> Plan:
        """Raises `Refusal`, or returns what it has worked out for `apply`. Changes nothing either way."""

    def apply(self, state: State, seat: str, plan: Plan) -> None: ...

    def to_act(self, state: State) -> list[str]: ...

    def on_clock(self, state: State) -> str | None:
        """The seat whose clock runs. Before the first such seat, the seats to act are on the setup clock."""

    def result(self, state: State) -> Result | None: ...

    def checksum_values(self, state: State) -> object:
        """The documented list of values that an event's `check` digests."""

    def saved_position(self, state: State) -> Json | None:
        """A position that `start` resumes exactly, or None if it would give secrets away."""

    def view(self, state: State, seat: str, over: bool) -> Json:
        """The position as `seat` or the watcher may know it."""

    def witness(self, state: State, seat: str, fact: Json) -> Json | None:
        """What `seat` or the watcher learns of a fact that is happening now."""

    def legal_actions(self, position: Json, seat: str) -> list[Json]:
        """What a seat to act may do, from its view alone. The first entry moves play on."""

    def answer(self, view: Json, question: Any) -> Json:
        """Answers a question from a view alone, without dice. Raises `Refusal`."""


AnyGame = Game[Any, Any, Any]


def accepted(candidates: Iterable[T], check: Callable[[T], object]) -> Iterator[T]:
    """The actions that `check` doesn't refuse. Listing through the real check keeps the two in step."""
    for action in candidates:
        try:
            check(action)
        except Refusal:
            continue
        yield action
