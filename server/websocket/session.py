"""Takes a socket's actions and questions, and sends their replies in order."""

import asyncio
from contextlib import nullcontext
from typing import Self

import orjson

from tactics.application.matches.blocking_runtime import Arrival
from tactics.application.protocol.requests import (
    ActionsMessage,
    ActMessage,
    AskMessage,
    DrawingRequest,
    Hello,
)
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal, unknown
from tactics.domain.game import WATCHER
from tactics.server.app_state import ServerState
from tactics.server.cache.match_cache import CachedMatch
from tactics.server.rate_limits import too_many_sockets
from tactics.server.runtime.work_sharing import Payer
from tactics.server.seat_access import SeatAccess
from tactics.server.settings import PROTOCOL
from tactics.server.websocket.json_socket import JsonSocket, error_message, parse_message
from tactics.server.websocket.log_sender import LogSender
from tactics.server.websocket.tasks import cancel_all, first_of

_READ_AHEAD = 8
"""The most requests of one socket that wait for their replies."""


class Session:
    """One socket, once its hello has said whose it is."""

    def __init__(self, socket: JsonSocket, access: SeatAccess, hello: Hello, reader: Payer) -> None:
        self._socket = socket
        self._access = access
        self._feed = access.feed
        self._hello = hello
        self._log = LogSender(socket, access, hello, reader)
        self._replies: asyncio.Queue[Json | asyncio.Task[Json]] = asyncio.Queue(_READ_AHEAD)
        self._unsent = 0
        self._questions: set[asyncio.Task[Json]] = set()
        self._work = access.state.runtime.work
        self._reader, self._player = reader, reader._replace(lane="play")

    @classmethod
    async def open(
        cls, socket: JsonSocket, state: ServerState, match: CachedMatch, client: str, first: bytes
    ) -> Self:
        sent = socket.read(first)
        if sent.get("protocol", PROTOCOL) != PROTOCOL:
            raise Refusal("bad_protocol", f"This server speaks protocol {PROTOCOL}.")
        hello = parse_message(Hello, sent)
        access = await SeatAccess.authenticate(state, match, hello.token)
        await access.begin_reading()
        await access.feed.check_line(access.identity, hello.after, hello.hash)
        return cls(socket, access, hello, Payer(client, "read", match.id, access.seat))

    async def run(self) -> None:
        identity, seat = self._access.identity, self._access.seat
        limit = self._access.state.limits.sockets_per_seat
        if seat != WATCHER and self._feed.count(seat) >= limit:
            raise too_many_sockets(limit, "for one seat")
        presence, match = self._access.state.presence, self._reader.match
        is_present = nullcontext() if seat == WATCHER else presence.connected(match, seat)
        with self._feed.reading(identity, self._log.on_news), is_present:
            await self._log.welcome()
            extra = [presence.follow(match, self._socket.send)] if self._hello.presence else []
            await first_of(self._listen(), self._send_replies(), self._log.follow(), *extra)

    async def _listen(self) -> None:
        """It reads on while a question is being answered, so that an action behind one is not held up."""
        work, arrivals = self._work, self._access.state.runtime.arrivals
        try:
            while True:
                text = await self._socket.receive()
                # Parsing must wait for its turn too. A message that only looks like an action gains nothing.
                if b'"act"' in text:
                    with arrivals.waiting(self._player.match, self._player.client) as arrival:
                        answer = await work.in_turn(self._player, self._answer_or_error(text, arrival))
                    await (self._queue_reply(answer) if self._unsent else self._send_reply(answer))
                else:
                    await work.take_turn(self._reader)
                    self._questions.add(task := asyncio.create_task(self._answer_question(text)))
                    task.add_done_callback(self._questions.discard)
                    await self._queue_reply(task)
                    await asyncio.sleep(0)  # for it to take its view, before a later action changes that
        finally:
            cancel_all(self._questions)

    async def _answer_question(self, text: bytes) -> Json:
        return await self._work.metered(self._reader, self._answer_or_error(text, None))

    async def _queue_reply(self, reply: Json | asyncio.Task[Json]) -> None:
        self._unsent += 1
        await self._replies.put(reply)

    async def _send_replies(self) -> None:
        """In the order of the requests."""
        while True:
            await self._send_reply(await self._replies.get())
            self._unsent -= 1

    async def _send_reply(self, reply: Json | asyncio.Task[Json]) -> None:
        answer = reply if isinstance(reply, dict) else await reply
        await self._log.catch_up()  # so that it never comes before the lines that it speaks of
        await self._socket.send(answer)

    async def _answer_or_error(self, text: bytes, arrival: Arrival | None) -> Json:
        request = None
        try:
            sent = self._socket.read(text)
            request = sent.get("request")
            await self._socket.admit()
            return await self._answer(sent, arrival)
        except Exception as error:
            return error_message(self._access.state.count_error(error), request)

    async def _answer(self, sent: Json, arrival: Arrival | None) -> Json:
        """A question is about the lines that this socket was sent, so it needs no look at the database."""
        access = self._access
        match sent.get("type"):
            case "act":
                return {"type": "accepted"} | await access.act(parse_message(ActMessage, sent), arrival)
            case "ask":
                asked = parse_message(AskMessage, sent)
                return {
                    "type": "answer",
                    "request": asked.request,
                    "answer": await access.ask(asked.question, fresh=False),
                }
            case "actions":
                request = parse_message(ActionsMessage, sent).request
                listed = orjson.Fragment(await access.actions(fresh=False))
                return {"type": "answer", "request": request, "answer": listed}
            case "drawing":
                request = parse_message(DrawingRequest, sent).request
                return {"type": "drawing", "request": request, "lines": await access.drawing()}
        known = ("act", "ask", "actions", "drawing")
        raise Refusal("bad_message", unknown("type of message", sent.get("type"), known))
