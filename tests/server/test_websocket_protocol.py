"""What the server changes in uvicorn's WebSocket protocol, over a transport that never finishes closing."""

import asyncio
from unittest.mock import Mock

import uvicorn
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from tactics.server.websocket.protocol import WebSocketProtocol

PING_SECONDS = 600


class Connection:
    async def open(self):
        async def application(scope, receive, send):
            await receive()
            await send({"type": "websocket.accept"})
            accepted.set()
            await asyncio.Event().wait()

        accepted = asyncio.Event()
        config = uvicorn.Config(application, log_config=None, ws_ping_interval=PING_SECONDS)
        self.transport = Mock(get_extra_info=lambda *_: None, is_closing=lambda: False)
        self.server = WebSocketProtocol(config, ServerState(), {})
        self.server.connection_made(self.transport)
        self.client = ClientProtocol(parse_uri("ws://127.0.0.1/"))
        self.client.send_request(self.client.connect())
        self.deliver()
        await asyncio.wait_for(accepted.wait(), 60)
        self.writes()
        return self

    def deliver(self):
        self.server.data_received(b"".join(self.client.data_to_send()))

    def writes(self):
        """What the client reads from each write since the last call."""
        read = []
        for call in self.transport.write.call_args_list:
            self.client.receive_data(call.args[0])
            read.append(self.client.events_received())
        self.transport.write.reset_mock()
        return read


def test_a_socket_that_its_client_has_just_closed_does_not_abort_the_shutdown():
    async def scene():
        connection = await Connection().open()
        connection.client.send_close(1000)
        connection.deliver()
        connection.transport.close.reset_mock()
        connection.server.shutdown()
        connection.transport.close.assert_called_once()

    asyncio.run(scene())


def test_the_messages_of_one_pass_of_the_loop_share_a_write():
    async def scene():
        connection = await Connection().open()
        for texts in [b"line", b"reply"], [b"heartbeat"]:
            for text in texts:
                connection.server.write_text(text)
            await asyncio.sleep(0)
        return [[frame.data for frame in write] for write in connection.writes()]

    assert asyncio.run(scene()) == [[b"line", b"reply"], [b"heartbeat"]]


def test_a_shutdown_loses_no_message_that_waits_for_its_write():
    async def scene():
        connection = await Connection().open()
        connection.server.write_text(b"reply")
        connection.server.shutdown()
        assert not connection.server.is_open
        return [frame.opcode for write in connection.writes() for frame in write]

    assert asyncio.run(scene()) == [Opcode.TEXT, Opcode.CLOSE]


def test_a_client_is_pinged_once_it_has_been_silent_for_the_whole_interval():
    async def scene():
        connection = await Connection().open()
        server = connection.server
        server.loop = loop = Mock(time=lambda: 1000)
        connection.client.send_text(b"action")
        connection.deliver()

        loop.time = lambda: 1010
        server.send_keepalive_ping()
        assert connection.writes() == []
        loop.call_later.assert_called_once_with(PING_SECONDS - 10, server.send_keepalive_ping)

        loop.time = lambda: 1000 + PING_SECONDS
        server.send_keepalive_ping()
        assert [frame.opcode for [frame] in connection.writes()] == [Opcode.PING]

    asyncio.run(scene())
