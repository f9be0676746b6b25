"""One event of a log, with its workings."""

from contextlib import suppress

from tactics.application.content.registry import GAMES, narrator_of
from tactics.application.debugging.locate import LogPosition
from tactics.domain.canonical_json import Json, plain
from tactics.domain.errors import BadInput, Divergence, Refusal
from tactics.domain.events import read_event
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.domain.revisions import Revision
from tactics.projections.explanation import workings
from tactics.projections.replay import SeatLog, unsigned
from tactics.projections.views import view


def explain(spot: LogPosition) -> Json:
    """What today's rules make of the line, and how the line differs if it does."""
    match, line, divergence = spot.match, spot.line, None
    forecast = _forecast(match, line)
    match.watch([WATCHER])
    match.context.notes = []
    try:
        match.fold(read_event(match.id, unsigned(line)))
    except Divergence as parted:
        divergence = parted
    played = not divergence or divergence.field.startswith(("facts[", "check"))
    mended_since = Revision(match.game.mends, match.opened.revision).mended_since
    narrator = narrator_of(match.opened.game)
    return {
        **{key: line.get(key) for key in ("n", "type", "seat", "action")},
        "facts": plain(match.context.facts),
        "story": narrator.sentences(match.witnessed[WATCHER], view(match, WATCHER)) if played else [],
        **workings(match),
        "forecast": forecast,
        "diverged": divergence and str(divergence),
        "revision": match.opened.revision,
        "mended_since": [mend._asdict() for mend in mended_since],
    }


def _forecast(match: Match, line: Json) -> Json | None:
    """What the seat could have been told before it acted."""
    if (forecast_action := GAMES[match.opened.game]().debug_tools().forecast_action) and line.get(
        "seat"
    ) in match.to_act:
        with suppress(BadInput, Refusal):  # a bad line, of which the fold says more
            return forecast_action(match, line["seat"], line.get("action", {}))
    return None


def explain_told(log: SeatLog, line: Json) -> Json:
    """The little that a seat log has to say of its own line."""
    story = []
    with suppress(LookupError, TypeError, ValueError, AttributeError):  # its facts may be anything
        story = narrator_of(log.opened.game).sentences(log.facts, log.view)
    told = {"n": line["n"], "type": line["type"], "seat": log.opened.seat, "action": line.get("action")}
    unknown: Json = {"rolls": [], "notes": [], "forecast": None, "revision": None, "mended_since": []}
    return told | {"facts": log.facts, "story": story, "diverged": None} | unknown
