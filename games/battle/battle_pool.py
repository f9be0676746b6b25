"""Keeps the battle that was made from each match's latest view, for the next question about that match."""

from collections.abc import Callable
from threading import Lock

from tactics.domain.battle.interface.from_view import SpareUnits, spare_units
from tactics.domain.battle.state import Battle
from tactics.game import Json

_KEPT = 128


class BattlePool:
    """A battle is taken out while it is in use, so no two threads ever have the same one.

    It is used again only for the very position that it was made from, and a unit of it only where a view
    shows that unit just as before. So a battle holds nothing of any other view.
    """

    def __init__(self, make: Callable[[Json, SpareUnits], Battle]) -> None:
        self._make = make
        self._lock = Lock()
        self._idle: dict[int, tuple[Battle, Json]] = {}
        """Oldest first, by the id of the map, which a match's views share. Held positions keep their ids."""

    def take(self, position: Json) -> Battle:
        with self._lock:
            kept = self._idle.pop(id(position["map"]), None)
        if not kept:
            return self._make(position, {})
        battle, made_from = kept
        return battle if made_from is position else self._make(position, spare_units(battle, made_from))

    def give_back(self, position: Json, battle: Battle) -> None:
        """The battle must be as it was taken."""
        battle.context.steps = 0
        with self._lock:
            self._idle[id(position["map"])] = battle, position
            if len(self._idle) > _KEPT:
                del self._idle[next(iter(self._idle))]
