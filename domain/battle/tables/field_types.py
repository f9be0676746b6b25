"""The types of the data's numbers, ids and texts."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, Field

from tactics.domain.errors import quoted

LONGEST_BAR = 40
ONCE = 99
"""A cooldown that never counts down."""


def as_number(value: object) -> object:
    """A log holds no floats, so fractions come as decimal strings."""
    return float(value) if isinstance(value, str) and re.fullmatch(r"-?\d{1,9}\.\d{1,20}", value) else value


@lru_cache(maxsize=1024)
def as_json(number: float) -> int | str:
    return int(number) if number == int(number) else f"{Decimal(repr(number)):f}"


def _number(value: object) -> object:
    number = as_number(value)
    if isinstance(number, bool) or not isinstance(number, int | float) or abs(number) > 999:
        raise ValueError(f"expected a number from -999 to 999, found {quoted(value)}.")
    return number


Number = Annotated[int | float, BeforeValidator(_number, json_schema_input_type=int | str)]
Factor = Annotated[float, BeforeValidator(_number), Field(ge=0)]
Count = Annotated[int, Field(ge=0, le=999)]
Positive = Annotated[int, Field(ge=1, le=999)]
Points = Annotated[int, Field(ge=-999, le=999)]
Span = Annotated[list[Count], Field(min_length=2, max_length=2)]
"""The least and the most."""
Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")]
Text = Annotated[str, Field(max_length=400)]
Numbers = dict[str, int | float]
