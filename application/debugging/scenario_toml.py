"""A scenario as a TOML file that a person can read."""

import re
import textwrap
from typing import Any

import tomlkit

from tactics.domain.canonical_json import Json

_WIDTH = 108
_SECTIONS = ("hands", "decks", "units", "actions")


def scenario_text(scenario: Json, about: str) -> str:
    document = tomlkit.document()
    for line in textwrap.wrap(about.encode("ascii", "backslashreplace").decode(), _WIDTH):
        document.add(tomlkit.comment(line))
    document.add(tomlkit.nl())
    for key, value in scenario.items():
        if key not in _SECTIONS and (value or key == "rolls"):
            document[key] = _top_value(key, value)
    for key in ("hands", "decks"):
        if piles := {side: cards for side, cards in scenario.get(key, {}).items() if cards}:
            document[key] = _table(piles)
    if "units" in scenario:
        units = document["units"] = tomlkit.table(is_super_table=True)
        for label, unit in scenario["units"].items():
            units[label] = _table(unit)
    document["actions"] = actions = tomlkit.aot()
    actions.extend(map(_table, scenario["actions"]))
    return re.sub(r"\n+(?=\[)", "\n\n", tomlkit.dumps(document))


def _top_value(key: str, value: Any) -> Any:
    if key == "map":  # on lines of its own, so that the first row stands above the second
        return tomlkit.value(f'"""\n{value}"""')
    return _value(value)


def _table(values: Json) -> Any:
    table = tomlkit.table()
    for key, value in values.items():
        if key == "gear":  # too long for a line
            table[key] = _table(value)
        else:
            table[key] = _value(value)
    return table


def _value(value: Any) -> Any:
    item = _inline(value)
    if not isinstance(value, list) or len(item.as_string()) <= _WIDTH:
        return item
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
