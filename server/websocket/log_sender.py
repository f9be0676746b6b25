"""Sends a socket its seat's log from a cursor, with the story and the heartbeats."""

import asyncio
import math

import orjson

from tactics.application.content.registry import GAMES
from tactics.application.protocol.requests import Hello
from tactics.domain.canonical_json import Json
from tactics.domain.game import WATCHER
from tactics.projections.story import Players, SeatLogNarrator, players_of
from tactics.server.errors import log
from tactics.server.runtime.work_sharing import Payer
from tactics.server.seat_access import SeatAccess
from tactics.server.settings import PROTOCOL
from tactics.server.websocket.json_socket import JsonSocket

_FEW_LINES = 4
_BEAT_GRID = 0.125
"""Seconds. Heartbeats fall due on these marks, since waking the process costs more than sending one."""


class LogSender:
    """Most news is sent by `on_news` itself. It wakes the task in `follow` for whatever may have to wait."""

    def __init__(self, socket: JsonSocket, access: SeatAccess, hello: Hello, reader: Payer) -> None:
        self._socket = socket
        self._access = access
        self._feed, self._identity = access.feed, access.identity
        self._work, self._reader = access.state.runtime.work, reader
        self._cursor = hello.after
        self._wants_story = hello.story
        self._narrator: SeatLogNarrator | None = None
        self._players: Players = {}
        self._sending = asyncio.Lock()
        self._is_behind = asyncio.Event()
        self._is_behind.set()  # so that nothing is sent before `follow` begins
        self._was_held = False
        """As the client was last told."""
        self._is_time_to_beat = False
        self._beat_timer: asyncio.TimerHandle | None = None

    async def welcome(self) -> None:
        welcome = {"type": "welcome", "protocol": PROTOCOL, "seat": self._identity.seat}
        last = self._feed.heads[self._identity.audience]
        await self._socket.send(welcome | {"last": last} | self._status())
        if self._wants_story:
            await self._work.in_turn(self._reader, self._send_story_so_far())

    async def follow(self) -> None:
        self._schedule_beat()
        try:
            while True:
                await self._is_behind.wait()
                self._is_behind.clear()
                await self.catch_up()
                if self._owes_beat:
                    await self._socket.send(self._beat())
        finally:
            assert self._beat_timer
            self._beat_timer.cancel()
            self._is_behind.set()

    def on_news(self) -> None:
        """It runs inside the commit that brought the news, so it must be quick and not fail."""
        lines = self._lines_to_send_at_once()
        if lines is None:
            self._is_behind.set()
            return
        self._socket.write(*self._feed.signed(lines))
        self._cursor += len(lines)
        if self._owes_beat:
            self._socket.write(self._beat())

    async def catch_up(self) -> None:
        """Returns once all the lines so far have been sent."""
        self._feed.check(self._identity)
        if unsent := self._unsent:
            sending = self._send_lines()
            await (self._work.in_turn(self._reader, sending) if self._needs_turn(unsent) else sending)

    @property
    def _unsent(self) -> int:
        return self._feed.heads[self._identity.audience] - self._cursor

    def _needs_turn(self, unsent: int) -> bool:
        """A seat's few sockets are told of an action at once. Watchers can be many, and a backlog long."""
        return unsent > _FEW_LINES or self._identity.seat == WATCHER

    def _lines_to_send_at_once(self) -> list[bytes] | None:
        """None if they are left to `follow`. So is a story, which runs the game's code."""
        is_busy = self._is_behind.is_set() or self._sending.locked() or not self._socket.is_writable
        if is_busy or not self._feed.admits(self._identity):
            return None
        if not (unsent := self._unsent):
            return []
        if self._narrator or self._needs_turn(unsent):
            return None
        return self._feed.recent_lines(self._identity, self._cursor)

    async def _send_lines(self) -> None:
        async with self._sending:
            while lines := await self._feed.lines(self._identity, self._cursor):
                await self._socket.send(*self._feed.signed(lines), *self._story(lines))
                self._cursor += len(lines)
                if self._unsent:
                    await self._work.pause()

    def _status(self) -> Json:
        self._was_held = self._feed.is_held
        return self._feed.status(self._identity)

    @property
    def _owes_beat(self) -> bool:
        return self._is_time_to_beat or self._was_held != self._feed.is_held

    def _beat(self) -> Json:
        self._schedule_beat()
        return {"type": "heartbeat"} | self._status()

    def _schedule_beat(self) -> None:
        if self._beat_timer:
            self._beat_timer.cancel()
        loop, seconds = asyncio.get_running_loop(), self._access.state.limits.heartbeat_seconds
        due = math.ceil((loop.time() + seconds) / _BEAT_GRID) * _BEAT_GRID
        self._is_time_to_beat, self._beat_timer = False, loop.call_at(due, self._on_beat_timer)

    def _on_beat_timer(self) -> None:
        self._is_time_to_beat = True
        self.on_news()

    async def _send_story_so_far(self) -> None:
        game, self._players = await self._access.read(
            lambda live: (live.match.opened.game, players_of(live.match))
        )
        self._narrator, n = SeatLogNarrator(GAMES[game].narrator), -1
        while lines := await self._feed.lines(self._identity, n, min(20, self._cursor - n)):
            await self._socket.send(*self._story(lines))
            await self._work.pause()
            n += len(lines)

    def _story(self, lines: list[bytes]) -> list[Json]:
        if not (narrator := self._narrator):
            return []
        if live := self._access.live:
            self._players = players_of(live.match)
        told = [
            {"n": line["n"]} | _paragraph(narrator, line, self._players) for line in map(orjson.loads, lines)
        ]
        return [{"type": "story", "lines": [each for each in told if each["sentences"]]}]


def _paragraph(narrator: SeatLogNarrator, line: Json, players: Players) -> Json:
    """A fault in a game's wording would otherwise close every socket that reached this line."""
    try:
        return narrator.add(line, players)
    except Exception:
        log.exception("story_not_told")
        return {"sentences": ["The game could not put this into words."], "units": []}
