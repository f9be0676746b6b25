"""The only side effects that rules have: rolling dice, and stating facts about what happened."""

from collections.abc import Callable, Container, Iterable
from copy import deepcopy
from typing import Literal

from tactics.domain.canonical_json import Json, checked_copy
from tactics.domain.dice import Dice
from tactics.domain.errors import LimitExceeded

MAX_FACTS = 10_000
MAX_STEPS = 1_000_000
"""Edited data can make one event explode, so cap the facts and search steps per event."""

CORE_FACTS = frozenset(
    (
        *("joined", "rejoined", "forfeited", "ended"),
        *("credited", "awarded", "voided", "reinvited", "looked", "restored"),
    )
)
"""Those that the match itself adds, which no game may."""

CONTEXT_OF_COPY = 0
"""The key under which `deepcopy`'s memo holds the context of a copied state. No object has this id."""

Audience = Container[str] | Literal[True] | None
"""Some seats, or True for everybody. None leaves it to the game's `witness`."""


class Context:
    """Rules roll with `dice`, and say what happened with `announce`, `tell` or `emit`.

    context.announce("bid", seat=seat, count=3, face=5)
    context.tell(seat, "rolled", dice=[context.dice.die(6) for _ in range(5)])
    """

    __slots__ = ("audience", "dice", "facts", "listener", "notes", "steps")

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.facts: list[Json] = []
        self.listener: Callable[[Json], None] | None = None
        self.audience: Audience = None
        """That of the latest fact."""
        self.notes: list[Json] | None = None
        """Explanations of the latest event, collected only when this is a list. They are never stored."""
        self.steps = 0

    def __deepcopy__(self, memo: dict[int, "Context"]) -> "Context":
        """A state may keep its match's context, and its copy must then keep the other match's."""
        return memo.get(CONTEXT_OF_COPY) or Context(deepcopy(self.dice))

    @classmethod
    def without_dice(cls) -> "Context":
        """For a position rebuilt from a view, where any roll is an error."""
        return cls(Dice(b"", feed=()))

    def announce(self, kind: str, /, **details: object) -> None:
        """States a fact that every seat and watcher is told."""
        self.add(_fact(kind, details), audience=True)

    def tell(self, seats: str | Iterable[str], kind: str, /, **details: object) -> None:
        """States a fact that only this seat is told, or these."""
        self.add(_fact(kind, details), audience={seats} if isinstance(seats, str) else set(seats))

    def emit(self, kind: str, /, **details: object) -> None:
        """States a fact for the full log. Nobody is told, unless the game's `witness` says so."""
        self.add(_fact(kind, details))

    def add(self, fact: Json, audience: Audience = None) -> None:
        """For hot code: the fact is neither checked nor copied."""
        if len(self.facts) >= MAX_FACTS:
            raise LimitExceeded.of("facts in one event", MAX_FACTS)
        self.facts.append(fact)
        if self.listener:
            self.audience = audience
            self.listener(fact)

    def count_steps(self, steps: int) -> None:
        """Call it before a search, with the number of tiles or pairs that the search will look at."""
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise LimitExceeded.of("tiles weighed for one event or answer", MAX_STEPS)

    def note(self, kind: str, /, **details: object) -> None:
        """Adds a line to `tactics explain`. Hot code checks `notes` first, to avoid building the text."""
        if self.notes is not None:
            self.notes.append({"note": kind, **details})


def _fact(kind: str, details: dict[str, object]) -> Json:
    """A copy, since the rules may go on to change a list that they passed."""
    if kind in CORE_FACTS:
        raise ValueError(f"The referee states the fact {kind!r}. Give the game's fact another name.")
    if "fact" in details:
        raise ValueError(f"The key 'fact' holds a fact's kind. Give that detail of {kind!r} another name.")
    fact: Json = checked_copy({"fact": kind, **details}, f"The fact {kind!r}")
    return fact
