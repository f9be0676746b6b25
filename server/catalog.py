"""The games that a server offers, with all that the lobby needs to build their forms."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

from pydantic import Field, WithJsonSchema

from tactics.application.bots.registry import bots_of
from tactics.application.content.registry import CORE_OPTIONS, GAMES, BrokenGame, GameClass
from tactics.application.content.tables import build_game, tables
from tactics.application.content.web_files import page_listing
from tactics.application.protocol.fields import Options
from tactics.application.protocol.requests import Body
from tactics.domain.base_model import parse
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, one_of

Edits = dict[str, list[Json]]
JsonSchema = Annotated[Json, WithJsonSchema({"type": "object", "additionalProperties": {}})]


class PageFiles(Body):
    """For the server's own page. Paths are under `/page/`."""

    board: str | None
    extras: str | None
    styles: list[str]
    plugin: bool
    has_secrets: bool
    fault: str | None


class GameListing(Body):
    title: str
    pitch: str
    seats: list[str]
    """Under the default options. Empty if an option has no default."""
    seats_vary: bool
    """Whether the options can change the seats."""
    options: Options
    """The defaults."""
    options_schema: JsonSchema
    """The JSON Schema of the game's own options."""
    bots: list[str]
    """Those that play differently from each other."""
    has_setup: bool
    """Whether a `setup_clock` has anything to time."""
    page: PageFiles


class Catalog(Body):
    games: dict[str, GameListing]
    broken: dict[str, str]
    """A sentence on each installed game that can't be played."""
    practice: list[str]
    public: bool
    name_length: int
    release: str


class ChosenOptions(Body):
    options: Options = Field(default_factory=dict)


class Seats(Body):
    seats: list[str]


def catalog(edits: Edits, *, with_causes: bool) -> Json:
    """The working `games`, and a sentence on each `broken` one. A cause may name the server's files."""
    games, broken = {}, {}
    for name in GAMES:
        try:
            games[name] = parse(GameListing, _listing(name, edits), "Its listing").model_dump(mode="json")
        except Exception as error:
            fault = error if isinstance(error, BrokenGame) else GAMES.broken(name, error)
            brief = f"The game {name} is broken. On the server, `tactics game check {name}` says why."
            broken[name] = str(fault) if with_causes else brief
    return {"games": games, "broken": broken}


def seats_with(name: str, options: Json, edits: Edits) -> list[str]:
    name = one_of("game", name, GAMES)
    own = {key: value for key, value in options.items() if key not in CORE_OPTIONS}
    return list(build_game(name, tables(name, edits.get(name, [])), own).seats)


@cache
def _options_schema(game: GameClass) -> Json:
    return game.options_model.model_json_schema()


def _listing(name: str, edits: Edits) -> Json:
    game = GAMES[name]
    schema, numbers = _options_schema(game), tables(name, edits[name])
    try:
        rules = build_game(name, numbers, {})
    except BadInput as error:
        if isinstance(error, BrokenGame) or not schema.get("required"):
            raise
        # The seats are unknown until the options that have no default are chosen.
        fields = schema["properties"].items()
        seats, options = [], {key: each["default"] for key, each in fields if "default" in each}
        clock = None
    else:
        seats, options, clock = list(rules.seats), rules.options_json, rules.default_clock()
    follows_options = game.defines("seats") or "players" in game.options_model.model_fields
    return page_listing(name) | {
        "seats": seats,
        "seats_vary": not seats or (follows_options and not isinstance(game.seats, Sequence)),
        "options": options | {"clock": clock or "off"},
        "options_schema": schema,
        "bots": bots_of(name),
        "has_setup": game.defines("in_setup"),
    }
