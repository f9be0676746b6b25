"""Rules revisions. A match keeps the one that it opened under, so a mended rule keeps its old form too."""

from collections.abc import Sequence
from typing import NamedTuple


class Mend(NamedTuple):
    """One corrected rule."""

    name: str
    revision: int
    """The first revision that has it."""
    sentence: str
    """What is different, for players. The changelog, `replay`, `audit` and `explain` say it."""


class Revision:
    """A game's rules as they stood at one revision."""

    def __init__(self, mends: Sequence[Mend], number: int) -> None:
        self.number = number
        self._mends = {mend.name: mend for mend in mends}

    @classmethod
    def latest(cls, mends: Sequence[Mend]) -> "Revision":
        return cls(mends, max((mend.revision for mend in mends), default=1))

    def mended(self, name: str) -> bool:
        """Raises `KeyError` for a name that the game has not declared."""
        return self._mends[name].revision <= self.number

    @property
    def mended_since(self) -> list[Mend]:
        return [mend for mend in self._mends.values() if mend.revision > self.number]
