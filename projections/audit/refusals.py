"""The referee's notes of refused actions, each held against the match as it then stood."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal

from tactics.domain.base_model import Model, parse
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, quoted
from tactics.domain.events import Event, Intervention, Proof, TimedOut
from tactics.domain.match import Match
from tactics.projections.audit.findings import Answer, Evidence, Finding, counted, seconds
from tactics.projections.refusal_notes import note_signer
from tactics.projections.restores import credits_downtime, gives_up_lines

Standing = Literal["right", "wrong", "not judged", "set aside"]

_OF_THE_SERVER = ("held", "draining", "not_ready", "too_many_requests")
"""Codes for a state of the server, which no log shows."""


class Refused(Model):
    """What a note says."""

    match: str
    seat: str
    request: str
    action: Json | None
    action_digest: str
    at: int | None
    proof: Proof | None
    code: str
    ms: int
    n: int
    signature: Json


Objection = Callable[[Match, Refused], str | None]


class Note:
    def __init__(self, receipt: str, note: Json, trusted: Collection[str]) -> None:
        self.receipt = receipt
        self.signed: Refused | None = None
        """None once it is set aside."""
        self.standing: Standing = "not judged"
        self.reason = "No full log reaches that point."
        self.n: int | None = None
        """The line of the full log that it was held against."""
        self.left: int | None = None
        """The milliseconds on the seat's clock when the action arrived. Below zero, it was that late."""
        self._is_legal_so_far = False
        self._may_be_undone = True
        """Until its line is reached, and after that while only the server's downtime is logged."""
        if not (signer := note_signer(note)):
            self._set_aside("It doesn't match its signature.")
        elif signer not in trusted:
            self._set_aside("No key that you trust signed it.")
        else:
            try:
                self.signed = parse(Refused, note, "The note")
            except BadInput as fault:
                self._set_aside(str(fault))

    def begin(self, match: str) -> None:
        if self.signed and self.signed.match != match:
            self._set_aside(f"It is of another match, {quoted(self.signed.match)}.")

    def follow(self, match: Match, event: Event, last: int, objection: Objection) -> None:
        """Takes in the next event, after which the seat's log ends at `last`."""
        if not ((sent := self.signed) and self._may_be_undone):
            return
        line = event.line() if isinstance(event, Intervention) else {}
        if gives_up_lines(line) and sent.ms <= match.ms:
            self.n, self.standing, self._may_be_undone = event.originator_version, "not judged", False
            self.reason = "It is from the part that this restore undid."
            return
        if self.n is None:
            self._judge(sent, match, event, last, objection)
        self._may_be_undone = self.n is None or credits_downtime(line)

    def _judge(self, sent: Refused, match: Match, event: Event, last: int, objection: Objection) -> None:
        """An action may be refused only after a time-out that it came before. So it is also tried at each
        earlier line at which the seat's clock was running when it arrived.
        """
        can_judge = sent.action is not None and sent.code not in _OF_THE_SERVER
        if isinstance(event, TimedOut) and event.seat == sent.seat and self._is_legal_so_far:
            self.n, self.standing = event.originator_version, "wrong"
            self.reason = "It was legal, and came before this time-out."
            return
        clocks = match.clocks
        is_running = bool(clocks and clocks.running.get(sent.seat, sent.ms + 1) <= sent.ms)
        if clocks and is_running:
            self.left = clocks.runs_out(sent.seat) - sent.ms
        elif not (match.result or sent.seat in match.forfeited):
            self.left = None
        if last < sent.n:
            self._is_legal_so_far = can_judge and is_running and not objection(match, sent)
            return
        self.n = event.originator_version
        if sent.action is None:
            self.reason = "The note doesn't hold the action."
        elif not can_judge:
            self.reason = "The log can't show what state the server was in."
        elif why := objection(match, sent):
            self.standing, self.reason = "right", why
        else:
            self.standing, self.reason = "wrong", "It was legal and in time."

    @property
    def evidence(self) -> Evidence:
        if not (sent := self.signed):
            return Evidence(f"A note of a refusal is set aside. {self.reason}", None, self.receipt)
        action = "a very long action" if sent.action is None else quoted(sent.action, 160)
        text = f"At {seconds(sent.ms)}{_against_the_clock(self.left)}, {sent.seat} sent {action}."
        ruling = {"right": "Rightly so.", "wrong": "Wrongly so."}.get(self.standing, "That is not judged.")
        return Evidence(
            f"{text} It was refused as {sent.code}. {ruling} {self.reason}", self.n, self.receipt, sent.n
        )

    def figures(self) -> Json:
        said = self.signed.model_dump(include={"seat", "request", "code", "ms"}) if self.signed else {}
        return {"receipt": self.receipt, **said, "left": self.left, "standing": self.standing}

    def _set_aside(self, why: str) -> None:
        self.signed, self.standing, self.reason = None, "set aside", why


def refusals(notes: Sequence[Note], *, is_log_sound: bool) -> Finding:
    """`is_log_sound` is whether there is a full log that a trusted key signed, and nothing contradicts."""
    notes = sorted(notes, key=lambda note: note.signed.ms if note.signed else -1)
    standings = [note.standing for note in notes if note.signed]
    answer: Answer = "cannot tell"
    if not standings:
        summary = "No signed refusal was handed in."
    elif not is_log_sound:
        summary = "The referee signed these refusals. It takes its full log, beyond doubt, to judge them."
    elif wrong := standings.count("wrong"):
        answer, summary = (
            "fails",
            f"The referee refused {counted(wrong, 'action')} that it should have played.",
        )
    elif unjudged := standings.count("not judged"):
        summary = f"None is shown to be wrong, but {counted(unjudged, 'refusal')} can't be judged."
    else:
        answer, summary = "holds", "The log bears out each refusal that was handed in."
    evidence, figures = [note.evidence for note in notes], {"refusals": [note.figures() for note in notes]}
    return Finding("refusals", "Was each refused action rightly refused?", answer, summary, evidence, figures)


def _against_the_clock(left: int | None) -> str:
    if left is None:
        return ""
    span = seconds(abs(left)) if abs(left) >= 1000 else f"{abs(left)} ms"
    return f", with {span} on its clock" if left > 0 else f", {span} after its time ran out"
