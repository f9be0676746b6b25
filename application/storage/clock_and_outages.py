"""The referee's time, the heartbeat that carries it between servers, and the gaps in that heartbeat.

That time is in milliseconds. It starts as Unix time and then follows no wall clock, since one of those can be
set. It passes at the rate of a server's monotonic clock, and jumps only across a recorded outage.
"""

from tactics.application.storage.records import Outage
from tactics.application.storage.store import Store
from tactics.domain.events import LONGEST_CLOCK

BEAT = 500
"""Milliseconds from one heartbeat of a server to its next."""
STALL = 2000
"""A longer silence of every server is an outage."""
GRACE = 30_000
"""After an outage, a seat's clock stays stopped for up to this long, until the seat is back."""


def has_heartbeat(store: Store) -> bool:
    return bool(store.database.select("SELECT beat FROM heartbeat"))


def last_beat(store: Store) -> int:
    """The referee's time, as nearly as anybody but a running server can know it."""
    database = store.database
    while not (rows := database.select("SELECT beat FROM heartbeat")):
        database.run(("INSERT INTO heartbeat VALUES (1, $1) ON CONFLICT DO NOTHING", [database.wall_clock()]))
    return int(rows[0][0])


def beat(store: Store, now: int) -> int:
    """Records the outage that this heartbeat ends, if there was one. Gives the latest of any server."""
    outage = "INSERT INTO outages SELECT beat, $1 FROM heartbeat WHERE beat < $2 ON CONFLICT DO NOTHING"
    store.database.run(
        (outage, (now, now - STALL)), ("UPDATE heartbeat SET beat = $1 WHERE beat < $1", [now])
    )
    return last_beat(store)


def end_outage(store: Store, began: int, at_least: int) -> None:
    """Records an outage's end, unless another server has. It is all credited, so its length is no risk."""
    length = min(max(at_least, store.database.wall_clock() - began), LONGEST_CLOCK * 1000 - GRACE)
    outage = "INSERT INTO outages SELECT beat, $1 FROM heartbeat WHERE beat = $2 ON CONFLICT DO NOTHING"
    resume = "UPDATE heartbeat SET beat = (SELECT ended FROM outages WHERE began = $1) WHERE beat = $1"
    store.database.run((outage, (began + length, began)))
    store.database.run((resume, [began]))


def outages(store: Store, after: int = 0) -> list[Outage]:
    """Returns the outages that began after a time, oldest first."""
    query = "SELECT * FROM outages WHERE began > $1 ORDER BY began"
    return [Outage(*row) for row in store.database.select(query, after)]
