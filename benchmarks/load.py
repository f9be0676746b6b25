"""Many matches at once, each with two sockets and one action in flight."""

import asyncio
import gc
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import httpx
import orjson
import psutil
from websockets.asyncio.client import ClientConnection, connect

from tactics.application.logs.reading import read_log
from tactics.application.verification.replay import replay_events
from tactics.domain.dice import commitment
from tactics.projections.logs import SeatLogWriter

SEATS = ("blue", "red")


class Step(NamedTuple):
    seat: str
    message: bytes
    lines: dict[str, int]
    """How many each seat is told."""


class Script(NamedTuple):
    commitment: str
    nonces: dict[str, str]
    steps: list[Step]

    @classmethod
    def of(cls, log: Path) -> "Script":
        writers, steps = [SeatLogWriter(seat) for seat in SEATS], []
        for match, event in replay_events(read_log(log)):
            if event is match.opened:
                match.watch(SEATS)
            told = {writer.seat: len(writer.tell(match, event)) for writer in writers}
            if event.type == "acted":
                sent = {"type": "act", "request": event.request, "action": event.action}
                steps.append(Step(event.seat, orjson.dumps(sent), told))
        nonces = {seat: joined.nonce for seat, joined in match.joined.items()}
        return cls(commitment(bytes.fromhex(match.opened.secret)), nonces, steps)


Table = tuple[list[Step], dict[str, ClientConnection]]


@dataclass
class Load:
    """Flat out, whole matches are timed. At a `pace`, each is first played some of the way."""

    urls: Sequence[str]
    scripts: list[Script]
    matches: int
    pace: float = 0
    seconds: float = 300
    apart: bool = False
    watched: Sequence[psutil.Process] = ()

    waits: list[float] = field(default_factory=list)
    rate: float = 0
    cpu: float = 0

    async def run(self) -> None:
        async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
            tables = [await self._seat(http, number) for number in range(self.matches)]
        if self.pace:
            for first in range(0, len(tables), 50):
                await asyncio.gather(*(self._lead_in(n, tables[n]) for n in range(first, first + 50)))
        gc.collect()
        gc.disable()  # or this process's pauses would pass for the server's
        began, cpu = time.perf_counter(), self._cpu()
        await asyncio.gather(*(self._play(table, began, n / len(tables)) for n, table in enumerate(tables)))
        self.rate, self.cpu = len(self.waits) / (time.perf_counter() - began), self._cpu() - cpu
        gc.enable()
        await asyncio.gather(*(socket.close() for _, sockets in tables for socket in sockets.values()))

    def _cpu(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.watched)

    async def _seat(self, http: httpx.AsyncClient, number: int) -> Table:
        urls = [self.urls[(number + place * self.apart) % len(self.urls)] for place in range(len(SEATS))]
        opened = (await http.post(f"{urls[0]}/api/matches", json={"game": "versus"})).json()
        route = f"/api/matches/{opened['match']}"
        committed = (await http.get(urls[0] + route)).json()["commitment"]
        [script] = (each for each in self.scripts if each.commitment == committed)
        tokens, sockets = {}, {}
        for seat, url in zip(SEATS, urls, strict=True):
            sent = {"invite": opened["invites"][seat], "name": seat, "nonce": script.nonces[seat]}
            tokens[seat] = (await http.post(f"{url}{route}/join", json=sent)).json()["token"]
        for seat, url in zip(SEATS, urls, strict=True):
            address = f"ws{url.removeprefix('http')}{route}/live"
            sockets[seat] = await connect(
                address, compression=None, proxy=None, ping_interval=None, max_queue=None
            )
            await sockets[seat].send(orjson.dumps({"token": tokens[seat]}), text=True)
            await _hear(sockets[seat], lines=1 + len(SEATS), answer=False)
        return list(script.steps), sockets

    async def _lead_in(self, number: int, table: Table) -> None:
        """Up to 80 actions, so that some matches are still marching and others fighting."""
        steps, sockets = table
        spare = len(steps) - int(self.seconds / self.pace) - 1
        for _ in range(2 + number * 37 % max(1, min(80, spare - 2))):
            await _take(steps.pop(0), sockets)

    async def _play(self, table: Table, began: float, phase: float) -> None:
        steps, sockets = table
        for number, step in enumerate(steps):
            # A paced wait counts from when the action was due, so that a stall can't hide any.
            due = began + (number + phase) * self.pace if self.pace else time.perf_counter()
            if due > began + self.seconds:
                return
            if self.pace:
                await asyncio.sleep(due - time.perf_counter())
            await _take(step, sockets)
            self.waits.append(time.perf_counter() - due)


async def _take(step: Step, sockets: dict[str, ClientConnection]) -> None:
    await sockets[step.seat].send(step.message, text=True)
    for seat, socket in sockets.items():
        await _hear(socket, step.lines[seat], answer=seat == step.seat)


async def _hear(socket: ClientConnection, lines: int, answer: bool) -> None:
    while lines or answer:
        message = orjson.loads(await socket.recv(decode=False))
        assert message["type"] != "error", message
        # On an overloaded machine the server stalls, and credits the time.
        if "hash" in message and [fact["fact"] for fact in message.get("facts", [])] != ["credited"]:
            lines -= 1
        answer = answer and message["type"] != "accepted"
