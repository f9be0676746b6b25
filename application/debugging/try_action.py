"""Tries an action, and records its facts, rolls and any failure."""

import traceback
from collections.abc import Sequence
from typing import NamedTuple

from tactics.application.content.scenarios import Move, run_out_of_time
from tactics.application.referee.new_match import MatchRequest, local_match
from tactics.domain.canonical_json import Json, plain
from tactics.domain.errors import BadInput, LimitExceeded, Refusal
from tactics.domain.match import Match


class Outcome(NamedTuple):
    facts: list[Json]
    """Up to the failure, if there was one."""
    failure: str | None
    """A refusal's code and message, or a crash's type and location."""
    crashed: bool
    rolls: list[int]
    rolled_by_fact: list[int]
    """How many of the rolls came before each fact."""
    rolls_in_all: int
    """How many rolls the whole match has made."""
    rolls_by_move: Sequence[int] = ()
    """In a scenario, how many rolls had been made before each of its actions."""

    def is_like(self, other: "Outcome") -> bool:
        """Ignores `ended` facts, since a scenario may end where the whole match would go on."""
        facts, others = ([fact for fact in each.facts if fact["fact"] != "ended"] for each in (self, other))
        return (facts, self.failure) == (others, other.failure)


def try_action(match: Match, seat: str, action: Json, ms: int) -> Outcome:
    """After a crash the match can't be used again."""
    context, failure, crashed = match.context, None, False
    counts: list[int] = []
    context.listener = lambda fact: counts.append(len(context.dice.rolled))
    try:
        match.act(seat, action, ms, "")
    except Refusal as refusal:
        failure = f"{refusal.code}: {refusal}"
    except LimitExceeded:
        raise
    except Exception as error:
        failure, crashed = crash_site(error), True
    rolls = [output for _, output in context.dice.rolled]
    return Outcome(plain(context.facts), failure, crashed, rolls, counts, context.dice.rolls)


def crash_site(error: Exception) -> str:
    place = traceback.extract_tb((error.__cause__ or error).__traceback__)[-1]
    return f"{type(error).__name__} in {place.name}, line {place.lineno}"


def run_scenario(scenario: Json) -> Outcome | None:
    """Returns the outcome of a scenario's last action, or None if it fails before that."""
    try:
        opening = local_match(scenario["game"], MatchRequest(seed=0, scenario=scenario), stored=False)
        opening.create_in_memory()
        match, read = opening.match, opening.scenario
        assert read
        *leading, last = read.actions
        marks = [match.context.dice.rolls]
        for move in leading:
            if not _plays(match, move):
                return None
            marks.append(match.context.dice.rolls)
        return try_action(match, last.seat, last.action or {}, match.ms)._replace(rolls_by_move=marks)
    except (BadInput, Refusal):
        return None


def _plays(match: Match, move: Move) -> bool:
    try:
        if move.action is None:
            run_out_of_time(match, move.seat)
        else:
            match.act(move.seat, move.action, match.ms, "")
    except Exception:  # a shrunk scenario may be refused, or crash, before its last action
        return False
    return True
