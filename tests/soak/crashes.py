"""Servers are killed at random moments under load. Every acknowledged action must be in its log, once."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.server.cluster import Cluster, find_programs
from tests.server.crowd import Crowd, of_type
from tests.server.stage import Server

STORES = ("sqlite", "postgres")
KILLS_A_ROUND = 10
"""Each round has its own database and matches, so that no restart has long logs to load."""
MATCHES = 4


class Round(NamedTuple):
    kills: int
    actions: int
    failure: Exception | None


def crash_rounds(store: str, folder: Path, kills: int, jobs: int, seed: int) -> Iterator[Round]:
    """Rounds run side by side, since most of a restart is spent waiting."""
    sizes = [min(KILLS_A_ROUND, kills - done) for done in range(0, kills, KILLS_A_ROUND)]
    with _databases(store, folder) as new_database, ThreadPoolExecutor(jobs) as pool:

        def play(number: int) -> Round:
            name = f"{store}-{number}"
            return _round(folder / name, new_database(name), sizes[number], random.Random(f"{seed} {name}"))

        yield from pool.map(play, range(len(sizes)))


@contextmanager
def _databases(store: str, folder: Path):
    if store == "sqlite":
        yield lambda name: str(folder / name / "matches.db")
        return
    if not (programs := find_programs()):
        raise SystemExit("PostgreSQL is not installed. Install it, or pass --store sqlite.")
    cluster = Cluster(programs)
    try:
        cluster.start()
        yield lambda _: cluster.new_database()
    finally:
        cluster.remove()


def _round(folder: Path, db: str, kills: int, dice: random.Random) -> Round:
    with closing(Server(folder, db, warm=True)) as server:
        try:
            crowd = Crowd(folder, server.start(), matches=MATCHES)
            for _ in range(kills):
                crowd.play_on(dice.randint(10, 40))
                time.sleep(dice.uniform(0, 0.01))
                server.kill()
                server.start()
            crowd.play_on(10)
            return Round(kills, sum(len(of_type(log, "acted")) for log in crowd.check()), None)
        except Exception as failure:
            return Round(kills, 0, failure)
