"""uvicorn's WebSocket protocol, with fewer system calls for each message."""

from collections.abc import Iterable

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.exceptions import InvalidState
from websockets.http11 import Request

_EXTENSION = "tactics.protocol"


class WebSocketProtocol(WebSocketsSansIOProtocol):
    @staticmethod
    def take_from(scope: Scope) -> "WebSocketProtocol":
        """It leaves the scope, or the two would form a reference cycle."""
        protocol: WebSocketProtocol = scope["extensions"].pop(_EXTENSION)
        return protocol

    def write_texts(self, texts: Iterable[bytes]) -> bool:
        """Sends UTF-8 messages in one write, where ASGI takes one for each. False if the socket is closed."""
        if self.disconnected or self.close_sent or self.transport.is_closing():
            return False
        try:
            for text in texts:
                self.conn.send_text(text)
        except InvalidState:
            return False
        self.transport.write(b"".join(self.conn.data_to_send()))
        return True

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][_EXTENSION] = self  # type: ignore[assignment]

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops and restarts reading at every message. That is needed only once two are waiting."""
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
        else:
            self.read_paused = True
            super().send_receive_event_to_app()
            self.read_paused = False

    def shutdown(self) -> None:
        """uvicorn's own raises if the client has just closed, which would abort the whole shutdown."""
        try:
            super().shutdown()
        except InvalidState:
            self.transport.close()
