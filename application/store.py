"""The durable store: an eventsourcing application that keeps each event as its line of the log."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import orjson
from eventsourcing.application import Application
from eventsourcing.persistence import (
    ConnectionPoolClosedError,
    ConnectionUnavailableError,
    EventStore,
    IntegrityError,
    Mapper,
    PersistenceError,
    StoredEvent,
    Transcoder,
)
from eventsourcing.utils import Environment, EnvType

from tactics import snapshots
from tactics.domain.aggregate import Aggregate, DomainEvent
from tactics.domain.canonical import Json, digest
from tactics.domain.errors import TacticsError
from tactics.domain.events import EVENTS, Event
from tactics.domain.match import Match
from tactics.projections.views import result
from tactics.shelves import Answered, Conflict
from tactics.sqlite import SNAPSHOTS, Recorder, Statement

E = TypeVar("E", bound=DomainEvent)


class StoreError(TacticsError):
    """The database can't be opened, read or written. An action that meets this was not acknowledged."""


class OrjsonTranscoder(Transcoder):
    def encode(self, obj: Any) -> bytes:
        return orjson.dumps(obj)

    def decode(self, data: bytes) -> Any:
        return orjson.loads(data)


class LineMapper(Mapper[str]):
    """Topics are short names from a closed set, so nothing in a database names a class to import."""

    def __init__(self, kinds: Mapping[str, type[DomainEvent]]) -> None:
        super().__init__(OrjsonTranscoder())
        self._kinds = kinds

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        state = self.transcoder.encode(domain_event.line())
        return StoredEvent(
            domain_event.originator_id, domain_event.originator_version, domain_event.type, state
        )

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        owner, n = stored_event.originator_id, stored_event.originator_version
        try:
            line = self.transcoder.decode(stored_event.state)
            return self._kinds[stored_event.topic].model_validate(line | {"originator_id": owner})
        except (KeyError, TypeError, ValueError):
            raise StoreError(f"Event {n} of {owner} is damaged, or was stored by a newer release.") from None


class Store(Application[str]):
    recorder: Recorder

    def __init__(self, path: Path) -> None:
        self._refolded: set[str] = set()
        """Matches that were opened without a snapshot, and get one with their next events."""
        try:
            self.path = path.expanduser().resolve()
        except (OSError, RuntimeError, ValueError) as error:  # such as an unknown ~user, or a loop of links
            raise StoreError(f"The database {path} can't be used: {str(error).rstrip('.')}.") from None
        with self._errors():
            super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        return Environment(name, {})  # or a stray PERSISTENCE_MODULE in the environment would be obeyed

    def construct_mapper(self) -> LineMapper:
        return LineMapper(EVENTS)

    def construct_recorder(self) -> Recorder:
        return Recorder(self.path)

    def close(self) -> None:
        super().close()
        self.recorder.datastore.close()

    def read(self, aggregate: str, kinds: Mapping[str, type[E]], after: int = -1) -> list[E]:
        with self._errors():
            events: list[Any] = list(EventStore(LineMapper(kinds), self.recorder).get(aggregate, gt=after))
        for n, event in enumerate(events, after + 1):
            if event.originator_version != n:
                raise StoreError(f"Event {n} of {aggregate} is missing from {self.path}.")
        return events

    def keep(self, *aggregates: Aggregate, also: list[Statement] | None = None) -> None:
        """Commits the aggregates' pending events, all or nothing."""
        with self._errors():
            self.save(*aggregates, also=also or [])

    def history(self, match: str, after: int) -> list[Event]:
        # Checked against the summary, or lost last events would leave no gap to notice.
        kept = self._select("SELECT events FROM matches WHERE id = ?", match)
        events = self.read(match, EVENTS, after)
        if kept and (last := after + len(events)) < kept[0][0] - 1:
            raise StoreError(f"Event {last + 1} of {match} is missing from {self.path}.")
        return events

    def commit(
        self,
        match: Match,
        answered: Answered | None = None,
        *,
        seal: Json | None = None,
        along: Aggregate | None = None,
    ) -> None:
        """`seal` marks an import. `along` is another aggregate that must not be stored without the match."""
        players = {seat: joined.private and joined.private.name for seat, joined in match.joined.items()}
        also: list[Statement] = [
            (
                """INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
                players = excluded.players, events = excluded.events, result = excluded.result,
                imported_seal = excluded.imported_seal""",
                [
                    *(match.id, match.opened.game, match.opened.date, _text(players)),
                    *(match.version + 1, _text(result(match)), seal and _text(seal)),
                ],
            )
        ]
        if answered:
            seat, request, action, answer = answered
            row = [match.id, seat, request.encode(), _text(action), _text(answer)]
            also.append(("INSERT INTO answers VALUES (?, ?, ?, ?, ?)", row))
        if snapshot := snapshots.due(match, lacking=match.id in self._refolded):
            row = [match.id, snapshots.rules_code(), digest(snapshot), _text(snapshot)]
            also += [(SNAPSHOTS, []), ("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", row)]
        self.keep(match, *([along] if along else []), also=also)
        self._refolded.discard(match.id)

    def answered(self, match: str, seat: str, request: str) -> Answered | None:
        query = "SELECT action, answer FROM answers WHERE match = ? AND seat = ? AND request = ?"
        for action, answer in self._select(query, match, seat, request.encode()):
            return Answered(seat, request, self._json(action), self._json(answer))
        return None

    def snapshot(self, match: str) -> Match | None:
        """One that can't be read is passed over. Reading the events will show any fault of the database."""
        query = "SELECT code, digest, state FROM snapshots WHERE match = ?"
        with suppress(StoreError, LookupError, TypeError, ValueError):
            for code, checksum, text in self._select(query, match):
                sound = code == snapshots.rules_code() and digest(snapshot := orjson.loads(text)) == checksum
                if sound and self._holds(match, snapshot) and (live := snapshots.restored(match, snapshot)):
                    return live
        self._refolded.add(match)
        return None

    def _holds(self, match: str, snapshot: Json) -> bool:
        """Whether the event that the snapshot follows is one of this match's."""
        query = "SELECT state FROM stored_events WHERE originator_id = ? AND originator_version = ?"
        rows = self._select(query, match, snapshot["n"])
        return bool(rows) and orjson.loads(rows[0][0])["hash"] == snapshot["head"]

    def imported_seal(self, match: str) -> Json | None:
        rows = self._select(
            "SELECT imported_seal FROM matches WHERE id = ? AND imported_seal NOT NULL", match
        )
        return self._json(rows[0][0]) if rows else None

    def matches(self, prefix: str = "") -> list[Json]:
        """Oldest first."""
        rows = self._select(
            "SELECT * FROM matches WHERE id >= ? AND id < ? ORDER BY rowid", prefix, prefix + "~"
        )
        return [
            {
                "match": row["id"],
                "game": row["game"],
                "date": row["date"],
                "players": self._json(row["players"]),
                "events": row["events"],
                "result": self._json(row["result"]),
                "imported": row["imported_seal"] is not None,
            }
            for row in rows
        ]

    def aggregates(self, prefix: str) -> list[str]:
        query = (
            "SELECT DISTINCT originator_id FROM stored_events WHERE originator_id >= ? AND originator_id < ?"
        )
        return [row[0] for row in self._select(query, prefix, prefix + "~")]

    def _select(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._errors():
            return self.recorder.select(query, *values)

    def _json(self, text: str) -> Any:
        try:
            return orjson.loads(text)
        except ValueError:
            raise StoreError(f"The database {self.path} is damaged. Restore it from a copy.") from None

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise Conflict from None
        except ConnectionPoolClosedError:
            raise StoreError(f"The database {self.path} can't be used: its referee is closed.") from None
        except (PersistenceError, ConnectionUnavailableError, sqlite3.Error, OSError) as error:
            raise StoreError(f"The database {self.path} can't be used: {error}.") from error


def _text(value: object) -> str:
    return orjson.dumps(value).decode()
