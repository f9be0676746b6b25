"""From a line of a log, a refused action or an incident, to a scenario that plays it again."""

from collections.abc import Iterator
from typing import NamedTuple

import orjson

from tactics.application.bots.turns import MOST_ACTIONS, BotTask, bot_to_act
from tactics.application.content.registry import GAMES
from tactics.application.content.scenarios import Move, unmet_expectation, without_nulls
from tactics.application.content.tables import edits_since
from tactics.application.debugging import symptoms
from tactics.application.debugging.locate import LogPosition, position_after
from tactics.application.debugging.outcomes import Outcome, crash_site, run_scenario, try_action
from tactics.application.debugging.shrink import shrink
from tactics.application.debugging.symptoms import Symptom
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.domain.events import Acted, read_event
from tactics.domain.match import Match
from tactics.domain.revisions import Revision
from tactics.projections.replay import unsigned

_SPARE_ROLLS, _SPARE_ROLLS_A_UNIT = 256, 12
"""For the rules to use once they are mended: at most, and in a fight."""
_NO_SCENARIO = "No scenario gives what that action gives. It may depend on a clock."
_OLDER_RULES = "It plays under that match's older rules. Take out `revision` for today's."
_ONLY_THE_POSITION = (
    "Its facts are as recorded. The position after it differs, which no scenario can ask about."
)


class Extract(NamedTuple):
    scenario: Json
    about: str
    fails: bool
    """Whether it fails as a test today."""


def extract(at: LogPosition, *, shrunk: bool = False, fact: Json | None = None) -> Extract:
    acted = read_event(at.match.id, unsigned(at.line))
    if not isinstance(acted, Acted):
        raise BadInput(f"Only an action can be extracted, and line {at.line['n']} is of type {acted.type}.")
    forms, outcome = _played(at, acted.seat, acted.action, acted.ms)
    recorded = [each for each in acted.facts if isinstance(each, dict)]
    symptom = symptoms.failure(outcome, acted.action, recorded) or symptoms.divergence(recorded, outcome)
    source = f"Line {at.line['n']} of match {at.match.id}."
    if not symptom and getattr(at.match.pending_events[-1], "check", None) != acted.check:
        source += f" {_ONLY_THE_POSITION}"
    if not shrunk:
        return _whole(forms, outcome, recorded, source, symptom)
    if not (symptom := symptoms.named_fact(fact, outcome) if fact else symptom):
        raise BadInput("That line gives the facts that it records. Say what must remain, as in --fact hit.")
    return _shrunk(forms, symptom, source)


def extract_refusal(at: LogPosition, seat: str, action: Json, *, shrunk: bool = False) -> Extract:
    """As a test that the action is accepted, which is what its reporter expected."""
    source = f"An action that was refused after line {at.match.version} of match {at.match.id}."
    if not (made := _if_it_fails(at, seat, action, source, shrunk)):
        raise BadInput("This release's rules accept the report's last refused action, so no test would fail.")
    return made


def extract_incident(incident: Json, *, shrunk: bool = False) -> Extract:
    """The crash may have been in a bot's reply to the action."""
    at = position_after(incident["log"], len(incident["log"]) - 2)
    for seat, action in _actions_of(incident, at.match):
        if made := _if_it_fails(at, seat, action, f"An incident in match {at.match.id}.", shrunk):
            return made
        at.earlier.append({"type": "acted", "seat": seat, "action": action})
        at.rolls.extend(output for _, output in at.match.context.dice.rolled)
    raise BadInput("This release doesn't fail on that incident's action, so there is nothing to extract.")


def _actions_of(incident: Json, match: Match) -> Iterator[tuple[str, Json]]:
    """Each must be played before the next is asked for."""
    if incident.get("action"):
        yield str(incident.get("seat")), incident["action"]
    for _ in range(MOST_ACTIONS):
        if not (seat := bot_to_act(match)):
            return
        try:
            action = BotTask.of(match, seat).choose()
        except Exception as error:
            raise BadInput(
                f"The bot of seat {seat} fails as it thinks, with {crash_site(error)}. "
                "So there is no action to extract. The file's `error` has the traceback."
            ) from None
        yield seat, action


def _if_it_fails(at: LogPosition, seat: str, action: Json, source: str, shrunk: bool) -> Extract | None:
    forms, outcome = _played(at, seat, action, at.match.ms)
    if not (symptom := symptoms.failure(outcome, action, [])):
        return None
    return _shrunk(forms, symptom, source) if shrunk else _whole(forms, outcome, [], source, symptom)


def _played(at: LogPosition, seat: str, action: Json, ms: int) -> tuple[list[Json], Outcome]:
    """The ways to write the action down, the most readable first, and what it gives in the match itself."""
    match, opened = at.match, at.match.opened
    tools = GAMES[opened.game]().debug_tools()
    try:
        sketch = tools.to_scenario(match.state)
    except BadInput:  # such as a summon whose owner is gone
        sketch = None
    position, leading, rolls = match.game.saved_position(match.state), [], []
    if position is None:
        position, rolls = opened.setup.position, at.rolls
        leading = [
            {key: line[key] for key in ("seat", "action")} for line in at.earlier if line["type"] == "acted"
        ]
    record = {
        "world": match.context.dice.world_seed.hex(),
        "position": position and orjson.dumps(position).decode(),
    }

    outcome = try_action(match, seat, action, ms)
    own = outcome.rolls + match.context.dice.unrolled(_SPARE_ROLLS)
    head = {
        "game": opened.game,
        "revision": opened.revision if Revision(match.game.mends, opened.revision).mended_since else None,
        "options": match.game.options | {"clock": "off"},
        "edits": edits_since(opened) or None,
    }
    move = {"seat": seat, "action": action}
    forms = [head | sketch | {"rolls": own, "actions": [move]}] if sketch else []
    forms.append(head | record | {"rolls": rolls + own, "actions": [*leading, move]})
    return [without_nulls(form) for form in forms], outcome


def _whole(
    forms: list[Json], outcome: Outcome, recorded: list[Json], source: str, symptom: Symptom | None
) -> Extract:
    for form in forms:
        if (again := run_scenario(form)) and again.is_like(outcome):
            # A climb's last battle ends its match for another reason than a fight on its own does.
            due = [fact for fact in recorded if fact in again.facts or fact not in outcome.facts]
            return _finished(form, again, due, source, symptom)
    raise BadInput(_NO_SCENARIO)


def _shrunk(forms: list[Json], symptom: Symptom, source: str) -> Extract:
    def simpler(table: Json) -> Iterator[tuple[Json, object]]:
        for candidate, unit in GAMES[table["game"]]().debug_tools().shrink_scenario(table):
            if symptom.needed is None or unit not in (None, *symptom.needed):
                yield candidate, unit

    for form in forms:
        if (outcome := run_scenario(form)) and symptom.remains(outcome):
            if "units" in form:
                form, outcome = shrink(form, outcome, simpler, symptom.remains)
            else:
                source += " No map can show this position, so it was not shrunk."
            return _finished(form, outcome, symptom.due(outcome), source, symptom)
    raise BadInput(_NO_SCENARIO)


def _finished(
    scenario: Json, outcome: Outcome, due: list[Json], source: str, symptom: Symptom | None
) -> Extract:
    *leading, last = scenario["actions"]
    last = last | without_nulls({"facts": due or None, "never": (symptom and symptom.never) or None})
    fails = bool(outcome.failure or unmet_expectation(Move(**last), outcome.facts))
    spare = _SPARE_ROLLS_A_UNIT * len(scenario["units"]) if "units" in scenario else _SPARE_ROLLS
    rolls = scenario["rolls"][: outcome.rolls_in_all + spare * fails]
    about = f"{source} {symptom.about}" if symptom else source
    if "revision" in scenario:
        about += f" {_OLDER_RULES}"
    return Extract(scenario | {"rolls": rolls, "actions": [*leading, last]}, about, fails)
