"""uvicorn's HTTP protocol, without the garbage that it leaves for each WebSocket."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class HttpProtocol(HttpToolsProtocol):
    def handle_websocket_upgrade(self) -> None:
        """It and its parser form a reference cycle, and uvicorn breaks that only for plain HTTP."""
        super().handle_websocket_upgrade()
        self.parser = None  # type: ignore[assignment]
