"""JSON Schemas of all that a game's clients send and read, and of its logs and scenarios."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Literal, Union

from pydantic import Field, TypeAdapter, create_model

from tactics.application.content.registry import GAMES, BrokenGame, GameClass
from tactics.application.content.scenarios import Record, scenario_model
from tactics.application.protocol import facts, logs, replies, requests
from tactics.application.protocol.definitions import (
    Definitions,
    describe,
    fill_placeholder,
    free_names,
    reachable,
    redirect,
    ref,
    references,
    renamed,
    target,
    transform_all,
)
from tactics.application.protocol.fields import Omittable
from tactics.domain.actions import Concede, by_tag, question_models
from tactics.domain.base_model import Model
from tactics.domain.canonical_json import Json
from tactics.domain.errors import one_of
from tactics.domain.events import Seconds

_ROOTS = {
    "action": ("Action",),
    "question": ("Question",),
    "answer": ("Answer",),
    "fact": ("Fact", "FullFact"),
    "options": ("Options",),
    "view": ("View",),
    "message": ("ClientMessage", "ServerMessage"),
    "client-message": ("ClientMessage",),
    "server-message": ("ServerMessage",),
    "log": ("LogLine",),
    "seat-log": ("SeatLine",),
    "save": ("Save",),
}
"""The definitions that each of `tactics schema`'s schemas allows."""
SCHEMAS = (*_ROOTS, "scenario")

_OBJECT = {"type": "object", "additionalProperties": True}
NOTHING = {"type": "object", "not": {}, "description": "This game has none."}


def _tagged(tag: str) -> Json:
    return _OBJECT | {"properties": {tag: {"type": "string"}}, "required": [tag]}


_UNDECLARED: Definitions = {
    "Action": _tagged("do"),
    "Question": _tagged("ask"),
    "Fact": _tagged("fact"),
    "FullFact": _tagged("fact"),
    **dict.fromkeys(("Answer", "Answers", "Options", "Position", "SavedPosition"), _OBJECT),
}
"""What is true of any game, for one that doesn't say more."""
GAME_PARTS = (*_UNDECLARED, "GameName")
"""The definitions that each game gives. The core's refer to them."""


def schema(game: str, of: str) -> Json:
    """A log's schema describes one of its lines."""
    return _schemas(game, [of])[of]


def schemas(game: str | None, of: str | None) -> Json:
    """One schema, or all of a game's by name, or all of them by game. A broken game has its `error`."""
    if not game:
        return {name: _all_or_error(name) for name in GAMES}
    game = one_of("game", game, GAMES)
    return schema(game, one_of("schema", of, SCHEMAS)) if of else _schemas(game, SCHEMAS)


def _all_or_error(game: str) -> Json:
    try:
        return _schemas(game, SCHEMAS)
    except BrokenGame as error:
        return {"error": str(error)}


def _schemas(game: str, wanted: Iterable[str]) -> dict[str, Json]:
    core = core_definitions()
    definitions = core | game_definitions(game, core)
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        of: dialect | (_scenario(game) if of == "scenario" else _document(definitions, _ROOTS[of]))
        for of in wanted
    }


def _document(definitions: Definitions, roots: tuple[str, ...]) -> Json:
    root = _any_of(map(ref, roots)) if roots[1:] else definitions[roots[0]]
    by_question = ["Answers"] if "Answer" in roots else []
    return {"$defs": reachable(definitions, [*references(root), *by_question])} | root


def _scenario(game: str) -> Json:
    try:
        either: Any = scenario_model(game) | Record
        return TypeAdapter(either).json_schema()
    except Exception as error:
        raise GAMES.broken(game, error) from error


@cache
def core_definitions() -> Definitions:
    """What all games share. It refers to the `GAME_PARTS`, but doesn't define them."""
    unions = {
        "ClientMessage": requests.ClientMessage,
        "ServerMessage": replies.ServerMessage,
        "SeatLine": logs.SeatLine,
        "LogLine": logs.LogLine,
        "Save": logs.PositionSave | logs.ViewSave,
    }
    models = [requests.Act, requests.Ask, replies.Accepted, replies.Error, logs.ReportCover, Concede]
    models += [*facts.FACTS, *facts.WITNESSED_FACTS]
    roots, definitions = describe(unions | {"others": Union[*models]})
    return transform_all(definitions | {name: roots[name] for name in unions}, fill_placeholder)


def game_definitions(game: str, taken: Collection[str]) -> Definitions:
    """The `GAME_PARTS` and the game's own models, which are renamed if their names are `taken`."""
    rules = GAMES[game]
    try:
        declared = _declared(rules, {*taken, *GAME_PARTS})
        json.dumps(declared, allow_nan=False)
    except Exception as error:
        raise GAMES.broken(game, error) from error
    return undeclared_definitions(game) | declared


def undeclared_definitions(game: str) -> Definitions:
    return _UNDECLARED | {"GameName": {"type": "string", "const": game}}


def _declared(game: GameClass, taken: Collection[str]) -> Definitions:
    unions: dict[str, tuple[str, Sequence[type[Model]], Sequence[type[Model]]]] = {
        "Action": ("do", game.action_models, [Concede]),
        "Question": ("ask", game.question_models, []),
    }
    if full := game.fact_models():
        witnessed = _as_witnessed(full, game.witnessed_fact_models())
        unions["Fact"] = ("fact", witnessed, _as_witnessed(facts.FACTS, facts.WITNESSED_FACTS))
        unions["FullFact"] = ("fact", full, facts.FACTS)
    asks = question_models(game)
    types = {
        "Options": _options(game),
        "Position": game.position_model,
        "SavedPosition": game.saved_position_model,
    }
    types |= {f"Answer {ask}": game.answer_models().get(ask, Json) for ask in asks}
    types |= {f"{part} {n}": each for part, (_, own, _) in unions.items() for n, each in enumerate(own)}

    roots, models = describe({name: each for name, each in types.items() if each})
    names = free_names(models, taken)
    roots, models = transform_all(roots, redirect(names)), renamed(models, names)

    parts: Definitions = {
        name: roots[name] for name in ("Options", "Position", "SavedPosition") if name in roots
    }
    if "Options" in parts:
        parts["Options"] = models.pop(str(target(parts["Options"])))
        parts["Options"].pop("required", None)  # a game may fill in defaults from its tables
    if "Position" in parts and not game.starts_before_joining:
        empty = {"type": "object", "additionalProperties": False, "description": "Until all have joined."}
        parts["Position"] = _any_of([parts["Position"], empty])
    for part, (tag, own, shared) in unions.items():
        members = [roots[f"{part} {n}"] for n in range(len(own))]
        for model in (models[str(target(member))] for member in members):
            # A default spares the game's own code from writing the tag, but JSON always has it.
            model["required"] = [*dict.fromkeys([tag, *model.get("required", [])])]
        parts[part] = _any_of([*members, *(ref(model.__name__) for model in shared)])
    answers = {ask: roots[f"Answer {ask}"] for ask in asks}
    parts["Answer"] = _any_of(answers.values())
    parts["Answers"] = {
        "description": "The type of each question's answer, by its `ask`. This object itself is never sent.",
        "type": "object",
        "properties": answers,
        "required": list(answers),
        "additionalProperties": False,
    }
    return transform_all(models | parts, fill_placeholder)


def _as_witnessed(full: Iterable[type[Model]], witnessed: Iterable[type[Model]]) -> list[type[Model]]:
    return list((by_tag("fact", full) | by_tag("fact", witnessed)).values())


def _options(game: GameClass) -> type[Model] | None:
    """None if the game reads its options without a model."""
    if game.options_model is Model and game.defines("read_options"):
        return None
    clock = Annotated[Omittable[Seconds | Literal["off"]], Field(description="Seconds for each seat.")]
    added = Annotated[Omittable[Seconds | Literal["off", 0]], Field(description="Seconds for each turn.")]
    clocks: Mapping[str, Any] = {
        "clock": (clock, None),
        "setup_clock": (clock, None),
        "increment": (added, None),
    }
    return create_model("Options", __base__=game.options_model, **clocks)


def _any_of(choices: Iterable[Json]) -> Json:
    distinct = list({json.dumps(each): each for each in choices}.values())
    return {"anyOf": distinct} if distinct else NOTHING
