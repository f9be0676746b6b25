"""Taking turns at measuring, and the table's rows."""

import json
import statistics
import subprocess
from collections.abc import Callable
from pathlib import Path

import tactics

HEADING = "| Measure | Ours | Beside | Ratio | Target | |\n|---|---|---|---|---|---|"


def interleaved(rounds: int, **measures: Callable[[], float]) -> dict[str, float]:
    """Medians. Each round takes every measure once, so a slow spell of the machine falls on all alike."""
    taken = [[measure() for measure in measures.values()] for _ in range(rounds)]
    return dict(zip(measures, map(statistics.median, zip(*taken, strict=True)), strict=True))


def row(
    measure: str, ours: str, beside: str = "", ratio: str = "", target: str = "", met: bool | None = None
) -> str:
    verdict = {None: "", True: "met", False: "missed"}[met]
    return f"| {' | '.join([measure, ours, beside, ratio, target, verdict])} |"


def at_least(measure: str, ours: float, peer: str, theirs: float, target: float) -> str:
    ratio = ours / theirs
    return row(
        measure,
        f"{ours:,.0f}",
        f"{theirs:,.0f}, {peer}",
        f"{ratio:.2f}",
        f"{target} or more",
        ratio >= target,
    )


def peer(script: str, figure: str, *arguments: str) -> float:
    folder = Path(__file__).parent / "peers"
    run = subprocess.run(["node", script, *arguments], cwd=folder, capture_output=True, check=True)
    return float(json.loads(run.stdout.splitlines()[-1])[figure])


def bot_logs(folder: Path, game: str, matches: int, **options: object) -> list[Path]:
    """Whole matches by bots, on the seeds from 0. Those that are there already are kept."""
    logs = [folder / game / f"{seed}.jsonl" for seed in range(matches)]
    bots = dict.fromkeys(tactics.new(game, options=options).seats, "greedy")
    for seed, log in enumerate(logs):
        if not log.exists():
            tactics.new(game, seed=seed, options=options, bots=bots).export(log)
    return logs
