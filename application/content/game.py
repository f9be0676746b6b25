"""The base class of every game: its rules, and what the commands, the server and the page can use of it."""

import inspect
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from tactics.application.content.encoding import Encoding
from tactics.domain.base_model import Model
from tactics.domain.canonical_json import Json, plain
from tactics.domain.dice import Pcg32
from tactics.domain.game import Action, AnyGame, Rules, State
from tactics.projections.story import Narrator, Picture, in_words

if TYPE_CHECKING:
    from fastapi import APIRouter

    from tactics.domain.match import Match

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
    balance_search_bot: Bot | None = None
    """Likewise replaces the bot `search`."""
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
    data_warnings: Callable[[Any], list[str]] = lambda tables: []
    """Says what is valid in the tables but probably not meant, for `data check`."""


class PlayerRecords(NamedTuple):
    """Aggregates that a game stores beside its matches, each with a player's name in its first event."""

    kind: str
    """What a person calls one."""
    prefix: str
    """How their ids begin."""
    key: str
    """The key of the name."""
    stand_in: str | None
    """What `forget` puts in its place. None deletes the record, which is right if its id tells the name."""


class Game(Rules[State, Action]):
    """Subclass it, and name the subclass under the `tactics.games` entry point.

    A game must have `action_models`, `start`, `to_act`, `apply`, `result`, `view` and `legal_actions`.
    """

    # Words and pictures

    title: ClassVar[str | None] = None
    """For the lobby. By default it is made from the game's name."""
    narrator: ClassVar[Narrator] = Narrator()
    web_folder: ClassVar[Path | None] = None
    """Holds the game's own `board.js`. The scripts, stylesheets and pictures in it are public."""
    shared_web_folders: ClassVar[Sequence[str]] = ()
    """Folders of `web/games/`, other than the game's own, that its board imports."""
    has_secrets: ClassVar[bool] = True
    """If false, people who share a screen take turns with no hand-over between them."""
    static_questions: ClassVar[Sequence[str]] = ()
    """Questions whose answers never change within a match. The replay viewer stores their answers."""

    @classmethod
    def pitch(cls) -> str:
        """A sentence for the lobby: the first paragraph of the class's docstring."""
        return " ".join(inspect.cleandoc(cls.__doc__ or "").split("\n\n")[0].split())

    @staticmethod
    def draw(view: Json) -> str | Picture | None:
        """Draws a seat's whole view as text. With None, the position is listed key by key."""
        return None

    def draw_with_tables(self, view: Json) -> str | Picture | None:
        """Replaces `draw` where the tables and options are known, which a seat log doesn't tell."""
        return self.draw(view)

    def watcher_delay(self) -> int:
        """How many full rounds a server keeps watchers behind. 0 is safe only if they are shown no secret."""
        return 2 if self.has_secrets else 0

    # Schemas

    position_model: ClassVar[type[Model] | None] = None
    """Describes what `view` returns."""
    saved_position_model: ClassVar[type[Model] | None] = None
    """Describes what `saved_position` returns, and `load` takes."""

    @classmethod
    def fact_models(cls) -> Sequence[type[Model]]:
        """Each has a literal `fact`."""
        return ()

    @classmethod
    def witnessed_fact_models(cls) -> Sequence[type[Model]]:
        """Each takes the place of one of `fact_models` where `witness` tells a seat less than the whole."""
        return ()

    @classmethod
    def answer_models(cls) -> Mapping[str, Any]:
        """The type of each question's answer, by its `ask`."""
        return {}

    # The conformance checks

    revealing_facts: ClassVar[Sequence[str]] = ()
    """Fields of facts that show what no view does, on purpose, such as "shown.cards" at a showdown.

    Any other field that does is a leak. A kind alone, such as "shown", exempts all its fields.
    """
    revealing_save_fields: ClassVar[Sequence[str]] = ()
    """Fields of `saved_position` that hold what no view shows, on purpose, such as "run.seed"."""
    watchers_see_secrets: ClassVar[bool] = False
    """Whether watchers are meant to see what a seat may not. Only `watcher_delay` then guards it."""

    # Data, scenarios and saves

    data_folder: ClassVar[Path | None] = None
    tables_model: ClassVar[type[Model]] = Model
    """Has a field for each TOML file, or folder of them, in `data_folder`. `self.tables` is one of these."""
    scenario_model: ClassVar[type[Model]] = Model
    """The keys that this game adds to a scenario."""

    @classmethod
    def from_scenario(cls, tables: Any, scenario: Any) -> tuple[Json, Json | None]:
        """The options that a scenario describes, and its position for `load`."""
        return {}, None

    @staticmethod
    def missing_secrets(position: Json) -> str | None:
        """Names what a position lacks if it was copied from a seat's view."""
        return None

    @staticmethod
    def pin_options(tables: Any, released: Any, given: Json) -> Json:
        """The options to record for a new match, given its tables and the released ones."""
        return given

    @staticmethod
    def exceeded_save_limit(state: Any, /) -> str | None:
        """Names a size limit that a loaded save exceeds. Without this, a server loads no save of the game."""
        return None

    # Bots

    bot_match_options: ClassVar[Json] = {}
    """Default options when bots hold every seat, for a game that would otherwise never end."""

    def greedy_action(self, view: Json, dice: Pcg32) -> Json | Action:
        """The choice of the bot `greedy`, from a seat's whole view. Without this, `random` plays for it."""
        return random_action(self, view, dice)

    has_search: ClassVar[bool] = True
    """If false, `greedy` plays for `search`, although the game has a sampler."""

    search_steps: ClassVar[int] = 10_000
    """About how many actions the default `search_action` imagines for each one that it plays."""

    def search_action(self, view: Json, dice: Pcg32) -> Json | Action:
        """The choice of the bot `search`, from a seat's whole view. By default it needs `resample`."""
        from tactics.application.content.tree_search import tree_search

        hint = self.greedy_action(plain(view), dice) if self.defines("greedy_action") else None
        return tree_search(self, view, dice, self.search_steps, hint) or self.greedy_action(view, dice)

    def encoding(self) -> Encoding | None:
        """The game in numbers. Without this, `tactics.pettingzoo` has no environment for it."""
        return None

    # The commands, the server and the audit

    simultaneous_actions: ClassVar[Sequence[str]] = ()
    """Actions that are never refused as stale, however old the view from which they were chosen."""
    lower_case_fields: ClassVar[Sequence[str]] = ()
    """Fields of actions and questions that the command line puts in lower case."""
    text_fields_are_names: ClassVar[bool] = False
    """If set, the command line gives text the letter case of the name in the tables that it matches."""
    player_records: ClassVar[Sequence[PlayerRecords]] = ()
    """Where else the game stores names, so that `forget` finds them."""

    @staticmethod
    def debug_tools() -> DebugTools:
        return DebugTools()

    @staticmethod
    def routes() -> "APIRouter | None":
        """The game's own HTTP routes."""
        return None

    @staticmethod
    def describe_sight(view: Json, everything: Json) -> str:
        """Given a seat's view and the watcher's, says what the seat can see, for the audit."""
        return in_words(view["position"])

    @staticmethod
    def find_blind_aim(view: Json, everything: Json, action: Json, facts: list[Json]) -> str | None:
        """Describes an action that found what its seat couldn't see, for the audit."""
        return None


def random_action(game: AnyGame, view: Json, dice: Pcg32) -> Json:
    """Any legal action but conceding. A kind is drawn first, or moves would crowd out the rest."""
    choices = game.listed(view["position"], view["as"])
    kinds = list(dict.fromkeys(choice["do"] for choice in choices))
    kind = kinds[dice.whole(len(kinds))] if len(kinds) > 1 else kinds[0]
    choices = [choice for choice in choices if choice["do"] == kind]
    return choices[dice.whole(len(choices))]
