"""Replays a log's actions under other data or rules, up to the first difference."""

from collections.abc import Callable
from typing import Any

from tactics.domain.canonical_json import Json, canonical, first_difference, plain
from tactics.domain.errors import Divergence
from tactics.domain.events import Event, Opened
from tactics.domain.game import WATCHER, AnyGame
from tactics.domain.match import Match
from tactics.projections.replay import FullLog, Replay
from tactics.projections.views import view


class WhatIf:
    def __init__(self, replay: Replay, edited: Callable[[Opened], AnyGame], *, newer_rules: bool) -> None:
        self._newer_rules = newer_rules
        self.position: Json | None = None
        """The first value of a position that differs, which may not yet have changed what happens."""
        self.parting: Json | None = None
        """The first event that gives other facts, or is refused."""
        other = None
        for line in replay:
            if not isinstance(log := replay.log, FullLog):
                return
            if not other:
                other = Match.open(log.match.opened, edited(log.match.opened))
            elif line["type"] != "sealed" and not self.parting:
                self._follow(other, log.match, log.event, line)

    def json(self) -> Json:
        return {"position": self.position, "parting": self.parting}

    def _follow(self, other: Match, played: Match, event: Event, line: Json) -> None:
        try:
            other.fold(event)
        except Divergence as divergence:
            if divergence.field != "check":  # that digests the position, which is compared below
                refused = divergence.refusal or divergence.field == "facts"
                self.parting = {
                    "n": line["n"],
                    "action": line.get("action"),
                    "field": divergence.field,
                    "was": divergence.recorded,
                    "now": divergence.recomputed,
                    "facts_were": line["facts"],
                    "facts_now": None if refused else plain(other.context.facts),
                    "view_was": view(played, WATCHER),
                    "view_now": None if refused else view(other, WATCHER),
                }
                return
        if not self.position:
            was, now = (match.game.position(match.state, WATCHER, True) for match in (played, other))
            if self._newer_rules:
                now = _without_new_keys(now, was)
            if canonical(was) != canonical(now):
                field, *values = first_difference("position", was, now)
                self.position = {"n": line["n"], "field": field, "was": values[0], "now": values[1]}


def _without_new_keys(now: Any, was: Any) -> Any:
    """A corrected rule may add keys to the position. They don't count as a difference by themselves."""
    if isinstance(now, dict) and isinstance(was, dict):
        return {key: _without_new_keys(value, was[key]) for key, value in now.items() if key in was}
    if isinstance(now, list | tuple) and isinstance(was, list | tuple) and len(now) == len(was):
        return list(map(_without_new_keys, now, was))
    return now
