"""What SQLite and PostgreSQL share: an eventsourcing recorder that commits other rows with the events."""

import json
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
from uuid import UUID

import orjson
from eventsourcing.persistence import AggregateRecorder, StoredEvent

from tactics.application.storage.compression import decompressed
from tactics.application.storage.errors import DamagedEvent, StoreError
from tactics.application.storage.statements import Batches, Statement, batched
from tactics.domain.errors import BadInput

VERSION = 2
"""Of the schema. `migrations/DIALECT/N.sql` takes it from N - 1 to N."""

INSERT_EVENT = "INSERT INTO stored_events VALUES ($1, $2, $3, $4)"


class Database(AggregateRecorder):
    """Raises `Conflict` and `StoreError`, and none of its driver's errors."""

    place: str
    """What to call it in an error."""
    is_remote = False
    wait_seconds: float = 30
    """The longest that a query waits for a lock or an answer."""

    @abstractmethod
    def select(self, query: str, *values: object) -> Sequence[Sequence[Any]]: ...

    @abstractmethod
    def transact(self, batches: Batches) -> None:
        """Runs each statement with all its rows of values, in one transaction."""

    @abstractmethod
    def transact_all(self, parts: Iterable[Batches]) -> None:
        """One transaction that is too large to hold in memory."""

    @abstractmethod
    def wall_clock(self) -> int:
        """Milliseconds of Unix time, by the one clock that all who share the database can read."""

    @abstractmethod
    def grown(self, known: dict[str, int]) -> Sequence[Sequence[Any]]:
        """The id and count of events of each match that has more than are known."""

    @abstractmethod
    def purge_old_rows(self, tables: Sequence[str]) -> None:
        """Leaves no trace in the database's files of what was changed or deleted in these tables."""

    @abstractmethod
    def columns(self) -> dict[str, dict[str, str]]:
        """By table, each column's type in lower case."""

    @abstractmethod
    def select_all(self, queries: Mapping[str, str]) -> Iterator[tuple[str, Sequence[Any]]]:
        """Streams each query's rows with its name, all as of one moment. Writers don't wait for it."""

    @abstractmethod
    def close(self) -> None: ...

    def announcing(self, summary: str) -> str:
        """Has a write to `matches` tell the other processes that hold the match, where the database can."""
        return summary

    def run(self, *statements: Statement) -> None:
        self.transact(batched(statements))

    def insert_events(self, stored_events: Sequence[StoredEvent], **more: Any) -> None:
        """`also` has statements for the same transaction, and `transact` replaces the method."""
        # In one order for all, so that two processes can't each wait for the other's match.
        rows = sorted(map(event_row, stored_events))
        batches: Batches = {INSERT_EVENT: [*rows]} if rows else {}
        (more.get("transact") or self.transact)(batches | batched(more.get("also", ())))

    def select_events(
        self,
        originator_id: UUID | str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> list[StoredEvent]:
        query = """SELECT * FROM stored_events WHERE originator_id = $1
            AND originator_version > $2 AND originator_version <= $3 ORDER BY originator_version"""
        first = 0 if gt is None else gt + 1
        rows = self.select(query, originator_id, first - 1, 2**62 if lte is None else lte)
        for n, row in enumerate(rows, first):
            if row[1] != n:
                raise self.missing(n, originator_id)
        return [StoredEvent(*row) for row in rows[:: -1 if desc else 1][:limit]]

    def missing(self, n: int, aggregate: object) -> DamagedEvent:
        return DamagedEvent(f"Event {n} of {aggregate} is missing from {self.place}.")

    def unusable(self, cause: object) -> StoreError:
        return StoreError(f"The database {self.place} can't be used: {str(cause).rstrip('.')}.")

    def json(self, text: str | bytes) -> Any:
        try:
            return orjson.loads(text)
        except ValueError:
            raise self._damaged() from None

    def text(self, stored: bytes) -> bytes:
        try:
            return decompressed(stored)
        except ValueError:
            raise self._damaged() from None

    def migrations(self, dialect: str, version: int) -> Iterator[str]:
        """The statements that bring the schema up to date from `version`."""
        if version > VERSION:
            newer = f"{self.place} was written by a newer release, as version {version}."
            raise BadInput(f"{newer} Upgrade tactics to open it.")
        for number in range(version + 1, VERSION + 1):
            script = Path(__file__).with_name("migrations") / dialect / f"{number}.sql"
            yield from filter(str.strip, script.read_text("utf-8").split(";\n"))

    def _damaged(self) -> StoreError:
        return StoreError(f"The database {self.place} is damaged. Restore it from a copy.")


def event_row(event: StoredEvent) -> tuple[object, ...]:
    return event.originator_id, event.originator_version, event.topic, event.state


def as_text(value: object) -> str:
    """JSON in ASCII, which a database of any encoding can hold."""
    text = orjson.dumps(value)
    return text.decode() if text.isascii() else json.dumps(orjson.loads(text), separators=(",", ":"))
