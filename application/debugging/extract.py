"""Turns a log's line, a refused action or an incident into a scenario that reproduces it."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import orjson

from tactics.application.bots.turns import MOST_ACTIONS, BotTask, bot_to_act
from tactics.application.content.game import DebugTools
from tactics.application.content.registry import GAMES
from tactics.application.content.scenarios import Move, unmet_expectation, without_nulls
from tactics.application.content.tables import edits_since
from tactics.application.debugging import log_position, shrink_conditions
from tactics.application.debugging.log_position import LogPosition, Reopen
from tactics.application.debugging.shrink import shrink, shrink_actions
from tactics.application.debugging.shrink_conditions import Symptom
from tactics.application.debugging.try_action import Outcome, crash_site, run_scenario, try_action
from tactics.application.logs.bug_reports import last_refused
from tactics.application.logs.incidents import read_incident
from tactics.application.logs.reading import read_log
from tactics.application.verification.replay import open_replay
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.domain.events import Acted, read_event
from tactics.domain.match import Match
from tactics.domain.rules_revisions import Revision
from tactics.projections.replay import unsigned

_SPARE_ROLLS, _SPARE_ROLLS_A_UNIT = 256, 12
"""Extra rolls that the rules may need once the bug is fixed: in all, and for each unit on a map."""
_ANY_CLOCK = 60
"""Seconds. A seat can only run out of time under a clock, but a scenario's actions take none."""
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
    units: int | None
    """How many units it has, or None if it lists none."""


def extract_file(
    log: Reopen, n: int | None, full: Path | None, *, shrunk: bool, fact: Json | None
) -> Extract:
    """Without `n`, extracts an incident's action, the first bad line, or a report's last refused action."""
    if incident := read_incident(log()):
        if n is not None or full or fact:
            raise BadInput("An incident file names its own action, so it takes no N, --full or --fact.")
        return _extract_incident(incident, shrunk)
    if n is not None:
        return extract(log_position.line_of(log, n, full), shrunk=shrunk, fact=fact)
    if (bad := log_position.first_bad(open_replay(full or log()))) is not None:
        return extract(log_position.position_before(read_log(full or log()), bad), shrunk=shrunk, fact=fact)
    cover: Json = {}
    next(read_log(log(), cover), None)
    if fact or not (refused := last_refused(cover)):
        raise BadInput("Name the line to extract, N. `tactics show` numbers them.")
    (n, action), seat = refused, str(cover.get("as"))
    at = log_position.before_attempt(lambda: full or log(), str(cover.get("match")), seat, n)
    source = f"An action that was refused after line {at.match.version} of match {at.match.id}."
    if not (made := _if_it_fails(at, seat, action, source, shrunk)):
        raise BadInput("This release's rules accept the report's last refused action, so no test would fail.")
    return made


def extract(at: LogPosition, *, shrunk: bool = False, fact: Json | None = None) -> Extract:
    acted = read_event(at.match.id, unsigned(at.line))
    if not isinstance(acted, Acted):
        raise BadInput(f"Only an action can be extracted, and line {at.line['n']} is of type {acted.type}.")
    candidates, outcome = _candidates(at, acted.seat, acted.action, acted.ms)
    recorded = [each for each in acted.facts if isinstance(each, dict)]
    symptom = shrink_conditions.failure(outcome, [acted.action, *recorded], _tools(at.match.opened.game))
    symptom = symptom or shrink_conditions.divergence(recorded, outcome)
    source = f"Line {at.line['n']} of match {at.match.id}."
    if not symptom and getattr(at.match.pending_events[-1], "check", None) != acted.check:
        source += f" {_ONLY_THE_POSITION}"
    if not shrunk:
        return _unshrunk(candidates, outcome, recorded, source, symptom)
    if not (symptom := shrink_conditions.named_fact(fact, outcome) if fact else symptom):
        like = f"--fact {outcome.facts[0]['fact']}" if outcome.facts else "--fact NAME"
        raise BadInput(f"That line gives the facts that it records. Say what must remain, as in {like}.")
    return _shrunk(candidates, symptom, source)


def _extract_incident(incident: Json, shrunk: bool) -> Extract:
    """The crash may have been in a bot's reply to the action."""
    at = log_position.position_after(incident["log"], len(incident["log"]) - 2)
    for seat, action in _actions_of(incident, at.match):
        if made := _if_it_fails(at, seat, action, f"An incident in match {at.match.id}.", shrunk):
            return made
        at.note({"seat": seat, "action": action})
    raise BadInput("This release doesn't fail on that incident's action, so there is nothing to extract.")


def _actions_of(incident: Json, match: Match) -> Iterator[tuple[str, Json]]:
    """Yields the incident's action, then the bots' replies. Play each before asking for the next."""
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
    candidates, outcome = _candidates(at, seat, action, at.match.ms)
    if not (symptom := shrink_conditions.failure(outcome, [action], _tools(at.match.opened.game))):
        return None
    if shrunk:
        return _shrunk(candidates, symptom, source)
    return _unshrunk(candidates, outcome, [], source, symptom)


def _candidates(at: LogPosition, seat: str, action: Json, ms: int) -> tuple[Iterable[Json], Outcome]:
    """Returns candidate scenarios, most readable first, and the action's real outcome."""
    match, opened = at.match, at.match.opened
    try:
        drawn = _tools(opened.game).to_scenario(match.state)
    except BadInput:  # the game's scenarios can't describe this state
        drawn = None
    saved, has_forfeits = match.game.saved_position(match.state), bool(match.forfeited)

    def record(position: Json | None) -> Json:
        text = None if position is None else orjson.dumps(position).decode()
        return {"world": match.context.dice.world_seed.hex(), "position": text}

    outcome = try_action(match, seat, action, ms)
    own = outcome.rolls + match.context.dice.unrolled(_SPARE_ROLLS)
    head: Json = {
        "game": opened.game,
        "revision": opened.revision if Revision(match.game.mends, opened.revision).mended_since else None,
        "options": match.game.options_json | {"clock": "off"},
        "edits": edits_since(opened) or None,
    }
    move = {"seat": seat, "action": action}
    candidates = [head | drawn | {"rolls": own, "actions": [move]}] if drawn else []
    if saved is not None:
        candidates.append(head | record(saved) | {"rolls": own, "actions": [move]})
    if has_forfeits:  # a position doesn't say who is out, which the end of the match may depend on
        candidates = []

    def from_the_start() -> Iterator[Json]:
        """These grow with the log, so they are made only if no position will do."""
        actions = [*(earlier for earlier, _ in at.earlier if earlier), move]
        rolls = [roll for _, rolled in at.earlier for roll in rolled]
        history = head | record(opened.setup.position) | {"rolls": rolls + own, "actions": actions}
        if any("times_out" in each for each in actions):
            history["options"] = head["options"] | {"clock": _ANY_CLOCK}
        yield without_nulls(history)
        yield without_nulls(history) | {key: history[key] for key in ("options", "actions")}

    return chain(map(without_nulls, candidates), from_the_start()), outcome


def _unshrunk(
    candidates: Iterable[Json], outcome: Outcome, recorded: list[Json], source: str, symptom: Symptom | None
) -> Extract:
    for scenario in candidates:
        if (again := run_scenario(scenario)) and again.is_like(outcome):
            # A scenario may end for another reason than the match did, so leave out facts that differ.
            expected = [fact for fact in recorded if fact in again.facts or fact not in outcome.facts]
            return _with_expectations(scenario, again, expected, source, symptom)
    raise BadInput(_NO_SCENARIO)


def _shrunk(candidates: Iterable[Json], symptom: Symptom, source: str) -> Extract:
    for scenario in candidates:
        if (outcome := run_scenario(scenario)) and symptom.remains(outcome):
            if "world" not in scenario:
                scenario, outcome = shrink(scenario, outcome, symptom, _tools(scenario["game"]))
            elif scenario["actions"][1:] and symptom.needed is None:
                scenario, outcome = shrink_actions(scenario, outcome, symptom)
            else:
                source += " No part of it could safely be left out, so it was not shrunk."
            return _with_expectations(scenario, outcome, symptom.expected(outcome), source, symptom)
    raise BadInput(_NO_SCENARIO)


def _with_expectations(
    scenario: Json, outcome: Outcome, expected: list[Json], source: str, symptom: Symptom | None
) -> Extract:
    *leading, last = scenario["actions"]
    last = last | without_nulls({"facts": expected or None, "never": (symptom and symptom.never) or None})
    fails = bool(outcome.failure or unmet_expectation(Move(**last), outcome.facts))
    removals = _tools(scenario["game"]).shrink_scenario(scenario)
    units = None if "world" in scenario else sum(unit is not None for _, unit in removals) or None
    spare = _SPARE_ROLLS if units is None else _SPARE_ROLLS_A_UNIT * units
    rolls = scenario["rolls"][: outcome.rolls_in_all + spare * fails]
    about = f"{source} {symptom.about}" if symptom else source
    if "revision" in scenario:
        about += f" {_OLDER_RULES}"
    return Extract(scenario | {"rolls": rolls, "actions": [*leading, last]}, about, fails, units)


def _tools(game: str) -> DebugTools:
    return GAMES[game].debug_tools()
