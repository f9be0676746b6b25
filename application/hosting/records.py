"""What the database holds of a hosted match beside its events."""

from collections.abc import Collection
from typing import NamedTuple

import orjson

from tactics.database import Statement
from tactics.domain.canonical import Json
from tactics.domain.errors import Refusal
from tactics.domain.events import Event, Player
from tactics.domain.match import Match
from tactics.hosting.passes import Place
from tactics.projections.logs import Herald
from tactics.refolding import refold, reopen
from tactics.store import Store

_MOST_VALUES = 500


class Kept(NamedTuple):
    """All that it takes to go on with a match."""

    opened_at: int
    start: Match
    """As it opened, or at a snapshot."""
    events: list[Event]
    """Those after `start`."""
    last_lines: dict[str, Json] | None
    """By seat. None if the seat logs are to be told afresh."""
    requests: dict[tuple[str, str], int]
    """By seat and request id, the line of the seat log that holds an accepted action."""


class Told(NamedTuple):
    """A line of a seat log."""

    seat: str
    line: Json
    text: bytes


def read_kept(store: Store, match: str, *, from_the_start: bool = False) -> Kept:
    query = "SELECT opened_at, events, lines FROM matches WHERE id = ? AND opened_at IS NOT NULL"
    if not (rows := store.select(query, match)):
        raise Refusal("unknown_match", "There is no such online match.")
    opened_at, length, lines = rows[0]
    start = None if from_the_start else store.snapshot(match)
    events = store.history(match, start.version if start else -1)
    start = start or reopen(events.pop(0))
    if from_the_start:
        return Kept(opened_at, start, events, None, {})
    # Only as far as the events that were read, since another process may have gone on.
    query = "SELECT seat, n, request, event FROM seat_lines WHERE match = ? AND event <= ? ORDER BY n"
    index = store.select(query, match, start.version + len(events))
    if sum(event < length for *_, event in index) != lines:
        return read_kept(store, match, from_the_start=True)
    last = {seat: n for seat, n, *_ in index}
    return Kept(
        opened_at,
        start,
        events,
        {seat: read_line(store, match, seat, n) for seat, n in last.items()},
        {(seat, request.decode()): n for seat, n, request, _ in index if request is not None},
    )


def read_lines(store: Store, match: str, seat: str, after: int, until: int) -> list[bytes]:
    """`until` must have been told already. Lines that were deleted since are told afresh."""
    query = "SELECT line FROM seat_lines WHERE match = ? AND seat = ? AND n > ? AND n <= ? ORDER BY n"
    lines = [row[0] for row in store.select(query, match, seat, after, until)]
    return lines if len(lines) >= until - after else _retold(store, match, seat)[after + 1 : until + 1]


def _retold(store: Store, match: str, seat: str) -> list[bytes]:
    kept, herald = read_kept(store, match, from_the_start=True), Herald(seat)
    live = kept.start
    live.watch([seat])
    lines = [(0, line) for line in herald.tell(live, live.opened)]
    for event in kept.events:
        refold(live, event)
        lines += [(live.version, line) for line in herald.tell(live, event)]
    told = [(event, Told(seat, line, orjson.dumps(line))) for event, line in lines]
    store.run(*(line_row(match, *each) for each in told))
    return [each.text for _, each in told]


def read_line(store: Store, match: str, seat: str, n: int) -> Json:
    line: Json = store.json(read_lines(store, match, seat, n - 1, n)[0])
    return line


def line_row(match: str, event: int, told: Told) -> Statement:
    request = told.line["request"].encode() if "request" in told.line else None
    return (
        "INSERT INTO seat_lines VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        (match, told.seat, told.line["n"], event, request, told.text),
    )


def read_places(store: Store, match: str) -> list[Place]:
    rows = store.select("SELECT seat, reinvited, invite, token, player FROM seats WHERE match = ?", match)
    return [
        Place(seat, reinvited, invite, token, player and Player(**store.json(player)))
        for seat, reinvited, invite, token, player in rows
    ]


def place_row(match: str, place: Place) -> Statement:
    """A fixed name stays as it was first written."""
    return (
        """INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (match, seat) DO UPDATE SET
        reinvited = excluded.reinvited, invite = excluded.invite, token = excluded.token""",
        (match, *place[:4], place.player and place.player.model_dump_json()),
    )


def replace_token(store: Store, match: str, place: Place, token: str) -> None:
    store.run(("UPDATE seats SET token = ? WHERE match = ? AND invite = ?", (token, match, place.invite)))


def due_by(store: Store, time: int) -> list[str]:
    """The matches in which a clock runs out, or a bot owes an action, by `time`."""
    return [row[0] for row in store.select("SELECT id FROM matches WHERE due <= ? ORDER BY due", time)]


def lengths(store: Store, matches: Collection[str]) -> dict[str, int]:
    ids, found = list(matches), dict[str, int]()
    for first in range(0, len(ids), _MOST_VALUES):
        some = ids[first : first + _MOST_VALUES]
        query = f"SELECT id, events FROM matches WHERE id IN ({', '.join('?' * len(some))})"
        found.update((row[0], row[1]) for row in store.select(query, *some))
    return found


def enrol_key(store: Store, public: str, retired: Collection[str]) -> list[str] | None:
    """Every key that has served this database, oldest first. None if `public` may not serve it."""
    while True:
        keys = [row[0] for row in store.select("SELECT public FROM referee_keys ORDER BY n")]
        if keys[-1:] == [public]:
            return keys
        if keys and (keys[-1] not in retired or public in keys):
            return None
        store.run(("INSERT INTO referee_keys VALUES (?, ?) ON CONFLICT DO NOTHING", (len(keys), public)))
