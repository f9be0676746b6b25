"""A server stops cleanly whatever its clients are doing."""

import asyncio
from unittest.mock import Mock

import uvicorn
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from tactics.server.websocket.protocol import WebSocketProtocol


def test_a_socket_that_its_client_has_just_closed_does_not_abort_the_shutdown():
    """The moment lasts one turn of the event loop, so this transport never finishes closing."""

    async def application(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        accepted.set()
        await receive()

    async def close_and_shut_down():
        config = uvicorn.Config(application, log_config=None, proxy_headers=False)
        (protocol := WebSocketProtocol(config, ServerState(), {})).connection_made(transport)
        client = ClientProtocol(parse_uri("ws://127.0.0.1/"))
        client.send_request(client.connect())
        protocol.data_received(b"".join(client.data_to_send()))
        await asyncio.wait_for(accepted.wait(), 60)
        client.receive_data(transport.write.call_args.args[0])
        client.send_close(1000)
        protocol.data_received(b"".join(client.data_to_send()))
        transport.close.reset_mock()
        protocol.shutdown()
        transport.close.assert_called_once()

    accepted = asyncio.Event()
    transport = Mock(get_extra_info=lambda *_: None, is_closing=lambda: False)
    asyncio.run(close_and_shut_down())
