"""`tactics replay` as a whole process."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.rows import bot_logs, interleaved, row

BARE = "import pydantic, typer, orjson; pydantic.create_model('M', a=(int, 0))"
TACTICS = shutil.which("tactics", path=Path(sys.executable).parent)


def seconds(*command: object) -> float:
    began = time.perf_counter()
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def one_log(folder: Path) -> Iterator[str]:
    [log] = bot_logs(folder, "sigil", 1)
    bare = partial(seconds, sys.executable, "-c", BARE)
    ours, theirs = interleaved(21, ours=partial(seconds, TACTICS, "replay", log), bare=bare).values()
    figures = f"{ours * 1000:.0f} ms", f"{theirs * 1000:.0f} ms, the bare imports", f"{ours / theirs:.2f}"
    yield row("`tactics replay` of one Sigil log", *figures, "1.75 or less", ours / theirs <= 1.75)


def folder_on_two_cores(folder: Path) -> Iterator[str]:
    """Nine of Sigil to one of Versus, each log many times under other names."""
    kinds, many = (bot_logs(folder, "sigil", 20), bot_logs(folder, "versus", 8)), folder / "many"
    many.mkdir()
    for number in range(1000):
        logs = kinds[number % 10 == 0]
        shutil.copy(logs[number // 10 % len(logs)], many / f"{number}.jsonl")
    replay = partial(seconds, TACTICS, "replay", many, "--jobs")
    one, two = interleaved(3, one=partial(replay, 1), two=partial(replay, 2)).values()
    figures = f"{two:.1f} s", f"{one:.1f} s, one core", f"{one / two:.2f}"
    yield row("`tactics replay` of 1,000 logs on two cores", *figures, "1.7 or more", one / two >= 1.7)
