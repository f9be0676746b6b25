"""Verified events a second for each game, on one core: from a log's bytes to its verdict."""

import os
import statistics
import tempfile
import time
from pathlib import Path

import tactics
from tactics.games import GAMES

RUNS = 7
SAMPLES = [
    ("sigil", "greedy", 20, {}),
    ("sigil", "random", 20, {}),
    ("versus", "greedy", 8, {}),
    ("climb", "greedy", 1, {"floors": 30}),
]


def bot_logs(game: str, bot: str, matches: int, options: dict[str, int], folder: Path) -> list[Path]:
    logs = [folder / f"{game}-{bot}-{seed}.jsonl" for seed in range(matches)]
    bots = dict.fromkeys(GAMES[game]().rules.seats, bot)
    for seed, log in enumerate(logs):
        tactics.new(game, seed=seed, options=options, bots=bots).export(log)
    return logs


def run(logs: list[Path]) -> tuple[int, float]:
    start = time.perf_counter()
    reports = [tactics.replay(log) for log in logs]
    seconds = time.perf_counter() - start
    assert all(report.verdict == "verified" and report.trusted for report in reports)
    return sum(report.events for report in reports), seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TACTICS_HOME"] = folder
        for game, bot, matches, options in SAMPLES:
            logs = bot_logs(game, bot, matches, options, Path(folder))
            runs = [run(logs) for _ in range(RUNS)]
            rate = statistics.median(events / seconds for events, seconds in runs)
            sample = f"{game}, {matches} x {bot}, {runs[0][0]:,} events"
            print(f"{sample}: {rate:,.0f} verified events a second")


if __name__ == "__main__":
    main()
