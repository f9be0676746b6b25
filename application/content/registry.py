"""The installed games, found by the `tactics.games` entry point. Each is imported on first use."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from tactics.application.installation.home import installed
from tactics.domain.canonical_json import Json
from tactics.domain.dice import Pcg32
from tactics.domain.game import AnyGame
from tactics.projections.story import Narrator, Picture

if TYPE_CHECKING:
    from fastapi import APIRouter

    from tactics.domain.match import Match
    from tactics.projections.audit.scan import BlindAim

Bot = Callable[[AnyGame, Json, Pcg32], Json]
"""Chooses a seat's next action, given the rules, the seat's view and the bot's own dice."""


class DebugTools(NamedTuple):
    """A game's optional support for `explain`, `extract` and `balance`."""

    to_scenario: Callable[[Any], Json | None] = lambda state: None
    """Writes a state as a scenario, or returns None if no scenario can describe it."""
    shrink_scenario: Callable[[Json], Iterator[tuple[Json, object]]] = lambda table: iter(())
    """Yields smaller versions of a scenario, each with the id of the unit that it removes, if any."""
    lineups: Callable[[Json, list[Json]], dict[str, list[tuple[str, str]]]] = lambda *_: defaultdict(list)
    """Given a match's last position and all its facts, lists what each seat fielded as (kind, name)."""
    lineup_choices: Callable[[Any], set[tuple[str, str]]] = lambda tables: set()
    """Lists everything that the tables let a seat field, as (kind, name)."""
    balance_bot: Bot | None = None
    """Replaces the greedy bot in `balance`, if that one always fields the same team."""
    forecast_action: "Callable[[Match, str, Json], Json | None] | None" = None
    """Gives the forecast that a seat could have seen before an action, for `explain`."""
    with_released_roster: Callable[[Json], Json] = dict
    """Changes a match's options so that its draft leaves out whatever edited data adds."""
    team_size: Callable[[Json], int | None] = lambda action: None
    """For an action that chooses a whole team, its size. `balance` can then reuse that choice."""
    actor_keys: tuple[str, ...] = ()
    """The keys of actions and facts that hold the id of a unit that acts, or is acted on."""
    target_keys: tuple[str, ...] = ()
    """The keys that hold the ids of an action's targets."""


class GamePlugin(NamedTuple):
    """What a game's entry point provides."""

    rules: type[AnyGame]
    greedy_bot: Bot
    narrator: Narrator
    draw: Callable[[Json, AnyGame | None], Picture]
    """Draws a view for a terminal. The game is None when there is only a seat log."""
    describe_sight: Callable[[Json, Json], str] | None = None
    """Given a seat's view and the watcher's, says what the seat can see, for the audit."""
    find_blind_aim: "BlindAim | None" = None
    bot_match_options: Json = {}  # noqa: RUF012
    """Default options when bots hold every seat, for a game that would otherwise never end."""
    exceeded_save_limit: Callable[[Any], str | None] | None = None
    """Names a size limit that a loaded save exceeds. Without it, a server loads no save of the game."""
    missing_secrets: Callable[[Json], str | None] | None = None
    """Names what a position lacks if it was copied from a seat's view."""
    pin_options: Callable[[Any, Any, Json], Json] | None = None
    """Given a new match's tables, the released tables and its options, returns the options to record."""
    simultaneous_actions: tuple[str, ...] = ()
    """Actions that seats choose at the same time, so that another seat's action never makes them stale."""
    lower_case_fields: tuple[str, ...] = ()
    """Fields of actions and questions that the command line puts in lower case."""
    static_questions: tuple[str, ...] = ()
    """Questions whose answers never change within a match. The replay viewer stores their answers."""
    shared_web_folders: tuple[str, ...] = ()
    """Folders of `web/games/`, other than the game's own, that its board imports."""
    debug_tools: Callable[[], DebugTools] = DebugTools
    routes: "Callable[[], APIRouter] | None" = None
    """This and `debug_tools` are functions, so that playing and replaying import neither."""


GAMES: dict[str, Callable[[], GamePlugin]] = {
    name: cache(point.load) for name, point in installed("tactics.games").items()
}


def narrator_of(game: str | None) -> Narrator:
    """The game's narrator, or one with only the core's words if the game isn't installed."""
    return GAMES[game]().narrator if game in GAMES else Narrator()
