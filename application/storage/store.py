"""The durable store: an eventsourcing application that keeps each event as its line of the log."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple, cast

import orjson
from eventsourcing.application import Application, Repository
from eventsourcing.persistence import EventStore, JSONTranscoder, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from tactics.application.installation.files import StrPath
from tactics.application.installation.home import home
from tactics.application.logs.spool import Spool
from tactics.application.storage import commit_statements
from tactics.application.storage.compression import compressed, decompressed
from tactics.application.storage.database import INSERT_EVENT, Database, as_text, event_row
from tactics.application.storage.errors import DamagedEvent, StoreError
from tactics.application.storage.nonblocking import check_may_block
from tactics.application.storage.records import Answer, PendingWrites, Snapshot
from tactics.application.storage.sqlite import SQLite
from tactics.application.storage.statements import Batches, Statement, placeholders
from tactics.domain.aggregate import DomainEvent
from tactics.domain.canonical_json import Json, digest
from tactics.domain.errors import BadInput
from tactics.domain.events import EVENTS, Event
from tactics.domain.match import Match
from tactics.projections.refusal_notes import kept_notes

KEPT_ATTEMPTS = 20
_MATCHES_A_QUERY = 100


class LineMapper(Mapper[str]):
    """Topics are short names from a closed set, so nothing in a database names a class to import."""

    def __init__(self, kinds: Mapping[str, type[DomainEvent]]) -> None:
        super().__init__(JSONTranscoder())
        self._kinds = kinds

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        owner, n = domain_event.originator_id, domain_event.originator_version
        topic, text = domain_event.type, orjson.dumps(domain_event.line())
        # The few other events hold names and reasons, which stay readable to SQL.
        return StoredEvent(owner, n, topic, compressed(text) if topic == "acted" else text)

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        owner, n = stored_event.originator_id, stored_event.originator_version
        try:
            line = orjson.loads(decompressed(stored_event.state))
            return self._kinds[stored_event.topic].model_validate(line | {"originator_id": owner})
        except (KeyError, TypeError, ValueError):
            raise DamagedEvent(
                f"Event {n} of {owner} is damaged, or was stored by a newer release."
            ) from None


class Commit(NamedTuple):
    """What is stored all or nothing."""

    events: list[Any]
    also: list[Statement]


class Store(Application[str]):
    def __init__(self, db: StrPath | None) -> None:
        """`db` defaults to `TACTICS_DB`, then to `matches.db` in `TACTICS_HOME`."""
        self.database = _open(database_address(db))
        super().__init__()

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        return Environment(name, {})  # or a stray PERSISTENCE_MODULE in the environment would be obeyed

    def construct_mapper(self) -> LineMapper:
        return LineMapper(EVENTS)

    def construct_recorder(self) -> Any:
        """Matches need no order between them, so it keeps no log of notifications."""
        return self.database

    def close(self) -> None:
        self.database.close()
        super().close()

    def save(self, *aggregates: Any, **more: Any) -> Any:
        check_may_block()  # before the aggregates give up their pending events
        return super().save(*aggregates, **more)

    def repository_of(self, kinds: Mapping[str, type[DomainEvent]]) -> Repository[str]:
        """For another kind of aggregate, which `save` stores as it does a match."""
        return Repository(EventStore(LineMapper(kinds), self.database))

    def aggregates(self, prefix: str) -> list[str]:
        query = """SELECT DISTINCT originator_id FROM stored_events
            WHERE originator_id >= $1 AND originator_id < $2"""
        return [row[0] for row in self.database.select(query, prefix, prefix + "~")]

    def draft(self, match: Match, unsaved: PendingWrites) -> Commit:
        """Turns the match's pending events and other writes into a commit."""
        also = [*commit_statements.commit_rows(self.database, match, unsaved)]
        return Commit(list(match.collect_events()), also)

    def write(self, commits: Sequence[Commit], transact: Callable[[Batches], None] | None = None) -> None:
        """In one transaction, or else by handing its statements to `transact`."""
        events = [event for commit in commits for event in commit.events]
        also = [statement for commit in commits for statement in commit.also]
        self.events.put(events, also=also, transact=transact)  # `save` would add 12 µs of type checks to each

    def write_long(self, earlier: Iterable[Event], commit: Commit) -> None:
        """Stores any number of events and the commit that follows them, in one transaction."""
        rows = Spool(event_row(self.mapper.to_stored_event(event)) for event in earlier)  # before any lock
        pages: Iterable[Batches] = ({INSERT_EVENT: [*page]} for page in rows.pages())
        self.write([commit], lambda last: self.database.transact_all(chain(pages, [last])))

    def append_unfolded(self, event: Event, result: Json | None) -> None:
        """Stores an event of a match that no longer refolds."""
        self.save(event, also=[commit_statements.summary_without_fold(self.database, event, result)])

    def history(self, match: str, after: int = -1, until: int | None = None) -> list[Event]:
        # Checked against the summary, or lost last events would leave no gap to notice.
        kept = self.length(match) if until is None else until + 1
        events = cast("list[Event]", list(self.events.get(match, gt=after, lte=until)))
        if (last := after + len(events)) < kept - 1:
            raise self.database.missing(last + 1, match)
        return events

    def lines(self, match: str, numbers: range) -> list[Json]:
        """Returns events as lines of the log, with a placeholder for each that is lost or can't be read."""
        query = """SELECT originator_version, state FROM stored_events
            WHERE originator_id = $1 AND originator_version >= $2 AND originator_version < $3"""
        lines: dict[int, Json] = {n: {"n": n, "type": "damaged", "hash": ""} for n in numbers}
        for n, state in self.database.select(query, match, numbers.start, numbers.stop):
            with suppress(TypeError, ValueError):
                line = dict(orjson.loads(decompressed(state)))
                lines[n] = line if line.get("n") == n and "hash" in line else lines[n]
        return list(lines.values())

    def length(self, match: str) -> int:
        """Its count of events, by its summary."""
        query = "SELECT events FROM matches WHERE id = $1"
        return next((int(row[0]) for row in self.database.select(query, match)), 0)

    def erasures(self, match: str) -> int:
        """How often it was held or had a name erased. What was read under a lower count is out of date."""
        query = "SELECT erasures FROM matches WHERE id = $1"
        return next((int(row[0]) for row in self.database.select(query, match)), 0)

    def result(self, match: str, *, is_online: bool) -> Json | None:
        """By its summary, and so with no fold."""
        query = "SELECT result FROM matches WHERE id = $1 AND (opened_at IS NOT NULL) = $2"
        return next(
            (self.database.json(row[0]) for row in self.database.select(query, match, is_online)), None
        )

    def answer(self, match: str, seat: str, request: str) -> Answer | None:
        """Returns the stored reply to a request. For an online match it comes from the seat log."""
        database, key = self.database, (match, seat, request.encode())
        query = "SELECT action, answer FROM answers WHERE match = $1 AND seat = $2 AND request = $3"
        for action, reply in database.select(query, *key):
            return Answer(seat, request, database.json(action), database.json(reply))
        query = "SELECT line FROM seat_lines WHERE match = $1 AND seat = $2 AND request = $3"
        for (text,) in database.select(query, *key):
            line = database.json(database.text(text))
            return Answer(seat, request, line["action"], {k: line[k] for k in ("request", "n", "facts")})
        return None

    def answers(self, match: str) -> list[Answer]:
        """Every stored reply of a local match."""
        query, read = "SELECT seat, request, action, answer FROM answers WHERE match = $1", self.database.json
        rows = self.database.select(query, match)
        return [
            Answer(seat, bytes(key).decode(), read(action), read(reply)) for seat, key, action, reply in rows
        ]

    def snapshot(self, match: str) -> Snapshot | None:
        """Returns None if the snapshot is missing or unreadable, since it is only a cache."""
        query = "SELECT code, digest, state FROM snapshots WHERE match = $1"
        with suppress(StoreError, TypeError):
            for code, checksum, text in self.database.select(query, match):
                if digest(state := self.database.json(text)) == checksum:
                    return Snapshot(code, state)
        return None

    def imported_seal(self, match: str) -> Json | None:
        """The last line of the file that the match came from, if it was refereed elsewhere."""
        query = "SELECT imported_seal FROM matches WHERE id = $1 AND imported_seal IS NOT NULL"
        return next((self.database.json(row[0]) for row in self.database.select(query, match)), None)

    def matches(self, prefix: str = "") -> list[Json]:
        """Oldest first. A name that the operator fixed is listed before its player has joined."""
        database, fixed = self.database, dict[str, Json]()
        query = """SELECT match, seat, player FROM seats
            WHERE match >= $1 AND match < $2 AND player IS NOT NULL"""
        for match, seat, player in database.select(query, prefix, prefix + "~"):
            fixed.setdefault(match, {})[seat] = database.json(player)["name"]
        held = {row[0] for row in database.select("SELECT id FROM holds")}
        query = """SELECT id, game, date, label, players, events, status, result, imported_seal
            FROM matches WHERE id >= $1 AND id < $2 ORDER BY rowid"""
        return [
            {
                "match": match,
                "game": game,
                "date": date,
                "label": database.json(label),
                "players": dict(sorted((fixed.get(match, {}) | database.json(players)).items())),
                "events": events,
                "status": status,
                "result": database.json(result),
                "imported": seal is not None,
            }
            | ({"held": True} if match in held and status in ("waiting", "running") else {})
            for match, game, date, label, players, events, status, result, seal in database.select(
                query, prefix, prefix + "~"
            )
        ]

    def add_attempts(self, attempts: Mapping[tuple[str, str], list[Json]]) -> None:
        """Keeps each seat's latest refused actions and questions, for its bug report."""
        upsert = """INSERT INTO attempts VALUES ($1, $2, $3)
            ON CONFLICT (match, seat) DO UPDATE SET latest = excluded.latest"""
        check_may_block()  # before the reads, which would only be made again
        matches, kept = sorted({match for match, _ in attempts}), dict[tuple[str, str], str]()
        for first in range(0, len(matches), _MATCHES_A_QUERY):
            some = matches[first : first + _MATCHES_A_QUERY]
            query = f"SELECT match, seat, latest FROM attempts WHERE match IN {placeholders(0, len(some))}"
            kept |= {(match, seat): text for match, seat, text in self.database.select(query, *some)}
        rows = [
            (*key, as_text(kept_attempts(self.database.json(kept.get(key, "[]")), new)))
            for key, new in sorted(attempts.items())
        ]
        self.database.run(*((upsert, row) for row in rows))

    def attempts(self, match: str, seat: str) -> list[Json]:
        """With the referee's signed notes among them, each under `refusal`."""
        query = "SELECT latest FROM attempts WHERE match = $1 AND seat = $2"
        return next((self.database.json(row[0]) for row in self.database.select(query, match, seat)), [])


def kept_attempts(kept: list[Json], new: list[Json]) -> list[Json]:
    """Signed notes of refusals have room of their own, so that no question pushes one out."""
    notes = kept_notes(*([each["refusal"] for each in part if "refusal" in each] for part in (kept, new)))
    latest = [each for each in (*kept, *new) if "refusal" not in each][-KEPT_ATTEMPTS:]
    return [*({"refusal": note} for note in notes), *latest]


def database_address(db: StrPath | None) -> str:
    return str(db or os.environ.get("TACTICS_DB") or home() / "matches.db")


def is_postgres(address: str) -> bool:
    return address.startswith(("postgresql:", "postgres:"))


def _open(address: str) -> Database:
    if is_postgres(address):
        try:
            from tactics.application.storage.postgres import Postgres
        except ImportError:
            raise BadInput('PostgreSQL needs an extra. In the checkout: pip install ".[postgres]"') from None
        return Postgres(address)
    if re.match(r"[\w+]{2,}://|:memory:$", address):
        raise BadInput("The database must be the path of a SQLite file, or a postgresql:// URL.")
    return SQLite(address)
