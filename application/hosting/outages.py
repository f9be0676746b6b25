"""The heartbeat that all servers of a database share, and the gaps in it."""

from typing import NamedTuple

from tactics.database import Statement
from tactics.store import Store

BEAT = 500
"""Milliseconds from one heartbeat of a server to its next."""
STALL = 2000
"""A longer silence of every server is an outage."""


class Outage(NamedTuple):
    """In Unix milliseconds."""

    began: int
    ended: int


def last_beat(store: Store) -> int | None:
    rows = store.select("SELECT beat FROM pulse")
    return rows[0][0] if rows else None


def beat(store: Store, now: int) -> None:
    """Records the outage that this heartbeat ends, if there was one."""
    statements: list[Statement] = [
        (
            "INSERT INTO outages SELECT beat, ? FROM pulse WHERE beat < ? ON CONFLICT DO NOTHING",
            (now, now - STALL),
        ),
        (
            """INSERT INTO pulse VALUES (1, ?)
            ON CONFLICT (id) DO UPDATE SET beat = excluded.beat WHERE pulse.beat < excluded.beat""",
            (now,),
        ),
    ]
    store.run(*statements)


def read_outages(store: Store, after: int = 0) -> list[Outage]:
    """Those that began after a time, oldest first."""
    return [
        Outage(*row) for row in store.select("SELECT * FROM outages WHERE began > ? ORDER BY began", after)
    ]
