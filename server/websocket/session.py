"""Streams a seat's log from a cursor, and takes its actions and questions."""

import asyncio
import math
from contextlib import nullcontext
from typing import Self

import orjson

from tactics.application.content.registry import GAMES
from tactics.application.matches.blocking_runtime import Arrival
from tactics.application.protocol.requests import (
    ActionsMessage,
    ActMessage,
    AskMessage,
    DrawingRequest,
    Hello,
)
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal, unknown
from tactics.domain.game import WATCHER
from tactics.projections.story import Players, SeatLogNarrator, players_of
from tactics.server.app_state import ServerState
from tactics.server.cache.match_cache import CachedMatch
from tactics.server.errors import log
from tactics.server.rate_limits import too_many_sockets
from tactics.server.runtime.work_sharing import Payer
from tactics.server.seat_access import SeatAccess
from tactics.server.settings import PROTOCOL
from tactics.server.websocket.json_socket import JsonSocket, error_message, parse_message
from tactics.server.websocket.tasks import cancel_all, first_of

_FEW_LINES = 4
_BEAT_GRID = 0.125
"""Seconds. Heartbeats fall due on these marks, since waking the process costs more than sending one."""
_TIMER_SLACK = 0.05
"""A timer may be a tick early: 16 ms on Windows."""
_READ_AHEAD = 8
"""The most requests of one socket that wait for their replies."""


class Session:
    """One socket, once its hello has said whose it is."""

    def __init__(self, socket: JsonSocket, access: SeatAccess, hello: Hello, reader: Payer) -> None:
        self._socket = socket
        self._access = access
        self._feed = access.feed
        self._hello = hello
        self._cursor = hello.after
        self._narrator: SeatLogNarrator | None = None
        self._players: Players = {}
        self._sending = asyncio.Lock()
        self._replies: asyncio.Queue[Json | asyncio.Task[Json]] = asyncio.Queue(_READ_AHEAD)
        self._unsent = 0
        self._was_held = False
        """As the client was last told."""
        self._questions: set[asyncio.Task[Json]] = set()
        self._work = access.state.runtime.work
        self._reader, self._player = reader, reader._replace(lane="play")

    @classmethod
    async def open(
        cls, socket: JsonSocket, state: ServerState, match: CachedMatch, client: str, first: bytes
    ) -> Self:
        sent = socket.read(first)
        if sent.get("protocol", PROTOCOL) != PROTOCOL:
            raise Refusal("bad_protocol", f"This server speaks protocol {PROTOCOL}.")
        hello = parse_message(Hello, sent)
        access = await SeatAccess.authenticate(state, match, hello.token)
        await access.begin_reading()
        await access.feed.check_line(access.identity, hello.after, hello.hash)
        return cls(socket, access, hello, Payer(client, "read", match.id, access.seat))

    async def run(self) -> None:
        identity, seat = self._access.identity, self._access.seat
        limit = self._access.state.limits.sockets_per_seat
        if seat != WATCHER and self._feed.count(seat) >= limit:
            raise too_many_sockets(limit, "for one seat")
        presence, match = self._access.state.presence, self._reader.match
        is_present = nullcontext() if seat == WATCHER else presence.connected(match, seat)
        with self._feed.reading(identity) as news, is_present:
            welcome = {"type": "welcome", "protocol": PROTOCOL, "seat": seat}
            last = self._feed.heads[identity.audience]
            await self._socket.send(welcome | {"last": last} | self._status())
            if self._hello.story:
                await self._work.in_turn(self._reader, self._send_story_so_far())
            extra = [presence.follow(match, self._socket.send)] if self._hello.presence else []
            await first_of(self._listen(), self._send_replies(), self._follow(news), *extra)

    async def _follow(self, news: asyncio.Event) -> None:
        loop, seconds = asyncio.get_running_loop(), self._access.state.limits.heartbeat_seconds
        while True:
            beat_at = math.ceil((loop.time() + seconds) / _BEAT_GRID) * _BEAT_GRID
            timer = loop.call_at(beat_at, news.set)
            try:
                while loop.time() < beat_at - _TIMER_SLACK and self._was_held == self._feed.is_held:
                    await self._send_news()
                    await news.wait()
                    news.clear()
            finally:
                timer.cancel()
            await self._send_news({"type": "heartbeat"} | self._status())

    def _status(self) -> Json:
        self._was_held = self._feed.is_held
        return self._feed.status(self._access.identity)

    async def _send_news(self, *then: Json) -> None:
        """A seat's few sockets are told of an action at once. Watchers can be many, and a backlog long."""
        identity = self._access.identity
        unsent = self._feed.heads[identity.audience] - self._cursor
        if unsent > (0 if identity.seat == WATCHER else _FEW_LINES):
            await self._work.in_turn(self._reader, self._flush(then))
        else:
            await self._flush(then)

    async def _flush(self, then: tuple[Json, ...]) -> None:
        """Sends the new lines. The messages in `then` follow them, and share their last write."""
        feed, identity = self._feed, self._access.identity
        feed.check(identity)
        if self._cursor != feed.heads[identity.audience]:
            async with self._sending:
                while lines := await feed.lines(identity, self._cursor):
                    told: list[bytes | Json] = [*feed.signed(lines), *self._story(lines)]
                    if self._cursor + len(lines) < feed.heads[identity.audience]:
                        await self._socket.send(*told)
                        await self._work.pause()
                    else:
                        await self._socket.send(*told, *then)
                        then = ()
                    self._cursor += len(lines)
        if then:
            await self._socket.send(*then)

    async def _listen(self) -> None:
        """It reads on while a question is being answered, so that an action behind one is not held up."""
        work, arrivals = self._work, self._access.state.runtime.arrivals
        try:
            while True:
                text = await self._socket.receive()
                # Parsing must wait for its turn too. A message that only looks like an action gains nothing.
                if b'"act"' in text:
                    with arrivals.waiting(self._player.match, self._player.client) as arrival:
                        answer = await work.in_turn(self._player, self._answer_or_error(text, arrival))
                    await (self._queue_reply(answer) if self._unsent else self._send_reply(answer))
                else:
                    await work.take_turn(self._reader)
                    self._questions.add(task := asyncio.create_task(self._answer_question(text)))
                    task.add_done_callback(self._questions.discard)
                    await self._queue_reply(task)
                    await asyncio.sleep(0)  # for it to take its view, before a later action changes that
        finally:
            cancel_all(self._questions)

    async def _answer_question(self, text: bytes) -> Json:
        return await self._work.metered(self._reader, self._answer_or_error(text, None))

    async def _queue_reply(self, reply: Json | asyncio.Task[Json]) -> None:
        self._unsent += 1
        await self._replies.put(reply)

    async def _send_replies(self) -> None:
        """In the order of the requests."""
        while True:
            await self._send_reply(await self._replies.get())
            self._unsent -= 1

    async def _send_reply(self, reply: Json | asyncio.Task[Json]) -> None:
        answer = reply if isinstance(reply, dict) else await reply
        await self._send_news(answer)  # so that it never comes before the lines that it speaks of

    async def _answer_or_error(self, text: bytes, arrival: Arrival | None) -> Json:
        request = None
        try:
            sent = self._socket.read(text)
            request = sent.get("request")
            await self._socket.admit()
            return await self._answer(sent, arrival)
        except Exception as error:
            return error_message(self._access.state.count_error(error), request)

    async def _answer(self, sent: Json, arrival: Arrival | None) -> Json:
        """A question is about the lines that this socket was sent, so it needs no look at the database."""
        access = self._access
        match sent.get("type"):
            case "act":
                return {"type": "accepted"} | await access.act(parse_message(ActMessage, sent), arrival)
            case "ask":
                asked = parse_message(AskMessage, sent)
                return {
                    "type": "answer",
                    "request": asked.request,
                    "answer": await access.ask(asked.question, fresh=False),
                }
            case "actions":
                request = parse_message(ActionsMessage, sent).request
                listed = orjson.Fragment(await access.actions(fresh=False))
                return {"type": "answer", "request": request, "answer": listed}
            case "drawing":
                request = parse_message(DrawingRequest, sent).request
                return {"type": "drawing", "request": request, "lines": await access.drawing()}
        known = ("act", "ask", "actions", "drawing")
        raise Refusal("bad_message", unknown("type of message", sent.get("type"), known))

    async def _send_story_so_far(self) -> None:
        game, self._players = await self._access.read(
            lambda live: (live.match.opened.game, players_of(live.match))
        )
        self._narrator, n = SeatLogNarrator(GAMES[game].narrator), -1
        while lines := await self._feed.lines(self._access.identity, n, min(20, self._cursor - n)):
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
