"""The durable store: an eventsourcing application that keeps each event as its line of the log."""

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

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
from tactics.database import EXPECTED_URL, SNAPSHOTS, Database, Statement
from tactics.domain.aggregate import Aggregate, DomainEvent
from tactics.domain.canonical import Json, digest
from tactics.domain.errors import BadInput, TacticsError
from tactics.domain.events import EVENTS, Event
from tactics.domain.match import Match
from tactics.files import StrPath
from tactics.home import home
from tactics.projections.views import result
from tactics.shelves import Answered, Conflict
from tactics.sqlite import SQLite

E = TypeVar("E", bound=DomainEvent)

_SUMMARISE = """INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (id) DO UPDATE SET players = excluded.players, events = excluded.events,
    status = excluded.status, result = excluded.result, imported_seal = excluded.imported_seal,
    due = excluded.due, lines = excluded.lines"""
_SNAPSHOT = """INSERT INTO snapshots VALUES (?, ?, ?, ?) ON CONFLICT (match) DO UPDATE SET
    code = excluded.code, digest = excluded.digest, state = excluded.state"""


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


class Commit(NamedTuple):
    """What is stored all or nothing."""

    events: Sequence[Any]
    also: list[Statement]


class Served(NamedTuple):
    """What the summary holds of an online match. Times are in Unix milliseconds."""

    opened_at: int
    due: int | None
    lines: int
    """Of all its seat logs."""


class Store(Application[str]):
    def __init__(self, db: StrPath | None) -> None:
        """`db` defaults to `TACTICS_DB`, then to `matches.db` in `TACTICS_HOME`."""
        self._address = str(db or os.environ.get("TACTICS_DB") or home() / "matches.db")
        self.is_remote = self._address.startswith(("postgresql:", "postgres:"))
        if self.is_remote:
            self.place = _without_password(self._address)
        elif re.match(r"[\w+]{2,}://|:memory:$", self._address):
            raise BadInput("The database must be the path of a SQLite file, or a postgresql:// URL.")
        else:
            self.place = _resolved(self._address)
        self._refolded: set[str] = set()
        """Matches that were opened without a snapshot, and get one with their next events."""
        with self._errors():
            super().__init__()
        self.database = cast("Database", self.recorder)

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        return Environment(name, {})  # or a stray PERSISTENCE_MODULE in the environment would be obeyed

    def construct_mapper(self) -> LineMapper:
        return LineMapper(EVENTS)

    def construct_recorder(self) -> Any:
        """Matches need no order between them, so it keeps no log of notifications."""
        if not self.is_remote:
            return SQLite(Path(self.place))
        try:
            from tactics.postgres import Postgres
        except ImportError:
            raise BadInput('PostgreSQL needs an extra. In the checkout: pip install ".[postgres]"') from None
        return Postgres(self._address)

    def close(self) -> None:
        super().close()
        self.database.close()

    def read(
        self, aggregate: str, kinds: Mapping[str, type[E]], after: int = -1, until: int | None = None
    ) -> list[E]:
        with self._errors():
            stored = EventStore(LineMapper(kinds), self.recorder)
            events: list[Any] = list(stored.get(aggregate, gt=after, lte=until))
        for n, event in enumerate(events, after + 1):
            if event.originator_version != n:
                raise StoreError(f"Event {n} of {aggregate} is missing from {self.place}.")
        return events

    def keep(self, *aggregates: Aggregate) -> None:
        """Commits the aggregates' pending events, all or nothing."""
        self.write([Commit(aggregate.collect_events(), []) for aggregate in aggregates])

    def write(self, commits: Iterable[Commit]) -> None:
        """In one transaction."""
        events: list[Any] = []
        also: list[Statement] = []
        for commit in commits:
            events += commit.events
            also += commit.also
        with self._errors():
            self.events.put(events, also=also)

    def run(self, *statements: Statement) -> None:
        self.write([Commit([], list(statements))])

    def select(self, query: str, *values: object) -> Sequence[Sequence[Any]]:
        with self._errors():
            return self.database.select(query, *values)

    def now(self) -> int:
        with self._errors():
            return self.database.now()

    def length(self, match: str) -> int:
        rows = self.select("SELECT events FROM matches WHERE id = ?", match)
        return int(rows[0][0]) if rows else 0

    def history(self, match: str, after: int, until: int | None = None) -> list[Event]:
        # Checked against the summary, or lost last events would leave no gap to notice.
        kept = self.length(match) if until is None else until + 1
        events = self.read(match, EVENTS, after, until)
        if (last := after + len(events)) < kept - 1:
            raise StoreError(f"Event {last + 1} of {match} is missing from {self.place}.")
        return events

    def commit(self, match: Match, answered: Answered | None = None, *, seal: Json | None = None) -> None:
        """`seal` marks an import."""
        commit = self.draft(match, seal=seal)
        if answered:
            seat, request, action, answer = answered
            row = [match.id, seat, request.encode(), as_text(action), as_text(answer)]
            commit.also.append(("INSERT INTO answers VALUES (?, ?, ?, ?, ?)", row))
        self.write([commit])

    def draft(self, match: Match, *, seal: Json | None = None, served: Served | None = None) -> Commit:
        """Takes the match's pending events."""
        opened = match.opened
        players = {seat: joined.private and joined.private.name for seat, joined in match.joined.items()}
        summary = [
            *(match.id, opened.game, opened.date, as_text(opened.hosting and opened.hosting.label)),
            *(as_text(players), match.version + 1, _status(match), as_text(result(match))),
            *(seal and as_text(seal), *(served or (None, None, None))),
        ]
        also: list[Statement] = [(_SUMMARISE, summary)]
        if snapshot := snapshots.due(match, lacking=match.id in self._refolded):
            row = [match.id, snapshots.rules_code(), digest(snapshot), as_text(snapshot)]
            also += [(SNAPSHOTS, []), (_SNAPSHOT, row)]
        self._refolded.discard(match.id)
        return Commit(match.collect_events(), also)

    def answered(self, match: str, seat: str, request: str) -> Answered | None:
        query = "SELECT action, answer FROM answers WHERE match = ? AND seat = ? AND request = ?"
        for action, answer in self.select(query, match, seat, request.encode()):
            return Answered(seat, request, self.json(action), self.json(answer))
        return None

    def snapshot(self, match: str) -> Match | None:
        """One that can't be read is passed over. Reading the events will show any fault of the database."""
        query = "SELECT code, digest, state FROM snapshots WHERE match = ?"
        with suppress(StoreError, LookupError, TypeError, ValueError):
            for code, checksum, text in self.select(query, match):
                sound = code == snapshots.rules_code() and digest(snapshot := orjson.loads(text)) == checksum
                if sound and self._holds(match, snapshot) and (live := snapshots.restored(match, snapshot)):
                    return live
        if self.length(match) > snapshots.EVERY:
            self._refolded.add(match)
        return None

    def _holds(self, match: str, snapshot: Json) -> bool:
        """Whether the event that the snapshot follows is one of this match's."""
        query = "SELECT state FROM stored_events WHERE originator_id = ? AND originator_version = ?"
        rows = self.select(query, match, snapshot["n"])
        return bool(rows) and orjson.loads(rows[0][0])["hash"] == snapshot["head"]

    def imported_seal(self, match: str) -> Json | None:
        rows = self.select(
            "SELECT imported_seal FROM matches WHERE id = ? AND imported_seal IS NOT NULL", match
        )
        return self.json(rows[0][0]) if rows else None

    def matches(self, prefix: str = "") -> list[Json]:
        """Oldest first. A name that the operator fixed is listed before its player has joined."""
        fixed: dict[str, Json] = {}
        query = """SELECT match, seat, player FROM seats
            WHERE match >= ? AND match < ? AND player IS NOT NULL ORDER BY seat"""
        for match, seat, player in self.select(query, prefix, prefix + "~"):
            fixed.setdefault(match, {})[seat] = self.json(player)["name"]
        query = """SELECT id, game, date, label, players, events, status, result, imported_seal
            FROM matches WHERE id >= ? AND id < ? ORDER BY rowid"""
        return [
            {
                "match": match,
                "game": game,
                "date": date,
                "label": self.json(label),
                "players": fixed.get(match, {}) | self.json(players),
                "events": events,
                "status": status,
                "result": self.json(outcome),
                "imported": seal is not None,
            }
            for match, game, date, label, players, events, status, outcome, seal in self.select(
                query, prefix, prefix + "~"
            )
        ]

    def aggregates(self, prefix: str) -> list[str]:
        query = (
            "SELECT DISTINCT originator_id FROM stored_events WHERE originator_id >= ? AND originator_id < ?"
        )
        return [row[0] for row in self.select(query, prefix, prefix + "~")]

    def json(self, text: str | bytes) -> Any:
        try:
            return orjson.loads(text)
        except ValueError:
            raise StoreError(f"The database {self.place} is damaged. Restore it from a copy.") from None

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise Conflict from None
        except ConnectionPoolClosedError:
            raise StoreError(f"The database {self.place} can't be used: its referee is closed.") from None
        except (PersistenceError, ConnectionUnavailableError, sqlite3.Error, OSError) as error:
            raise StoreError(f"The database {self.place} can't be used: {error}.") from error


def _status(match: Match) -> str:
    if match.result:
        return "void" if match.result.reason == "voided" else "over"
    return "waiting" if match.absent else "running"


def _without_password(url: str) -> str:
    """In any other shape, part of a password could be taken for the host, and be quoted in an error."""
    if not (parts := re.fullmatch(r"(\w+://)(?:[^@/?]*@)?([^@?]*)(?:\?[^@]*)?", url)):
        raise BadInput(f"{EXPECTED_URL} In a password, write @ as %40, / as %2F and ? as %3F.")
    return parts[1] + parts[2]


def _resolved(path: str) -> str:
    try:
        return str(Path(path).expanduser().resolve())
    except (OSError, RuntimeError, ValueError) as error:  # such as an unknown ~user, or a loop of links
        raise StoreError(f"The database {path} can't be used: {str(error).rstrip('.')}.") from None


def as_text(value: object) -> str:
    return orjson.dumps(value).decode()
