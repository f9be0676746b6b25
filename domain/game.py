"""What a game must provide for the core to referee it."""

from collections.abc import Callable
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

from tactics.domain.canonical_json import Json
from tactics.domain.dice import Dice
from tactics.domain.errors import LimitExceeded
from tactics.domain.models import Model
from tactics.domain.revisions import Mend, Revision

WATCHER = "watcher"

MOST_FACTS = 10_000
MOST_STEPS = 1_000_000
"""Each of an event. Numbers that are harmless alone multiply, so it is their outcome that is bounded."""

State = TypeVar("State")
Action = TypeVar("Action", contravariant=True)
Plan = TypeVar("Plan")


class Result(NamedTuple):
    winner: str | None
    reason: str


class Context:
    """The rules' only ways to reach outside a state: rolling dice, and telling what happened."""

    __slots__ = ("dice", "facts", "listener", "notes", "steps")

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.facts: list[Json] = []
        self.listener: Callable[[Json], None] | None = None
        self.notes: list[Json] | None = None
        """The workings of the latest event, for whoever asked. They are never stored."""
        self.steps = 0

    @classmethod
    def imagined(cls) -> "Context":
        """For a position rebuilt from a view, where any roll is a fault."""
        return cls(Dice(b"", feed=()))

    def tell(self, kind: str, /, **details: object) -> None:
        """Call it as the fact happens: who witnesses it is judged from the state at that moment."""
        self.add({"fact": kind, **details})

    def add(self, fact: Json) -> None:
        if len(self.facts) >= MOST_FACTS:
            raise LimitExceeded.of("facts in one event", MOST_FACTS)
        self.facts.append(fact)
        if self.listener:
            self.listener(fact)

    def spend(self, steps: int) -> None:
        """Call it before a search that tells nothing, with how many tiles or pairs it will weigh."""
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise LimitExceeded.of("tiles weighed for one event or answer", MOST_STEPS)

    def note(self, kind: str, /, **details: object) -> None:
        """Such as a `working` or a `reason`. Hot rules look at `notes` first, to spare the wording."""
        if self.notes is not None:
            self.notes.append({"note": kind, **details})


class Game(Protocol[State, Action, Plan]):
    """One game under fixed tables, options and rules revision. All that changes is in its `State`."""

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
        """Seconds a seat, or None for no clocks."""

    @classmethod
    def stage(cls, tables: Any, scenario: Any) -> tuple[Json, Json]:
        """The options and the position that a scenario describes."""

    def start(self, context: Context, position: Json | None) -> State:
        """The state before anybody has joined. Rolls and tells nothing."""

    def begin(self, state: State) -> None:
        """What happens by itself once every seat has joined."""

    def check(self, state: State, seat: str, action: Action) -> Plan:
        """Raises `Refusal`, or returns what it has worked out for `apply`. Changes nothing either way."""

    def apply(self, state: State, seat: str, plan: Plan) -> None: ...

    def to_act(self, state: State) -> list[str]: ...

    def on_clock(self, state: State) -> str | None:
        """The seat whose clock runs. Until there first is one, the seats to act are on the setup clock."""

    def result(self, state: State) -> Result | None: ...

    def checked(self, state: State) -> object:
        """The documented list of values that an event's `check` digests."""

    def saved(self, state: State) -> Json | None:
        """A position that `start` goes on from exactly. None where that would give secrets away."""

    def view(self, state: State, seat: str, over: bool) -> Json:
        """The position as `seat` or the watcher may know it."""

    def witness(self, state: State, seat: str, fact: Json) -> Json | None:
        """What `seat` or the watcher learns of a fact that is happening now."""

    def actions(self, position: Json, seat: str) -> list[Json]:
        """What a seat to act may do, from its view alone. The first entry moves play on."""

    def answer(self, view: Json, question: Any) -> Json:
        """From a view alone, and with no dice. Raises `Refusal`."""


AnyGame = Game[Any, Any, Any]
