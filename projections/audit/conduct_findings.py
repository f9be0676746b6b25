"""The findings on who did what: the players' proofs, and the operator's part."""

from tactics.domain.errors import quoted
from tactics.domain.events import Credited, Intervention, Joined, Rejoined
from tactics.projections.audit.findings import UNREAD, Evidence, Finding, counted
from tactics.projections.audit.scan import LogScan, TimedAction
from tactics.projections.signatures import is_valid_key


def proofs(scan: LogScan) -> Finding:
    question, report = "Did the players really send these actions?", scan.report
    if scan.forged:
        summary = f"The log holds an action that its player didn't send. {scan.blame}"
        return Finding("proofs", question, "fails", summary, [scan.fault])
    if not scan.match:
        return Finding("proofs", question, "cannot tell", UNREAD)
    evidence, swaps, doubts = [], [], list[Evidence]()
    for join in scan.joins:
        seat, n = join.seat, join.originator_version
        actions = [action for action in scan.actions if action.acted.seat == seat]
        signed = [action for action in actions if action.acted.proof]
        if join.bot and not signed:
            evidence.append(Evidence(f"{seat} is a bot, which the referee plays.", n))
            continue
        count = Evidence(f"{seat} signed {len(signed)} of its {counted(len(actions), 'action')}.", n)
        (evidence if len(signed) == len(actions) else doubts).append(count)
        evidence += _late(signed)
        if strays := [action for action in signed if action.chosen_at is None]:
            text = f"{seat} signed {counted(len(strays), 'action')} on seeing what this log never told it."
            doubts.append(Evidence(text, strays[0].acted.originator_version))
        seatings: list[Joined | Rejoined] = [join, *(each for each in scan.rejoins if each.seat == seat)]
        for turn, seating in enumerate(seatings):
            same, other = _keys_shown(scan, seating, turn)
            evidence += same[:1]
            swaps += other
            if seating.key and not is_valid_key(seating.key):
                doubts.append(
                    Evidence(f"Anybody can sign for this key of {seat}.", seating.originator_version)
                )
            if seating.key and not same:
                text = f"No receipt of {seat} shows that the key taken here is its own."
                doubts.append(Evidence(text, seating.originator_version))
    if swaps:
        return Finding("proofs", question, "fails", f"A player's key was replaced. {scan.blame}", swaps)
    if doubts or not report.ok or not any(action.acted.proof for action in scan.actions):
        summary = "Not every action is shown to be signed by its player."
        return Finding("proofs", question, "cannot tell", summary, doubts + evidence)
    summary = "Each action bears its player's signature. Nothing can show a request that the referee ignored."
    return Finding("proofs", question, "holds", summary, evidence)


def operator(scan: LogScan) -> Finding:
    question, match = "Did the operator stay out of the match?", scan.match
    own = [
        each
        for each in scan.interventions
        if not (isinstance(each, Credited) and each.by == "server")
        or each.originator_version in scan.false_outages
    ]
    if own:
        summary = f"The operator stepped in {counted(len(own), 'time')}. Whether rightly is for you to judge."
        return Finding("operator", question, "fails", summary, [told(scan, each) for each in own])
    if not (match and scan.is_sound):
        return Finding("operator", question, "cannot tell", "The log is in doubt, and may leave things out.")
    if not match.opened.hosting or match.opened.hosting.local:
        summary = "It was played on one machine, whose user could see everything."
        return Finding("operator", question, "cannot tell", summary)
    summary = (
        "No decision, watching or export is recorded. Reading the database by other means leaves no trace."
    )
    return Finding("operator", question, "holds", summary)


def told(scan: LogScan, event: Intervention) -> Evidence:
    fact = event.facts[0] | {"reason": quoted(event.reason, 220)}
    return Evidence(scan.narrator.core_sentence(fact) or "", event.originator_version)


def _keys_shown(
    scan: LogScan, seating: Joined | Rejoined, turn: int
) -> tuple[list[Evidence], list[Evidence]]:
    """The receipts that show this key, and those that show another. `turn` counts earlier joins."""
    same, other, seat, n = [], [], seating.seat, seating.originator_version
    for receipt in scan.receipts_of(seat):
        for own_n, fact in receipt.joins[turn : turn + 1]:
            if fact.get("key") != seating.key:
                other.append(Evidence(f"The key of {seat} is not the log's.", n, receipt.name, own_n))
            elif seating.key:
                same.append(Evidence(f"The key of {seat} is {seating.key}.", n, receipt.name, own_n))
    return same, other


def _late(signed: list[TimedAction]) -> list[Evidence]:
    return [
        Evidence(
            f"{action.acted.seat} chose this at line {action.chosen_at}, "
            "and was told more before it was played.",
            action.acted.originator_version,
        )
        for action in signed
        if action.is_late and action.chosen_at is not None
    ]
