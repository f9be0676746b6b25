"""Explains one event of a log."""

from contextlib import suppress
from pathlib import Path

from tactics.application.content.registry import GAMES, narrator_of
from tactics.application.debugging.log_position import LogPosition, Reopen, is_seat_log, line_of, seat_line
from tactics.application.logs.reading import read_log
from tactics.domain.canonical_json import Json, plain
from tactics.domain.errors import BadInput, Divergence, Refusal
from tactics.domain.events import read_event
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.domain.rules_revisions import Revision
from tactics.projections.explanation import workings
from tactics.projections.replay import SeatLog, unsigned
from tactics.projections.story import Narrator, players_of
from tactics.projections.views import view


def explain_file(log: Reopen, n: int, full: Path | None) -> tuple[Json, Narrator]:
    """Explains line `n` of a log, or of a seat log whose match's full log may be given as `full`."""
    if not full and is_seat_log(log()):
        seat_log, line = seat_line(read_log(log()), n)
        return _explain_seat_line(seat_log, line), narrator_of(seat_log.opened.game)
    position = line_of(log, n, full)
    return _explain(position), narrator_of(position.match.opened.game)


def _explain(position: LogPosition) -> Json:
    """Plays the line again, and reports any difference from what it records."""
    match, line, divergence = position.match, position.line, None
    forecast = _forecast(match, line)
    match.watch([WATCHER, *match.game.seats] if match.opened.package else [WATCHER])
    match.context.notes = []
    try:
        match.fold(read_event(match.id, unsigned(line)))
    except Divergence as error:
        divergence = error
    played = not (divergence and (divergence.refusal or divergence.field == "facts"))
    mended_since = Revision(match.game.mends, match.opened.revision).mended_since
    narrator = narrator_of(match.opened.game)
    return {
        **{key: line.get(key) for key in ("n", "type", "seat", "action")},
        "facts": plain(match.context.facts),
        "story": narrator.sentences(match.witnessed[WATCHER], view(match, WATCHER), players_of(match))
        if played
        else [],
        **({"secrets": _secrets(match)} if match.opened.package else {}),
        **workings(match),
        "forecast": forecast,
        "diverged": divergence and str(divergence),
        "revision": match.opened.revision,
        "mended_since": [mend._asdict() for mend in mended_since],
    }


def _secrets(match: Match) -> list[str]:
    """What an outside game keeps from watchers, in the core's words, which suit any reader."""
    told = {seat: match.witnessed[seat] for seat in match.game.seats}
    seen = [fact for facts in told.values() for fact in facts]
    told["no seat"] = [fact for fact in plain(match.context.facts) if fact not in seen]
    return [
        f"To {seat}: {sentence}"
        for seat, facts in told.items()
        for sentence in Narrator().sentences([f for f in facts if f not in match.witnessed[WATCHER]], {})
    ]


def _forecast(match: Match, line: Json) -> Json | None:
    """The forecast that the seat could have asked for before it acted."""
    forecast_action = GAMES[match.opened.game].debug_tools().forecast_action
    if forecast_action and line.get("seat") in match.to_act:
        with suppress(BadInput, Refusal):  # a bad line, which the fold will report
            return forecast_action(match, line["seat"], line.get("action", {}))
    return None


def _explain_seat_line(log: SeatLog, line: Json) -> Json:
    """A seat log has only facts, and no rolls or calculations."""
    story = []
    with suppress(LookupError, TypeError, ValueError, AttributeError):  # its facts may be anything
        story = narrator_of(log.opened.game).sentences(log.facts, log.view)
    told = {"n": line["n"], "type": line["type"], "seat": log.opened.seat, "action": line.get("action")}
    unknown: Json = {"rolls": [], "notes": [], "forecast": None, "revision": None, "mended_since": []}
    return told | {"facts": log.facts, "story": story, "diverged": None} | unknown
