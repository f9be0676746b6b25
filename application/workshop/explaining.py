"""One event of a log, with its workings."""

from contextlib import suppress

from tactics.domain.canonical import Json, plain
from tactics.domain.errors import Divergence
from tactics.domain.events import read_event
from tactics.domain.game import WATCHER
from tactics.games import GAMES
from tactics.projections.explanation import workings
from tactics.projections.replay import SeatLog, unsigned
from tactics.projections.story import sentences
from tactics.projections.views import view
from tactics.workshop.locating import Spot


def explain(spot: Spot) -> Json:
    """What today's rules make of the line, and how the line differs if it does."""
    match, line, divergence = spot.match, spot.line, None
    match.watch([WATCHER])
    match.scene.notes = []
    try:
        match.fold(read_event(match.id, unsigned(line)))
    except Divergence as parted:
        divergence = parted
    played = not divergence or divergence.field.startswith(("facts[", "check"))
    tell = GAMES[match.opened.game]().tell
    return {
        **{key: line.get(key) for key in ("n", "type", "seat", "action")},
        "facts": plain(match.scene.facts),
        "story": sentences(match.witnessed[WATCHER], view(match, WATCHER), tell) if played else [],
        **workings(match),
        "diverged": divergence and str(divergence),
    }


def explain_told(log: SeatLog, line: Json) -> Json:
    """The little that a seat log has to say of its own line."""
    story = []
    with suppress(LookupError, TypeError, ValueError, AttributeError):  # its facts may be anything
        story = sentences(log.facts, log.view, GAMES[log.opened.game]().tell)
    told = {"n": line["n"], "type": line["type"], "seat": log.opened.seat, "action": line.get("action")}
    return told | {"facts": log.facts, "story": story, "rolls": [], "notes": [], "diverged": None}
