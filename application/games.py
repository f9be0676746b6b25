"""The registry: the one place where the spine names a game. Each is imported on first use."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from tactics.bots.players import Bot
from tactics.domain.canonical import Json
from tactics.domain.game import AnyGame
from tactics.projections.story import Picture, Teller

if TYPE_CHECKING:
    from tactics.domain.match import Match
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
    hidden_part: Callable[[Json], str | None] | None = None
    """In a game with secrets, what a position lacks if it was taken from a view."""
    pin_options: Callable[[Any, Any, Json], Json] | None = None
    """From a new match's tables, the released ones and its options: the options to record."""
    never_stale: tuple[str, ...] = ()
    """Actions that seats choose at the same time, and so stay good whatever news comes first."""


class Tools(NamedTuple):
    """What the workshop can do better for knowing the game. A game need have none."""

    sketch: Callable[[Any], Json | None]
    """A state as a scenario's table, where one can show it."""
    simpler: Callable[[Json], Iterator[tuple[Json, object]]]
    lineups: Callable[[Json, list[Json]], dict[str, list[tuple[str, str]]]]
    """From a match's last position and all its facts, what each seat fielded, by kind and name."""
    choices: Callable[[Any], set[tuple[str, str]]]
    """All that tables let a seat field, by kind and name."""
    varied: Bot | None = None
    """For win rates, where `greedy` always fields the same team."""
    forecast_of: "Callable[[Match, str, Json], Json | None] | None" = None
    """For `explain`: what a seat could have known of its action's outcome."""
    released_draft: Callable[[Json], Json] = dict
    """Options changed so that a draft offers nothing that edited data adds."""


def _sigil() -> Kit:
    from tactics.bots.sigil import greedy
    from tactics.domain.sigil.game import Sigil
    from tactics.domain.sigil.options import without_added_heroes
    from tactics.domain.sigil.position import hidden_part
    from tactics.projections.sigil.picture import draw
    from tactics.projections.sigil.sight import seen_cards
    from tactics.projections.sigil.story import tell

    return Kit(
        Sigil, greedy, tell, draw, seen_cards, hidden_part=hidden_part, pin_options=without_added_heroes
    )


def _versus() -> Kit:
    from tactics.bots.versus import greedy
    from tactics.domain.versus.game import Versus, hidden_part
    from tactics.projections.battle.picture import draw_versus
    from tactics.projections.battle.sight import blind_aim, seen_foes
    from tactics.projections.battle.story import tell

    return Kit(
        Versus,
        greedy,
        tell,
        draw_versus,
        seen_foes,
        blind_aim,
        hidden_part=hidden_part,
        never_stale=("choose_team",),
    )


def _climb() -> Kit:
    from tactics.bots.climb import greedy
    from tactics.domain.climb.bounds import excess
    from tactics.domain.climb.game import Climb
    from tactics.projections.climb import draw, tell

    return Kit(Climb, greedy, tell, draw, for_bots={"floors": 5}, excess=excess)


def _sigil_tools() -> Tools:
    from tactics.projections.sigil.lineup import choices, lineups, released_draft
    from tactics.projections.sigil.sketch import simpler, sketch

    return Tools(sketch, simpler, lineups, choices, released_draft=released_draft)


def _versus_tools() -> Tools:
    from tactics.projections.battle.forecast import forecast_of
    from tactics.projections.battle.lineup import choices, versus_lineups
    from tactics.projections.battle.sketch import simpler, sketch_versus

    return Tools(sketch_versus, simpler, versus_lineups, choices, forecast_of=forecast_of)


def _climb_tools() -> Tools:
    from tactics.bots.climb import with_any_team
    from tactics.projections.battle.forecast import forecast_of
    from tactics.projections.battle.lineup import choices, climb_lineups
    from tactics.projections.battle.sketch import simpler, sketch_climb

    return Tools(sketch_climb, simpler, climb_lineups, choices, with_any_team, forecast_of)


TOOLS: dict[str, Callable[[], Tools]] = {
    "sigil": _sigil_tools,
    "versus": _versus_tools,
    "climb": _climb_tools,
}
GAMES: dict[str, Callable[[], Kit]] = {"sigil": _sigil, "versus": _versus, "climb": _climb}
