"""A scenario as a TOML file that a person can read."""

import re
import textwrap
from typing import Any

import tomlkit

from tactics.domain.canonical import Json

_WIDTH = 108


def scenario_text(scenario: Json, about: str) -> str:
    document = tomlkit.document()
    for line in textwrap.wrap(about.encode("ascii", "backslashreplace").decode(), _WIDTH):
        document.add(tomlkit.comment(line))
    document.add(tomlkit.nl())
    for key, value in scenario.items():
        if key not in ("units", "actions") and (value or key == "rolls"):
            document[key] = tomlkit.string(value, multiline=True) if key == "map" else _value(value)
    if "units" in scenario:
        units = document["units"] = tomlkit.table(is_super_table=True)
        for label, unit in scenario["units"].items():
            units[label] = _table(unit)
    document["actions"] = actions = tomlkit.aot()
    actions.extend(map(_table, scenario["actions"]))
    return re.sub(r"\n+(?=\[\[actions)", "\n\n", tomlkit.dumps(document))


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
    is_long_list = isinstance(value, list) and len(item.as_string()) > _WIDTH
    return item.multiline(True) if is_long_list and isinstance(value[0], dict) else item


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
