"""Real servers under load: Versus, durable, fogged and signed, until both seats are told."""

import asyncio
import json
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
from uvicorn.loops.auto import auto_loop_factory

from benchmarks.load import Load, Script
from benchmarks.rows import at_least, bot_logs, interleaved, peer, row
from tests.server.cluster import Cluster, find_programs

SCRIPTS = 8
UNLIMITED = ("requests_per_second", "matches_per_minute", "sockets", "sockets_per_client")

# The real command, but with the secrets of recorded matches, so that their actions can be sent without a bot.
LAUNCHER = f"""
import itertools
from tactics.application.referee import first_event
from tactics.cli.main import main
seeds, draw = itertools.cycle(range({SCRIPTS})), first_event.draw
first_event.draw = lambda _, *purpose: draw(next(seeds), *purpose)
main()
"""


@contextmanager
def server(db: object) -> Iterator[tuple[str, psutil.Process]]:
    limits = [f"--limit={name}=1000000" for name in UNLIMITED]
    command = [sys.executable, "-c", LAUNCHER, "serve", "--port=0", "--json", f"--db={db}", *limits]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield json.loads(process.stdout.readline())["url"], psutil.Process(process.pid)
        finally:
            process.terminate()


def scripts(folder: Path) -> list[Script]:
    return [Script.of(log) for log in bot_logs(folder, "versus", SCRIPTS)]


def run(load: Load) -> Load:
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        runner.run(asyncio.wait_for(load.run(), 900))
    return load


def flat_out(folder: Path) -> Iterator[str]:
    played = scripts(folder)
    with server(folder / "flat.db") as (url, _):
        run(Load([url], played, matches=4))
        rates = interleaved(
            3,
            ours=lambda: run(Load([url], played, matches=50)).rate,
            theirs=lambda: peer("boardgame-server.js", "actions_per_s", "50"),
        )
    measure = "Server, 50 Versus matches flat out, actions a second"
    yield at_least(measure, rates["ours"], "boardgame.io in memory", rates["theirs"], 0.25)


def crowd(folder: Path) -> Iterator[str]:
    with server(folder / "crowd.db") as (url, process):
        load = run(Load([url], scripts(folder), matches=1000, pace=2, seconds=30))
        megabytes = process.memory_info().rss / 10**6
    p99 = statistics.quantiles(load.waits, n=100)[98] * 1000
    measure = f"Server, 1,000 live matches, {load.rate:,.0f} actions a second"
    yield row(f"{measure}: p99", f"{p99:.0f} ms", target="under 100 ms", met=p99 < 100)
    yield row("The same: memory", f"{megabytes:,.0f} MB", target="under 1 GB", met=megabytes < 1000)


def on_postgres(folder: Path) -> Iterator[str]:
    if not (programs := find_programs()):
        yield row("Server on PostgreSQL", "not installed")
        return
    cluster, played = Cluster(programs), scripts(folder)
    cluster.start()
    try:
        for measure, count, apart in (
            ("one process", 1, False),
            ("two processes, each match on one", 2, False),
            ("two processes, each match's seats apart", 2, True),
        ):
            with ExitStack() as stack:
                db = cluster.new_database()
                urls, processes = zip(*(stack.enter_context(server(db)) for _ in range(count)), strict=True)
                run(Load(urls, played, matches=4, apart=apart))
                load = run(Load(urls, played, matches=50, apart=apart, watched=processes))
            cost = f"{load.cpu / len(load.waits) * 1000:.2f} ms of the servers' CPU each"
            yield row(f"Server on PostgreSQL, 50 matches, {measure}", f"{load.rate:,.0f}", cost)
    finally:
        cluster.remove()
