"""The referee's time, the heartbeat that carries it between servers, and the gaps in that heartbeat.

That time is in milliseconds. It starts as Unix time and then follows no wall clock, since one of those can be
set. It passes at the rate of a server's monotonic clock, and jumps only across a recorded outage.
"""

from typing import NamedTuple

from tactics.database import Statement
from tactics.domain.events import LONGEST_CLOCK
from tactics.store import Store

BEAT = 500
"""Milliseconds from one heartbeat of a server to its next."""
STALL = 2000
"""A longer silence of every server is an outage."""
GRACE = 30_000
"""After an outage, a seat's clock stays stopped for up to this long, until the seat is back."""

Returns = dict[tuple[str, int], int]
"""By seat and the start of an outage, when that seat was first heard from after it."""


class Outage(NamedTuple):
    began: int
    ended: int


def last_beat(store: Store) -> int:
    """The referee's time, as nearly as anybody but a running server can know it."""
    while not (rows := store.select("SELECT beat FROM pulse")):
        store.run(("INSERT INTO pulse VALUES (1, ?) ON CONFLICT DO NOTHING", (store.now(),)))
    return int(rows[0][0])


def has_beaten(store: Store) -> bool:
    return bool(store.select("SELECT beat FROM pulse"))


def beat(store: Store, now: int) -> int:
    """Records the outage that this heartbeat ends, if there was one. Gives the latest of any server."""
    store.run(
        (
            "INSERT INTO outages SELECT beat, ? FROM pulse WHERE beat < ? ON CONFLICT DO NOTHING",
            (now, now - STALL),
        ),
        ("UPDATE pulse SET beat = ? WHERE beat < ?", (now, now)),
    )
    return last_beat(store)


def end_outage(store: Store, began: int, at_least: int) -> None:
    """Unless another server already has. All of it is credited, so a wrong wall clock costs nobody."""
    ended = began + min(max(at_least, store.now() - began), LONGEST_CLOCK * 1000 - GRACE)
    store.run(
        (
            "INSERT INTO outages SELECT beat, ? FROM pulse WHERE beat = ? ON CONFLICT DO NOTHING",
            (ended, began),
        ),
        (
            "UPDATE pulse SET beat = (SELECT ended FROM outages WHERE began = ?) WHERE beat = ?",
            (began, began),
        ),
    )


def read_outages(store: Store, after: int = 0) -> list[Outage]:
    """Those that began after a time, oldest first."""
    return [
        Outage(*row) for row in store.select("SELECT * FROM outages WHERE began > ? ORDER BY began", after)
    ]


def read_returns(store: Store, match: str) -> Returns:
    rows = store.select("SELECT seat, outage, returned FROM seat_returns WHERE match = ?", match)
    return {(seat, outage): returned for seat, outage, returned in rows}


def return_row(match: str, seat: str, outage: int, returned: int) -> Statement:
    return "INSERT INTO seat_returns VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", (
        match,
        seat,
        outage,
        returned,
    )
