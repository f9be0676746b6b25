"""Making a scenario smaller for as long as it shows its symptom."""

from collections.abc import Callable, Iterator
from itertools import islice

from tactics.application.debugging.outcomes import Outcome, run_scenario
from tactics.domain.canonical_json import Json

Simpler = Callable[[Json], Iterator[tuple[Json, object]]]


def shrink(
    scenario: Json, outcome: Outcome, simpler: Simpler, remains: Callable[[Outcome], bool]
) -> tuple[Json, Outcome]:
    """Until no one thing can go. A pass goes on from its last success, since failures mostly repeat."""
    if "edits" in scenario and (found := _first(iter([scenario | {"edits": []}]), remains)):
        scenario, outcome = found
    tried, changed = 0, False
    while True:
        for candidate, unit in islice(simpler(scenario), tried, None):
            if found := _first(_with_rolls(candidate, outcome, unit), remains):
                (scenario, outcome), changed = found, True
                break
            tried += 1
        else:
            if not changed:
                return scenario, outcome
            tried, changed = 0, False


def _first(candidates: Iterator[Json], remains: Callable[[Outcome], bool]) -> tuple[Json, Outcome] | None:
    for candidate in candidates:
        if (outcome := run_scenario(candidate)) and remains(outcome):
            return candidate, outcome
    return None


def _with_rolls(scenario: Json, outcome: Outcome, unit: object) -> Iterator[Json]:
    """A unit that goes should take its rolls along, or the others would get them."""
    its: set[int] = set()
    for fact, first, end in zip(
        outcome.facts, [0, *outcome.rolled_by_fact], outcome.rolled_by_fact, strict=False
    ):
        if unit is not None and unit in (fact.get("unit"), fact.get("by")):
            its.update(range(first, end))
    if its:
        yield scenario | {"rolls": [roll for place, roll in enumerate(scenario["rolls"]) if place not in its]}
    yield scenario
