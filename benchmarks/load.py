"""Many matches at once, each with a socket for each seat and one action in flight."""

import asyncio
import gc
import time
from collections.abc import Coroutine, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

import httpx
import orjson
from uvicorn.loops.auto import auto_loop_factory
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.scripts import Script, Step
from benchmarks.servers import Server

T = TypeVar("T")


def run(work: Coroutine[Any, Any, T]) -> T:
    with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
        return runner.run(asyncio.wait_for(work, 900))


def http_client() -> httpx.AsyncClient:
    return httpx.AsyncClient(trust_env=False, timeout=60)


async def open_socket(url: str, match: str, **hello: object) -> ClientConnection:
    address = f"ws{url.removeprefix('http')}/api/matches/{match}/live"
    socket = await connect(
        address,
        compression=None,
        proxy=None,
        ping_interval=None,
        max_queue=None,
        max_size=None,
        open_timeout=60,
    )
    await socket.send(orjson.dumps(hello), text=True)
    return socket


class Table(NamedTuple):
    match: str
    steps: list[Step]
    tokens: dict[str, str]
    sockets: dict[str, ClientConnection]
    last: dict[str, bytes]
    """The latest line that each seat was told."""

    @classmethod
    async def seat(
        cls,
        http: httpx.AsyncClient,
        urls: Sequence[str],
        scripts: list[Script],
        key: str | None = None,
        **options: object,
    ) -> "Table":
        """Opens a match, and joins it. The seats take the URLs in turn."""
        wanted = {"game": scripts[0].game, "options": options}
        opened = (await http.post(f"{urls[0]}/api/matches", json=wanted)).json()
        route = f"/api/matches/{opened['match']}"
        committed = (await http.get(urls[0] + route)).json()["commitment"]
        [script] = (each for each in scripts if each.commitment == committed)
        table = cls(opened["match"], list(script.steps), {}, {}, {})
        places = {seat: urls[place % len(urls)] for place, seat in enumerate(script.nonces)}
        for seat, url in places.items():
            sent = {"invite": opened["invites"][seat], "name": seat, "nonce": script.nonces[seat], "key": key}
            table.tokens[seat] = (await http.post(f"{url}{route}/join", json=sent)).json()["token"]
        for seat, url in places.items():
            table.sockets[seat] = await open_socket(url, table.match, token=table.tokens[seat])
            await table.hear(seat, lines=1 + len(places), answer=False)
        return table

    async def take(self, step: Step) -> None:
        """Returns once the action is accepted and every seat has its lines."""
        await self.sockets[step.seat].send(step.message, text=True)
        for seat in self.sockets:
            await self.hear(seat, step.lines[seat], answer=seat == step.seat)

    async def hear(self, seat: str, lines: int, answer: bool) -> None:
        """It parses nothing, so that this process keeps ahead of the server."""
        while lines or answer:
            text = await self.sockets[seat].recv(decode=False)
            assert not text.startswith(b'{"type":"error"'), text
            if text.startswith(b'{"n":'):
                self.last[seat] = text
                lines -= b'"fact":"credited"' not in text  # an overloaded machine can stall the server
            answer = answer and not text.startswith(b'{"type":"accepted"')

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets.values()))


@dataclass
class Load:
    """Flat out, whole matches are timed. At a `pace`, each is first played some of the way."""

    servers: Sequence[Server]
    scripts: list[Script]
    matches: int
    pace: float = 0
    seconds: float = 300
    apart: bool = False

    waits: list[float] = field(default_factory=list)
    rate: float = 0
    cpu: float = 0
    """The servers' milliseconds for each action."""
    megabytes: float = 0

    async def run(self) -> "Load":
        [measured] = await self.run_at([(self.matches, self.pace)])
        return measured

    async def run_at(self, stages: Sequence[tuple[int, float]]) -> list["Load"]:
        """Seats the matches once. Each stage says how many of them play on, and at what pace."""
        # Seating thousands takes minutes, in which the first must not run out of time.
        options = {"clock": 10**5, "setup_clock": "off"} if self.pace else {}
        async with http_client() as http:
            seat = partial(Table.seat, http, scripts=self.scripts, **options)
            tables = [await seat(self._urls(number)) for number in range(self.matches)]
        for first in range(0, len(tables) if self.pace else 0, 50):
            some = enumerate(tables[first : first + 50], first)
            await asyncio.gather(*(self._lead_in(*each, len(stages)) for each in some))
        loads = [replace(self, matches=matches, pace=pace, waits=[]) for matches, pace in stages]
        for load in loads:
            await load.measure(tables[: load.matches])
        await asyncio.gather(*(table.close() for table in tables))
        return loads

    async def measure(self, tables: list[Table]) -> None:
        gc.collect()
        gc.disable()  # or this process's pauses would pass for the server's
        began, cpu = time.perf_counter(), self._cpu()
        await asyncio.gather(*(self._play(table, began, n / len(tables)) for n, table in enumerate(tables)))
        self.rate = len(self.waits) / (time.perf_counter() - began)
        self.cpu = (self._cpu() - cpu) / len(self.waits) * 1000
        self.megabytes = sum(server.megabytes for server in self.servers)
        gc.enable()

    def _cpu(self) -> float:
        return sum(server.cpu for server in self.servers)

    def _urls(self, number: int) -> list[str]:
        return [self.servers[(number + place) % len(self.servers)].url for place in range(1 + self.apart)]

    async def _lead_in(self, number: int, table: Table, stages: int) -> None:
        """Up to 80 actions, so that some matches are still marching and others fighting."""
        spare = len(table.steps) - stages * (int(self.seconds / self.pace) + 1)
        for _ in range(2 + number * 37 % max(1, min(80, spare - 2))):
            await table.take(table.steps.pop(0))

    async def _play(self, table: Table, began: float, phase: float) -> None:
        for number in range(len(table.steps)):
            # A paced wait counts from when the action was due, so that a stall can't hide any.
            due = began + (number + phase) * self.pace if self.pace else time.perf_counter()
            if due > began + self.seconds:
                return
            if self.pace:
                await asyncio.sleep(due - time.perf_counter())
            await table.take(table.steps.pop(0))
            self.waits.append(time.perf_counter() - due)
