"""Runs every check on one game, and settles what can be said of each."""

from collections.abc import Collection, Mapping
from typing import Any

from tactics.application.conformance.determinism import compare_processes
from tactics.application.conformance.exploring import Exploration
from tactics.application.conformance.processes import Environment, run_in_process
from tactics.application.conformance.report import Check, Outcome
from tactics.application.content.registry import GAMES
from tactics.domain.canonical_json import checked_copy
from tactics.domain.errors import BadInput, one_of

_REPEATABLE = (Check.DETERMINISM, Check.PURITY, Check.REPLAY)
_RELIES_ON = {
    Check.REPLAY: (Check.DETERMINISM, Check.PURITY),
    Check.LISTED_ACTIONS: _REPEATABLE,
    Check.FORFEITS: (*_REPEATABLE, Check.NO_CRASHES),
    Check.COPIES: (*_REPEATABLE, Check.NO_CRASHES),
    Check.SECRETS: (*_REPEATABLE, Check.NO_CRASHES, Check.VIEWS, Check.FORFEITS),
}
"""While one of those fails, this one could fail for the same cause, and give the wrong advice."""


def check_game(
    game: str,
    options: Mapping[str, Any] | None = None,
    seed: int = 1,
    matches: int | None = None,
    *,
    checks: Collection[Check] = tuple(Check),
    effort: float = 1,
) -> list[Outcome]:
    """Gives an outcome for each of `checks`, and any other that fails on the way, in order.

    `effort` scales how many positions are examined. Raises `BadInput` if the game can't be tried at all.
    """
    if matches is not None and matches < 1:
        raise BadInput(f"matches: expected at least 1, found {matches}.")
    chosen = checked_copy(dict(options or {}), "An option", BadInput)
    exploration = Exploration(one_of("game", game, GAMES), chosen, seed, matches, frozenset(checks), effort)
    messages, failure = run_in_process(exploration.run, Environment())
    found = [each for each in messages if isinstance(each, Outcome)]
    for message in messages:
        if isinstance(message, BadInput):
            raise message
        if isinstance(message, list) and not failure and Check.DETERMINISM in checks:
            is_whole = any(each.check == Check.PLAY_ENDS for each in found)
            found += [each for each in compare_processes(message) if is_whole or each.status == "failed"]
    outcomes = _settled([failure, *found] if failure else found)
    return [each for each in outcomes if each.check in checks or each.status == "failed"]


def _settled(found: list[Outcome]) -> list[Outcome]:
    """A failure outranks any other outcome of its check, and a later failure is a shrunk one."""
    failures = {each.check: each for each in found if each.status == "failed"}
    outcomes = {each.check: each for each in found} | failures
    causes = [check for check in failures if not failures.keys() & _RELIES_ON.get(check, ())]
    waiting = f"It can't be judged until {' and '.join(causes)} {'passes' if len(causes) == 1 else 'pass'}."
    return [
        outcomes[check]
        if check in outcomes and (check in causes or check not in failures)
        else Outcome(check, "skipped", waiting)
        for check in Check
    ]
