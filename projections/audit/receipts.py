"""A player's receipt, held line by line against what that seat should have been told."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Literal

from tactics.domain.canonical_json import Json, canonical, first_difference, link
from tactics.domain.dice import commitment
from tactics.domain.errors import BadInput, quoted
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.projections import views
from tactics.projections.audit import erasures
from tactics.projections.audit.findings import Evidence, counted
from tactics.projections.hash_chain import HashChain
from tactics.projections.json_patch import patched
from tactics.projections.replay_report import BadLog
from tactics.projections.restores import credits_downtime, ends_match, gives_up_lines
from tactics.projections.signatures import TERMS, terms_signer
from tactics.projections.story import Narrator

Standing = Literal["agrees", "contradicts", "set aside"]

_UNTRUSTED = "No key that you trust signed it, so anybody could have written it."
_STEP_KEYS = {"add": {"op", "path", "value"}, "replace": {"op", "path", "value"}, "remove": {"op", "path"}}


class Receipt:
    """A seat log, the terms, or another full log of the match. Only what a trusted key signed counts."""

    def __init__(self, name: str, lines: Iterable[Json], trusted: Collection[str]) -> None:
        self.name = name
        self.standing: Standing = "agrees"
        self.evidence: list[Evidence] = []
        self.lines: list[Json] = []
        self.terms: Json | None = None
        self.seat: str | None = None
        self.agreed = 0
        """How many lines have been found right."""
        self.contradiction: Evidence | None = None
        """Where it first contradicts the log."""
        self.given_up: Evidence | None = None
        """Says which of its lines a declared restore gave up. They are no longer among `lines`."""
        self._may_be_given_up = True
        self.disputes_time = False
        self.has_unsigned_end = False
        """Whether lines were ignored, since no trusted key signed them."""
        self.has_extra_data = False
        """Whether a patch carries something that the view doesn't keep."""
        self._view: Json = {}
        self._copies: dict[int, Json] = {}
        """By the log's `n`, what this file has of each erased line."""
        try:
            self._read(lines, trusted)
        except (BadLog, BadInput) as bad:
            self.set_aside(f"{bad} That convicts nobody but the file.", len(self.lines))

    @property
    def counts(self) -> bool:
        return self.standing != "set aside"

    @property
    def commitment(self) -> object:
        if self.is_full_log:
            secret = self.lines[0].get("secret")
            return (
                commitment(bytes.fromhex(str(secret))) if re.fullmatch("[0-9a-f]{64}", str(secret)) else None
            )
        return (
            self.terms["commitment"] if self.terms else _lookup(self.lines[0], "view", "dice", "commitment")
        )

    @property
    def is_full_log(self) -> bool:
        return bool(self.lines) and "as" not in self.lines[0]

    @property
    def goes_on(self) -> bool:
        """Past the part of the log that it could be held against."""
        return self.standing == "agrees" and self.agreed < len(self.lines)

    @property
    def joins(self) -> list[tuple[int, Json]]:
        """The lines and facts that say which nonce and keys the referee took from this seat."""
        return [
            (n, fact)
            for n, fact in self._joins_of(self.seat)
            if "nonce" in fact or fact["fact"] == "rejoined"
        ]

    def name_of(self, seat: str) -> tuple[int, object] | None:
        """The line that binds a seat's name, and the name's digest. A receipt of format 1 has none."""
        bound = ((n, fact["name_digest"]) for n, fact in self._joins_of(seat) if "name_digest" in fact)
        return next(bound, None) if self.counts else None

    def _joins_of(self, seat: str | None) -> Iterator[tuple[int, Json]]:
        for line in self.lines:
            for fact in line["facts"] if isinstance(line.get("facts"), list) else []:
                if _lookup(fact, "fact") in ("joined", "rejoined") and fact.get("seat") == seat:
                    yield line["n"], fact

    def set_aside(self, why: str, n: int | None = None) -> None:
        self.standing, self.evidence = "set aside", [Evidence(f"Set aside. {why}", None, self.name, n)]

    def begin(self, match: Match, narrator: Narrator) -> None:
        self._narrator = narrator
        if not self.counts:
            return
        if (of := (self.terms or self.lines[0]).get("match")) != match.id:
            if self.commitment == views.terms(match)["commitment"] and not match.opened.seeded:
                self._contradict(f"It has this match's dice secret, but the id {quoted(of)}.", 0, None)
            else:
                self.set_aside(f"It is of another match, {quoted(of)}.")
        elif self.terms:
            signed, due = {key: self.terms[key] for key in TERMS}, views.terms(match)
            self._copies[0] = signed
            signed = erasures.comparable_terms(signed, due, is_log_erased=bool(match.opened.erased))
            self._compare(signed, due, 0, None)
        elif not self.is_full_log and self.seat not in (*match.game.seats, WATCHER):
            self._contradict(f"It is the log of {quoted(self.seat)}, which is no seat of this match.", 0, 0)

    def expect(self, due: Json, view: Json, n: int) -> None:
        """`due` is the seat's next line by the full log's line `n`, and `view` what it leaves."""
        self._expect(due, view, n)
        self._follow_restore(due, n)

    def _expect(self, due: Json, view: Json, n: int) -> None:
        if self.standing != "agrees" or self.agreed >= len(self.lines):
            return
        line = self.lines[self.agreed]
        if "erased" in due:
            self._copies[n] = line
        told, owed = (
            {k: v for k, v in each.items() if k not in ("hash", "signature")}
            for each in erasures.comparable_lines(line, due)
        )
        has_own_patch = False
        if "patch" in told and "patch" in owed and "view" not in told:  # two patches may leave the same view
            try:
                told["view"], owed["view"] = patched(self._view, told.pop("patch")), view
            except (BadInput, TypeError):
                self._contradict("The referee signed a change that doesn't fit the view.", n, line["n"])
                return
            has_own_patch = owed.pop("patch") != line["patch"]
        self._compare(told, owed, n, line["n"])
        if self.standing != "agrees":
            return
        self.agreed, self._view = self.agreed + 1, view
        if has_own_patch and not self.has_extra_data and _has_extra_data(line["patch"]):
            self.has_extra_data = True
            self._note("This line carries more than the view that it leaves, which is right.", line["n"])

    def expect_line(self, line: Json) -> None:
        """Of another full log. `line` is the next of the log that is audited."""
        self._expect_line(line)
        self._follow_restore(line, line["n"])

    def _follow_restore(self, due: Json, n: int) -> None:
        """A restore excuses a difference only if nothing but the server's downtime was logged before it."""
        if not (self.contradiction and self._may_be_given_up):
            return
        if not gives_up_lines(due):
            self._may_be_given_up = credits_downtime(due)
            return
        self.evidence.remove(self.contradiction)
        self.standing, self.contradiction, self.disputes_time = "agrees", None, False
        self.give_up(self.agreed, n)

    def give_up(self, first: int, n: int | None = None) -> None:
        """`n` is the full log's line that declares the restore."""
        lost, self.lines = self.lines[first:], self.lines[:first]
        text = (
            f"The referee signed {counted(len(lost), 'more line')}, and gave that up in a declared restore."
        )
        text += " That undid the match's result." * any(map(ends_match, lost))
        self.given_up = Evidence(text, n, self.name, first)
        self.evidence.append(self.given_up)

    def _expect_line(self, line: Json) -> None:
        if not self.goes_on or (line["type"] == "sealed" and not line["result"]):
            return
        if "erased" in line:
            self._copies[line["n"]] = self.lines[self.agreed]
        own, due = erasures.comparable_lines(self.lines[self.agreed], line)
        if own["hash"] == due["hash"] and link("", own) == link("", due):  # an erased line keeps its hash
            self.agreed += 1
        else:
            self._contradict("The referee signed another history of this match.", line["n"], line["n"])

    def confirms(self, previous: str, erased: Json) -> bool:
        """Whether its original words show that nothing else changed in an erased line of the log."""
        copy = self._copies.get(erased["n"], {})
        if self.standing != "agrees" or (words := erasures.original_text(copy)) is None:
            return False
        if not erasures.gives_old_hash(previous, erased, words):
            self._contradict(erasures.MORE_THAN_WORDS, erased["n"], copy.get("n"))
            self._may_be_given_up = False
        return not self.contradiction

    def end(self, *, whole: bool) -> None:
        """`whole` is whether the log verified, to the end of its match."""
        if self.standing != "agrees":
            return
        if self.terms:
            self._note("The signed terms are those of the log.")
        elif self.agreed < len(self.lines):
            self._note(f"Its first {self.agreed} lines are right. The log stops short of the rest.")
        elif self.given_up:
            self._note(f"Its {self.agreed} lines before the restore are right.")
        elif self.is_full_log:
            self._note(f"Its {self.agreed} lines are those of the log.")
        elif self.lines[-1].get("type") == "sealed" or not whole:
            self._note(f"All {self.agreed} lines are exactly what {self.seat} should have been told.")
        else:
            self._note(f"Its {self.agreed} lines are right, but it stops before the match ends.")

    def _read(self, lines: Iterable[Json], trusted: Collection[str]) -> None:
        chain, covered = HashChain(lambda key: key in trusted), 0
        try:
            for line in lines:
                if self.terms:
                    raise BadInput("More follows the terms. Give each receipt as a file of its own.")
                if not chain.length and "commitment" in line:
                    self._read_terms(line, trusted)
                    continue
                if not chain.length and "hash" not in line:
                    break
                chain.add(line)
                self.lines.append(line)
                covered = chain.length if chain.signer in trusted else covered
        except BadLog as bad:
            if bad.verdict != "incomplete":  # a client may crash in mid-line
                raise
        if self.terms:
            return
        if not (self.lines and self.lines[0].get("type") == "opened"):
            self.set_aside("It is neither a log nor signed terms.")
        elif not covered:
            self.set_aside(_UNTRUSTED)
        else:
            if covered < len(self.lines):
                self.has_unsigned_end = True
                self._note("No trusted key signed it from this line on, so the rest is ignored.", covered)
            del self.lines[covered:]
            if not self.is_full_log:
                self.seat = str(self.lines[0]["as"])
            elif self.lines[-1].get("type") == "sealed" and not self.lines[-1].get("result"):
                self.lines.pop()  # a running match's seal promises nothing of what comes next

    def _read_terms(self, terms: Json, trusted: Collection[str]) -> None:
        if not (signer := terms_signer(terms)):
            raise BadInput("The terms don't match their signature.")
        self.terms = terms
        if signer not in trusted:
            self.set_aside(_UNTRUSTED)

    def _compare(self, told: Json, owed: Json, n: int, own_n: int | None) -> None:
        if canonical(told) == canonical(owed):
            return
        if (was := _in_words(told, self._narrator)) != (due := _in_words(owed, self._narrator)):
            self._contradict(
                f"The referee told {self.seat}: {was} By the log it should have been: {due}", n, own_n
            )
            return
        place, signed, given = first_difference("line", told, owed)
        place = place.removeprefix("line.")
        self.disputes_time = place == "ms" or place.startswith("view.clock")
        text = f"For {place}, the referee signed {_shown(signed)}, and the log gives {_shown(given)}."
        if not self.terms and (signed is None) != (given is None):
            text = f"{self.seat} was told too {'little' if signed is None else 'much'}. {text}"
        self._contradict(text, n, own_n)

    def _contradict(self, text: str, n: int, own_n: int | None) -> None:
        self.standing, self.contradiction = "contradicts", Evidence(text, n, self.name, own_n)
        self.evidence.append(self.contradiction)

    def _note(self, text: str, own_n: int | None = None) -> None:
        self.evidence.append(Evidence(text, None, self.name, own_n))


def _in_words(line: Json, narrator: Narrator) -> str:
    """In words, as far as every game shares them. A signed line may hold anything."""
    words = [f"Your action {_shown(line['action'])} is played."] if "action" in line else []
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        words += [*filter(None, map(narrator.core_sentence, line["facts"]))]
    return " ".join(words) or "Play goes on."


def _shown(value: object) -> str:
    return "nothing" if value is None else quoted(value, 160)


def _has_extra_data(patch: list[Json]) -> bool:
    """Whether a step has keys to spare, or writes what a later one takes away."""
    written: set[str] = set()
    for step in patch:
        parts = step["path"].split("/")
        inserts = step["op"] == "add" and (parts[-1] == "-" or parts[-1].isdigit())
        if step.keys() != _STEP_KEYS[step["op"]] or (step["path"] in written and not inserts):
            return True
        if "value" in step:
            written.update("/".join(parts[: depth + 1]) for depth in range(len(parts)))
    return False


def _lookup(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
