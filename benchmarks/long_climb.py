"""A long climb against a short one: the time to open it from the store and act, and replay's memory."""

import os
import statistics
import tempfile
import time
import tracemalloc
from pathlib import Path

import tactics

RUNS = 9


def fidget(match: tactics.Match, count: int) -> None:
    """Cheap events that go on for ever: the first hero changes hands."""
    for number in range(count):
        match.act("player", {"do": "switch_set", "unit": 1, "set": 2 - number % 2})


def open_and_act(db: Path, match_id: str) -> float:
    start = time.perf_counter()
    with tactics.Referee(db) as referee:
        fidget(referee.match(match_id), 2)
    return time.perf_counter() - start


def peak_memory(log: Path) -> int:
    tactics.replay(log)  # so that tables and schemas, which are loaded once, don't count
    tracemalloc.start()
    assert tactics.replay(log).verdict == "verified"
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TACTICS_HOME"] = folder
        for events in (500, 50_100):  # each 100 events past a snapshot
            db, log = Path(folder) / f"{events}.db", Path(folder) / f"{events}.jsonl"
            with tactics.Referee(db) as referee:
                match = referee.new("climb", seed=1)
                fidget(match, events - match.events)
                match.export(log)
            ms = statistics.median(open_and_act(db, match.id) for _ in range(RUNS)) * 1000
            memory = peak_memory(log) / 1024
            print(f"climb, {events:,} events: opens and acts in {ms:.0f} ms; replays in {memory:,.0f} KiB")


if __name__ == "__main__":
    main()
