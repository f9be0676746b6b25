"""From a line of a log, or an incident, to a scenario that plays it again."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import orjson

from tactics.bots.turns import MOST_ACTIONS, bot_dice, bot_named
from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput, quoted
from tactics.domain.events import Acted, read_event
from tactics.games import TOOLS
from tactics.projections.views import view
from tactics.scenarios import has_all
from tactics.workshop.locating import Spot, spot
from tactics.workshop.shrinking import shrink
from tactics.workshop.trials import Outcome, attempt, rehearse

_SPARE_ROLLS = 24
"""For the rules to use once they are mended."""
_NO_SCENARIO = "No scenario gives what that line gives. Its match may be of older rules or data than today's."


class Extract(NamedTuple):
    scenario: Json
    about: str
    fails: bool
    """Whether it fails as a test today."""


class Symptom(NamedTuple):
    about: str
    remains: Callable[[Outcome], bool]
    due: Callable[[Outcome], list[Json]]
    """The facts that a shrunk scenario should ask for."""
    never: Sequence[Json] = ()
    is_a_fault: bool = True


def extract(at: Spot, *, shrunk: bool = False, fact: Json | None = None) -> Extract:
    acted = read_event(at.match.id, {key: value for key, value in at.line.items() if key != "signature"})
    if not isinstance(acted, Acted):
        raise BadInput(f"Only an action can be extracted, and line {at.line['n']} is of type {acted.type}.")
    forms, outcome = _played(at, acted.seat, acted.action, acted.ms)
    recorded = [each for each in acted.facts if isinstance(each, dict)]
    fault = _failure(outcome) or _divergence(recorded, outcome)
    source = f"Line {at.line['n']} of match {at.match.id}."
    if shrunk:
        if not (symptom := _named(fact, outcome) if fact else fault):
            raise BadInput("That line plays as it is recorded. Say what must remain, as in --fact hit.")
        return _shrunk(forms, symptom, source)
    return _finished(_faithful(forms, outcome), recorded, source, fault)


def extract_incident(incident: Json, *, shrunk: bool = False) -> Extract:
    """The crash may have been in a bot's reply to the action."""
    *events, _ = incident["log"]
    at = spot([*events, {}], len(events))
    match, seat, action = at.match, incident.get("seat"), incident.get("action")
    for _ in range(MOST_ACTIONS):
        if not action:
            if not (seat := next((seat for seat in match.to_act if match.joined[seat].bot), None)):
                break
            bot = bot_named(match.opened.game, match.joined[seat].bot or "")
            action = bot(match.game, view(match, seat), bot_dice(match, seat))
        forms, outcome = _played(at, str(seat), action, match.ms)
        if symptom := _failure(outcome):
            source = f"An incident in match {match.id}."
            if shrunk:
                return _shrunk(forms, symptom, source)
            return _finished(_faithful(forms, outcome), [], source, symptom)
        at.earlier.append({"type": "acted", "seat": seat, "action": action})
        at.rolls.extend(outcome.rolls)
        action = None
    raise BadInput("This release doesn't fail on that incident's action, so there is nothing to extract.")


def _played(at: Spot, seat: str, action: Json, ms: int) -> tuple[list[Json], Outcome]:
    """The ways to write the action down, the most readable first, and what it gives in the match itself."""
    match, opened = at.match, at.match.opened
    tools = TOOLS[opened.game]() if opened.game in TOOLS else None
    try:
        sketch = tools.sketch(match.state) if tools else None
    except BadInput:  # such as a summon whose owner is gone
        sketch = None
    position, leading, rolls = match.game.saved(match.state), [], []
    if position is None:
        position, rolls = opened.setup.position, at.rolls
        leading = [
            {key: line[key] for key in ("seat", "action")} for line in at.earlier if line["type"] == "acted"
        ]
    record = {
        "world": match.scene.dice.world_seed.hex(),
        "position": position and orjson.dumps(position).decode(),
    }

    outcome = attempt(match, seat, action, ms)
    own = outcome.rolls + match.scene.dice.unrolled(_SPARE_ROLLS)
    head = {
        "game": opened.game,
        "options": match.game.options | {"clock": "off"},
        "edits": opened.edits or None,
    }
    move = {"seat": seat, "action": action}
    forms = [head | sketch | {"rolls": own, "actions": [move]}] if sketch else []
    forms.append(head | record | {"rolls": rolls + own, "actions": [*leading, move]})
    return [_without_nulls(form) for form in forms], outcome


def _faithful(forms: list[Json], outcome: Outcome) -> Json:
    for form in forms:
        if (again := rehearse(form)) and again.is_like(outcome):
            return form
    raise BadInput(_NO_SCENARIO)


def _shrunk(forms: list[Json], symptom: Symptom, source: str) -> Extract:
    for form in forms:
        if (outcome := rehearse(form)) and symptom.remains(outcome):
            if "units" in form:
                form, outcome = shrink(form, outcome, TOOLS[form["game"]]().simpler, symptom.remains)
            else:
                source += " No map can show this position, so it was not shrunk."
            return _finished(form, symptom.due(outcome), source, symptom)
    raise BadInput(_NO_SCENARIO)


def _failure(outcome: Outcome) -> Symptom | None:
    if not outcome.failure:
        return None
    about = f"The rules {'crash with' if outcome.crashed else 'refuse it as'} {outcome.failure}."
    return Symptom(about, lambda again: again.failure == outcome.failure, lambda again: [])


def _divergence(recorded: list[Json], outcome: Outcome) -> Symptom | None:
    given = outcome.facts
    place = next(
        (n for n, (one, other) in enumerate(zip(recorded, given, strict=False)) if one != other), None
    )
    if place is None and len(recorded) == len(given):
        return None
    place = min(len(recorded), len(given)) if place is None else place
    due, wrong = recorded[place : place + 1], given[place : place + 1]
    if not (due and wrong and due[0].get("fact") == wrong[0]["fact"]):
        wrong = given[max(0, place - 1) : place + 1]  # a fact is missing or extra, so keep what leads to it
        due = recorded[max(0, place - 1) : place + 1]

    def remains(again: Outcome) -> bool:
        return not again.failure and any(
            again.facts[n : n + len(wrong)] == wrong for n in range(len(again.facts) + 1)
        )

    never = [fact for fact in given[place : place + 1] if fact not in recorded]
    was, now = (quoted(facts[place], 300) if facts[place:] else "nothing more" for facts in (recorded, given))
    return Symptom(f"The log has {was}, and the rules give {now}.", remains, lambda again: due, never)


def _named(fact: Json, outcome: Outcome) -> Symptom:
    def like(again: Outcome) -> list[Json]:
        return [each for each in again.facts if has_all(each, fact)][:1]

    if not like(outcome):
        kinds = ", ".join(dict.fromkeys(each["fact"] for each in outcome.facts))
        raise BadInput(f"That line gives no fact like {quoted(fact, 200)}. It gives: {kinds or 'none'}.")
    return Symptom(
        f"Shrunk for as long as it gave {quoted(fact, 200)}.",
        lambda again: bool(like(again)),
        like,
        is_a_fault=False,
    )


def _finished(scenario: Json, due: list[Json], source: str, symptom: Symptom | None) -> Extract:
    *leading, last = scenario["actions"]
    expected = _without_nulls({"facts": due or None, "never": (symptom and symptom.never) or None})
    fails = bool(symptom and symptom.is_a_fault)
    if not fails and (outcome := rehearse(scenario)):
        scenario = scenario | {"rolls": scenario["rolls"][: outcome.rolls_in_all]}
    about = f"{source} {symptom.about}" if symptom else source
    return Extract(scenario | {"actions": [*leading, last | expected]}, about, fails)


def _without_nulls(value: Any) -> Any:
    """TOML has none. A key that is left out is null in a position, and not compared in a fact."""
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [_without_nulls(each) for each in value] if isinstance(value, list) else value
