"""Real servers under load: durable, fogged and signed, until both seats are told."""

import statistics
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.load import Load, run
from benchmarks.rows import at_least, interleaved, peer, row
from benchmarks.scripts import Script, scripts
from benchmarks.servers import Server, server
from tests.server.cluster import Cluster, find_programs

LIVE_MATCHES = 2500
CROWDS = ((LIVE_MATCHES, 5), (1000, 2), (1500, 2), (LIVE_MATCHES, 2))
"""How many of them play, and the seconds between the actions of each."""


def _flat_out(servers: list[Server], played: list[Script], *, apart: bool = False) -> Load:
    """The grid's 600 actions are all alike, so some seconds of them will do."""
    return run(Load(servers, played, 50, seconds=4 if played[0].game == "grid" else 300, apart=apart).run())


def _boardgame_io(*database: str) -> float:
    return peer("boardgame-server.js", "actions_per_s", "50", *database)


def flat_out(folder: Path) -> Iterator[str]:
    grid, versus = scripts(folder, "grid"), scripts(folder)
    with server(folder / "grid.db", grid) as of_grid, server(folder / "versus.db", versus) as of_versus:
        run(Load([of_grid], grid, 4).run())
        run(Load([of_versus], versus, 4).run())
        rates = interleaved(
            3,
            grid=lambda: _flat_out([of_grid], grid).rate,
            theirs=_boardgame_io,
            versus=lambda: _flat_out([of_versus], versus).rate,
        )
    theirs = "boardgame.io in memory", rates["theirs"]
    yield at_least("Server, 50 grid matches flat out, actions a second", rates["grid"], *theirs, 0.75)
    yield at_least("Server, 50 Versus matches flat out, the same", rates["versus"], *theirs, 0.4)


def crowd(folder: Path) -> Iterator[str]:
    with server(folder / "crowd.db", scripts(folder)) as one:
        loads = run(Load([one], scripts(folder), LIVE_MATCHES, pace=2, seconds=15).run_at(CROWDS))
    for load in loads:
        matches, pace = load.matches, load.pace
        p99, longest = statistics.quantiles(load.waits, n=100)[98] * 1000, max(load.waits) * 1000
        measure = f"Server with {LIVE_MATCHES:,} Versus matches, {matches:,} acting every {pace} s: p99"
        beside = f"{longest:,.0f} ms at worst, {load.megabytes:,.0f} MB, {_cost(load)}"
        met = longest < 100 and load.megabytes < 1000
        yield row(measure, f"{p99:,.0f} ms", beside, target="under 100 ms at worst, and 1 GB", met=met)


def workers(folder: Path) -> Iterator[str]:
    played = scripts(folder)
    with (
        server(folder / "one.db", played) as one,
        server(folder / "two.db", played, "--workers=2") as two,
    ):
        rates = interleaved(
            3, two=lambda: _flat_out([two], played).rate, one=lambda: _flat_out([one], played).rate
        )
    ratio = f"{rates['two'] / rates['one']:.2f}"
    measure = "Server with two workers, 50 Versus matches flat out"
    yield row(measure, f"{rates['two']:,.0f}", f"{rates['one']:,.0f}, one worker", ratio)


def on_postgres(folder: Path) -> Iterator[str]:
    if not (programs := find_programs()):
        yield row("Server on PostgreSQL", "not installed")
        return
    cluster, grid, versus = Cluster(programs), scripts(folder, "grid"), scripts(folder)
    cluster.start()
    try:
        with server(cluster.new_database(), grid) as one:
            run(Load([one], grid, 4).run())
            theirs = lambda: _boardgame_io(cluster.new_database())  # noqa: E731
            rates = interleaved(1, ours=lambda: _flat_out([one], grid).rate, theirs=theirs)
        measure = "Server on PostgreSQL, 50 grid matches"
        yield at_least(measure, rates["ours"], "boardgame.io with bgio-postgres", rates["theirs"], 1.5)
        for measure, count, apart in (
            ("one process", 1, False),
            ("two processes, each match on one", 2, False),
            ("two processes, each match's seats apart", 2, True),
        ):
            with ExitStack() as stack:
                db = cluster.new_database()
                servers = [stack.enter_context(server(db, versus)) for _ in range(count)]
                run(Load(servers, versus, 4, apart=apart).run())
                load = _flat_out(servers, versus, apart=apart)
            yield row(f"Server on PostgreSQL, 50 Versus matches, {measure}", f"{load.rate:,.0f}", _cost(load))
    finally:
        cluster.remove()


def _cost(load: Load) -> str:
    return f"{load.cpu:.2f} ms of server CPU each"
