"""The findings on the record itself: who signed it, what it was played with, and what players were told."""

from tactics.domain.dice import commitment
from tactics.domain.errors import quoted
from tactics.projections.audit.findings import UNREAD, Answer, Evidence, Finding, counted
from tactics.projections.audit.scan import LogScan
from tactics.projections.replay_report import older_rules_notes
from tactics.projections.story import in_a_list

_MOST_EDITS = 20


def authentic(scan: LogScan) -> Finding:
    report = scan.report
    answer: Answer = "cannot tell"
    evidence = [Evidence(f"It is signed by the key {scan.signer}.")] if scan.signer else []
    if report.verdict == "tampered" and not scan.forged:
        answer, summary = "fails", "The file was changed after it was written."
        evidence = [scan.fault]
    elif scan.is_authentic:
        answer, summary = "holds", "A referee that you trust signed every line of it."
    elif scan.signer:
        summary = (
            "Its signer is not one that you trust. Anybody can make a key: pass the referee's with --key."
        )
    else:
        summary = "No signature covers all of it, so anybody could have written it."
    erased = [each.evidence for each in scan.erasures]
    return Finding("authentic", "Is the log authentic?", answer, summary, evidence + erased)


def rules(scan: LogScan) -> Finding:
    report, question = scan.report, "Was every action legal, and every outcome right?"
    older = [
        Evidence(note.removeprefix("- ")) for note in older_rules_notes(report.revision, report.mended_since)
    ]
    if report.ok:
        summary = f"Played again, all {report.events:,} events come out the same."
        return Finding("rules", question, "holds", summary, older)
    evidence = [scan.fault, *older]
    if report.verdict == "diverged":
        return Finding("rules", question, "fails", "The log records what the rules don't give.", evidence)
    summary = "Checking had to stop at a bad line." + " The lines before it are right." * bool(report.at)
    return Finding("rules", question, "cannot tell", summary, evidence)


def data(scan: LogScan) -> Finding:
    question = "Was it played with the shipped data?"
    if not scan.match:
        return Finding("data", question, "cannot tell", UNREAD)
    opened = scan.match.opened
    staged = [Evidence("It began from a scenario or a save, and not from the start.", 0)] * scan.report.staged
    if not opened.edits:
        return Finding("data", question, "holds", "Its numbers are those of a release, unchanged.", staged)
    edits = [
        Evidence(f"{edit['path']} is " + (quoted(edit["value"]) if "value" in edit else "removed") + ".", 0)
        for edit in opened.edits[:_MOST_EDITS]
    ]
    return Finding(
        "data", question, "fails", f"The data has {counted(len(opened.edits), 'edit')}.", edits + staged
    )


def names(scan: LogScan) -> Finding:
    question = "Were the names fixed by the operator, and is each in the seat that it played?"
    if not scan.match:
        return Finding("names", question, "cannot tell", UNREAD)
    hosting = scan.match.opened.hosting
    fixed, evidence, swaps, unbound = hosting.names if hosting else {}, [], [], []
    for join in scan.joins:
        seat, n = join.seat, join.originator_version
        name = quoted(join.private.name, 80) if join.private else "a name that was left out"
        how = "a bot" if join.bot else "fixed by the operator" if seat in fixed else "self-chosen"
        evidence.append(Evidence(f"{seat} is {name}, {how}.", n))
        shown = [(each.name, *bound) for each in scan.receipts if (bound := each.name_of(seat))]
        swaps += [
            Evidence(f"The referee signed that {seat} was somebody else.", n, receipt, own_n)
            for receipt, own_n, digest in shown
            if digest != join.name_digest
        ]
        unbound += [] if shown else [Evidence(f"No receipt shows who sat as {seat}.", n)]
    evidence += [
        Evidence(
            f"{each.seat} was taken again with a new invite, perhaps by another.", each.originator_version
        )
        for each in scan.rejoins
    ]
    answer: Answer = "cannot tell"
    if swaps:
        answer, summary = "fails", f"The log names another player than a receipt does. {scan.blame}"
    elif unbound:
        summary = "Without a receipt that binds the names, the referee could have changed or swapped them."
    elif fixed and all(join.bot or join.seat in fixed for join in scan.joins):
        answer, summary = "holds", "The operator fixed them before play, and the receipts agree."
    else:
        summary = "The receipts agree, but a name that a player chose says nothing of who they are."
    return Finding("names", question, answer, summary, swaps + evidence + unbound)


def dice(scan: LogScan) -> Finding:
    question = "Were the dice fixed before play?"
    if not scan.match:
        return Finding("dice", question, "cannot tell", UNREAD)
    opened, good, bad, lacking = scan.match.opened, [], [], []
    for receipt in (each for each in scan.receipts if each.counts and not each.is_full_log):
        if receipt.commitment == commitment(bytes.fromhex(opened.secret)):
            good.append(Evidence("The log's secret is the one that was promised.", 0, receipt.name))
        else:
            bad.append(Evidence("The log's secret is not the one that was promised.", 0, receipt.name))
    for join in scan.joins:
        seat, n = join.seat, join.originator_version
        shown = [(each.name, *each.joins[0]) for each in scan.receipts_of(seat) if each.joins]
        for name, own_n, fact in shown:
            if fact.get("nonce") != join.nonce:
                bad.append(Evidence(f"The nonce of {seat} was replaced.", n, name, own_n))
            else:
                text = (
                    f"The nonce of {seat} was used: {join.nonce}." if join.nonce else f"{seat} gave no nonce."
                )
                good.append(Evidence(text, n, name, own_n))
        if not shown and (join.nonce or not join.bot):  # whoever can pick one nonce can pick the dice
            lacking.append(Evidence(f"No receipt shows which nonce {seat} gave.", n))
    answer: Answer = "cannot tell"
    if bad:
        return Finding("dice", question, "fails", f"They are not the dice promised. {scan.blame}", bad)
    if opened.seeded:
        return Finding("dice", question, answer, "The dice came from a seed, which can be guessed.")
    if opened.setup.rolls is not None:
        return Finding("dice", question, answer, "The dice were written into a scenario.")
    if lacking or not good:
        summary = "That takes a signed receipt from every player."
    elif not any(join.nonce for join in scan.joins):
        summary = "No player gave a nonce, so the referee could have picked a secret for its dice."
    else:
        answer = "holds"
        summary = "The referee was bound to them before play. Nothing can show that it kept them secret."
    return Finding("dice", question, answer, summary, good + lacking)


def receipts(scan: LogScan) -> Finding:
    question = "Is each receipt exactly what that seat should have been told?"
    given = scan.receipts
    evidence = [each for receipt in given for each in receipt.evidence]
    figures = {"receipts": [{"receipt": r.name, "seat": r.seat, "standing": r.standing} for r in given]}
    seat_logs = [each for each in given if each.counts and each.seat]
    if seat_logs:
        evidence += [
            Evidence(f"There is no usable receipt of {join.seat}, so nothing shows what it was told.")
            for join in scan.joins
            if not (join.bot or scan.receipts_of(join.seat))
        ]
    answer: Answer = "cannot tell"
    if any(each.contradiction for each in given):
        answer = "fails"
        summary = f"A receipt that the referee signed contradicts the log. {scan.blame_by_the_rules}"
    elif any(each.goes_on for each in given):
        summary = "A receipt goes on past the good part of the log. Ask the operator for the whole log."
    elif any(each.given_up for each in given):
        summary = (
            "The operator declared a restore, which undid lines that the referee had signed. The rest agree."
        )
    elif not seat_logs:
        summary = "No seat's log could be used." if given else "No receipt was given."
    elif any(each.has_extra_data for each in seat_logs):
        summary = "The views are right, but a line holds something more, which could be a secret."
    else:
        seats = in_a_list(dict.fromkeys(each.seat or "" for each in seat_logs))
        answer, summary = "holds", f"What {seats} can show agrees with the log, no more and no less."
    return Finding("receipts", question, answer, summary, evidence, figures)
