"""The WebSocket endpoint. It streams a seat's log from a cursor, and takes its actions and questions."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from tactics.application.content.registry import GAMES
from tactics.application.protocol.requests import (
    ActionsMessage,
    ActMessage,
    AskMessage,
    DrawingRequest,
    Hello,
)
from tactics.domain.base_model import M, parse
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, Refusal, unknown
from tactics.domain.game import WATCHER
from tactics.projections.story import SeatLogNarrator
from tactics.server.app_state import ServerState
from tactics.server.errors import log
from tactics.server.rate_limits import rate_limit_key, too_many_sockets
from tactics.server.request_bodies import check_size, read_object
from tactics.server.seat_access import SeatAccess
from tactics.server.settings import PROTOCOL

_DONE, _REFUSED, _TRY_AGAIN = 1000, 1008, 1013


class Disconnected(Exception):
    """The client has left, or has stopped reading."""


class JsonSocket:
    """JSON over a socket, within the limits."""

    def __init__(self, socket: WebSocket, state: ServerState) -> None:
        self._socket = socket
        self._state = state
        self._begun = self._sent = 0

    async def receive(self) -> bytes:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise Disconnected
        text: bytes = message.get("bytes") or (message.get("text") or "").encode()
        return text

    def read(self, text: bytes) -> Json:
        check_size(len(text), self._state.limits.body_bytes)
        return read_object(text, self._state.limits)

    async def admit(self) -> None:
        self._state.check_open()
        await self._state.rate_limits.take_request(self)

    async def send(self, *messages: bytes | Json) -> None:
        for message in messages:
            text = message if isinstance(message, bytes) else orjson.dumps(message)
            self._begun += 1
            try:
                await self._socket.send_text(text.decode())
            except (WebSocketDisconnect, RuntimeError, OSError):
                raise Disconnected from None
            self._sent += 1

    async def until_stuck(self) -> None:
        """Returns once a message has waited too long for its reader. A timer for each would cost more."""
        while True:
            begun = self._begun
            await asyncio.sleep(self._state.limits.slow_seconds)
            if self._sent < begun:
                log.info("slow_reader_dropped")
                return

    async def refuse(self, error: Exception, request: object = None) -> int:
        """Gives the code to close the socket with, if it is to be closed."""
        found = self._state.count_error(error)
        await self.send({"type": "error", "request": request} | found.json())
        return _TRY_AGAIN if found.status in (429, 503) else _REFUSED

    async def close(self, code: int) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError, TimeoutError):
            async with asyncio.timeout(1):
                await self._socket.close(code)


async def serve_socket(raw: WebSocket, state: ServerState, match: str) -> None:
    await raw.accept()
    socket = JsonSocket(raw, state)
    await _first_of(_serve(socket, state, match, rate_limit_key(raw.scope)), socket.until_stuck())


async def _first_of(*jobs: Coroutine[Any, Any, None]) -> None:
    """Runs the jobs together, and cancels the rest when one ends."""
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


async def _serve(socket: JsonSocket, state: ServerState, match: str, client: str) -> None:
    code = _DONE
    with suppress(Disconnected):
        try:
            state.check_open()
            await state.rate_limits.take_request(client)
            with state.rate_limits.socket(client):
                hello = await _hello(socket, state)
                with state.matches.using(match) as cached:
                    access = await SeatAccess.authenticate(state, cached, hello.token)
                    await Session(socket, access, hello).run()
        except Disconnected:
            raise
        except Exception as error:
            code = await socket.refuse(error)
        await socket.close(code)


async def refuse_unknown_socket(raw: WebSocket) -> None:
    """Accepted first, since a browser can't read why a handshake was refused."""
    await raw.accept()
    socket = JsonSocket(raw, raw.app.state.server)
    with suppress(Disconnected):
        await socket.close(
            await socket.refuse(Refusal("not_found", "The one socket is /api/matches/{id}/live."))
        )


async def _hello(socket: JsonSocket, state: ServerState) -> Hello:
    try:
        async with asyncio.timeout(state.limits.slow_seconds):
            sent = socket.read(await socket.receive())
    except TimeoutError:
        raise Refusal("too_slow", f"No first message came in {state.limits.slow_seconds} seconds.") from None
    if sent.get("protocol", PROTOCOL) != PROTOCOL:
        raise Refusal("bad_protocol", f"This server speaks protocol {PROTOCOL}.")
    return _parsed(Hello, sent)


class Session:
    """One socket, once its hello has said whose it is."""

    def __init__(self, socket: JsonSocket, access: SeatAccess, hello: Hello) -> None:
        self._socket = socket
        self._access = access
        self._feed = access.feed
        self._hello = hello
        self._cursor = hello.after
        self._narrator: SeatLogNarrator | None = None
        self._sending = asyncio.Lock()

    async def run(self) -> None:
        access, seat, limit = self._access, self._access.seat, self._access.state.limits.sockets_per_seat
        await access.begin_reading()
        if seat != WATCHER and self._feed.count(seat) >= limit:
            raise too_many_sockets(limit, "for one seat")
        self._feed.check_cursor(seat, self._cursor)
        with self._feed.reading(seat) as news:
            welcome = {"type": "welcome", "protocol": PROTOCOL, "seat": seat, "last": self._feed.heads[seat]}
            await self._socket.send(welcome | {"ms": self._feed.ms})
            if self._hello.story:
                await self._send_story_so_far()
            await _first_of(self._listen(), self._follow(news))

    async def _follow(self, news: asyncio.Event) -> None:
        loop, seconds = asyncio.get_running_loop(), self._access.state.limits.heartbeat_seconds
        while True:
            timer = loop.call_later(seconds, news.set)
            beat_at = loop.time() + seconds - 0.05  # a timer may be a tick early: 16 ms on Windows
            try:
                while loop.time() < beat_at:
                    await self._flush()
                    await news.wait()
                    news.clear()
            finally:
                timer.cancel()
            await self._flush()
            await self._socket.send({"type": "heartbeat", "ms": self._feed.ms})

    async def _flush(self) -> None:
        self._feed.check(self._access.identity)
        if self._cursor == self._feed.heads[self._access.seat]:
            return
        async with self._sending:
            while lines := await self._feed.lines(self._access.identity, self._cursor):
                await self._socket.send(*self._feed.signed(lines), *self._story(lines))
                self._cursor += len(lines)

    async def _listen(self) -> None:
        while True:
            text, request = await self._socket.receive(), None
            try:
                sent = self._socket.read(text)
                request = sent.get("request")
                await self._socket.admit()
                answer = await self._answer(sent)
            except Exception as error:
                await self._flush()
                await self._socket.refuse(error, request)
            else:
                await self._flush()  # so that an answer never comes before the lines that it speaks of
                await self._socket.send(answer)
            await asyncio.sleep(0)  # or a client that never pauses would keep the loop to itself

    async def _answer(self, sent: Json) -> Json:
        access = self._access
        match sent.get("type"):
            case "act":
                return {"type": "accepted"} | await access.act(_parsed(ActMessage, sent))
            case "ask":
                asked = _parsed(AskMessage, sent)
                return {
                    "type": "answer",
                    "request": asked.request,
                    "answer": await access.ask(asked.question),
                }
            case "actions":
                request = _parsed(ActionsMessage, sent).request
                return {"type": "answer", "request": request, "answer": await access.actions()}
            case "drawing":
                request = _parsed(DrawingRequest, sent).request
                return {"type": "drawing", "request": request, "lines": await access.drawing()}
        known = ("act", "ask", "actions", "drawing")
        raise Refusal("bad_message", unknown("type of message", sent.get("type"), known))

    async def _send_story_so_far(self) -> None:
        game = await self._access.read(lambda live: live.match.opened.game)
        self._narrator, n = SeatLogNarrator(GAMES[game].narrator), -1
        while lines := await self._feed.lines(self._access.identity, n, min(100, self._cursor - n)):
            await self._socket.send(*self._story(lines))
            await asyncio.sleep(0)
            n += len(lines)

    def _story(self, lines: list[bytes]) -> list[Json]:
        if not (narrator := self._narrator):
            return []
        told = [
            {"n": line["n"], "sentences": _sentences(narrator, line)} for line in map(orjson.loads, lines)
        ]
        return [{"type": "story", "lines": [each for each in told if each["sentences"]]}]


def _sentences(narrator: SeatLogNarrator, line: Json) -> list[str]:
    """A fault in a game's wording would otherwise close every socket that reached this line."""
    try:
        return narrator.add(line)
    except Exception:
        log.exception("story_not_told")
        return ["The game could not put this into words."]


def _parsed(model: type[M], sent: Json) -> M:
    try:
        return parse(model, sent, "The message")
    except BadInput as fault:
        raise Refusal("bad_message", str(fault)) from None
