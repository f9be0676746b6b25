"""What receipts prove by themselves, when nobody has the match's full log."""

from collections.abc import Iterator, Sequence

from tactics.domain.canonical_json import Json
from tactics.domain.errors import quoted
from tactics.domain.game import WATCHER
from tactics.projections.audit.findings import Answer, Evidence, Finding, Ruling, Verdict, counted
from tactics.projections.audit.receipts import Receipt
from tactics.projections.audit.refusals import Note, refusals
from tactics.projections.replay_report import Report
from tactics.projections.restores import credits_downtime, ends_match, gives_up_lines
from tactics.projections.signatures import TERMS

_NEEDS_THE_LOG = (
    "Without the full log, nothing shows that the rules were followed, that the dice and clocks were right, "
    "or that a refusal was fair. Ask the operator for it."
)


def rule_without_log(
    report: Report, receipts: Sequence[Receipt], notes: Sequence[Note], claimed_keys: Sequence[Evidence]
) -> Ruling:
    """`report` is that of one seat log, and says which match is in dispute."""
    for receipt in (each for each in receipts if each.counts):
        if (of := (receipt.terms or receipt.lines[0]).get("match")) != report.match:
            receipt.set_aside(f"It is of another match, {quoted(of)}.")
    for note in notes:
        note.begin(report.match or "")
    usable = [each for each in receipts if each.counts]
    _give_up_restored_lines([each for each in usable if each.lines])
    contradictions = [*_contradictions(usable)]
    findings = [
        _authentic(receipts, claimed_keys),
        Finding("rules", "Was every action legal, and every outcome right?", "cannot tell", _NEEDS_THE_LOG),
        _agreement(receipts, contradictions),
        refusals(notes, is_log_sound=False),
    ]
    verdict: Verdict = "unproven"
    if contradictions:
        verdict, summary = (
            "failed",
            "The referee signed two things that can't both be true, so the referee is at fault.",
        )
    elif report.verdict == "diverged" and report.trusted:
        verdict, summary = (
            "failed",
            f"The referee signed a receipt that doesn't hold together. {report.reason}",
        )
    elif usable:
        summary = f"The referee signed what is listed above, and can't deny it. {_NEEDS_THE_LOG}"
    else:
        summary = "Nothing here is both whole and signed by a key that you trust, so it proves nothing."
    return Ruling(verdict, summary, findings, report.json())


def _give_up_restored_lines(logs: Sequence[Receipt]) -> None:
    """A log that knows of fewer restores than another is from before one, which may have undone its end."""
    restores = {log: [line["n"] for line in log.lines if gives_up_lines(line)] for log in logs}
    for log, known in restores.items():
        for other in (each for each in logs if len(restores[each]) > len(known)):
            if other.seat == log.seat:
                first = restores[other][len(known)]
                while first > 1 and credits_downtime(other.lines[first - 1]):
                    first -= 1
            else:
                first = next((line["n"] for line in log.lines if ends_match(line)), len(log.lines))
            if 0 < first < len(log.lines):
                log.give_up(first)


def _authentic(receipts: Sequence[Receipt], claimed_keys: Sequence[Evidence]) -> Finding:
    evidence = [
        piece
        for each in receipts
        for piece in ([Evidence(_proved_by(each), None, each.name)] if each.counts else []) + each.evidence
    ]
    answer: Answer = "cannot tell"
    if all(each.counts for each in receipts):
        answer, summary = "holds", "A referee that you trust signed them."
    else:
        summary = "Only what a key that you trust signed can count. Pass the referee's with --key."
    return Finding("authentic", "Are the receipts authentic?", answer, summary, [*evidence, *claimed_keys])


def _proved_by(receipt: Receipt) -> str:
    if receipt.terms:
        return f"The referee promised these options, and its dice: {quoted(receipt.terms['options'], 200)}."
    accepted = counted(sum(line.get("type") == "acted" for line in receipt.lines), "action")
    told = counted(len(receipt.lines), "line")
    text = f"The referee told {receipt.seat} these {told}, and accepted {accepted} from it."
    if (last := receipt.lines[-1]).get("type") == "sealed":
        return f"{text} It gave the result as {quoted(last.get('result'), 200)}."
    return f"{text} The receipt stops before the match ends."


def _agreement(receipts: Sequence[Receipt], contradictions: list[Evidence]) -> Finding:
    answer: Answer = "cannot tell"
    if contradictions:
        answer, summary = "fails", "They contradict each other, and the referee signed both."
    elif len({each.seat for each in receipts if each.counts and each.seat}) > 1:
        answer, summary = "holds", "They agree on the dice, the names and the result, as far as each goes."
    else:
        summary = "That takes the receipts of two seats."
    figures = {"receipts": [{"receipt": r.name, "seat": r.seat, "standing": r.standing} for r in receipts]}
    return Finding(
        "receipts", "Do the receipts agree with each other?", answer, summary, contradictions, figures
    )


def _contradictions(receipts: Sequence[Receipt]) -> Iterator[Evidence]:
    """The first of each receipt."""
    first: dict[str, tuple[object, str]] = {}
    for receipt in receipts:
        for what, value, n in _statements(receipt):
            earlier, name = first.setdefault(what, (value, receipt.name))
            if earlier != value:
                receipt.standing = "contradicts"
                text = f"For {what}, it has {quoted(value, 160)}, and {name} has {quoted(earlier, 160)}."
                yield Evidence(text, None, receipt.name, n)
                break


def _statements(receipt: Receipt) -> Iterator[tuple[str, object, int | None]]:
    """What any other receipt of the match must agree with, and the line that says it."""
    yield "the dice commitment", receipt.commitment, None
    if terms := receipt.terms:
        yield from ((f"the terms' {key}", terms[key], None) for key in TERMS if key != "label")  # erasable
    for line in receipt.lines:
        n = line["n"]
        if line.get("type") == "sealed":
            yield "the result", line.get("result"), n
            if "log" in line:
                yield "the hash of the full log", line["log"], n
        for fact in _joins(line):
            if "name_digest" in fact:
                yield f"the name of {fact.get('seat')}", fact["name_digest"], n
            if "opened" in fact:
                yield "the hash of the full log's first line", fact["opened"], n
        if receipt.seat != WATCHER:  # a watcher's log is derived afresh, perhaps by another release
            yield f"line {n} of the log of {receipt.seat}", line["hash"], n


def _joins(line: Json) -> list[Json]:
    facts = line["facts"] if isinstance(line.get("facts"), list) else []
    return [fact for fact in facts if isinstance(fact, dict) and fact.get("fact") == "joined"]
