"""A long climb against a short one: replay's time and memory, and the time to open it from the store."""

import time
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import tactics
from benchmarks.rows import interleaved, row

SHORT, LONG = 5_100, 51_100
"""Events. Each is 100 past a snapshot."""


def fidget(match: tactics.Match, count: int) -> None:
    """Events that are all alike, and go on for ever: the first hero changes hands."""
    for number in range(count):
        match.act("player", {"do": "switch_set", "unit": 1, "set": 2 - number % 2})


def open_and_act(db: Path, match_id: str) -> float:
    began = time.perf_counter()
    with tactics.Referee(db) as referee:
        fidget(referee.match(match_id), 2)
    return time.perf_counter() - began


def replay(log: Path) -> float:
    began = time.perf_counter()
    assert tactics.replay(log).verdict == "verified"
    return time.perf_counter() - began


def peak_memory(log: Path) -> float:
    tracemalloc.start()
    replay(log)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def ten_times_as_long(folder: Path) -> Iterator[str]:
    logs, openings = {}, {}
    for name, events in ("short", SHORT), ("long", LONG):
        db, logs[name] = folder / f"{name}.db", folder / f"{name}.jsonl"
        with tactics.Referee(db) as referee:
            match = referee.new("climb", seed=1)
            fidget(match, events - match.events)
            match.export(logs[name])
        openings[name] = partial(open_and_act, db, match.id)

    short, long = interleaved(3, **{name: partial(replay, log) for name, log in logs.items()}).values()
    figures = f"{long:.2f} s", f"{short:.2f} s, {SHORT:,} events", f"{long / short:.1f}"
    yield row(f"Replay of {LONG:,} events", *figures, "11 or less", long / short <= 11)
    short, long = (peak_memory(log) / 1024 for log in logs.values())
    figures = f"{long:,.0f} KiB", f"{short:,.0f} KiB", f"{long / short:.2f}"
    yield row("The same: peak of memory", *figures, "the same, within 5%", long / short <= 1.05)
    short, long = (seconds * 1000 for seconds in interleaved(9, **openings).values())
    yield row(
        "The same, stored: open it and act twice", f"{long:.0f} ms", f"{short:.0f} ms", f"{long / short:.2f}"
    )
