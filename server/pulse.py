"""The server's time, and its share in the heartbeat."""

import asyncio
import time

from tactics.hosting import outages
from tactics.hosting.outages import STALL, Outage
from tactics.server.desk import Desk
from tactics.store import Store


class Pulse:
    def __init__(self, desk: Desk) -> None:
        self.outages: list[Outage] = []
        self._desk = desk
        self._beat = 0
        self._beat_at = 0.0
        self._beating: asyncio.Task[None] | None = None

    @property
    def time(self) -> int:
        """Unix milliseconds by the database's clock, so that servers agree whatever their own say."""
        return self._beat + int((time.monotonic() - self._beat_at) * 1000)

    async def now(self) -> int:
        """The time, once every outage before it is known. None can have begun since a recent heartbeat."""
        while self.time - self._beat >= STALL:  # a heartbeat may itself be held up by an outage
            await self.beat()
        return self.time

    async def start(self) -> None:
        """Waits to learn if another server is beating. If none is, the time since the last was an outage."""
        desk = self._desk
        last = await desk.call(outages.last_beat)
        give_up = time.monotonic() + STALL / 1000  # in case the clock was set back
        while last and time.monotonic() < give_up and last == await desk.call(outages.last_beat):
            if await desk.call(Store.now) > last + STALL:
                break
            await asyncio.sleep(0.05)
        await self.beat()

    async def beat(self) -> None:
        """Those who ask at one moment share one heartbeat, and its failure."""
        if not self._beating or self._beating.done():
            self._beating = asyncio.create_task(self._beat_once())
        await asyncio.shield(self._beating)

    async def _beat_once(self) -> None:
        beat = await self._desk.call(Store.now)
        beat_at = time.monotonic()  # not before, or a slow answer would set the time ahead
        await self._desk.call(outages.beat, beat)
        self.outages += await self._desk.call(
            outages.read_outages, self.outages[-1].began if self.outages else 0
        )
        self._beat, self._beat_at = beat, beat_at
