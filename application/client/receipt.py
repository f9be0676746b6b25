"""A seat log as it arrives: checked, and written to a file before it is believed."""

from collections.abc import Callable
from pathlib import Path

import orjson

from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput, Divergence
from tactics.files import cause
from tactics.logs.writing import ascii_json
from tactics.projections.chain import Chain
from tactics.projections.replay import SeatLog
from tactics.projections.verdicts import BadLog


class Receipt:
    def __init__(self, path: Path, terms: Json, joined: Json, trusts: Callable[[str], bool]) -> None:
        """`joined` holds the nonce and the key that were sent. An earlier run's file is taken up again."""
        self.last: Json = {"n": -1}
        self.view: Json = {}
        self._path = path
        self._terms = terms
        self._joined = joined
        self._join: Json = {}
        self._trusts = trusts
        self._chain = Chain()
        self._log: SeatLog | None = None
        self._unsigned: list[Json] = []
        if path.exists():
            self._take_up()

    def add(self, line: Json) -> None:
        """A line counts only once a signature covers it."""
        self._unsigned.append(line)
        if "signature" in line:
            lines, self._unsigned = self._unsigned, []
            self._check_chain(lines)
            self._write(b"".join(ascii_json(each) + b"\n" for each in lines))  # evidence, if they are false
            self._believe(lines)

    def check_join(self) -> None:
        """Once up to date, the seat's latest join is this client's. After a new invite it has no nonce."""
        sent = ("key",) if self._join.get("fact") == "rejoined" else ("key", "nonce")
        if any(self._join.get(each) != self._joined[each] for each in sent):
            raise BadLog("diverged", "The referee did not take the nonce and the key that were sent.")

    def drop_unsigned(self) -> None:
        self._unsigned = []

    def _take_up(self) -> None:
        """A crash may have left the last lines cut short, or without their signature."""
        texts = self._path.read_bytes().splitlines(keepends=True)
        while texts and not (texts[-1].endswith(b"\n") and b'"signature":{' in texts[-1]):
            texts.pop()
        try:
            lines = [orjson.loads(text) for text in texts]
        except ValueError:
            raise BadInput(f"{self._path} is damaged. Move it away, and it will be fetched again.") from None
        if lines:
            self._check_chain(lines)
            self._believe(lines)
        self._write(b"", keep=sum(map(len, texts)))

    def _check_chain(self, lines: list[Json]) -> None:
        for line in lines:
            try:
                self._chain.add(line)
            except BadLog as bad:
                raise BadLog(
                    "tampered", f"Line {self._chain.length} doesn't follow your receipt. {bad}"
                ) from None
        if not (self._chain.signer and self._trusts(self._chain.signer)):
            raise BadLog("tampered", f"Line {lines[-1]['n']} is signed by a key that is not the referee's.")

    def _believe(self, lines: list[Json]) -> None:
        for line in lines:
            try:
                if not self._log:
                    self._log = SeatLog(line)
                elif line["type"] != "sealed":
                    self._log.add(line)
                self._check_promises(self._log)
            except Divergence as divergence:
                reason = f"The referee broke its word at n={line['n']} of {self._path}: {divergence}"
                raise BadLog("diverged", reason) from None
            self.last, self.view = line, self._log.view

    def _check_promises(self, log: SeatLog) -> None:
        promised = {"match": self._terms["match"], "commitment": self._terms["commitment"]}
        told = {"match": log.view["match"], "commitment": log.view["dice"]["commitment"]}
        for key, value in promised.items():
            if told[key] != value:
                raise Divergence(key, told[key], value)
        for fact in log.facts:
            if fact["fact"] in ("joined", "rejoined") and fact["seat"] == log.opened.seat:
                self._join = fact

    def _write(self, text: bytes, keep: int | None = None) -> None:
        try:
            with self._path.open("ab") as file:
                if keep is not None:
                    file.truncate(keep)
                file.write(text)
        except OSError as error:
            raise BadInput(f"Can't write {self._path}: {cause(error)}.") from None
