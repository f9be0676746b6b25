"""Accepts a WebSocket, waits for its hello, and closes it with the right code."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket

from tactics.domain.errors import Refusal
from tactics.server.app_state import ServerState
from tactics.server.rate_limits import rate_limit_key
from tactics.server.runtime.work_sharing import Payer
from tactics.server.websocket.json_socket import Disconnected, JsonSocket
from tactics.server.websocket.session import Session

_DONE = 1000


async def serve_socket(raw: WebSocket, state: ServerState, match: str) -> None:
    await raw.accept()
    socket, client, code = JsonSocket(raw, state), rate_limit_key(raw.scope), _DONE
    with suppress(Disconnected):
        try:
            state.check_open()
            await state.rate_limits.take_request(client)
            with state.rate_limits.socket(client):
                first = await _first_message(socket, state)
                with state.matches.using(match) as cached:
                    opening = Session.open(socket, state, cached, client, first)
                    session = await state.runtime.work.in_turn(Payer(client, "read", match), opening)
                    await session.run()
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


async def _first_message(socket: JsonSocket, state: ServerState) -> bytes:
    try:
        async with asyncio.timeout(state.limits.slow_seconds):
            return await socket.receive()
    except TimeoutError:
        raise Refusal("too_slow", f"No first message came in {state.limits.slow_seconds} seconds.") from None
