"""What an erasure changed, or would change."""

from dataclasses import asdict, dataclass, field, fields
from typing import NamedTuple

from tactics.application.storage.statements import Statement
from tactics.domain.canonical_json import Json

GAME_WORD = "It is also a word of the game, and nobody of that name played here."


@dataclass
class ErasureReport:
    matches: list[str] = field(default_factory=list)
    seasons: list[str] = field(default_factory=list)
    records: list[Json] = field(default_factory=list)
    """Games' own records, each with its `game`, its `kind`, its `id` and whether it is `deleted`."""
    incidents: list[str] = field(default_factory=list)
    texts: list[Json] = field(default_factory=list)
    """Each reason or label: its `match` or `season`, `n`, and its new `text`, or None if it is gone."""
    unsigned: list[str] = field(default_factory=list)
    """Imported matches whose logs lose their referee's signature."""
    kept: list[Json] = field(default_factory=list)
    """Where the name stays: the `match` or `season`, `n` and `why`."""

    def add(self, other: "ErasureReport") -> None:
        for name in (each.name for each in fields(self)):
            own = getattr(self, name)
            own += [each for each in getattr(other, name) if each not in own]

    def json(self) -> Json:
        return asdict(self)

    def __bool__(self) -> bool:
        return any(vars(self).values())


class Change(NamedTuple):
    """One transaction of an erasure."""

    report: ErasureReport
    statements: list[Statement]
