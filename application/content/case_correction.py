"""Fits what a person typed to a game's models. The rules and the log take only exact names and types."""

import json
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import Annotated, Any, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError

from tactics.application.content.registry import GAMES
from tactics.application.content.tables import edits_since, released
from tactics.domain.actions import action_models, question_models
from tactics.domain.events import Opened
from tactics.projections.json_patch import patched


def spelled_as(typed: str, known: Iterable[str]) -> str:
    """The one entry of `known` that differs from `typed` only in letter case, or else `typed`."""
    alike = {name for name in known if name.casefold() == typed.strip().casefold()}
    return alike.pop() if len(alike) == 1 else typed


def field_types(model: type[BaseModel]) -> dict[str, Any]:
    """By the key that JSON has."""
    model.model_rebuild()
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def is_meant_as_text(text: str, annotation: Any) -> bool:
    """For text that is also JSON, such as 1 or true: whether the field takes it only as text."""
    return not _accepts(annotation, text) and _accepts(annotation, json.dumps(text))


def correct_case(sent: Any, opened: Opened) -> Any:
    """Matches each string of an action or a question to its field's literals, or else to the data's names."""
    game = GAMES[opened.game]
    names: set[str] = set()
    if game.text_fields_are_names:
        names.update(_names(patched(released(opened.game).raw, edits_since(opened))))

    def corrected(value: Any, key: str, types: list[Any]) -> Any:
        match value:
            case dict():
                models = [field_types(each) for each in types if _is_subclass(each, BaseModel)]
                return {
                    name: corrected(each, name, _parts([model.get(name, Any) for model in models] or types))
                    for name, each in value.items()
                }
            case list():
                return [corrected(each, key, types) for each in value]
            case str() if key in game.lower_case_fields:
                return value.lower()
            case str():
                words = [each for each in types if isinstance(each, str)]
                is_free = (str in types or Any in types) and not game.text_fields_are_names
                return value if is_free else spelled_as(value, words or names)
        return value

    for tag, models in ("do", action_models(game)), ("ask", question_models(game)):
        if isinstance(sent, dict) and isinstance(sent.get(tag), str):
            name = spelled_as(sent[tag], models)
            try:
                return corrected(sent, "", [models[name]]) | {tag: name} if name in models else sent
            except RecursionError:
                break  # the rules will refuse it
    return sent


def _accepts(annotation: Any, text: str) -> bool:
    try:
        TypeAdapter(annotation).validate_json(text, strict=True)
    except ValidationError:
        return False
    return True


def _parts(annotations: Iterable[Any]) -> list[Any]:
    """The types and the literal values that these annotations are made of, lists and unions undone."""
    parts = []
    for each in annotations:
        if get_origin(each) is Annotated:
            parts += _parts(get_args(each)[:1])
        elif get_origin(each) is dict:
            parts += _parts(get_args(each)[1:])
        elif _is_subclass(each, Enum):
            parts += [member.value for member in each]
        else:
            parts += _parts(get_args(each)) or [each]
    return parts


def _is_subclass(annotation: Any, base: type) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, base)


def _names(table: object) -> Iterator[str]:
    """A name starts with a capital letter, which sets it apart from the keys and file names in the data."""
    match table:
        case dict():
            yield from _names([*table, *table.values()])
        case list():
            for each in table:
                yield from _names(each)
        case str() if table[:1].isupper():
            yield table
