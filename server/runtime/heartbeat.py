"""The server's time, and its share in the heartbeat."""

import asyncio
import time

from tactics.application.content.registry import GAMES
from tactics.application.matches.blocking_runtime import Runtime
from tactics.application.storage import clock_and_outages
from tactics.application.storage.clock_and_outages import BEAT, STALL
from tactics.application.storage.game_outages import game_outages, note_playable_games
from tactics.application.storage.records import Outage

_LISTEN = 2 * BEAT
"""How long a starting server waits for another's heartbeat."""


class Heartbeat:
    def __init__(self, runtime: Runtime) -> None:
        self.outages: list[Outage] = []
        self.game_outages: dict[str, list[Outage]] = {}
        self._call = runtime.call
        self._beat = 0
        self._offset = 0
        self._beating: asyncio.Task[None] | None = None

    @property
    def time(self) -> int:
        """The referee's time, which no wall clock can move."""
        return self._offset + _monotonic()

    @property
    def is_fresh(self) -> bool:
        """Whether the database has lately taken a write. No outage can have begun since."""
        return self.time - self._beat < STALL

    async def now(self) -> int:
        """A time no earlier than the call, before which every outage is known."""
        asked = self.time
        while asked - self._beat >= STALL:
            await self.beat()
        if not self.is_fresh:  # that heartbeat was itself held up. On a busy machine every one could be.
            await self.beat()
        return min(self.time, self._beat + STALL - 1)

    async def start(self) -> None:
        """Takes the time from another server's heartbeat. If none comes, there has been an outage."""
        if await self._call(clock_and_outages.has_heartbeat):
            last, give_up = await self._call(clock_and_outages.last_beat), _monotonic() + _LISTEN
            while last == await self._call(clock_and_outages.last_beat):
                if _monotonic() >= give_up:
                    await self._call(clock_and_outages.end_outage, last, _LISTEN)
                else:
                    await asyncio.sleep(0.02)
        self._offset = await self._call(clock_and_outages.last_beat) - _monotonic()
        await self.beat()
        await self._call(note_playable_games, GAMES.works, self.time)
        self.game_outages = await self._call(game_outages)

    async def beat(self) -> None:
        """Writes a heartbeat. Concurrent callers share one write, and its failure."""
        if not self._beating or self._beating.done():
            self._beating = asyncio.create_task(self._beat_once())
        await asyncio.shield(self._beating)

    async def _beat_once(self) -> None:
        latest = await self._call(clock_and_outages.beat, self.time)
        offset = latest - _monotonic()  # not before the answer, or a slow one would set the time ahead
        self.outages += await self._call(
            clock_and_outages.outages, self.outages[-1].began if self.outages else 0
        )
        self._beat, self._offset = latest, max(self._offset, offset)


def _monotonic() -> int:
    return int(time.monotonic() * 1000)
