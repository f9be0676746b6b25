"""The closed vocabularies and the number types of the data."""

import re
from decimal import Decimal
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from tactics.domain.errors import quoted

Element = Literal["fire", "ice", "lightning", "light", "dark"]
Weapon = Literal["sword", "axe", "lance", "dagger", "bow", "gun", "staff", "wand"]
WeaponKind = Literal["melee", "ranged", "magic"]
Rank = Literal["E", "D", "C", "B", "A", "S"]
Weight = Literal["light", "medium", "heavy"]
Rarity = Literal["common", "uncommon", "rare", "epic", "legendary"]
Piece = Literal["weapon", "helm", "body", "boots", "charm"]
Slot = Literal["weapon1", "weapon2", "weapon3", "helm", "body", "boots", "charm"]
Travel = Literal["foot", "climber", "mounted", "flying"]
Size = Literal["normal", "elite", "boss"]
Role = Literal["hero", "monster", "pet", "skeleton", "spirit", "clone"]

RANKS: tuple[Rank, ...] = get_args(Rank)
RARITIES: tuple[Rarity, ...] = get_args(Rarity)
ELEMENTS: tuple[Element, ...] = get_args(Element)
WEAPON_SLOTS: tuple[Slot, ...] = ("weapon1", "weapon2", "weapon3")
WORN_SLOTS: tuple[Literal["helm", "body", "boots", "charm"], ...] = ("helm", "body", "boots", "charm")

LONGEST_BAR = 40
ONCE = 99
"""A cooldown that never counts down."""


def as_number(value: object) -> object:
    """A log holds no floats, so fractions come as decimal strings."""
    return float(value) if isinstance(value, str) and re.fullmatch(r"-?\d{1,9}\.\d{1,20}", value) else value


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
