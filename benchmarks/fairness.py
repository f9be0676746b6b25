"""What a bystander waits while another client, at the same address, loads the server."""

import asyncio
import sqlite3
import statistics
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import orjson

from benchmarks.floods import FLOODS
from benchmarks.load import Table, http_client, open_socket, run
from benchmarks.rows import row
from benchmarks.scripts import Script, scripts
from benchmarks.servers import server

_ACTIONS = 80
_LONG_MATCH = 20_000
_THINKING = 0.03


async def _timed(step: Callable[[], Awaitable[object]]) -> float:
    await asyncio.sleep(_THINKING)
    began = time.perf_counter()
    await step()
    return (time.perf_counter() - began) * 1000


async def _bystander(url: str, played: list[Script]) -> list[float]:
    async with http_client() as http:
        table = await Table.seat(http, [url], played)
    waits = [
        await _timed(lambda: table.take(table.steps.pop(0))) for _ in range(min(_ACTIONS, len(table.steps)))
    ]
    await table.close()
    return waits


@contextmanager
def _flood(name: str, url: str) -> Iterator[None]:
    with subprocess.Popen(
        [sys.executable, "-m", "benchmarks.floods", name, url], stdout=subprocess.PIPE
    ) as flood:
        try:
            flood.stdout.readline()
            yield
            assert flood.poll() is None, "The flood ended early."
        finally:
            flood.kill()


async def _player_of_a_watched_match(url: str) -> list[float]:
    """Its actions from when the first watcher connects until that one has the whole log."""
    async with http_client() as http:
        wanted = {"game": "climb", "scenario": "floor-1", "watchers": True}
        opened = (await http.post(f"{url}/api/matches", json=wanted)).json()
        sent = {"invite": opened["invites"]["player"], "name": "player"}
        token = (await http.post(f"{url}/api/matches/{opened['match']}/join", json=sent)).json()["token"]
    socket, acts = await open_socket(url, opened["match"], token=token), iter(range(10**9))

    async def act() -> None:
        action = {"do": "switch_set", "unit": 1, "set": 2 - (number := next(acts)) % 2}
        await socket.send(orjson.dumps({"type": "act", "request": str(number), "action": action}), text=True)
        while not (text := await socket.recv(decode=False)).startswith(b'{"type":"accepted"'):
            assert not text.startswith(b'{"type":"error"'), text

    async def watch() -> None:
        async with http_client() as http:
            (await http.get(f"{url}/api/matches/{opened['match']}/log")).raise_for_status()

    for _ in range(_LONG_MATCH):
        await act()
    watching, waits = asyncio.create_task(watch()), []
    while not watching.done():
        waits.append(await _timed(act))
    await asyncio.gather(watching, socket.close())
    return waits


async def _reader_of_a_locked_database(url: str, db: Path, played: list[Script]) -> list[float]:
    """No action can be committed then, so it reads its view while another match's action waits."""
    async with http_client() as http:
        reader, other = [await Table.seat(http, [url], played) for _ in range(2)]
        route = f"{url}/api/matches/{reader.match}/view"
        http.headers["Authorization"] = f"Bearer {reader.tokens['blue']}"

        async def read() -> None:
            (await http.get(route)).raise_for_status()

        with closing(sqlite3.connect(db, isolation_level=None)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            await other.sockets[other.steps[0].seat].send(other.steps[0].message, text=True)
            waits = [await _timed(read) for _ in range(2 * _ACTIONS)]
    await asyncio.gather(reader.close(), other.close())
    return waits


def bystanders(folder: Path) -> Iterator[str]:
    played = scripts(folder)
    with server(folder / "idle.db", played) as one:
        yield _row("nobody else is there", run(_bystander(one.url, played)))
    for number, name in enumerate(FLOODS):
        with server(folder / f"flood-{number}.db", played) as one, _flood(name, one.url):
            yield _row(name, run(_bystander(one.url, played)), f", in {one.megabytes:.0f} MB")
    with server(folder / "long.db", played) as one:
        yield _row(
            f"their match of {_LONG_MATCH:,} events is first watched",
            run(_player_of_a_watched_match(one.url)),
        )
    with server(db := folder / "locked.db", played) as one:
        waits = run(_reader_of_a_locked_database(one.url, db, played))
        yield _row("another process holds SQLite's write lock", waits, what="view")


def _row(load: str, waits: list[float], note: str = "", what: str = "action") -> str:
    median = statistics.median(waits)
    measure, beside = f"A bystander's median {what} while {load}", f"{max(waits):.0f} ms at worst{note}"
    return row(measure, f"{median:.0f} ms", beside, target="under 60 ms", met=median < 60)
