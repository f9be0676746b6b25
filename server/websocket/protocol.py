"""uvicorn's WebSocket protocol, with fewer system calls for each message."""

import math

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.exceptions import InvalidState
from websockets.http11 import Request
from websockets.protocol import OPEN

_EXTENSION = "tactics.protocol"
_TIMER_SLACK = 0.05
"""Seconds. A timer may be a tick early: 16 ms on Windows."""


class WebSocketProtocol(WebSocketsSansIOProtocol):
    _is_flush_due = False
    _heard_at = -math.inf
    """By the loop's clock, when the last message came."""

    @staticmethod
    def take_from(scope: Scope) -> "WebSocketProtocol":
        """It leaves the scope, or the two would form a reference cycle."""
        protocol: WebSocketProtocol = scope["extensions"].pop(_EXTENSION)
        return protocol

    @property
    def is_open(self) -> bool:
        return self.conn.state is OPEN and not (self.disconnected or self.transport.is_closing())

    def write_text(self, text: bytes) -> None:
        """Sends a UTF-8 message in the loop's next pass, in one write with any that follow it in this one.

        A commit's writes to all its sockets then come together too, which wakes a local proxy less often.
        """
        self.conn.send_text(text)
        if not self._is_flush_due:
            self._is_flush_due = True
            self.loop.call_soon(self._flush)

    def _flush(self) -> None:
        self._is_flush_due = False
        if not self.transport.is_closing():  # a closing frame takes with it all that came before
            self.transport.write(b"".join(self.conn.data_to_send()))

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][_EXTENSION] = self  # type: ignore[assignment]

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops and restarts reading at every message. That is needed only once two are waiting."""
        self._heard_at = self.loop.time()
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
        else:
            self.read_paused = True
            super().send_receive_event_to_app()
            self.read_paused = False

    def send_keepalive_ping(self) -> None:
        """A message shows that the client is there as well as a pong does, so only a silent one is pinged."""
        assert self.ping_interval
        if (wait := self._heard_at + self.ping_interval - self.loop.time()) > _TIMER_SLACK:
            self.ping_timer = self.loop.call_later(wait, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # a generator, which forms a reference cycle with the connection

    def shutdown(self) -> None:
        """uvicorn's own raises if the client has just closed, which would abort the whole shutdown."""
        try:
            super().shutdown()
        except InvalidState:
            self.transport.close()
