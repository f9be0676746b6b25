"""JSON messages over a WebSocket, within the limits."""

import asyncio
from contextlib import suppress

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from tactics.domain.base_model import M, parse
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, Refusal
from tactics.server.app_state import ServerState
from tactics.server.errors import Problem, log
from tactics.server.request_bodies import check_size, read_object
from tactics.server.websocket.protocol import WebSocketProtocol

_REFUSED, _TRY_AGAIN = 1008, 1013


class Disconnected(Exception):
    """The client has left, or has stopped reading."""


class JsonSocket:
    """JSON over a socket, within the limits."""

    def __init__(self, socket: WebSocket, state: ServerState) -> None:
        self._socket = socket
        self._state = state
        self._protocol = WebSocketProtocol.take_from(socket.scope)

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

    @property
    def is_writable(self) -> bool:
        """Whether it is open, and its client keeps up."""
        return self._protocol.is_open and self._protocol.writable.is_set()

    def write(self, *messages: bytes | Json) -> None:
        """Only for a socket that `is_writable`."""
        for each in messages:
            self._protocol.write_text(each if isinstance(each, bytes) else orjson.dumps(each))

    async def send(self, *messages: bytes | Json) -> None:
        if not self._protocol.writable.is_set():
            await self._wait_for_reader()
        if not self._protocol.is_open:
            raise Disconnected
        self.write(*messages)

    async def refuse(self, error: Exception) -> int:
        """Gives the code to close the socket with."""
        found = self._state.count_error(error)
        await self.send(error_message(found, None))
        return _TRY_AGAIN if found.status in (429, 503) else _REFUSED

    async def close(self, code: int) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError, TimeoutError):
            async with asyncio.timeout(1):
                await self._socket.close(code)

    async def _wait_for_reader(self) -> None:
        try:
            async with asyncio.timeout(self._state.limits.slow_seconds):
                await self._protocol.writable.wait()
        except TimeoutError:
            log.info("slow_reader_dropped")
            raise Disconnected from None


def error_message(problem: Problem, request: object) -> Json:
    return {"type": "error", "request": request} | problem.json()


def parse_message(model: type[M], sent: Json) -> M:
    try:
        return parse(model, sent, "The message")
    except BadInput as fault:
        raise Refusal("bad_message", str(fault)) from None
