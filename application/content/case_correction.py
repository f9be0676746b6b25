"""Corrects the letter case of names that a person typed. The rules and the log take only exact names."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, get_args

from tactics.application.content.registry import GAMES
from tactics.application.content.tables import edits_since, released
from tactics.domain.actions import action_models, question_models
from tactics.domain.events import Opened
from tactics.projections.json_patch import patched


def correct_case(sent: Any, opened: Opened) -> Any:
    """Matches each string of an action or a question to its field's literals, or else to the data's names."""
    plugin = GAMES[opened.game]
    names = set(_names(patched(released(opened.game).raw, edits_since(opened))))
    literals: dict[str, set[str]] = defaultdict(set)
    for model in (*action_models(plugin).values(), *question_models(plugin).values()):
        for key, field in model.model_fields.items():
            literals[key].update(_literals(field.annotation))

    def corrected(value: Any, key: str) -> Any:
        match value:
            case dict():
                return {name: corrected(each, name) for name, each in value.items()}
            case list():
                return [corrected(each, key) for each in value]
            case str() if key in plugin.lower_case_fields:
                return value.lower()
            case str():
                alike = [
                    name for name in literals[key] or names if name.casefold() == value.strip().casefold()
                ]
                return alike[0] if len(alike) == 1 else value
        return value

    try:
        return corrected(sent, "")
    except RecursionError:
        return sent  # the rules will refuse it


def _literals(annotation: object) -> Iterator[str]:
    for each in get_args(annotation):
        yield from [each] if isinstance(each, str) else _literals(each)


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
