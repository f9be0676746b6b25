"""A trait's subscription to a moment."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum


class Holder(IntEnum):
    """Who must have the trait for its handler to run."""

    ACTOR = 0
    TARGET = 1
    SKILL = 2
    ANYONE = 3
    RULES = 4


@dataclass(frozen=True, slots=True)
class Subscription:
    order: int
    trait: str
    holder: Holder
    handler: Callable[..., None]
    numbers: frozenset[str]
