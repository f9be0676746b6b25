"""Opening a stored match from its first event. Whatever stops a refold is a `BadLog`."""

from tactics.application.content.tables import GameCatalog
from tactics.domain.events import Event, Opened
from tactics.domain.game import AnyGame
from tactics.domain.imagining import Imagined, ImaginedMatch
from tactics.domain.match import Match
from tactics.projections.replay_report import BadLog, other_version_note


def reopen(opened: Event) -> Match:
    assert isinstance(opened, Opened)
    game = game_of(opened)
    try:
        return (ImaginedMatch if isinstance(opened, Imagined) else Match).open(opened, game)
    except Exception as error:
        raise damaged(opened, opened, error) from error


def game_of(opened: Opened) -> AnyGame:
    GameCatalog().check_known(opened.line())
    try:
        return GameCatalog().game_of(opened)
    except Exception as error:
        raise damaged(opened, opened, error) from error


def damaged(opened: Opened, event: Event, error: Exception) -> BadLog:
    fault = f"Match {event.originator_id} is damaged at n={event.originator_version}: {error}"
    if installed := GameCatalog().other_package(opened.game, opened.package):
        fault += f" {other_version_note(opened.package, installed)}"
    mend = "`tactics export --full` still writes its log, and `tactics operator void` ends it."
    return BadLog("diverged", f"{fault} {mend}")
