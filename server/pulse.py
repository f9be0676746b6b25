"""The server's time, and its share in the heartbeat."""

import asyncio
import time

from tactics.hosting import outages
from tactics.hosting.outages import BEAT, STALL, Outage
from tactics.server.desk import Desk

_LISTEN = 2 * BEAT
"""How long a starting server waits for another's heartbeat."""


class Pulse:
    def __init__(self, desk: Desk) -> None:
        self.outages: list[Outage] = []
        self._desk = desk
        self._beat = 0
        self._offset = 0
        self._beating: asyncio.Task[None] | None = None

    @property
    def time(self) -> int:
        """The referee's time, which no wall clock can move."""
        return self._offset + _monotonic()

    async def now(self) -> int:
        """The time, once every outage before it is known. None can have begun since a recent heartbeat."""
        while self.time - self._beat >= STALL:  # a heartbeat may itself be held up by an outage
            await self.beat()
        return self.time

    async def start(self) -> None:
        """Takes the time from another server's heartbeat. If none comes, there has been an outage."""
        desk = self._desk
        if await desk.call(outages.has_beaten):
            last, give_up = await desk.call(outages.last_beat), _monotonic() + _LISTEN
            while last == await desk.call(outages.last_beat):
                if _monotonic() >= give_up:
                    await desk.call(outages.end_outage, last, _LISTEN)
                else:
                    await asyncio.sleep(0.02)
        self._offset = await desk.call(outages.last_beat) - _monotonic()
        await self.beat()

    async def beat(self) -> None:
        """Those who ask at one moment share one heartbeat, and its failure."""
        if not self._beating or self._beating.done():
            self._beating = asyncio.create_task(self._beat_once())
        await asyncio.shield(self._beating)

    async def _beat_once(self) -> None:
        latest = await self._desk.call(outages.beat, self.time)
        offset = latest - _monotonic()  # not before the answer, or a slow one would set the time ahead
        self.outages += await self._desk.call(
            outages.read_outages, self.outages[-1].began if self.outages else 0
        )
        self._beat, self._offset = latest, max(self._offset, offset)


def _monotonic() -> int:
    return int(time.monotonic() * 1000)
