"""Calling a server, and trying again while it is away."""

import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from tactics.application.online.links import server_url
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, Refusal, TacticsError

T = TypeVar("T")

SILENCE = 30
"""Seconds without even a heartbeat, after which a connection counts as lost."""

_UNREAD = 1024
"""Messages that can pile up while the player thinks. Past that, the socket is lost and opened again."""
_PASSING = ("draining", "store_unavailable", "too_many_requests", "too_many_sockets")
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_tls = cache(httpx.create_ssl_context)  # reading the certificates takes longer than a call


class Unreachable(TacticsError):
    """The server stayed away for longer than the client's patience."""


class Server:
    def __init__(self, url: str, patience: float) -> None:
        self.url = server_url(url)
        self._patience = patience
        self._by_proxy = httpx.URL(self.url).host not in _LOOPBACK

    def call(self, path: str, body: Json | bytes | None = None, token: str | None = None) -> httpx.Response:
        def once() -> httpx.Response:
            response = httpx.request(
                "GET" if body is None else "POST",
                self.url + path,
                json=None if isinstance(body, bytes) else body,
                content=body if isinstance(body, bytes) else None,
                headers={"Authorization": f"Bearer {token}"} if token else {},
                timeout=SILENCE,
                trust_env=self._by_proxy,
                verify=_tls(),
            )
            if "Tactics-Protocol" in response.headers:
                if response.is_success:
                    return response
                raise Refusal(response.json()["code"], response.json()["message"])
            if response.is_server_error:  # a proxy's, whose server is away
                raise ConnectionError(f"status {response.status_code}")
            raise BadInput(f"{self.url} is not a tactics server: it gave status {response.status_code}.")

        return self.persist(once)

    def open_socket(self, path: str) -> ClientConnection:
        url = "ws" + self.url.removeprefix("http") + path
        return connect(
            url,
            ssl=_tls() if url.startswith("wss") else None,  # by default it would trust other certificates
            proxy=self._by_proxy or None,
            max_size=2**22,
            max_queue=_UNREAD,
            ping_interval=None,  # the server's heartbeats show that it is there
            close_timeout=1,
        ).__enter__()

    def persist(self, attempt: Callable[[], T], on_failure: Callable[[], bool] = lambda: False) -> T:
        """`on_failure` says whether the attempt had got through, which renews the patience."""
        give_up, pause = None, 0.05
        while True:
            try:
                return attempt()
            except (OSError, WebSocketException, httpx.TransportError, Refusal) as error:
                if isinstance(error, Refusal) and error.code not in _PASSING:
                    raise
                if (on_failure() and not isinstance(error, Refusal)) or give_up is None:
                    give_up, pause = time.monotonic() + self._patience, 0.05
                if time.monotonic() >= give_up:
                    raise Unreachable(f"Can't reach {self.url}: {str(error).rstrip('.')}.") from None
            time.sleep(pause)
            pause = min(1, pause * 2)
