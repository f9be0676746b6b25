"""The findings on the record itself: who signed it, what it was played with, and what players were told."""

from tactics.domain.dice import commitment
from tactics.domain.errors import quoted
from tactics.projections.audit.findings import Answer, Evidence, Finding, counted
from tactics.projections.audit.hearing import Hearing

UNREAD = "The log can't be read far enough to tell."
_MOST_EDITS = 20


def authentic(hearing: Hearing) -> Finding:
    report = hearing.report
    answer: Answer = "cannot tell"
    evidence = [Evidence(f"It is signed by the key {report.signer}.")] if report.signer else []
    if report.verdict == "tampered" and not hearing.forged:
        answer, summary = "fails", "The file was changed after it was written."
        evidence = [Evidence(report.reason or "", report.at)]
    elif report.trusted:
        answer, summary = "holds", "A referee that you trust signed every line of it."
    elif report.signer:
        summary = (
            "Its signer is not one that you trust. Anybody can make a key: pass the referee's with --key."
        )
    else:
        summary = "No signature covers all of it, so anybody could have written it."
    return Finding("authentic", "Is the log authentic?", answer, summary, evidence)


def rules(hearing: Hearing) -> Finding:
    report, question = hearing.report, "Was every action legal, and every outcome right?"
    if report.ok:
        return Finding("rules", question, "holds", f"The rules give all {report.events:,} events again.")
    evidence = [Evidence(report.reason or "", report.at)]
    if report.verdict == "diverged":
        return Finding("rules", question, "fails", "The log records what the rules don't give.", evidence)
    summary = f"The log is {report.verdict}." + " The lines before the bad one are right." * bool(report.at)
    return Finding("rules", question, "cannot tell", summary, evidence)


def data(hearing: Hearing) -> Finding:
    question = "Was it played with the shipped data?"
    if not hearing.match:
        return Finding("data", question, "cannot tell", UNREAD)
    opened = hearing.match.opened
    staged = [
        Evidence("It began from a scenario or a save, and not from the start.", 0)
    ] * hearing.report.staged
    if not opened.edits:
        return Finding("data", question, "holds", "Its numbers are those of a release, unchanged.", staged)
    edits = [
        Evidence(f"{edit['path']} is " + (quoted(edit["value"]) if "value" in edit else "removed") + ".", 0)
        for edit in opened.edits[:_MOST_EDITS]
    ]
    return Finding(
        "data", question, "fails", f"The data has {counted(len(opened.edits), 'edit')}.", edits + staged
    )


def names(hearing: Hearing) -> Finding:
    question = "Were the names fixed by the operator?"
    if not hearing.match:
        return Finding("names", question, "cannot tell", UNREAD)
    hosting = hearing.match.opened.hosting
    fixed, evidence = hosting.names if hosting else {}, []
    for join in hearing.joins:
        name = quoted(join.private.name, 80) if join.private else "a name that was left out"
        how = "a bot" if join.bot else "fixed by the operator" if join.seat in fixed else "self-chosen"
        evidence.append(Evidence(f"{join.seat} is {name}, {how}.", join.originator_version))
    if fixed and all(join.bot or join.seat in fixed for join in hearing.joins):
        return Finding("names", question, "holds", "The operator fixed them before play.", evidence)
    return Finding(
        "names", question, "cannot tell", "A self-chosen name says nothing of who played.", evidence
    )


def dice(hearing: Hearing) -> Finding:
    question = "Were the dice fixed before play?"
    if not hearing.match:
        return Finding("dice", question, "cannot tell", UNREAD)
    opened, joins = hearing.match.opened, {join.seat: join for join in hearing.joins}
    due, good, bad, lacking = commitment(bytes.fromhex(opened.secret)), [], [], []
    vouched = set()
    for receipt in (each for each in hearing.receipts if each.counts):
        if receipt.commitment == due:
            good.append(Evidence("The log's secret is the one that was committed to.", 0, receipt.name))
        else:
            bad.append(Evidence("The log's secret is not the one that was committed to.", 0, receipt.name))
        if (told := receipt.join) and (join := joins.get(receipt.seat or "")):
            vouched.add(join.seat)
            used = told[1]["nonce"] == join.nonce
            text = f"The nonce that {join.seat} gave was {'used' if used else 'replaced'}."
            (good if used else bad).append(Evidence(text, join.originator_version, receipt.name, told[0]))
    for join in (each for each in hearing.joins if not each.bot):
        if not join.nonce:
            text = f"{join.seat} gave no nonce, so can't be sure that the secret wasn't picked for its dice."
            lacking.append(Evidence(text, join.originator_version))
        elif join.seat not in vouched:
            lacking.append(Evidence(f"No receipt shows the nonce of {join.seat}.", join.originator_version))
    if bad:
        return Finding(
            "dice", question, "fails", "The referee changed the dice after it had promised them.", bad
        )
    if opened.setup.rolls is not None or opened.seeded:
        how = "came from a seed, which can be guessed" if opened.seeded else "were written into a scenario"
        return Finding("dice", question, "cannot tell", f"The dice {how}.", [Evidence(f"The dice {how}.", 0)])
    if not good:
        return Finding("dice", question, "cannot tell", "That takes a player's signed receipt.", lacking)
    summary = "The referee was bound to its secret before play. Nothing can show that it kept the secret."
    return Finding("dice", question, "holds", summary, good + lacking)


def receipts(hearing: Hearing) -> Finding:
    question = "Was each player told exactly what they should have been?"
    given = hearing.receipts
    evidence = [each for receipt in given for each in receipt.evidence]
    figures = {"receipts": [{"receipt": r.name, "seat": r.seat, "standing": r.standing} for r in given]}
    seat_logs = [each for each in given if each.counts and each.lines]
    answer: Answer = "cannot tell"
    if any(each.standing == "contradicts" for each in given):
        answer, summary = "fails", "A receipt that the referee signed contradicts the log."
        summary += (
            " The referee is at fault." if hearing.report.trusted else " The log may not be the referee's."
        )
    elif not seat_logs:
        summary = "No receipt could be used." if given else "No receipt was given."
    elif any(each.agreed < len(each.lines) for each in seat_logs):
        summary = "A receipt goes on past the good part of the log. Ask the operator for the whole log."
    else:
        seats = " and ".join(dict.fromkeys(each.seat or "" for each in seat_logs))
        answer, summary = "holds", f"What {seats} can show agrees with the log, no more and no less."
    return Finding("receipts", question, answer, summary, evidence, figures)
