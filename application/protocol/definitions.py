"""Sets of named JSON Schemas that refer to each other: building, renaming and selecting them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from pydantic import TypeAdapter

from tactics.domain.canonical_json import Json

Definitions = dict[str, Json]

_HOLD_ONE = {"additionalProperties", "contains", "else", "if", "items", "not", "propertyNames", "then"}
_HOLD_A_LIST = {"allOf", "anyOf", "oneOf", "prefixItems"}
_HOLD_A_TABLE = {"patternProperties", "properties"}


def ref(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


def target(schema: Json) -> str | None:
    """The name of the definition that a schema refers to, if it is one in the same document."""
    address: str = schema.get("$ref", "")
    return address.rpartition("/")[2] if address.startswith("#") else None


def describe(types: Mapping[str, Any]) -> tuple[Definitions, Definitions]:
    """The schema of each type, and the definitions of all the models in them."""
    inputs = [(name, "validation", TypeAdapter(each)) for name, each in types.items()]
    schemas, shared = TypeAdapter.json_schemas(inputs)  # type: ignore[arg-type]
    return {name: schema for (name, _), schema in schemas.items()}, shared.get("$defs", {})


def transform(schema: Any, change: Callable[[Json], Json]) -> Any:
    """A copy with `change` applied to each schema in it. A constant or a property's name is left alone."""
    if not isinstance(schema, dict):
        return schema
    copy = dict(schema)
    for keyword, value in schema.items():
        if keyword in _HOLD_ONE:
            copy[keyword] = transform(value, change)
        elif keyword in _HOLD_A_LIST:
            copy[keyword] = [transform(each, change) for each in value]
        elif keyword in _HOLD_A_TABLE:
            copy[keyword] = {key: transform(each, change) for key, each in value.items()}
    return change(copy)


def transform_all(definitions: Definitions, change: Callable[[Json], Json]) -> Definitions:
    return {name: transform(schema, change) for name, schema in definitions.items()}


def redirect(names: Mapping[str, str]) -> Callable[[Json], Json]:
    """A change for `transform`, which points references at new names."""

    def change(schema: Json) -> Json:
        schema.pop("discriminator", None)  # it would still have the old names
        return schema | ref(names[name]) if (name := target(schema)) and name in names else schema

    return change


def renamed(definitions: Definitions, names: Mapping[str, str]) -> Definitions:
    changed = transform_all(definitions, redirect(names))
    return {names.get(name, name): schema for name, schema in changed.items()}


def free_names(wanted: Collection[str], taken: Collection[str]) -> dict[str, str]:
    """Another name for each that is taken: `PositionModel` for `Position`."""
    names: dict[str, str] = {}
    for old in (name for name in wanted if name in taken):
        new = old
        while new in taken or new in wanted or new in names.values():
            new += "Model"
        names[old] = new
    return names


def references(schema: Json) -> set[str]:
    found: set[str] = set()

    def note(each: Json) -> Json:
        if name := target(each):
            found.add(name)
        return each

    transform(schema, note)
    return found


def reachable(definitions: Definitions, roots: Iterable[str]) -> Definitions:
    """The roots, and all that they refer to."""
    found: Definitions = {}
    waiting = set(roots)
    while waiting:
        name = waiting.pop()
        found[name] = definitions[name]
        waiting |= references(found[name]) - found.keys()
    return dict(sorted(found.items()))


def dependents(definitions: Definitions, names: Iterable[str]) -> set[str]:
    """These names, and those of all the definitions that lead to one of them."""
    found, uses = set(names), {name: references(schema) for name, schema in definitions.items()}
    while more := {name for name, used in uses.items() if used & found} - found:
        found |= more
    return found


def fill_placeholder(schema: Json) -> Json:
    """A change for `transform`. It comes after any renaming, which must not redirect a placeholder."""
    return schema | ref(name) if (name := schema.pop("$dynamicRef", None)) else schema
