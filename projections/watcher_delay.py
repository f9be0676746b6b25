"""How much of the watcher's log may be shown, when watchers are kept some rounds behind play."""

from typing import NamedTuple

from tactics.domain.canonical_json import Json
from tactics.domain.context import CORE_FACTS
from tactics.domain.events import Acted, Event
from tactics.domain.match import Match


class Moment(NamedTuple):
    """A point in the watcher's log."""

    n: int
    view: Json
    ms: int


class RoundCounter:
    """Counts rounds from 1. Joining and setup are round 0."""

    def __init__(self) -> None:
        self.round = 0
        self._latest: int | None = None
        self._turns = 0
        self._acting: list[str] = []

    def add(self, match: Match, event: Event) -> None:
        game, before, self._acting = match.game, self._acting, match.to_act
        if not self.round and (match.absent or game.in_setup(match.state)):
            return
        if self.round and isinstance(event, Acted):
            self._turns += set(before) != set(self._acting) or len(game.seats) == 1
        named = game.current_round(match.state)
        current = self._turns // len(game.seats) if named is None else named
        self.round += current != self._latest  # a game's own numbers may skip, or start again
        self._latest = current


class WatcherDelay:
    """Holds back each round until `rounds` more have been played in full, or the match ends."""

    def __init__(self, rounds: int) -> None:
        self.shown = Moment(-1, {}, 0)
        self._rounds = rounds
        self._counter = RoundCounter()
        self._held: dict[int, Moment] = {}
        """By round, its latest moment."""

    def add(self, match: Match, event: Event, lines: list[Json], now: Moment) -> None:
        """Takes each event in turn, with the watcher's lines of it and the moment that it leads to."""
        if match.result or not self._rounds:
            self.shown, self._held = now, {}
            return
        if self._held or not all(map(_is_public, lines)):
            self._held[self._counter.round] = now
        elif lines:
            self.shown = now
        self._counter.add(match, event)
        self.shown = self._held.pop(self._counter.round - self._rounds - 1, self.shown)


def _is_public(line: Json) -> bool:
    """Nothing is rolled or chosen before the first line, and every seat is told the referee's own facts."""
    if line["type"] == "opened":
        return True
    changes_position = any(change["path"].startswith("/position") for change in line["patch"])
    return not changes_position and all(fact["fact"] in CORE_FACTS for fact in line["facts"])
