"""From a hearing to its verdict."""

from tactics.projections.audit import conduct, hints, record
from tactics.projections.audit.findings import Ruling
from tactics.projections.audit.hearing import Hearing


def rule(hearing: Hearing, describe: hints.Describer | None) -> Ruling:
    questions = (
        *(record.authentic, record.rules, record.data, record.names, record.dice, record.receipts),
        *(conduct.proofs, conduct.clocks, conduct.operator),
    )
    findings = [
        *(question(hearing) for question in questions),
        hints.sight(hearing, describe),
        hints.luck(hearing),
    ]
    report = hearing.report
    if not report.ok:
        return Ruling("failed", f"The log is {report.verdict}, so it can't stand.", findings, report.json())
    if any(receipt.standing == "contradicts" for receipt in hearing.receipts):
        return Ruling(
            "failed", "A receipt that the referee signed contradicts the log.", findings, report.json()
        )
    if not report.trusted:
        summary = "The log is true to the rules, but no key that you trust signed it."
        return Ruling("unproven", summary, findings, report.json())
    return Ruling(
        "upheld",
        "The log is authentic and true to the rules, and no receipt contradicts it.",
        findings,
        report.json(),
    )
