"""Checks that a file's lines are the ones that were written: their order, hashes, names and signatures."""

from tactics.domain.base_model import parse
from tactics.domain.canonical_json import Json, link
from tactics.domain.errors import BadInput, quoted
from tactics.domain.events import Player
from tactics.projections.log_line_models import Signature
from tactics.projections.replay_report import BadLog
from tactics.projections.signatures import is_signed, line_text


class HashChain:
    def __init__(self) -> None:
        self.length = 0
        self.sealed = False
        self.signer: str | None = None
        """The key that signed the latest line. The chain extends that to every earlier line."""
        self._head = ""
        self._seat_log = False

    def add(self, line: Json) -> None:
        self.signer = None
        if self.sealed:
            raise BadLog("tampered", "It follows the seal, which is always last.")
        if (n := line.get("n")) != self.length or type(n) is not int:
            raise BadLog("tampered", f"The line here has n={quoted(n)}: one was dropped, added or moved.")
        if line.get("hash") != (head := link(self._head, line)):
            raise BadLog("tampered", "Its hash doesn't match its content and the line before it.")
        if not self.length:
            self._seat_log = "as" in line
        try:
            if "private" in line:
                self._check_name(line)
            if "signature" in line:
                self.signer = self._check_signature(line)
        except BadInput as error:
            raise BadLog("tampered", str(error)) from None
        self.length += 1
        self.sealed = line.get("type") == "sealed"
        self._head = head

    def _check_name(self, line: Json) -> None:
        if line.get("type") != "joined":
            raise BadInput("Only a join may have a private part.")
        if parse(Player, line["private"], "private").digest() != line.get("name_digest"):
            raise BadInput("The player's name doesn't match its digest.")

    def _check_signature(self, line: Json) -> str:
        signature = parse(Signature, line["signature"], "signature")
        if not is_signed(line_text(line, seat_log=self._seat_log), signature.key, signature.value):
            raise BadInput("Its signature is not that key's signature of this log.")
        return signature.key
