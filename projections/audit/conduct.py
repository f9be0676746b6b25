"""The findings on how the match was run: proofs, clocks and the operator's part."""

from tactics.domain.canonical import Json
from tactics.domain.errors import quoted
from tactics.domain.events import Credited, Intervention
from tactics.projections.audit.findings import Answer, Evidence, Finding, counted, seconds
from tactics.projections.audit.hearing import Deed, Hearing
from tactics.projections.audit.record import UNREAD
from tactics.projections.story import sentence

_LAG = 2000
"""Milliseconds that a network may add to an action before it is worth a mention."""


def proofs(hearing: Hearing) -> Finding:
    question, report = "Did the players really send these actions?", hearing.report
    if hearing.forged:
        evidence = [Evidence(report.reason or "", report.at)]
        return Finding(
            "proofs", question, "fails", "The log holds an action that its player didn't sign.", evidence
        )
    if not hearing.match:
        return Finding("proofs", question, "cannot tell", UNREAD)
    evidence, doubts = [], 0
    for join in (each for each in hearing.joins if not each.bot):
        seat, n = join.seat, join.originator_version
        deeds = [deed for deed in hearing.deeds if deed.acted.seat == seat]
        signed = [deed for deed in deeds if deed.acted.proof]
        for receipt in (each for each in hearing.receipts if each.counts and each.seat == seat):
            if (told := receipt.join) and told[1].get("key") != join.key:
                swap = [Evidence(f"The key that {seat} gave is not the log's.", n, receipt.name, told[0])]
                return Finding("proofs", question, "fails", "The referee replaced a player's key.", swap)
        evidence.append(Evidence(f"{seat} signed {len(signed)} of its {counted(len(deeds), 'action')}.", n))
        doubts += len(signed) < len(deeds)
        if signed and not any(r.seat == seat and r.counts and r.join for r in hearing.receipts):
            evidence.append(Evidence(f"Only the receipt of {seat} can show that the key is its own.", n))
            doubts += 1
        if strays := [deed for deed in signed if deed.chosen_at is None]:
            text = f"{counted(len(strays), 'proof')} of {seat} name a line that this log never told it."
            evidence.append(Evidence(text, strays[0].acted.originator_version))
            doubts += 1
        for deed in signed:
            if deed.is_late and deed.chosen_at is not None and deed.charged is not None:
                text = f"{seat} chose this at n={deed.chosen_at}, and was told more before it was played."
                evidence.append(Evidence(text, deed.acted.originator_version))
    if doubts or not report.ok or not any(deed.acted.proof for deed in hearing.deeds):
        summary = "Not every action is shown to be signed by its player."
        return Finding("proofs", question, "cannot tell", summary, evidence)
    summary = "Each action bears its player's signature. Nothing can show a request that the referee ignored."
    return Finding("proofs", question, "holds", summary, evidence)


def clocks(hearing: Hearing) -> Finding:
    question, report, match = "Are the clocks and any time-out right?", hearing.report, hearing.match
    if hearing.failed_line.get("type") in ("timed_out", "credited"):
        evidence = [Evidence(report.reason or "", report.at)]
        return Finding("clocks", question, "fails", "The log's own times don't give this.", evidence)
    if not match:
        return Finding("clocks", question, "cannot tell", UNREAD)
    if not match.opened.setup.clock:
        return Finding("clocks", question, "holds", "The match had no clocks.")
    credits = [each for each in hearing.interventions if isinstance(each, Credited)]
    evidence, figures, gaps = [_told(credit) for credit in credits], {}, []
    for seat in match.game.seats:
        deeds = [deed for deed in hearing.deeds if deed.acted.seat == seat and deed.charged is not None]
        figures[seat] = _times(deeds, [each for each in credits if each.seat == seat])
        evidence.append(Evidence(_account(seat, figures[seat])))
        gaps += _gaps(deeds, [each for each in credits if each.seat == seat and each.by == "server"])
    if out := hearing.time_out:
        text = f"{out.seat} ran out of its {seconds(match.opened.setup.clock * 1000)} and its credits."
        evidence.append(Evidence(text, out.originator_version))
    answer: Answer = "cannot tell"
    if not report.ok:
        summary = "The clocks are right as far as the log is good."
    elif gaps:
        summary = (
            "The sums are right, but a player was charged much more than their own client measured. "
            "A slow network, a false claim and a dishonest referee all look like this."
        )
    else:
        answer, summary = "holds", "The clocks follow from the times in the log, which the referee measured."
    return Finding("clocks", question, answer, summary, evidence + gaps, figures)


def operator(hearing: Hearing) -> Finding:
    question = "Did the operator stay out of the match?"
    own = [each for each in hearing.interventions if not (isinstance(each, Credited) and each.by == "server")]
    if own:
        summary = f"The operator stepped in {counted(len(own), 'time')}. Whether rightly is for you to judge."
        return Finding("operator", question, "fails", summary, [_told(each) for each in own])
    if not hearing.report.ok:
        return Finding("operator", question, "cannot tell", UNREAD)
    summary = (
        "No decision, watching or export is recorded. Reading the database by other means leaves no trace."
    )
    return Finding("operator", question, "holds", summary)


def _told(event: Intervention) -> Evidence:
    fact = event.facts[0] | {"reason": quoted(event.reason, 220)}
    return Evidence(sentence(fact, {}, lambda *_: None) or "", event.originator_version)


def _times(deeds: list[Deed], credits: list[Credited]) -> Json:
    claims = [deed.acted.proof.took for deed in deeds if deed.acted.proof]
    return {
        "charged": sum(deed.charged or 0 for deed in deeds),
        "claimed": sum(claims) if claims else None,
        "credited": sum(credit.amount for credit in credits),
    }


def _account(seat: str, times: Json) -> str:
    claim = "claimed nothing" if times["claimed"] is None else f"claimed {seconds(times['claimed'])}"
    given = f", and {seconds(times['credited'])} was credited" * bool(times["credited"])
    return f"{seat} was charged {seconds(times['charged'])} for its actions{given}. Its client {claim}."


def _gaps(deeds: list[Deed], outages: list[Credited]) -> list[Evidence]:
    gaps = []
    for deed in deeds:
        acted, charged = deed.acted, deed.charged or 0
        charged -= sum(each.amount for each in outages if acted.ms - charged < each.ms <= acted.ms)
        if acted.proof and charged - acted.proof.took > _LAG:
            text = (
                f"{acted.seat} was charged {seconds(charged)} here, and claimed {seconds(acted.proof.took)}."
            )
            gaps.append(Evidence(text, acted.originator_version))
    return gaps
