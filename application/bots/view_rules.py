"""The rules that a view is of. It names its game and options, but not its data or revision."""

from contextvars import ContextVar
from pathlib import Path

from tactics.application.content.registry import CORE_OPTIONS, GAMES
from tactics.application.content.tables import RulesKey, read_edits, released
from tactics.application.installation.files import StrPath
from tactics.domain.canonical_json import Json, canonical
from tactics.domain.errors import one_of
from tactics.domain.rules_revisions import Revision

RULES_IN_PLAY: ContextVar[tuple[str, RulesKey] | None] = ContextVar("rules_in_play", default=None)
"""While a bot thinks, its match's id and rules."""


def imagined_id(match: str, drawn: str) -> str:
    """It begins as that of the match that it is imagined from, so that its rules can be found again."""
    return (_origin(match) + drawn)[:32]


def _origin(match: str) -> str:
    return match[:16]


def rules_of_view(view: Json, data: StrPath | None) -> RulesKey:
    """The latest, unless a bot is being asked about this match or one imagined from it.

    A match's terms will do for a view.
    """
    if data is None and (playing := RULES_IN_PLAY.get()) and _origin(playing[0]) == _origin(view["match"]):
        return playing[1]
    game = one_of("game", view["game"], GAMES)
    edits = [] if data is None else read_edits(game, Path(data))
    options = {key: value for key, value in view["options"].items() if key not in CORE_OPTIONS}
    revision = Revision.latest(GAMES[game].mends).number
    return RulesKey(game, revision, released(game).digest, canonical([edits, options]))
