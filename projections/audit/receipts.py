"""A player's receipt, held line by line against what that seat should have been told."""

from collections.abc import Collection, Iterable
from typing import Literal

from tactics.domain.canonical import Json, canonical, first_difference
from tactics.domain.errors import BadInput, quoted
from tactics.domain.match import Match
from tactics.domain.models import parse
from tactics.projections import views
from tactics.projections.audit.findings import Evidence
from tactics.projections.chain import Chain
from tactics.projections.lines import Signature
from tactics.projections.patches import patched
from tactics.projections.signatures import TERMS, is_signed, terms_text
from tactics.projections.verdicts import BadLog

Standing = Literal["agrees", "contradicts", "set aside"]

_NOT_COMPARED = ("hash", "signature", "patch", "view")
"""Two patches may differ and leave the same view."""


class Receipt:
    """A seat log, or the terms that were signed before joining. Only what a trusted key signed counts."""

    def __init__(self, name: str, lines: Iterable[Json], trusted: Collection[str]) -> None:
        self.name = name
        self.standing: Standing = "agrees"
        self.evidence: list[Evidence] = []
        self.lines: list[Json] = []
        self.terms: Json | None = None
        self.seat: str | None = None
        self.agreed = 0
        """How many lines have been found right."""
        self._view: Json = {}
        try:
            self._read(lines, trusted)
        except (BadLog, BadInput) as bad:
            self.set_aside(f"{bad} That convicts nobody but the file.", len(self.lines))

    @property
    def counts(self) -> bool:
        return self.standing != "set aside"

    @property
    def commitment(self) -> object:
        return self.terms["commitment"] if self.terms else _dig(self.lines[0], "view", "dice", "commitment")

    @property
    def join(self) -> tuple[int, Json] | None:
        """The line that says which nonce and key the referee took from this seat."""
        for line in self.lines:
            for fact in facts if isinstance(facts := line.get("facts"), list) else []:
                if _dig(fact, "fact") == "joined" and "nonce" in fact:
                    return line["n"], fact
        return None

    def set_aside(self, why: str, n: int | None = None) -> None:
        self.standing, self.evidence = "set aside", [Evidence(f"Set aside. {why}", None, self.name, n)]

    def begin(self, match: Match) -> None:
        if not self.counts:
            return
        if (of := (self.terms or self.lines[0]).get("match")) != match.id:
            self.set_aside(f"It is of another match, {quoted(of)}.")
        elif self.terms:
            self._compare({key: self.terms[key] for key in TERMS}, views.terms(match), 0, None, "terms")
        elif self.seat not in (*match.game.seats, "watcher"):
            self._contradict(f"It is the log of {quoted(self.seat)}, which is no seat of this match.", 0, 0)

    def expect(self, due: Json, view: Json, n: int) -> None:
        """`due` is the seat's next line by the full log's line `n`, and `view` what it leaves."""
        if self.standing != "agrees" or self.agreed >= len(self.lines):
            return
        line = self.lines[self.agreed]
        try:
            self._view = patched(line.get("view", self._view), line.get("patch", []))
        except (BadInput, TypeError):
            self._contradict("The referee signed a patch that doesn't fit the view.", n, line["n"])
            return
        told, owed = ({k: v for k, v in each.items() if k not in _NOT_COMPARED} for each in (line, due))
        self._compare(told | {"view": self._view}, owed | {"view": view}, n, line["n"], "line")
        self.agreed += self.standing == "agrees"

    def end(self, *, whole: bool) -> None:
        """`whole` is whether the log verified, to the end of its match."""
        if self.standing != "agrees":
            return
        if self.terms:
            self._note("The signed terms are those of the log.")
        elif self.agreed < len(self.lines):
            self._note(f"Its first {self.agreed} lines are right. The log stops short of the rest.")
        elif self.lines[-1].get("type") == "sealed" or not whole:
            self._note(f"All {self.agreed} lines are exactly what {self.seat} should have been told.")
        else:
            self._note(
                f"It stops before the end. Its {self.agreed} lines are what {self.seat} should have been told."
            )

    def _read(self, lines: Iterable[Json], trusted: Collection[str]) -> None:
        chain, covered = Chain(), 0
        try:
            for line in lines:
                if not chain.length and "commitment" in line:
                    self._read_terms(line, trusted)
                    return
                chain.add(line)
                self.lines.append(line)
                covered = chain.length if chain.signer in trusted else covered
        except BadLog as bad:
            if bad.verdict != "incomplete":  # a client may crash in mid-line
                raise
        if not (self.lines and isinstance(seat := self.lines[0].get("as"), str)):
            self.set_aside("It is not a seat log.")
        elif not covered:
            self.set_aside("No key that you trust signed it, so anybody could have written it.")
        else:
            if covered < len(self.lines):
                self._note("No trusted key signed it from this line on, so the rest is ignored.", covered)
            self.seat, self.lines = seat, self.lines[:covered]

    def _read_terms(self, terms: Json, trusted: Collection[str]) -> None:
        signature = parse(Signature, terms.get("signature"), "signature")
        if not (terms.keys() >= {*TERMS} and is_signed(terms_text(terms), signature.key, signature.value)):
            raise BadInput("The terms don't match their signature.")
        self.terms = terms
        if signature.key not in trusted:
            self.set_aside("No key that you trust signed it, so anybody could have written it.")

    def _compare(self, told: Json, owed: Json, n: int, own_n: int | None, what: str) -> None:
        if canonical(told) != canonical(owed):
            place, was, due = first_difference(what, told, owed)
            text = f"The referee signed {place.removeprefix('line.')} as {quoted(was, 200)}, "
            self._contradict(f"{text}and the log gives {quoted(due, 200)}.", n, own_n)

    def _contradict(self, text: str, n: int, own_n: int | None) -> None:
        self.standing = "contradicts"
        self.evidence.append(Evidence(text, n, self.name, own_n))

    def _note(self, text: str, own_n: int | None = None) -> None:
        self.evidence.append(Evidence(text, None, self.name, own_n))


def _dig(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
