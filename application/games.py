"""The registry: the one place where the spine names a game. Each is imported on first use."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from tactics.bots.players import Bot
from tactics.domain.canonical import Json
from tactics.domain.game import AnyGame
from tactics.projections.story import Picture, Teller

if TYPE_CHECKING:
    from tactics.projections.audit.hearing import BlindAim


class Kit(NamedTuple):
    rules: type[AnyGame]
    greedy: Bot
    tell: Teller
    draw: Callable[[Json, AnyGame | None], Picture]
    sight: Callable[[Json, Json], str] | None = None
    """In a game with secrets, what a seat's view shows of the watcher's."""
    blind_aim: "BlindAim | None" = None
    for_bots: Json = {}  # noqa: RUF012
    """Default options when bots hold every seat, for a game that has no end of its own."""
    excess: Callable[[Any], str | None] | None = None
    """What a save's state has more of than play gives. Without it, a server loads no save of the game."""


def _sigil() -> Kit:
    from tactics.bots.sigil import greedy
    from tactics.domain.sigil.game import Sigil
    from tactics.projections.sigil.picture import draw
    from tactics.projections.sigil.sight import seen_cards
    from tactics.projections.sigil.story import tell

    return Kit(Sigil, greedy, tell, draw, seen_cards)


def _versus() -> Kit:
    from tactics.bots.versus import greedy
    from tactics.domain.versus.game import Versus
    from tactics.projections.battle.picture import draw_versus
    from tactics.projections.battle.sight import blind_aim, seen_foes
    from tactics.projections.battle.story import tell

    return Kit(Versus, greedy, tell, draw_versus, seen_foes, blind_aim)


def _climb() -> Kit:
    from tactics.bots.climb import greedy
    from tactics.domain.climb.bounds import excess
    from tactics.domain.climb.game import Climb
    from tactics.projections.climb import draw, tell

    return Kit(Climb, greedy, tell, draw, for_bots={"floors": 5}, excess=excess)


GAMES: dict[str, Callable[[], Kit]] = {"sigil": _sigil, "versus": _versus, "climb": _climb}
