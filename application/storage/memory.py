"""The store of one local match that is kept in memory alone."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from tactics.application.storage.records import Answer, PendingWrites
from tactics.domain.canonical_json import Json
from tactics.domain.events import Event
from tactics.domain.match import Match


class _Commit(NamedTuple):
    events: list[Any]
    answers: list[Answer]


class MemoryStore:
    """Has the methods of `Store` that a local match uses."""

    def __init__(self, events: Iterable[Event] = (), answers: Iterable[Answer] = ()) -> None:
        self._events = list(events)
        self._answers = {(each.seat, each.request): each for each in answers}

    def copy(self) -> "MemoryStore":
        twin = MemoryStore(self._events)
        twin._answers = self._answers.copy()
        return twin

    def draft(self, match: Match, unsaved: PendingWrites) -> _Commit:
        return _Commit(list(match.collect_events()), unsaved.answers)

    def write(self, commits: Sequence[_Commit]) -> None:
        for events, answers in commits:
            self._events += events
            self._answers.update(((each.seat, each.request), each) for each in answers)

    def length(self, match: str) -> int:
        return len(self._events)

    def erasures(self, match: str) -> int:
        return 0

    def history(self, match: str, after: int = -1, until: int | None = None) -> list[Event]:
        return self._events[after + 1 : None if until is None else until + 1]

    def lines(self, match: str, numbers: range) -> list[Json]:
        return [self._events[n].line() for n in numbers]

    def answer(self, match: str, seat: str, request: str) -> Answer | None:
        return self._answers.get((seat, request))

    def snapshot(self, match: str) -> None:
        return None

    def result(self, match: str, *, is_online: bool) -> None:
        """There is no summary to ask."""

    def imported_seal(self, match: str) -> None:
        return None

    def add_attempts(self, attempts: Mapping[tuple[str, str], list[Json]]) -> None:
        """None is kept."""

    def attempts(self, match: str, seat: str) -> list[Json]:
        return []
