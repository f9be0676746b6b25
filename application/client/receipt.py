"""A seat log as it arrives: checked, and written to a file before it is believed."""

import time
from collections.abc import Callable, Iterator
from copy import copy
from itertools import count, takewhile
from pathlib import Path

import orjson

from tactics.application.installation.files import describe_os_error
from tactics.application.logs.reading import read_log
from tactics.application.logs.writing import ascii_json
from tactics.domain.base_model import parse
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, Divergence, quoted
from tactics.domain.events import Player
from tactics.projections.hash_chain import HashChain
from tactics.projections.replay import SeatLog
from tactics.projections.replay_report import BadLog


class Receipt:
    def __init__(self, path: Path, terms: Json, joined: Json, trusts: Callable[[str], bool]) -> None:
        """`joined` holds the nonce and the key that were sent. An earlier run's file is taken up again."""
        self.last: Json = {"n": -1}
        self.view: Json = {}
        self.format = 0
        """The log's, once it has a line."""
        self.requests: set[str] = set()
        """Those of the seat's actions that the referee has signed for."""
        self.path = path
        self._size = 0
        self.terms = terms
        self._joined = joined
        self._join: Json = {}
        self._digests: dict[str, str] = {}
        self._nonce: str | None = None
        self._trusts = trusts
        self._chain = HashChain(trusts)
        self._log: SeatLog | None = None
        self._unsigned: list[Json] = []
        self.idle = 0.0
        """The seconds since an earlier run last heard from the referee."""
        if path.exists():
            self.idle = max(0, time.time() - path.stat().st_mtime)
            self._take_up()
        self._is_first_run = not self._digests.get(self.view.get("as", ""))

    def add(self, line: Json) -> None:
        """A line counts only once a signature covers it."""
        self._unsigned.append(line)
        if "signature" in line:
            lines, self._unsigned = self._unsigned, []
            chain = self._chained(lines)
            self._write(b"".join(ascii_json(each) + b"\n" for each in lines))  # evidence, if they are false
            self._chain = chain
            self._believe(lines)

    def check_join(self) -> None:
        """Once up to date, the seat's latest join is this client's. After a new invite it has no nonce."""
        sent = ("key",) if self._join.get("fact") == "rejoined" else ("key", "nonce")
        if any(self._join.get(each) != self._joined[each] for each in sent):
            raise BadLog("diverged", "The referee did not take the nonce and the key that were sent.")

    def names(self, fetch: Callable[[], Json]) -> dict[str, str]:
        """The names that the receipt binds, by seat. `fetch` gets them from the referee, with their salts.

        A seat whose name was erased is left out.
        """
        told = fetch() if self._digests else {}
        players = {
            seat: parse(Player, told[seat], f"The name of {seat}") for seat in self._digests if seat in told
        }
        if any(player.digest() != self._digests[seat] for seat, player in players.items()):
            raise BadLog("diverged", "The referee gives a seat another name than it signed for.")
        return {seat: player.name for seat, player in players.items()}

    def check_name(self, names: dict[str, str], seats: Json) -> None:
        """Checks a first run's name. Where the operator fixed another, it must not be another seat's."""
        given, own = self._joined["name"], names.get(self.view["as"])
        if not self._is_first_run or given in (None, own):
            return
        if own is None:
            if self._join.get("name_fixed") is False:
                raise BadLog("diverged", "The referee doesn't say under which name it seated this player.")
            return
        if self._join.get("name_fixed") is False or given in (each["name"] for each in seats.values()):
            raise BadLog("diverged", f"The referee seated this player as {quoted(own)}.")

    def lines(self) -> Iterator[Json]:
        return read_log(self.path)

    def earlier_lines(self) -> Iterator[Json]:
        """Those of each log that was set aside, one log after another."""
        for file in takewhile(Path.exists, self._earlier_files()):
            yield from read_log(file)

    def set_aside(self) -> "Receipt":
        """Keeps the file, as evidence of what a restore undid. Gives an empty receipt in its place."""
        try:
            self.path.rename(next(file for file in self._earlier_files() if not file.exists()))
        except OSError as error:
            raise BadInput(f"Can't move {self.path}: {describe_os_error(error)}.") from None
        return Receipt(self.path, self.terms, self._joined, self._trusts)

    def _earlier_files(self) -> Iterator[Path]:
        return (self.path.with_name(f"{self.path.name}.before-restore-{n}") for n in count(1))

    def drop_unsigned(self) -> None:
        self._unsigned = []

    def _take_up(self) -> None:
        """A crash may have left the last lines cut short, or without their signature."""
        try:
            texts = self.path.read_bytes().splitlines(keepends=True)
        except OSError as error:
            raise BadInput(f"Can't read {self.path}: {describe_os_error(error)}.") from None
        lines: list[Json] = []
        signed = size = 0
        for text in texts:
            size += len(text)
            try:
                lines += [dict(orjson.loads(text))] if text.strip() else []
            except (ValueError, TypeError):
                if text.endswith((b"\n", b"\r")) or not text.startswith(b"{"):
                    raise BadInput(
                        f"{self.path} is damaged. Move it away, and it will be fetched again."
                    ) from None
                break
            if text.strip() and "signature" in lines[-1]:
                signed, self._size, is_open = len(lines), size, not text.endswith(b"\n")
        if signed:
            self._chain = self._chained(lines[:signed])
            self._believe(lines[:signed])
        if size != self._size or (signed and is_open):  # a needless write would hide how long it was idle
            self._write(b"\n" if signed and is_open else b"")

    def _chained(self, lines: list[Json]) -> HashChain:
        """A copy, so that a failure to write leaves the receipt as it was."""
        chain = copy(self._chain)
        try:
            for line in lines:
                chain.add(line)
        except BadLog as bad:
            raise BadLog("tampered", f"Line {chain.length} doesn't belong in {self.path}. {bad}") from None
        if not (chain.signer and self._trusts(chain.signer)):
            raise BadLog("tampered", f"Line {lines[-1]['n']} is signed by a key that is not the referee's.")
        return chain

    def _believe(self, lines: list[Json]) -> None:
        for line in lines:
            try:
                if not self._log:
                    self._log, self.format = SeatLog(line), line["format"]
                elif line["type"] != "sealed":
                    self._log.add(line)
                self._check_promises(self._log)
            except Divergence as divergence:
                reason = (
                    f"The referee broke its word at n={line['n']} of {self.path}: for {divergence.field} it "
                    f"gives {quoted(divergence.recorded, 80)}, not {quoted(divergence.recomputed, 80)}."
                )
                raise BadLog("diverged", reason) from None
            self.last, self.view = line, self._log.view
            if line["type"] == "acted":
                self.requests.add(line["request"])

    def _check_promises(self, log: SeatLog) -> None:
        told = log.view | log.view["dice"]
        for key in ("match", "game", "options", "commitment"):
            if told[key] != self.terms[key]:
                raise Divergence(key, told[key], self.terms[key])
        for fact in log.facts:
            if fact["fact"] == "joined" and "name_digest" in fact:
                self._digests[fact["seat"]] = fact["name_digest"]
            if fact["fact"] in ("joined", "rejoined") and fact["seat"] == log.opened.seat:
                self._join, self._nonce = fact, fact.get("nonce", self._nonce)
        if told["nonces"] and self._nonce not in told["nonces"]:
            raise Divergence("nonces", told["nonces"], self._nonce)

    def _write(self, text: bytes) -> None:
        try:
            with self.path.open("ab") as file:
                file.truncate(self._size)  # whatever a crash or a full disk left half written
                file.write(text)
        except OSError as error:
            raise BadInput(f"Can't write {self.path}: {describe_os_error(error)}.") from None
        self._size += len(text)
