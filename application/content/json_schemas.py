"""JSON Schemas of each game's actions, questions, views, logs and scenarios."""

from collections.abc import Callable, Iterable
from typing import Any, Union

from pydantic import TypeAdapter, create_model

from tactics.application.content.registry import GAMES
from tactics.application.content.scenarios import Record, scenario_model
from tactics.domain.actions import action_models, question_models
from tactics.domain.canonical_json import Json
from tactics.domain.errors import one_of
from tactics.domain.events import EVENTS
from tactics.projections.log_line_models import Sealed, SeatActed, SeatOpened, SeatSaw, SeatSealed, View


def _any_of(models: Iterable[type]) -> Any:
    return Union[*models] if (models := list(models)) else None


_SHAPES: dict[str, Callable[[str], Any]] = {
    "action": lambda game: _any_of(action_models(GAMES[game]).values()),
    "question": lambda game: _any_of(question_models(GAMES[game]).values()),
    "view": lambda game: create_model(
        "View", __base__=View, position=(GAMES[game].position_model or Json, ...)
    ),
    "log": lambda game: _any_of([*EVENTS.values(), Sealed]),
    "seat-log": lambda game: _any_of([SeatOpened, SeatSaw, SeatActed, SeatSealed]),
    "scenario": lambda game: _any_of([scenario_model(game), Record]),
}
SCHEMAS = tuple(_SHAPES)


def schema(game: str, of: str) -> Json:
    """A log's schema describes one of its lines."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | TypeAdapter(_SHAPES[of](game)).json_schema()


def schemas(game: str | None, of: str | None) -> Json:
    """One schema, or all of a game's by name, or all of them by game."""
    if not game:
        return {name: schemas(name, None) for name in GAMES}
    game = one_of("game", game, GAMES)
    return (
        schema(game, one_of("schema", of, SCHEMAS)) if of else {each: schema(game, each) for each in SCHEMAS}
    )
