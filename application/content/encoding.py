"""How a game is put into numbers, for reinforcement learning."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from tactics.domain.canonical_json import Json

Feature = tuple[str, tuple[int, ...], float]
"""A section of an observation, an index into it, and the value there, which is never negative."""


class Encoding(ABC):
    """Numbers a game's choices, and turns a seat's view into arrays. It is never shown a state."""

    choice_names: Sequence[str]
    """What each index of the action space means."""
    sections: Mapping[str, tuple[int, ...]]
    """The shape of each array of an observation, by its name."""

    @abstractmethod
    def features(self, view: Json) -> Iterable[Feature]:
        """What a seat's whole view shows. Whatever is left out is 0."""

    @abstractmethod
    def choices(self, view: Json, actions: list[Json], chosen: Sequence[int]) -> Mapping[int, Json | None]:
        """Maps each index that may come next to the action that it completes, or to None if more must follow.

        `actions` are the seat's listed ones, and `chosen` the indexes that began the action in hand.
        """


def numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}


def row(section: str, index: tuple[int, ...], values: Iterable[float]) -> Iterable[Feature]:
    """Features that lie side by side along a section's last axis."""
    return ((section, (*index, column), value) for column, value in enumerate(values) if value)
