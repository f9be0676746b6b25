"""Sends each connection to the worker that owns its match, by passing the socket itself between processes."""

import asyncio
import re
import socket
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from tactics.server.paths import MATCH_PATH
from tactics.server.process.http_protocol import HttpProtocol
from tactics.server.settings import Shard

_MATCH = re.compile(f"[A-Z]+ {MATCH_PATH.pattern}".encode())
_METRICS = re.compile(rb"GET /metrics(?:\?worker=(\d{1,3}))? ")
_LARGEST = 2**14
"""The most bytes of a request that go along with its socket."""


class Mailboxes(NamedTuple):
    """Unix datagram sockets: this worker's own, and one to each worker."""

    inbox: socket.socket
    outboxes: list[socket.socket]


class RoutingProtocol(HttpProtocol):
    """Any worker can serve any request. So if a connection can't be passed on, it is served here."""

    def __init__(self, shard: Shard, mailboxes: Mailboxes, already_read: bytes = b"", **uvicorn: Any) -> None:
        super().__init__(**uvicorn)
        self._shard = shard
        self._outboxes = mailboxes.outboxes
        self._already_read = already_read
        self._in_request = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if self._already_read:
            super().data_received(self._already_read)

    def data_received(self, data: bytes) -> None:
        if not (self._is_between_requests() and self._hand_over(data)):
            super().data_received(data)

    def on_message_begin(self) -> None:
        self._in_request = True
        super().on_message_begin()

    def on_message_complete(self) -> None:
        self._in_request = False
        super().on_message_complete()

    def _is_between_requests(self) -> bool:
        """Otherwise part of a body could be taken for a request, or part of a response be lost."""
        is_answered = not self.cycle or self.cycle.response_complete
        return is_answered and not self._in_request and not self.transport.get_write_buffer_size()

    def _hand_over(self, data: bytes) -> bool:
        owner = self._owner(data)
        if owner == self._shard.worker or owner >= self._shard.workers or len(data) > _LARGEST:
            return False
        try:
            socket.send_fds(self._outboxes[owner], [data], [self.transport.get_extra_info("socket").fileno()])
        except OSError:
            return False
        self.transport.abort()  # closes only this process's copy
        return True

    def _owner(self, data: bytes) -> int:
        if found := _MATCH.match(data):
            return self._shard.owner(found[1].decode())
        return int(found[1] or 0) if (found := _METRICS.match(data)) else self._shard.worker


def receive_connections(inbox: socket.socket, protocol: Callable[[bytes], asyncio.Protocol]) -> None:
    """From now on, serves each connection that another worker passes to this one."""
    loop, adopting = asyncio.get_running_loop(), set[asyncio.Task[Any]]()

    def adopted(task: asyncio.Task[Any]) -> None:
        adopting.discard(task)
        if not task.cancelled():
            task.exception()  # its client may have left meanwhile

    def receive() -> None:
        try:
            data, descriptors, *_ = socket.recv_fds(inbox, _LARGEST, 1)
        except OSError:
            return
        for descriptor in descriptors:
            connection = socket.socket(fileno=descriptor)
            connection.set_inheritable(False)
            task = loop.create_task(loop.connect_accepted_socket(partial(protocol, data), connection))
            adopting.add(task)
            task.add_done_callback(adopted)

    loop.add_reader(inbox, receive)
