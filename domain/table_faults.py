"""Lets a validator of game data report several faults at once."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple


class Fault(NamedTuple):
    text: str
    relies_on: Collection[str] = ()
    """Fields of the validated model. If one of them is itself damaged, this may be no fault at all."""


class Faults(ValueError):
    """Its text is the first fault's. The others are looked for only if somebody asks for them."""

    def __init__(self, first: Fault, others: Iterator[Fault]) -> None:
        super().__init__(first.text)
        self._first, self._others = first, others

    @cached_property
    def every(self) -> list[Fault]:
        return [self._first, *self._others]


def raise_any(faults: Iterator[Fault]) -> None:
    if first := next(faults, None):
        raise Faults(first, faults)
