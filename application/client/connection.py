"""A seat in an online match."""

import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, Self

import orjson
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.sync.client import ClientConnection

from tactics.application.client.lost_lines import SIGNS_OF_LOSS, show_receipt
from tactics.application.client.receipt import Receipt
from tactics.application.client.refusal_file import RefusalFile
from tactics.application.client.transport import SILENCE, Server, Unreachable
from tactics.application.installation.files import StrPath
from tactics.application.installation.keys import Key
from tactics.application.logs.receipt_files import receipt_file
from tactics.application.logs.writing import write_log
from tactics.domain.actions import checked_action
from tactics.domain.canonical_json import Json, plain
from tactics.domain.errors import BadInput, Refusal
from tactics.projections.replay_report import BadLog
from tactics.projections.signatures import action_text

_PROTOCOL = 1
_LINES = ("opened", "saw", "acted", "sealed")
_HELD_PAUSE = 1
"""Seconds between tries, while a held match lacks lines of the receipt."""


class Connection:
    """Get one from `tactics.connect`. Every method connects again by itself. It is for one thread."""

    def __init__(
        self,
        server: Server,
        route: str,
        seated: Json,
        key: Key,
        receipt: Receipt,
        notes: RefusalFile,
        join: Callable[[], Json],
    ) -> None:
        self.seat: str = seated["seat"]
        self.held: str | None = None
        """What the server last said, if the match is on hold."""
        self._token = seated["token"]
        self._join = join
        self._has_shown_receipt = False
        self._server = server
        self._route = route
        self._key = key
        self._receipt = receipt
        self._notes = notes
        self._socket: ClientConnection | None = None
        self._welcomed = False
        self._position_changed_at = 0
        """The latest line that changed the position, apart from moves made at once with this seat's."""
        self._thinking_since = last_heard = time.monotonic() - receipt.idle
        try:
            self._until(lambda: True)
            self._receipt.check_join()
            self._receipt.check_name(self.names, server.call(route).json()["seats"])
            self._thinking_since = last_heard  # the go may have come at any time while no client ran
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._hang_up()

    @property
    def view(self) -> Json:
        """As the receipt has it."""
        view: Json = plain(self._receipt.view)
        return view

    @property
    def result(self) -> Json | None:
        result: Json | None = self.view["result"]
        return result

    @property
    def names(self) -> dict[str, str]:
        """By seat, the names that the referee has signed for in the receipt."""
        return self._receipt.names(lambda: self._server.call(f"{self._route}/names").json())

    def wait(self) -> bool:
        """Blocks until this seat is to act, and gives True, or until the match is over, and gives False.

        It waits out a hold, and logs a warning that says so.
        """

        def is_due() -> bool:
            is_to_act = self.seat in self._receipt.view["to_act"] and not self.held
            return is_to_act or self._receipt.last["type"] == "sealed"

        while True:
            try:
                self._until(is_due)
                return self._receipt.view["result"] is None
            except Refusal as refusal:
                if refusal.code != "held":
                    raise
            time.sleep(_HELD_PAUSE)

    def actions(self) -> list[Json]:
        """What `act` accepts now: first an action that moves play on, and `concede` last."""
        listed: list[Json] = self._call({"type": "actions"})["answer"]
        return listed

    def ask(self, question: Json) -> Json:
        answer: Json = self._call({"type": "ask", "question": question})["answer"]
        return answer

    def act(self, action: Json) -> Json:
        """Signs and plays an action, exactly once, and gives its `request`, `n` and `facts`.

        Raises `Refusal`, with the code `stale` if the position changed before the action arrived, `held`
        while the match is on hold, and `restored` if a restore has undone the position.
        """
        action, receipt = checked_action(action), self._receipt
        chosen_at, took = receipt.last["n"], int((time.monotonic() - self._thinking_since) * 1000)
        while True:
            request, at = secrets.token_hex(16), receipt.last["n"]
            proof = {"n": at, "hash": receipt.last["hash"], "took": took}
            text = action_text(receipt.view["match"], self.seat, request, action, proof)
            proof["value"] = self._key.signature(text)["value"]
            try:
                answer = self._call(
                    {"type": "act", "request": request, "action": action, "at": at, "proof": proof}
                )
            except Refusal as refusal:
                # News that left the position alone, such as time credited, is no cause to choose again.
                if (
                    refusal.code == "stale"
                    and at < receipt.last["n"]
                    and self._position_changed_at <= chosen_at
                ):
                    continue
                raise
            if request not in receipt.requests:
                raise BadLog("incomplete", "The referee accepted the action, but gave no signed line for it.")
            return {key: answer[key] for key in ("request", "n", "facts")}

    def export(self, path: StrPath) -> None:
        """Writes the full log, which the server gives once the match is over."""
        lines = self._server.call(f"{self._route}/full-log", token=self._token).content.splitlines()
        write_log(Path(path), map(orjson.loads, lines))

    def export_receipt(self, path: StrPath) -> None:
        """Writes the one file to hand in for a dispute: the terms, the key, the refusals and the seat log."""
        receipt = self._receipt
        if Path(path).resolve() == receipt.path.resolve():
            raise BadInput(f"{path} is the receipt that this connection keeps. Choose another file.")
        with suppress(Unreachable, Refusal):  # the evidence that is here needs no server
            self._fetch_notes()
        lines = chain(receipt.lines(), receipt.earlier_lines())
        write_log(Path(path), receipt_file(receipt.terms, self._notes.notes, lines))

    def _fetch_notes(self) -> None:
        """Those whose replies were lost, or went to another client."""
        reply = Server(self._server.url, patience=0).call(f"{self._route}/refusals", token=self._token)
        self._notes.add(map(orjson.loads, reply.content.splitlines()))

    def _call(self, message: Json) -> Json:
        """After a lost connection the very same message is sent again, so an action is played once."""
        message, receipt = {"request": secrets.token_hex(8)} | message, self._receipt

        def exchange() -> Json:
            socket = self._connected()
            if message["type"] == "act" and receipt is not self._receipt:
                raise Refusal("restored", "The operator went on from a backup. Look, and choose again.")
            _send(socket, message)
            while (reply := self._receive()).get("request") != message["request"] or "hash" in reply:
                pass
            return reply

        def start_afresh() -> bool:
            self._hang_up()
            return False  # a welcome earns no more patience: it may be this message that ends each socket

        return self._server.persist(exchange, start_afresh)

    def _until(self, done: Callable[[], Any]) -> None:
        def listen() -> None:
            self._connected()
            while not done():
                self._receive()

        self._server.persist(listen, self._hang_up)

    def _connected(self) -> ClientConnection:
        """And up to date."""
        if self._socket:
            return self._socket
        try:
            return self._connect()
        except Refusal as refusal:
            is_shown = refusal.code == "held" and self._has_shown_receipt
            if refusal.code not in SIGNS_OF_LOSS or not self._receipt.view or is_shown:
                raise
            self._has_shown_receipt = True
            self._receipt = show_receipt(self._server, self._route, self._receipt)
            if refusal.code == "bad_token":
                with suppress(Refusal):  # a token that is void stays so
                    self._token = self._join()["token"]
        return self._connect()

    def _connect(self) -> ClientConnection:
        self._receipt.drop_unsigned()
        self._welcomed, last = False, self._receipt.last
        self._socket = self._server.open_socket(f"{self._route}/live")
        hello = {"protocol": _PROTOCOL, "token": self._token, "after": last["n"]}
        # A server of log format 1 refuses a hello with a hash.
        _send(self._socket, hello | ({"hash": last["hash"]} if self._receipt.format > 1 else {}))
        head = self._receive()["last"]
        self._welcomed, self._has_shown_receipt = True, False
        while self._receipt.last["n"] < head:
            self._receive()
        return self._socket

    def _note_hold(self, held: str | None) -> None:
        if held and not self.held:
            logging.getLogger("tactics").warning("%s Your receipt is %s.", held, self._receipt.path)
        self.held = held

    def _receive(self) -> Json:
        assert self._socket
        try:
            message: Json = orjson.loads(self._socket.recv(SILENCE))
        except ConnectionClosed as closed:
            if closed.rcvd_then_sent and closed.rcvd and closed.rcvd.code == CloseCode.MESSAGE_TOO_BIG:
                self._hang_up()
                raise Refusal("too_large", "That is past the server's limit on a message's size.") from None
            raise
        if message["type"] == "error":
            if message["request"] is None:  # about the socket itself, which the server now closes
                self._hang_up()
            if "refusal" in message:
                self._notes.add([message["refusal"]])
            if message["code"] == "held":
                self._note_hold(message["message"])
            raise Refusal(message["code"], message["message"])
        if message["type"] in ("welcome", "heartbeat"):
            self._note_hold(message.get("held"))
        if message["type"] in _LINES:
            self._take_in(message)
        return message

    def _take_in(self, line: Json) -> None:
        before = self._receipt.view
        self._receipt.add(line)
        now = self._receipt.view
        were_acting, acting = set(before.get("to_act", ())), set(now.get("to_act", ()))
        # The seat's clock runs on while others act at the same time, or leave the match.
        if line["type"] == "acted" or self.seat not in were_acting:
            self._thinking_since = time.monotonic()
        is_simultaneous = self.seat in acting and acting < were_acting
        if before.get("position") != now.get("position") and not is_simultaneous:
            self._position_changed_at = self._receipt.last["n"]

    def _hang_up(self) -> bool:
        """Says whether the server had been reached."""
        socket, self._socket = self._socket, None
        if socket:
            socket.close()
        return bool(socket) and self._welcomed


def _send(socket: ClientConnection, message: Json) -> None:
    with suppress(ConnectionClosed):  # the server may have said why, and that is still to be read
        socket.send(orjson.dumps(message), text=True)
