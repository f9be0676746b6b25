"""The installed games, found by the `tactics.games` entry point. Each is imported on first use."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from importlib.metadata import entry_points
from typing import TYPE_CHECKING, Any, NamedTuple

from tactics.domain.canonical_json import Json
from tactics.domain.dice import Pcg32
from tactics.domain.game import AnyGame
from tactics.projections.story import Picture, Teller

if TYPE_CHECKING:
    from fastapi import APIRouter

    from tactics.domain.match import Match
    from tactics.projections.audit.scan import BlindAim

Bot = Callable[[AnyGame, Json, Pcg32], Json]
"""From the rules, a seat's view and dice of its own, to that seat's next action."""


class DebugTools(NamedTuple):
    """What `explain`, `extract` and `balance` can do better for knowing the game."""

    sketch: Callable[[Any], Json | None] = lambda state: None
    """A state as a scenario's table, where one can show it."""
    simpler: Callable[[Json], Iterator[tuple[Json, object]]] = lambda table: iter(())
    lineups: Callable[[Json, list[Json]], dict[str, list[tuple[str, str]]]] = lambda *_: defaultdict(list)
    """From a match's last position and all its facts, what each seat fielded, by kind and name."""
    choices: Callable[[Any], set[tuple[str, str]]] = lambda tables: set()
    """All that tables let a seat field, by kind and name."""
    varied: Bot | None = None
    """For win rates, where `greedy` always fields the same team."""
    forecast_of: "Callable[[Match, str, Json], Json | None] | None" = None
    """For `explain`: what a seat could have known of its action's outcome."""
    released_draft: Callable[[Json], Json] = dict
    """Options changed so that a draft offers nothing that edited data adds."""


class GamePlugin(NamedTuple):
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
    tools: Callable[[], DebugTools] = DebugTools
    routes: "Callable[[], APIRouter] | None" = None
    """These two are functions, so that playing and replaying import neither."""


GAMES: dict[str, Callable[[], GamePlugin]] = {
    point.name: cache(point.load) for point in entry_points(group="tactics.games")
}
