"""Writes a scenario as readable TOML."""

import json
import re
import textwrap
from typing import Any

import tomlkit

from tactics.domain.canonical_json import Json

_WIDTH = 108


def scenario_text(scenario: Json, about: str) -> str:
    document = tomlkit.document()
    for line in textwrap.wrap(about.encode("ascii", "backslashreplace").decode(), _WIDTH):
        document.add(tomlkit.comment(line))
    document.add(tomlkit.nl())
    for key, value in scenario.items():
        if key != "actions" and (value or key == "rolls"):
            document[key] = _entry(_writable(value) if key == "options" else value)
    document["actions"] = actions = tomlkit.aot()
    actions.extend(_table(_writable_move(move)) for move in scenario["actions"])
    return re.sub(r"\n+(?=\[)", "\n\n", tomlkit.dumps(document))


def _writable_move(move: Json) -> Json:
    return {
        key: [*map(_writable, value)] if isinstance(value, list) else _writable(value)
        for key, value in move.items()
    }


def _writable(value: Any) -> Any:
    """TOML has no null, so a table that holds one is written as JSON in a string."""
    return tomlkit.string(json.dumps(value)) if _holds_null(value) else value


def _holds_null(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_holds_null, value.values() if isinstance(value, dict) else value))
    return value is None


def _entry(value: Any) -> Any:
    """Lays out a top-level value by its shape."""
    if isinstance(value, str) and "\n" in value:  # starts on its own line, so that the rows line up
        rows = (tomlkit.string(row).as_string()[1:-1] for row in value.split("\n"))
        return tomlkit.value('"""\n' + "\n".join(rows) + '"""')
    if isinstance(value, dict) and all(isinstance(each, dict) for each in value.values()):
        tables = tomlkit.table(is_super_table=True)
        tables.update({key: _table(each) for key, each in value.items()})
        return tables
    return _value(value)


def _table(values: Json) -> Any:
    """A table that holds only tables gives each of them one line, however long."""
    table, only_tables = tomlkit.table(), all(isinstance(each, dict) for each in values.values())
    table.update({key: (_inline if only_tables else _value)(each) for key, each in values.items()})
    return table


def _value(value: Any) -> Any:
    item = _inline(value)
    if not isinstance(value, list | dict) or len(item.as_string()) <= _WIDTH:
        return item
    if isinstance(value, dict):
        return _table(value)
    if isinstance(value[0], dict):
        return item.multiline(True)
    wrapped, row = tomlkit.array(), max(1, _WIDTH * len(value) // len(item.as_string()) - 1)
    for start in range(0, len(value), row):
        wrapped.add_line(*map(_inline, value[start : start + row]))
    wrapped.add_line(indent="")
    return wrapped


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return tomlkit.item(value)
