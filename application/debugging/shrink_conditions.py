"""The crash, refusal, divergence or fact that a scenario must still show after shrinking."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from tactics.application.content.case_correction import spelled_as
from tactics.application.content.game import DebugTools
from tactics.application.content.scenarios import fact_matches, without_nulls
from tactics.application.debugging.try_action import Outcome
from tactics.domain.canonical_json import Json, canonical
from tactics.domain.errors import BadInput, quoted


class Symptom(NamedTuple):
    about: str
    remains: Callable[[Outcome], bool]
    expected: Callable[[Outcome], list[Json]]
    """The facts that a shrunk scenario should ask for."""
    never: Sequence[Json] = ()
    needed: Collection[object] | None = None
    """If set, shrinking may remove only whole units, and none of these."""


def failure(outcome: Outcome, involved: list[Json], tools: DebugTools) -> Symptom | None:
    """`involved` holds the action and its recorded facts."""
    if not outcome.failure:
        return None

    def remains(again: Outcome) -> bool:
        return again.failure == outcome.failure

    if outcome.crashed:
        return Symptom(f"The rules crash with {outcome.failure}.", remains, lambda again: [])
    # Keep the units that the action names: without them it would still be refused after the bug is fixed.
    values = [table.get(key) for table in involved for key in (*tools.actor_keys, *tools.target_keys)]
    named = [each for value in values for each in (value if isinstance(value, list) else [value])]
    return Symptom(f"The rules refuse it as {outcome.failure}", remains, lambda again: [], needed=named)


def divergence(recorded: list[Json], outcome: Outcome) -> Symptom | None:
    given = outcome.facts
    if canonical(recorded) == canonical(given):
        return None
    place = next(n for n in range(len(given) + 1) if canonical(recorded[n:][:1]) != canonical(given[n:][:1]))
    expected, wrong = recorded[place : place + 1], given[place : place + 1]
    was, now = (quoted(facts[0], 300) if facts else "nothing more" for facts in (expected, wrong))
    never = [fact for fact in wrong if not any(fact_matches(each, without_nulls(fact)) for each in recorded)]
    if not (expected and wrong and expected[0].get("fact") == wrong[0]["fact"]):
        # A fact is missing or extra, so keep what leads to it.
        expected, wrong = (facts[max(0, place - 1) : place + 1] for facts in (recorded, given))

    def remains(again: Outcome) -> bool:
        runs = (again.facts[n : n + len(wrong)] for n in range(len(again.facts) + 1))
        return not again.failure and wrong in runs

    return Symptom(f"The log has {was}, and the rules give {now}.", remains, lambda again: expected, never)


def named_fact(typed: Json, outcome: Outcome) -> Symptom:
    readings = (_as_in(each, typed) for each in outcome.facts)
    fact = next((each for each in readings if each), typed)

    def like(again: Outcome) -> list[Json]:
        return [] if again.failure else [each for each in again.facts if fact_matches(each, fact)][:1]

    if not like(outcome):
        kinds = ", ".join(dict.fromkeys(each["fact"] for each in outcome.facts))
        gives = f"It fails with {outcome.failure}" if outcome.failure else f"It gives: {kinds or 'none'}."
        raise BadInput(f"That line gives no fact like {quoted(fact, 200)}. {gives}")
    return Symptom(
        f"Shrunk for as long as it gave {quoted(fact, 200)}.", lambda again: bool(like(again)), like
    )


def _as_in(fact: Json, typed: Json) -> Json | None:
    """What was typed, if it matches once its keys take this fact's letter case, and its 1 is taken as "1"."""
    read = {}
    for typed_key, value in typed.items():
        key = spelled_as(typed_key, fact)
        read[key] = fact[key] if fact.get(key) == canonical(value).decode() else value
    return read if fact_matches(fact, read) else None
