"""The part of a game that the fold plays: its rules, and what each seat may know."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar, final

from tactics.domain.base_model import Model, parse
from tactics.domain.canonical_json import Json, NotJson, checked_copy
from tactics.domain.context import CONTEXT_OF_COPY, Context
from tactics.domain.errors import BadInput, Refusal, quoted
from tactics.domain.result import Result
from tactics.domain.rules_revisions import Mend, Revision

WATCHER = "watcher"
MOST_SEATS = 8
_MOST_HINTS = 12
_SEAT = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}")

State = TypeVar("State")
Action = TypeVar("Action")
T = TypeVar("T")


class Rules(ABC, Generic[State, Action]):
    """One game under fixed tables, options and revision. Matches share it, so only a `State` may change."""

    action_models: ClassVar[Sequence[type[Model]]]
    """Each has a literal `do`. The core adds `concede`."""
    options_model: ClassVar[type[Model]] = Model
    question_models: ClassVar[Sequence[type[Model]]] = ()
    """Each has a literal `ask`."""
    mends: ClassVar[Sequence[Mend]] = ()
    """Every correction to the rules since their first revision."""

    turn_end_facts: ClassVar[Sequence[str]] = ()
    """The kinds of fact that end a turn, which earns the increment. By default, the go must pass on."""

    checks_turn_order: ClassVar[bool] = False
    """If set, `check` also gets the actions of seats that are not to act."""
    starts_before_joining: ClassVar[bool] = False
    """If set, `start` runs as the match opens, and leaves all dice and facts to `on_all_joined`."""
    returns_fresh_json: ClassVar[bool] = False
    """Saves copies, by a promise: views, witnessed facts and listed actions hold only what a log can, and
    nothing changes a view or a listed action later."""

    def __init__(self, tables: Any, options: Json, revision: Revision) -> None:
        self.tables = tables
        self.revision = revision
        self.options = self.read_options(options)

    # Every game has these.

    @abstractmethod
    def start(self, context: Context) -> State:
        """The first state, once every seat has joined. It may roll dice and state facts."""

    @abstractmethod
    def to_act(self, state: State) -> list[str]:
        """The seats that the match is waiting for. Their clocks run."""

    @abstractmethod
    def apply(self, state: State, seat: str, action: Action, context: Context) -> None:
        """Changes the state in place, by an action that has passed `check`."""

    @abstractmethod
    def result(self, state: State) -> Result | None:
        """None while the match goes on."""

    @abstractmethod
    def view(self, state: State, seat: str) -> Json | Model:
        """The position as `seat` may know it. `seat` may also be `WATCHER`."""

    @abstractmethod
    def legal_actions(self, position: Json, seat: str) -> Iterable[Json | Action]:
        """What a seat to act may do. It gets only that seat's `view`, so it can't give a secret away."""

    # The rest have defaults.

    @property
    def seats(self) -> Sequence[str]:
        """By default a, b and so on: as many as the option `players`, or else two."""
        return tuple("abcdefghi"[: max(0, getattr(self.options, "players", 2))])

    @property
    def teams(self) -> Mapping[str, Sequence[str]] | None:
        """The seats of each team, by its name, in a game whose seats win and lose together."""
        return None

    def read_options(self, given: Json) -> Any:
        """Gives `self.options`. Raises `BadInput` for an option that can't be used."""
        return parse(self.options_model, checked_copy(given, "An option", BadInput), "Options", as_json=True)

    def write_options(self) -> Json:
        """Every option with its value, defaults included, as a log has them."""
        written: Json = self.options.model_dump(mode="json")
        return written

    def default_clock(self) -> int | None:
        """Seconds per seat, or None for no clocks."""
        return None

    def check(self, state: State, seat: str, action: Action) -> Any:
        """Raises `Refusal` if the action is not allowed: by default, if it is not listed. Changes nothing.

        It may return what it has worked out, such as a path. `apply` then gets that in the action's place.
        """
        assert isinstance(action, Model)
        most = action.model_dump(mode="json", by_alias=True).items()
        least = action.model_dump(mode="json", by_alias=True, exclude_defaults=True).items()
        listed = self.listed(self.position(state, seat), seat)
        if not any(least <= each.items() <= most for each in listed):  # a default may be left out
            hint = _first_illegal_field(dict(most), listed)
            raise Refusal("illegal_action", f"That is not one of your legal actions.{hint}")

    def on_all_joined(self, state: State, context: Context) -> None:
        """Runs before the first action, after `start` or `load`."""

    def on_forfeit(self, state: State, seat: str, reason: str, context: Context) -> Result | None:
        """A seat has `conceded` or run out of `time`. By default the match ends, with that seat's team last.

        To let the rest play on, take the seat out of the state and return None.
        """
        if teams := self.teams:
            return Result.from_scores({team: seat not in teams[team] for team in teams}, reason, teams)
        others = [other for other in self.seats if other != seat]
        if len(others) < 2:
            return Result(others[0] if others else None, reason)
        return Result.from_scores({each: each != seat for each in self.seats}, reason)

    def in_setup(self, state: State) -> bool:
        """Whether seats are still drafting or the like. Until this is first false, the setup clock runs."""
        return False

    def current_round(self, state: State) -> int | None:
        """A number that changes as each round begins. By default a round has as many turns as seats."""
        return None

    def final_view(self, state: State, seat: str) -> Json | Model:
        """Replaces `view` once the match is over, when secrets can be shown."""
        return self.view(state, seat)

    def witness(self, state: State, seat: str, fact: Json) -> Json | None:
        """What `seat` or the watcher learns of a fact from `Context.emit`, judged as it happens."""
        return None

    def resample(self, view: Json, context: Context) -> State | None:
        """A state that agrees with a seat's whole view of a running match, with the rest rolled afresh."""
        return None

    def resample_with_log(self, view: Json, lines: Sequence[Json], context: Context) -> State | None:
        """As `resample`, given also the seat's log up to that view, which may tell of more."""
        return self.resample(view, context)

    def copy_state(self, state: State, context: Context) -> State:
        """A state that shares nothing that play changes, and plays on with `context`."""
        shared = self, self.tables, self.options, self.revision
        memo: dict[int, Any] = {id(each): each for each in shared}
        return deepcopy(state, memo | {CONTEXT_OF_COPY: context})

    def legal_actions_in(self, state: State, seat: str) -> Iterable[Json | Action]:
        """What `legal_actions` gives, for a caller that holds the whole match. Define it only for speed."""
        return self.legal_actions(self.position(state, seat), seat)

    def answer(self, view: Json, question: Any) -> Json | Model:
        """Answers one of `question_models` from a seat's whole view, without dice. Raises `Refusal`."""
        raise Refusal("bad_question", "This game answers no questions.")

    def saved_position(self, state: State) -> Json | None:
        """A position that `load` resumes exactly. Players can download it, so None if it has secrets."""
        return None

    def load(self, position: Json, context: Context) -> State:
        """Takes the place of `start` for a scenario or a save. Rolls no dice and states no facts."""
        raise BadInput("This game can't begin from a position.")

    def checksum_values(self, state: State) -> object:
        """What each event's `check` digests, so that replay finds a change that no fact shows."""
        return [self.position(state, seat) for seat in self.seats]

    # The core calls these.

    @final
    @classmethod
    def build(cls, tables: Any, options: Json, revision: Revision) -> Self:
        game = cls(tables, options, revision)
        _check_seats(game.seats)
        game._is_shared = True
        return game

    def __setattr__(self, name: str, value: object) -> None:
        if getattr(self, "_is_shared", False):
            raise AttributeError(f"Matches share this object, so keep {name!r} in the state, not on self.")
        super().__setattr__(name, value)

    @final
    @classmethod
    def defines(cls, hook: str) -> bool:
        """Whether the game replaces a default: whether two classes have it."""
        return sum(hook in vars(each) for each in cls.__mro__) > 1

    @final
    @cached_property
    def options_json(self) -> Json:
        written: Json = checked_copy(self.write_options(), "An option", BadInput)
        return written

    @final
    def awarded_to(self, seat: str) -> Result:
        if teams := self.teams:
            return Result.from_scores({team: seat in teams[team] for team in teams}, "awarded", teams)
        return Result(seat, "awarded")

    @final
    def position(self, state: State | None, seat: str, over: bool = False) -> Json:
        """A view as JSON that later play can't change. A match has no state until it starts."""
        if state is None:
            return {}
        shown = self.final_view(state, seat) if over else self.view(state, seat)
        position = shown if self.returns_fresh_json else checked_copy(shown, "A view")
        if not isinstance(position, dict):
            raise NotJson(f"A view must be a dict or a model, and this one is {type(shown).__name__}.")
        return position

    @final
    def listed(self, position: Json, seat: str) -> list[Json]:
        """The legal actions as JSON."""
        return self._as_json(list(self.legal_actions(position, seat)))

    @final
    def listed_in(self, state: State, seat: str) -> list[Json]:
        return self._as_json(list(self.legal_actions_in(state, seat)))

    def _as_json(self, actions: list[Any]) -> list[Json]:
        return actions if self.returns_fresh_json else checked_copy(actions, "A listed action")


AnyGame = Rules[Any, Any]


class BadSeats(BadInput):
    """Seats that no match can have."""


def _first_illegal_field(action: Json, listed: list[Json]) -> str:
    """Says what it could be instead, given the fields before it."""
    for key in sorted(action, key=lambda key: key != "do"):
        if not (fitting := [each for each in listed if each.get(key, action[key]) == action[key]]):
            choices = list(dict.fromkeys(quoted(each[key]) for each in listed))
            more = " and more" * (len(choices) > _MOST_HINTS)
            return f" Here {key} can be {', '.join(choices[:_MOST_HINTS])}{more}." if choices else ""
        listed = fitting
    return ""


def _check_seats(seats: Sequence[str]) -> None:
    if isinstance(seats, str) or not isinstance(seats, Sequence) or not 1 <= len(seats) <= MOST_SEATS:
        raise BadSeats(f"A match has 1 to {MOST_SEATS} seats, in a tuple.")
    if not all(isinstance(seat, str) and _SEAT.fullmatch(seat) for seat in seats):
        raise BadSeats("A seat's name has up to 32 letters without accents, digits, _ and -.")
    if len({WATCHER, *(seat.casefold() for seat in seats)}) <= len(seats):
        raise BadSeats(f"Seats' names must differ by more than letter case, and none can be {WATCHER}.")


def accepted(candidates: Iterable[T], check: Callable[[T], object]) -> Iterator[T]:
    """The actions that `check` doesn't refuse. Listing through the real check keeps the two in step."""
    for action in candidates:
        try:
            check(action)
        except Refusal:
            continue
        yield action
