"""Queries for online matches: their seat logs, credentials and schedule, and the referee's keys."""

from collections.abc import Collection, Iterable

from tactics.application.storage import commit_statements
from tactics.application.storage.records import Credentials, ReconnectTimes, Schedule, SeatLine
from tactics.application.storage.store import Store
from tactics.domain.events import Player

RUNNING_BOT_MATCHES = "SELECT id FROM matches WHERE bots_only AND status = 'running' AND due <= $1"
"""Its condition is that of an index."""


def schedule(store: Store, match: str) -> Schedule | None:
    """None unless the match is refereed online from this database."""
    query = "SELECT opened_at, due, lines, bots_only FROM matches WHERE id = $1 AND opened_at IS NOT NULL"
    return next(
        (Schedule(row[0], row[1], row[2], bool(row[3])) for row in store.database.select(query, match)), None
    )


def due_by(store: Store, time: int) -> list[tuple[str, bool]]:
    """Each match that is due, and whether only bots play it. People's matches come first."""
    query = """SELECT id, bots_only FROM matches WHERE due <= $1 AND id NOT IN (SELECT id FROM holds)
        ORDER BY bots_only, due"""
    return [(match, bool(bots_only)) for match, bots_only in store.database.select(query, time)]


def running_bot_matches(store: Store, due: int) -> list[str]:
    """The online matches that only bots play. One in which they have stopped is not `due` soon."""
    return [row[0] for row in store.database.select(RUNNING_BOT_MATCHES, due)]


def last_lines(store: Store, match: str, event: int) -> dict[str, int] | None:
    """By seat, the `n` of its last line as of an event. None if any stored line is missing."""
    query = """SELECT seat, max(CASE WHEN event <= $2 THEN n END), count(*),
        (SELECT lines FROM matches WHERE id = $1) FROM seat_lines WHERE match = $1 GROUP BY seat"""
    found = store.database.select(query, match, event)
    return (
        {row[0]: row[1] for row in found} if found and sum(row[2] for row in found) == found[0][3] else None
    )


def seat_lines(store: Store, match: str, seat: str, after: int = -1, until: int = 2**62) -> list[bytes]:
    query = "SELECT line FROM seat_lines WHERE match = $1 AND seat = $2 AND n > $3 AND n <= $4 ORDER BY n"
    return [store.database.text(row[0]) for row in store.database.select(query, match, seat, after, until)]


def requests(store: Store, match: str) -> set[tuple[str, str]]:
    query = "SELECT seat, request FROM seat_lines WHERE match = $1 AND request IS NOT NULL"
    return {(seat, request.decode()) for seat, request in store.database.select(query, match)}


def restore_seat_lines(store: Store, match: str, lines: Iterable[SeatLine]) -> None:
    store.database.run(*(commit_statements.seat_line(match, each) for each in lines))


def credentials(store: Store, match: str) -> list[Credentials]:
    query = "SELECT seat, reinvited, invite, token, player FROM seats WHERE match = $1"
    return [
        Credentials(seat, reinvited, invite, token, _fixed_player(store, player))
        for seat, reinvited, invite, token, player in store.database.select(query, match)
    ]


def _fixed_player(store: Store, text: str | None) -> Player | None:
    """None if no name was fixed, or if it was erased."""
    return Player(**fields) if text and (fields := store.database.json(text))["name"] else None


def replace_token(store: Store, match: str, invite: str, token: str) -> None:
    store.database.run(
        ("UPDATE seats SET token = $1 WHERE match = $2 AND invite = $3", (token, match, invite))
    )


def set_lost_token(store: Store, match: str, invite: str, token: str) -> None:
    update = "UPDATE seats SET token = $1 WHERE match = $2 AND invite = $3 AND token IS NULL"
    store.database.run((update, (token, match, invite)))


def returns(store: Store, match: str) -> ReconnectTimes:
    query = "SELECT seat, outage, returned FROM seat_returns WHERE match = $1"
    return {(seat, outage): returned for seat, outage, returned in store.database.select(query, match)}


def register_key(store: Store, public: str, retired: Collection[str]) -> list[str] | None:
    """Every key that has served this database, oldest first. None if `public` may not serve it."""
    while True:
        keys = [row[0] for row in store.database.select("SELECT public FROM referee_keys ORDER BY n")]
        if keys[-1:] == [public]:
            return keys
        if keys and (keys[-1] not in retired or public in keys):
            return None
        insert = "INSERT INTO referee_keys VALUES ($1, $2) ON CONFLICT DO NOTHING"
        store.database.run((insert, (len(keys), public)))
