"""The pydantic base of everything that crosses an edge, and its errors in plain words."""

from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

import orjson
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, GetCoreSchemaHandler, ValidationError
from pydantic_core import CoreSchema, ErrorDetails

from tactics.domain.errors import BadInput, quoted, unknown


class Model(BaseModel):
    # Schemas are built on first use, so a command pays only for the models that it reads.
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler, /) -> CoreSchema:
        schema = handler(source)
        _stop_at_first_faults(schema, cls)
        return schema


def _stop_at_first_faults(schema: Any, model: type) -> None:
    """In every list and table. Only one fault is ever told, and 2 MiB of nonsense holds millions."""
    if not isinstance(schema, dict) or schema.get("cls", model) is not model:
        return
    if schema["type"] in ("list", "dict"):
        schema["fail_fast"] = True
    inner = [schema[key] for key in ("schema", "items_schema", "values_schema") if key in schema]
    for each in (*inner, *schema.get("fields", {}).values()):
        _stop_at_first_faults(each, model)


M = TypeVar("M", bound=BaseModel)

Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
_NAME = r"^[A-Za-z][A-Za-z0-9 '+_-]{0,39}$"
Name = Annotated[str, Field(pattern=_NAME)]
"""A name in game data. It may become a key in a log, where keys are ASCII."""

_MOST_FAULTS = 2000
"""pydantic words every fault or none, which for a large file of nonsense takes seconds."""

_EXPECTED = {
    "int_type": "a whole number",
    "string_type": "text",
    "bool_type": "true or false",
    "list_type": "a list",
    "tuple_type": "a list",
    "dict_type": "a table of keys and values",
    "model_type": "a table of keys and values",
    "model_attributes_type": "a table of keys and values",
    "decimal_type": "a number",
    "decimal_parsing": "a number",
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le}",
    "literal_error": "{expected}",
    "too_short": "at least {min_length} entries",
    "too_long": "at most {max_length} entries",
    "string_too_short": "at least {min_length} characters",
    "string_too_long": "at most {max_length} characters",
    "string_pattern_mismatch": "text like {pattern}",
}


def pair(what: str) -> BeforeValidator:
    """Lets a tuple field take the list that JSON gives."""

    def as_tuple(value: object) -> object:
        if isinstance(value, list | tuple) and len(value) == 2:
            return tuple(value)
        raise ValueError(f"expected {what}, found {quoted(value)}.")

    return BeforeValidator(as_tuple)


def parse(model: type[M], value: Any, where: str, *, as_json: bool = False) -> M:
    """`value` as a `model`, or an error that says which key of `where` is wrong.

    With `as_json`, a list will do for a tuple or a set, and its value for a member of an enum.
    """
    # What `model_validate` calls, without a wrapper that costs replay a microsecond a line.
    validator = model.__pydantic_validator__
    try:
        valid: M = (
            validator.validate_json(orjson.dumps(value)) if as_json else validator.validate_python(value)
        )
    except ValidationError as error:
        if error.error_count() > _MOST_FAULTS:
            raise BadInput(f"{where}: {error.error_count():,} of its values are wrong or missing.") from None
        raise BadInput(
            f"{where}: {validation_message(error.errors(), known=list(model.model_fields))}"
        ) from None
    return valid


def validation_message(
    faults: Sequence[ErrorDetails], *, skip: int = 0, known: list[str] | None = None
) -> str:
    """A sentence on the first fault: its key, less the `skip` outermost, and what was expected there."""
    fault = first_fault(faults)
    path = [part for part in fault["loc"][skip:] if part != "[key]"]  # pydantic's mark of a bad key
    key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path).lstrip(".")[:120]
    if fault["type"] == "missing":
        return f"{key} is missing."
    if fault["type"] == "extra_forbidden":
        return unknown("key", key, known if known and len(path) == 1 else [])
    at = f"{key}: " if key else ""
    if fault["type"] == "value_error":
        return f"{at}{fault['ctx']['error']}"
    if fault.get("ctx", {}).get("pattern") == _NAME:
        allowed = "up to 40 letters without accents, digits, spaces and ' + _ -"
        return f"{at}expected a name of {allowed}, a letter first, found {quoted(fault['input'])}."
    if expected := _EXPECTED.get(fault["type"]):
        return f"{at}expected {expected.format(**fault.get('ctx', {}))}, found {quoted(fault['input'])}."
    return f"{at}{fault['msg']}; found {quoted(fault['input'])}."


def first_fault(faults: Sequence[ErrorDetails]) -> ErrorDetails:
    # A misspelt key is also a missing one, and the misspelling says more.
    return min(faults, key=lambda fault: fault["type"] != "extra_forbidden")
