"""Folding stored events again. Whatever stops that is a `BadLog`."""

from tactics.domain.errors import Divergence, Overrun
from tactics.domain.events import Event, Opened
from tactics.domain.match import Match
from tactics.projections.verdicts import BadLog
from tactics.tables import Library


def reopen(opened: Event) -> Match:
    assert isinstance(opened, Opened)
    Library().check_known(opened.line())
    try:
        return Match.open(opened, Library().game_of(opened))
    except Exception as error:
        raise _damaged(opened, error) from error


def refold(match: Match, event: Event) -> None:
    try:
        event.mutate(match)
    except (Divergence, Overrun) as error:
        raise _damaged(event, error) from None


def _damaged(event: Event, error: Exception) -> BadLog:
    mend = "`tactics export --full` still writes its log, and `tactics operator void` ends it."
    return BadLog(
        "diverged", f"Match {event.originator_id} is damaged at n={event.originator_version}: {error} {mend}"
    )
