"""Where a match's events are kept, and the simplest such place."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, cast

from tactics.domain.canonical import Json
from tactics.domain.events import Event
from tactics.domain.match import Match


class Conflict(Exception):
    """Somebody else appended to the match first, so nothing was stored."""


class Answered(NamedTuple):
    """An accepted request, kept so that asking again acts once."""

    seat: str
    request: str
    action: Json
    answer: Json


class Shelf(Protocol):
    def history(self, match: str, after: int) -> Iterable[Event]: ...

    def commit(self, match: Match, answered: Answered | None = None) -> None:
        """Keeps the match's pending events and the answer, all or nothing."""

    def answered(self, match: str, seat: str, request: str) -> Answered | None: ...

    def snapshot(self, match: str) -> Match | None:
        """The match as it recently stood, if that is kept."""

    def imported_seal(self, match: str) -> Json | None:
        """The last line of the file that the match came from, if it was refereed elsewhere."""


class Memory:
    """A shelf for one match."""

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._answers: dict[tuple[str, str], Answered] = {}

    def history(self, match: str, after: int) -> Iterable[Event]:
        return self._events[after + 1 :]

    def commit(self, match: Match, answered: Answered | None = None) -> None:
        self._events += cast("list[Event]", match.collect_events())
        if answered:
            self._answers[answered.seat, answered.request] = answered

    def answered(self, match: str, seat: str, request: str) -> Answered | None:
        return self._answers.get((seat, request))

    def imported_seal(self, match: str) -> Json | None:
        return None

    def snapshot(self, match: str) -> Match | None:
        return None
