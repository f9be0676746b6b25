"""The socket: a seat's log from a cursor and then live, with its actions and questions the other way."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput, Refusal, unknown
from tactics.domain.game import WATCHER
from tactics.domain.models import M, parse
from tactics.games import GAMES
from tactics.projections.story import Narrator
from tactics.server.bodies import ActionsMessage, ActMessage, AskMessage, Hello
from tactics.server.errors import log, problem
from tactics.server.gate import check_size, read_object
from tactics.server.hall import Hall
from tactics.server.quotas import client_of, too_many_sockets
from tactics.server.settings import PROTOCOL
from tactics.server.visits import Visit, identify

_DONE, _REFUSED, _TRY_AGAIN = 1000, 1008, 1013


class Gone(Exception):
    """The client has left, or has stopped reading."""


class Wire:
    """JSON over a socket, within the limits."""

    def __init__(self, socket: WebSocket, hall: Hall) -> None:
        self._socket = socket
        self._hall = hall
        self._bucket = hall.quotas.request_bucket()
        self._begun = self._sent = 0

    async def receive(self) -> bytes:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise Gone
        text: bytes = message.get("bytes") or (message.get("text") or "").encode()
        return text

    def read(self, text: bytes) -> Json:
        check_size(len(text), self._hall.limits.body_bytes)
        return read_object(text, self._hall.limits)

    def admit(self) -> None:
        self._hall.check_open()
        self._hall.quotas.take_request(self._bucket)

    async def send(self, *messages: bytes | Json) -> None:
        for message in messages:
            text = message if isinstance(message, bytes) else orjson.dumps(message)
            self._begun += 1
            try:
                await self._socket.send_text(text.decode())
            except (WebSocketDisconnect, RuntimeError, OSError):
                raise Gone from None
            self._sent += 1

    async def until_stuck(self) -> None:
        """Returns once a message has waited too long for its reader. A timer for each would cost more."""
        while True:
            begun = self._begun
            await asyncio.sleep(self._hall.limits.slow_seconds)
            if self._sent < begun:
                log.info("slow_reader_dropped")
                return

    async def refuse(self, error: Exception, request: object = None) -> int:
        """Gives the code to close the socket with, if it is to be closed."""
        found = problem(error)
        self._hall.metrics.errors.labels(found.code).inc()
        await self.send({"type": "error", "request": request} | found.json())
        return _TRY_AGAIN if found.status in (429, 503) else _REFUSED

    async def close(self, code: int) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError, TimeoutError):
            async with asyncio.timeout(1):
                await self._socket.close(code)


async def serve_socket(socket: WebSocket, hall: Hall, match: str) -> None:
    await socket.accept()
    wire = Wire(socket, hall)
    await _first_of(_converse(wire, hall, match, client_of(socket.scope)), wire.until_stuck())


async def _first_of(*jobs: Coroutine[Any, Any, None]) -> None:
    """When one ends, so do the others."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception):
            raise outcome


async def _converse(wire: Wire, hall: Hall, match: str, client: str) -> None:
    code = _DONE
    with suppress(Gone):
        try:
            hall.check_open()
            hall.quotas.take_request(client)
            with hall.quotas.socket(client):
                hello = await _hello(wire, hall)
                with hall.table(match) as table:
                    visit = Visit(hall, table, await identify(hall, table, hello.token))
                    await Line(wire, visit, hello).run()
        except Gone:
            raise
        except Exception as error:
            code = await wire.refuse(error)
        await wire.close(code)


async def turn_away(socket: WebSocket) -> None:
    """Accepted first, since a browser can't read why a handshake was refused."""
    await socket.accept()
    wire = Wire(socket, socket.app.state.hall)
    with suppress(Gone):
        await wire.close(await wire.refuse(Refusal("not_found", "The one socket is /api/matches/{id}/live.")))


async def _hello(wire: Wire, hall: Hall) -> Hello:
    try:
        async with asyncio.timeout(hall.limits.slow_seconds):
            sent = wire.read(await wire.receive())
    except TimeoutError:
        raise Refusal("too_slow", f"No first message came in {hall.limits.slow_seconds} seconds.") from None
    if sent.get("protocol", PROTOCOL) != PROTOCOL:
        raise Refusal("bad_protocol", f"This server speaks protocol {PROTOCOL}.")
    return _parsed(Hello, sent)


class Line:
    """One socket's conversation, once it is known whose it is."""

    def __init__(self, wire: Wire, visit: Visit, hello: Hello) -> None:
        self._wire = wire
        self._visit = visit
        self._feed = visit.table.feed
        self._hello = hello
        self._cursor = hello.after
        self._narrator: Narrator | None = None
        self._sending = asyncio.Lock()

    async def run(self) -> None:
        visit, seat, limit = self._visit, self._visit.seat, self._visit.hall.limits.sockets_per_seat
        await visit.begin_reading()
        if seat != WATCHER and self._feed.readers(seat) >= limit:
            raise too_many_sockets(limit, "for one seat")
        check_cursor(self._cursor, self._feed.heads[seat])
        with self._feed.reading(seat) as bell:
            welcome = {"type": "welcome", "protocol": PROTOCOL, "seat": seat, "last": self._feed.heads[seat]}
            await self._wire.send(welcome | {"ms": visit.table.ms})
            if self._hello.story:
                await self._tell_the_story_so_far()
            await _first_of(self._listen(), self._follow(bell))

    async def _follow(self, bell: asyncio.Event) -> None:
        loop, seconds = asyncio.get_running_loop(), self._visit.hall.limits.heartbeat_seconds
        while True:
            timer = loop.call_later(seconds, bell.set)
            beat_at = loop.time() + seconds - 0.05  # a timer may be a tick early: 16 ms on Windows
            try:
                while loop.time() < beat_at:
                    await self._flush()
                    await bell.wait()
                    bell.clear()
            finally:
                timer.cancel()
            await self._flush()
            await self._wire.send({"type": "heartbeat", "ms": self._visit.table.ms})

    async def _flush(self) -> None:
        self._feed.check(self._visit.holder)
        if self._cursor == self._feed.heads[self._visit.seat]:
            return
        async with self._sending:
            while lines := await self._feed.lines(self._visit.holder, self._cursor):
                await self._wire.send(*self._feed.signed(lines), *self._story(lines))
                self._cursor += len(lines)

    async def _listen(self) -> None:
        while True:
            text, request = await self._wire.receive(), None
            try:
                sent = self._wire.read(text)
                request = sent.get("request")
                self._wire.admit()
                answer = await self._answer(sent)
            except Exception as error:
                await self._flush()
                await self._wire.refuse(error, request)
            else:
                await self._flush()  # so that an answer never comes before the lines that it speaks of
                await self._wire.send(answer)
            await asyncio.sleep(0)  # or a client that never pauses would keep the loop to itself

    async def _answer(self, sent: Json) -> Json:
        visit = self._visit
        match sent.get("type"):
            case "act":
                return {"type": "accepted"} | await visit.act(_parsed(ActMessage, sent))
            case "ask":
                asked = _parsed(AskMessage, sent)
                return {"type": "answer", "request": asked.request, "answer": await visit.ask(asked.question)}
            case "actions":
                request = _parsed(ActionsMessage, sent).request
                return {"type": "answer", "request": request, "answer": await visit.actions()}
        raise Refusal("bad_message", unknown("type of message", sent.get("type"), ("act", "ask", "actions")))

    async def _tell_the_story_so_far(self) -> None:
        game = await self._visit.table.read(lambda hosted: hosted.live.opened.game)
        self._narrator, n = Narrator(GAMES[game]().tell), -1
        while lines := await self._feed.lines(self._visit.holder, n, min(100, self._cursor - n)):
            await self._wire.send(*self._story(lines))
            await asyncio.sleep(0)
            n += len(lines)

    def _story(self, lines: list[bytes]) -> list[Json]:
        if not (narrator := self._narrator):
            return []
        told = [{"n": line["n"], "sentences": narrator.add(line)} for line in map(orjson.loads, lines)]
        return [{"type": "story", "lines": [each for each in told if each["sentences"]]}]


def check_cursor(after: int, head: int) -> None:
    if after > head:
        raise Refusal("bad_cursor", f"This seat's log ends at n={head}, so nothing follows n={after}.")


def _parsed(model: type[M], sent: Json) -> M:
    try:
        return parse(model, sent, "The message")
    except BadInput as fault:
        raise Refusal("bad_message", str(fault)) from None
