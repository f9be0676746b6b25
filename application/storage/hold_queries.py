"""Queries for holds. Nothing is added to a held match or season, since later lines of it may be signed."""

from typing import NamedTuple

from tactics.application.storage.statements import Statement
from tactics.application.storage.store import Store
from tactics.domain.seasons.events import ID_PREFIX

_HOLD = "INSERT INTO holds VALUES ($1, $2) ON CONFLICT DO NOTHING"
_UNFINISHED = "opened_at IS NOT NULL AND status IN ('waiting', 'running')"
# A higher count makes a conflict of any commit by a process that has not seen the hold.
_OUTDATE = "UPDATE matches SET erasures = erasures + 1"


class ShownLine(NamedTuple):
    """The last signed line of a receipt of a held match."""

    seat: str
    n: int
    hash: str
    ends_match: bool
    is_handed_in: bool
    """Whether the operator gave it to `recover`, as that seat's latest."""


def held_since(store: Store, aggregate: str) -> int | None:
    """The referee's time from which clocks stand, or 0 if that is unknown. None unless it is held."""
    rows = store.database.select("SELECT since FROM holds WHERE id = $1", aggregate)
    return int(rows[0][0]) if rows else None


def held_matches(store: Store) -> list[str]:
    query = f"SELECT id FROM holds JOIN matches USING (id) WHERE {_UNFINISHED} ORDER BY id"
    return [row[0] for row in store.database.select(query)]


def held_seasons(store: Store) -> list[str]:
    return [each for each in store.aggregates(ID_PREFIX) if held_since(store, each) is not None]


def hold(aggregate: str, since: int = 0) -> Statement:
    return _HOLD, (aggregate, since)


def hold_match(store: Store, match: str) -> None:
    """And its season, whose log may have lost lines too. A held match is left as it is."""
    if held_since(store, match) is not None:
        return
    season = "INSERT INTO holds SELECT season, 0 FROM awaited_results WHERE match = $1 ON CONFLICT DO NOTHING"
    store.database.run(hold(match), (season, [match]), (f"{_OUTDATE} WHERE id = $1", [match]))


def hold_everything() -> list[Statement]:
    """Every unfinished online match, from the last heartbeat, and every season. Run these in order."""
    matches = f"""INSERT INTO holds SELECT id, coalesce((SELECT beat FROM heartbeat), 0) FROM matches
        WHERE {_UNFINISHED} ON CONFLICT DO NOTHING"""
    seasons = f"""INSERT INTO holds SELECT originator_id, 0 FROM stored_events WHERE originator_version = 0
        AND originator_id >= '{ID_PREFIX}' AND originator_id < '{ID_PREFIX}~' ON CONFLICT DO NOTHING"""
    outdated_receipts = "DELETE FROM shown_lines WHERE is_handed_in"
    return [(each, ()) for each in (matches, seasons, outdated_receipts, f"{_OUTDATE} WHERE {_UNFINISHED}")]


def lift(aggregate: str) -> list[Statement]:
    return [
        ("DELETE FROM holds WHERE id = $1", [aggregate]),
        ("DELETE FROM shown_lines WHERE match = $1", [aggregate]),
    ]


def note_shown(store: Store, match: str, line: ShownLine) -> None:
    insert = "INSERT INTO shown_lines VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING"
    store.database.run((insert, (match, *line)))


def shown_lines(store: Store, match: str) -> list[ShownLine]:
    query = "SELECT seat, n, hash, ends_match, is_handed_in FROM shown_lines WHERE match = $1 ORDER BY n"
    return [
        ShownLine(seat, n, line_hash, bool(ends_match), bool(is_handed_in))
        for seat, n, line_hash, ends_match, is_handed_in in store.database.select(query, match)
    ]


def event_of_line(store: Store, match: str, seat: str, n: int) -> int:
    query = "SELECT event FROM seat_lines WHERE match = $1 AND seat = $2 AND n = $3"
    return int(store.database.select(query, match, seat, n)[0][0])


def drop_events(store: Store, match: str, first: int) -> None:
    """Removes a held match's events from `first` on. None of them may have changed its status."""
    summary = """UPDATE matches SET events = $2, erasures = erasures + 1,
        lines = (SELECT count(*) FROM seat_lines WHERE match = $1 AND event < $2) WHERE id = $1"""
    store.database.run(
        (summary, (match, first)),
        ("DELETE FROM stored_events WHERE originator_id = $1 AND originator_version >= $2", (match, first)),
        ("DELETE FROM seat_lines WHERE match = $1 AND event >= $2", (match, first)),
    )
