"""Verified events a second for each game, on one core: from a log's bytes to its verdict."""

import os
import statistics
import tempfile
import time
from pathlib import Path

import tactics
from tactics.games import GAMES

RUNS = 15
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


def seconds(log: Path) -> float:
    start = time.perf_counter()
    report = tactics.replay(log)
    taken = time.perf_counter() - start
    assert (report.verdict, report.trusted) == ("verified", True)
    return taken


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TACTICS_HOME"] = folder
        for game, bot, matches, options in SAMPLES:
            logs = bot_logs(game, bot, matches, options, Path(folder))
            events = sum(tactics.replay(log).events for log in logs)
            times = list(zip(*([seconds(log) for log in logs] for _ in range(RUNS)), strict=True))
            median, best = (events / sum(map(pick, times)) for pick in (statistics.median, min))
            sample = f"{game}, {matches} x {bot}, {events:,} events"
            print(f"{sample}: {median:,.0f} verified events a second; at best {best:,.0f}")


if __name__ == "__main__":
    main()
