"""Verified events a second for each game, on one core: from a log's bytes to its verdict."""

import os
import statistics
import tempfile
import time
from pathlib import Path

import tactics
from tactics.games import GAMES

MATCHES = 20
RUNS = 15


def bot_logs(game: str, bot: str, folder: Path) -> list[Path]:
    logs = [folder / f"{game}-{bot}-{seed}.jsonl" for seed in range(MATCHES)]
    for seed, log in enumerate(logs):
        tactics.new(game, seed=seed, bots=dict.fromkeys(GAMES[game]().rules.seats, bot)).export(log)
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
        for game in GAMES:
            for bot in ("greedy", "random"):
                logs = bot_logs(game, bot, Path(folder))
                runs = [run(logs) for _ in range(RUNS)]
                rate = statistics.median(events / seconds for events, seconds in runs)
                sample = f"{game}, {MATCHES} {bot} matches, {runs[0][0]:,} events"
                print(f"{sample}: {rate:,.0f} verified events a second")


if __name__ == "__main__":
    main()
