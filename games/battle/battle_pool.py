"""Keeps the battles that were made from the latest views, for the next question about the same view."""

from collections.abc import Callable
from threading import Lock

from tactics.domain.battle.state import Battle
from tactics.game import Json

_KEPT = 128


class BattlePool:
    """A battle is taken out while it is in use, so no two threads ever have the same one.

    It is found by the identity of the position that it was made from, so it holds nothing of any other view.
    """

    def __init__(self, make: Callable[[Json], Battle]) -> None:
        self._make = make
        self._lock = Lock()
        self._idle: dict[int, tuple[Battle, Json]] = {}
        """Oldest first. Each position is held, so that its id isn't reused."""

    def take(self, position: Json) -> Battle:
        with self._lock:
            kept = self._idle.pop(id(position), None)
        return kept[0] if kept else self._make(position)

    def give_back(self, position: Json, battle: Battle) -> None:
        """The battle must be as it was taken."""
        battle.context.steps = 0
        with self._lock:
            self._idle[id(position)] = battle, position
            if len(self._idle) > _KEPT:
                del self._idle[next(iter(self._idle))]
