"""From a hearing to its verdict."""

from tactics.projections.audit import conduct, hints, record
from tactics.projections.audit.clocks import clocks
from tactics.projections.audit.findings import Finding, Ruling, Verdict
from tactics.projections.audit.hearing import Hearing

_FAULTS = {
    "tampered": "The log was changed after it was written. Ask the operator for a fresh copy.",
    "incomplete": "The log is cut short. Ask the operator for the whole of it.",
    "unreadable": "Part of the log can't be read. Ask the operator for a fresh copy.",
}


def rule(hearing: Hearing, describe: hints.Describer | None) -> Ruling:
    questions = (
        *(record.authentic, record.rules, record.data, record.names, record.dice, record.receipts),
        *(conduct.proofs, clocks, conduct.operator),
    )
    findings = [
        *(question(hearing) for question in questions),
        hints.sight(hearing, describe),
        hints.luck(hearing),
    ]
    return Ruling(*_verdict(hearing, findings), findings, hearing.report.json())


def _verdict(hearing: Hearing, findings: list[Finding]) -> tuple[Verdict, str]:
    report = hearing.report
    if hearing.forged:
        return "failed", f"The log holds a forged action. {hearing.blame}"
    if report.verdict == "diverged":
        return "failed", f"The log breaks the rules. {hearing.blame}"
    if not report.ok:
        return "failed", _FAULTS[report.verdict]
    if not hearing.is_sound:
        return "failed", f"A receipt that the referee signed contradicts the log. {hearing.blame}"
    unfinished = " It stops before the end of the match." * (report.result is None)
    if not report.trusted:
        summary = "The log is true to the rules, but no key that you trust signed it: it could be made up."
        return "unproven", summary + unfinished
    summary = "The log is authentic and true to the rules"
    checked = any(receipt.counts for receipt in hearing.receipts)
    summary += ", and no receipt contradicts it." if checked else ", but no receipt was held against it."
    failing = any(each.finding == "fails" for each in findings)
    return "upheld", summary + unfinished + ' What is marked "fails" is for you to weigh.' * failing
