"""The audit's verdict, from its findings."""

from collections.abc import Sequence

from tactics.domain.events import Restored
from tactics.projections.audit import conduct_findings, log_findings, visibility_and_luck
from tactics.projections.audit.clock_findings import clocks
from tactics.projections.audit.findings import Evidence, Finding, Ruling, Verdict
from tactics.projections.audit.refusals import refusals
from tactics.projections.audit.scan import LogScan

_FAULTS = {
    "tampered": "The log was changed after it was written. Ask the operator for a fresh copy.",
    "incomplete": "The log is cut short. Ask the operator for the whole of it.",
    "unreadable": "Part of the log can't be read. Ask the operator for a fresh copy.",
}


def rule(
    scan: LogScan, describe: visibility_and_luck.Describer | None, claimed_keys: Sequence[Evidence] = ()
) -> Ruling:
    questions = (
        *(
            log_findings.authentic,
            log_findings.rules,
            log_findings.data,
            log_findings.names,
            log_findings.dice,
            log_findings.receipts,
        ),
        *(conduct_findings.proofs, clocks, _refusals, conduct_findings.operator),
    )
    findings = [
        *(question(scan) for question in questions),
        visibility_and_luck.sight(scan, describe),
        visibility_and_luck.luck(scan),
    ]
    findings[0].evidence.extend(claimed_keys)
    return Ruling(*_verdict(scan, findings), findings, scan.report.json())


def _refusals(scan: LogScan) -> Finding:
    return refusals(scan.notes, is_log_sound=scan.is_sound and scan.is_authentic)


def _verdict(scan: LogScan, findings: list[Finding]) -> tuple[Verdict, str]:
    report = scan.report
    if scan.forged:
        return "failed", f"The log holds a forged action. {scan.blame}"
    if report.verdict == "diverged":
        return "failed", f"The log breaks the rules. {scan.blame_by_the_rules}"
    if not report.ok:
        return "failed", _FAULTS[report.verdict]
    if not scan.is_sound:
        return "failed", f"A receipt that the referee signed contradicts the log. {scan.blame_by_the_rules}"
    if any(each.id == "refusals" and each.finding == "fails" for each in findings):
        return "failed", f"An action that was legal and in time was refused. {scan.blame_by_the_rules}"
    unfinished = " It stops before the end of the match." * (report.result is None)
    if not report.trusted:
        summary = "The log is true to the rules, but no key that you trust signed it: it could be made up."
        return "unproven", summary + unfinished
    summary = "The log is authentic and true to the rules"
    checked = any(receipt.counts for receipt in scan.receipts)
    summary += ", and no receipt contradicts it." if checked else ", but no receipt was held against it."
    if not all(each.confirmed_by for each in scan.erasures):
        summary += " Words were erased from it, and only the referee says that nothing else changed."
    if any(receipt.given_up for receipt in scan.receipts):
        summary += " The operator declared a restore from a backup, which undid lines of a receipt."
    elif any(isinstance(each, Restored) for each in scan.interventions):
        summary += " The operator declared a restore from a backup."
    failing = any(each.finding == "fails" for each in findings)
    return "upheld", summary + unfinished + ' What is marked "fails" is for you to weigh.' * failing
