"""Makes a scenario as small as it can be while it still shows its symptom."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from tactics.application.content.game import DebugTools
from tactics.application.debugging.shrink_conditions import Symptom
from tactics.application.debugging.try_action import Outcome, run_scenario
from tactics.domain.canonical_json import Json
from tactics.domain.game import MOST_SEATS

_MOST_PLAYED = 100_000
"""Each try plays the scenario from its start, so a long match is shrunk only for this many actions."""


def shrink(scenario: Json, outcome: Outcome, symptom: Symptom, tools: DebugTools) -> tuple[Json, Outcome]:
    """Removes one thing at a time until nothing more can go."""
    if "edits" in scenario and (found := _first_with(symptom, [scenario | {"edits": []}])):
        scenario, outcome = found
    tried, changed = 0, False
    while True:
        # After a success, skip the removals that already failed in this pass: most would fail again.
        for candidate, unit in islice(tools.shrink_scenario(scenario), tried, None):
            allowed = symptom.needed is None or unit not in (None, *symptom.needed)
            if allowed and (found := _first_with(symptom, _with_rolls(candidate, outcome, unit, tools))):
                (scenario, outcome), changed = found, True
                break
            tried += 1
        else:
            if not changed:
                return scenario, outcome
            tried, changed = 0, False


def shrink_actions(scenario: Json, outcome: Outcome, symptom: Symptom) -> tuple[Json, Outcome]:
    """Removes runs of earlier actions with their rolls: long runs first, and then each length of a round."""
    played, changed = 0, True
    while changed:
        count, changed = len(scenario["actions"]) - 1, False
        halves = (count >> shift for shift in range(count.bit_length()))
        for length in sorted({*halves, *range(1, MOST_SEATS + 1)}, reverse=True):
            end = len(scenario["actions"]) - 1
            while end >= length and played < _MOST_PLAYED:
                played += len(scenario["actions"])
                if found := _first_with(symptom, [_without_actions(scenario, outcome, end - length, end)]):
                    (scenario, outcome), changed = found, True
                end -= length if found or length > MOST_SEATS else 1
    return scenario, outcome


def _without_actions(scenario: Json, outcome: Outcome, start: int, end: int) -> Json:
    actions, rolls, marks = scenario["actions"], scenario["rolls"], outcome.rolls_by_move
    kept = {"actions": actions[:start] + actions[end:], "rolls": rolls[: marks[start]] + rolls[marks[end] :]}
    return scenario | kept


def _first_with(symptom: Symptom, candidates: Iterable[Json]) -> tuple[Json, Outcome] | None:
    for candidate in candidates:
        if (outcome := run_scenario(candidate)) and symptom.remains(outcome):
            return candidate, outcome
    return None


def _with_rolls(scenario: Json, outcome: Outcome, unit: object, tools: DebugTools) -> Iterator[Json]:
    """First tries without a removed unit's rolls, since other units would get them."""
    its: set[int] = set()
    for fact, (first, end) in zip(outcome.facts, pairwise([0, *outcome.rolled_by_fact]), strict=False):
        if unit is not None and unit in map(fact.get, tools.actor_keys):
            its.update(range(first, end))
    if its:
        yield scenario | {"rolls": [roll for place, roll in enumerate(scenario["rolls"]) if place not in its]}
    yield scenario
