"""Checks that a file's lines are the ones that were written: their order, hashes, names and signatures."""

from collections.abc import Callable

from tactics.domain.base_model import parse
from tactics.domain.canonical_json import Json, link
from tactics.domain.errors import BadInput, quoted
from tactics.domain.events import Player
from tactics.projections.erased_lines import erasable_text, has_mark
from tactics.projections.log_line_models import Signature
from tactics.projections.replay_report import BadLog
from tactics.projections.signatures import is_signed, line_text


class HashChain:
    def __init__(self, trusts: Callable[[str], bool] = lambda key: False) -> None:
        """A key that it `trusts` may sign an erased line for another, as when a receipt spans a new key."""
        self.length = 0
        self.sealed = False
        self.signer: str | None = None
        """The key that signed the latest line. The chain extends that to every earlier line."""
        self.erased: tuple[int, ...] = ()
        """The `n` of each erased line."""
        self._erased_by: dict[str | None, int] = {}
        """The first erased line that each key signed, leaving out the trusted keys."""
        self._trusts = trusts
        self._head = ""
        self._seat_log = False

    def add(self, line: Json) -> None:
        self.signer = None
        if self.sealed:
            raise BadLog("tampered", "It follows the seal, which is always last.")
        if (n := line.get("n")) != self.length or type(n) is not int:
            raise BadLog("tampered", f"The line here has n={quoted(n)}: one was dropped, added or moved.")
        if line.get("erased", head := line.get("hash")) != link(self._head, line):
            raise BadLog("tampered", "Its hash doesn't match its content and the line before it.")
        if not self.length:
            self._seat_log = "as" in line
        try:
            if "private" in line:
                self._check_name(line)
            if "erased" in line or "seat_hashes" in line:
                self._check_erasable(line)
            signer = self._check_signature(line) if "signature" in line else None
        except BadInput as error:
            raise BadLog("tampered", str(error)) from None
        if "erased" in line:
            self._note_erasure(signer)
        if signer and self._erased_by:
            self._check_erasures_signed(signer)
        self.signer = signer
        self.length += 1
        self.sealed = line.get("type") == "sealed"
        self._head = str(head)

    def _check_name(self, line: Json) -> None:
        if line.get("type") == "ruled":
            from tactics.domain.seasons.events import RulingReason

            if parse(RulingReason, line["private"], "private").digest() != line.get("reason_digest"):
                raise BadInput("The ruling's reason doesn't match its digest.")
        elif line.get("type") not in ("joined", "entered"):
            raise BadInput("Only a join, or a season's entry or ruling, may have a private part.")
        elif parse(Player, line["private"], "private").digest() != line.get("name_digest"):
            raise BadInput("The player's name doesn't match its digest.")

    def _check_erasable(self, line: Json) -> None:
        if not ("erased" in line and isinstance(line.get("hash"), str) and has_mark(erasable_text(line))):
            raise BadInput("It is marked as erased, but has no reason or label from which words were taken.")

    def _note_erasure(self, signer: str | None) -> None:
        # Never changed in place, since a client tries new lines on a shallow copy.
        self.erased += (self.length,)
        if not (signer and self._trusts(signer)):
            self._erased_by = {signer: self.length} | self._erased_by

    def _check_erasures_signed(self, signer: str) -> None:
        """An erased line's hash no longer covers it, so no later signature does."""
        if unsigned := [n for key, n in self._erased_by.items() if key != signer]:
            raise BadLog(
                "tampered", f"Its signer did not sign line {min(unsigned)}, which is marked as erased."
            )

    def _check_signature(self, line: Json) -> str:
        signature = parse(Signature, line["signature"], "signature")
        if not is_signed(line_text(line, seat_log=self._seat_log), signature.key, signature.value):
            raise BadInput("Its signature is not that key's signature of this log.")
        return signature.key
