"""The OpenAPI document: FastAPI's account of the routes, with the schemas of every working game.

A game's components are named like `sigil.Action`. The name without the game allows that of any game.
"""

import json
from collections.abc import Callable, Iterable
from typing import Any

from fastapi import APIRouter
from fastapi.openapi.utils import get_openapi

from tactics.application.content.json_schemas import (
    GAME_PARTS,
    NOTHING,
    core_definitions,
    game_definitions,
    undeclared_definitions,
)
from tactics.application.content.registry import GAMES, BrokenGame
from tactics.application.installation.home import release
from tactics.application.protocol.definitions import (
    Definitions,
    dependents,
    fill_placeholder,
    free_names,
    reachable,
    redirect,
    ref,
    references,
    renamed,
    target,
    transform,
    transform_all,
)
from tactics.domain.canonical_json import Json
from tactics.server.errors import log
from tactics.server.routes.dependencies import ERRORS

_COMPONENTS = "#/components/schemas/"
_TAGS = ("do", "ask", "fact", "type", "op", "game", "kind")


def openapi_document(routers: Iterable[APIRouter]) -> Json:
    document = _of_routes(filter(_can_be_described, routers))
    core, of_routes = core_definitions(), document["components"]["schemas"]
    # FastAPI has its own copies of some of the core's models. A game's route may only share a name with one.
    own = [name for name in of_routes if name not in core or _keys(core[name]) != _keys(of_routes[name])]
    names = free_names(own, {*core, *GAME_PARTS})
    shared = transform_all(renamed(of_routes, names), fill_placeholder) | core
    schemas = _for_each_game(shared)

    def finish(schema: Json) -> Json:
        return _as_component(_with_discriminator(_without_default(schema), schemas))

    document["components"]["schemas"] = transform_all(dict(sorted(schemas.items())), finish)
    rename = redirect(names)
    document["paths"] = _in_paths(document["paths"], lambda each: finish(fill_placeholder(rename(each))))
    return document


def _of_routes(routers: Iterable[APIRouter]) -> Json:
    joined = APIRouter()
    for router in routers:
        joined.include_router(router, responses=ERRORS)
    return get_openapi(title="tactics", version=release(), routes=joined.routes)


def _can_be_described(router: APIRouter) -> bool:
    try:
        _of_routes([router])
    except Exception as error:
        log.warning("routes_not_described", prefix=router.prefix, cause=repr(error))
        return False
    return True


def _keys(schema: Json) -> list[str]:
    return list(schema.get("properties", ()))


def _for_each_game(shared: Definitions) -> Definitions:
    varying = dependents(shared, GAME_PARTS)
    naming_a_game = [name for name, schema in shared.items() if "GameName" in references(schema)]
    by_game = [*GAME_PARTS, *naming_a_game]
    roots = [*by_game, *(varying & core_definitions().keys())]
    schemas, games = dict(shared), GAMES.working()
    for game in games:
        own = _definitions_or_open(game, shared)
        used = transform_all(reachable(shared | own, roots), _naming(own["GameName"]))
        names = {name: f"{game}.{name}" for name in used if name in own or name in varying}
        schemas |= renamed({name: used[name] for name in names}, names)
    for name in by_game:
        choices = [f"{game}.{name}" for game in games]
        schemas[name] = {"anyOf": [ref(each) for each in choices if schemas[each] != NOTHING]}
    return schemas


def _definitions_or_open(game: str, shared: Definitions) -> Definitions:
    try:
        return game_definitions(game, shared)
    except BrokenGame as error:
        log.warning("game_not_described", cause=str(error))
        return undeclared_definitions(game)


def _naming(game: Json) -> Callable[[Json], Json]:
    """Writes the game's name in place, where it can tell the members of a union apart."""
    return lambda schema: game if target(schema) == "GameName" else schema


def _without_default(schema: Json) -> Json:
    """Generators take a key that has a default to be always there, so leaving it out would not compile."""
    if (default := schema.pop("default", None)) is not None:
        schema["description"] = f"{schema.get('description', '')} Default: {json.dumps(default)}.".lstrip()
    return schema


def _with_discriminator(schema: Json, schemas: Definitions) -> Json:
    """Marks a union in which one key tells the members apart."""
    members = [target(each) for each in schema.get("anyOf", ())]
    if len(members) < 2 or not all(members):
        return schema
    for tag in _TAGS:
        mapping = {_constant(schemas[str(name)], tag): f"{_COMPONENTS}{name}" for name in members}
        if len(mapping) == len(members) and None not in mapping:
            choices = schema.pop("anyOf")
            return schema | {"oneOf": choices, "discriminator": {"propertyName": tag, "mapping": mapping}}
    return schema


def _constant(schema: Json, key: str) -> str | None:
    value = schema.get("properties", {}).get(key, {}).get("const")
    return value if isinstance(value, str) and key in schema.get("required", ()) else None


def _as_component(schema: Json) -> Json:
    if not schema.get("properties"):
        schema.pop("title", None)  # pydantic's for a field only repeats its key
    return schema | {"$ref": f"{_COMPONENTS}{name}"} if (name := target(schema)) else schema


def _in_paths(part: Any, change: Callable[[Json], Json]) -> Any:
    """Changes the schema of each parameter, body and response."""
    if isinstance(part, list):
        return [_in_paths(each, change) for each in part]
    if not isinstance(part, dict):
        return part
    return {key: (transform if key == "schema" else _in_paths)(each, change) for key, each in part.items()}
