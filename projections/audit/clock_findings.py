"""The finding on the clocks: what each seat was charged, beside what its own client measured."""

from tactics.domain.canonical_json import Json
from tactics.domain.events import Credited
from tactics.projections.audit.conduct_findings import told
from tactics.projections.audit.findings import UNREAD, Answer, Evidence, Finding, seconds
from tactics.projections.audit.scan import LogScan, TimedAction

_LAG = 2000
"""Milliseconds that a network may add to one action before it is worth a mention."""
_LAG_SHARE = 10
"""And to all of a seat's actions together, one part in this many of its clock."""
_QUEUED = 100
"""Milliseconds in the server's queue, over a whole match, that are worth a mention."""
_TIME_REFUSALS = ("out_of_time", "time_backwards")


def clocks(scan: LogScan) -> Finding:
    question, match = "Are the clocks and any time-out right?", scan.match
    if not match:
        return Finding("clocks", question, "cannot tell", UNREAD)
    evidence, figures, gaps = [], {}, []
    if clock := match.opened.setup.clock or match.opened.setup.setup_clock:
        credits = [each for each in scan.interventions if isinstance(each, Credited)]
        evidence = [told(scan, credit) for credit in credits]
        for seat in match.game.seats:
            actions = [
                action for action in scan.actions if action.acted.seat == seat and action.charged is not None
            ]
            own = [each for each in credits if each.seat == seat]
            figures[seat] = _times(actions, own)
            evidence.append(Evidence(_account(seat, figures[seat])))
            gaps += _gaps(seat, actions, [each for each in own if each.by == "server"], clock * 1000)
    for seat, n, wait in scan.time_outs:
        evidence.append(Evidence(f"{seat} ran out of time, after {seconds(wait)} without an action.", n))
    answer: Answer = "cannot tell"
    if faults := _faults(scan):
        answer, summary = "fails", "The log's times don't stand."
    elif not scan.is_sound:
        summary = "The log is in doubt, and so are its times."
    elif not clock:
        answer, summary = "holds", "The match had no clocks."
    elif gaps:
        summary = (
            "The sums are right, but a player was charged much more than their own client measured. "
            "A slow network, a restarted client, a false claim and a dishonest referee all look like this."
        )
    else:
        source = "the referee measured" if match.opened.hosting else "whoever played it supplied"
        answer, summary = "holds", f"The clocks follow from the times in the log, which {source}."
        summary += " For the last wait before a time-out there is no other witness." * bool(scan.time_outs)
    return Finding("clocks", question, answer, summary, faults + evidence + gaps, figures)


def _faults(scan: LogScan) -> list[Evidence]:
    report, time_outs = scan.report, {each.n for each in scan.time_outs}
    faults = [
        Evidence(
            "This credit is put down to the server's downtime, but is more than the clock can have lost.", n
        )
        for n in scan.false_outages
    ]
    if report.verdict == "diverged" and (
        scan.failed_line.get("type") in ("timed_out", "credited")
        or (scan.refusal and scan.refusal.code in _TIME_REFUSALS)
    ):
        faults.append(scan.fault)
    for receipt in scan.receipts:
        if (contradiction := receipt.contradiction) and (
            receipt.disputes_time or contradiction.n in time_outs
        ):
            text = "The referee signed other times for this player than the log holds."
            faults.append(Evidence(text, contradiction.n, contradiction.receipt, contradiction.receipt_n))
    return faults


def _times(actions: list[TimedAction], credits: list[Credited]) -> Json:
    claims = [action.acted.proof.took for action in actions if action.acted.proof]
    return {
        "charged": sum(action.charged or 0 for action in actions),
        "claimed": sum(claims) if claims else None,
        "credited": sum(credit.amount for credit in credits),
    } | ({"queued": queued} if (queued := sum(action.queued for action in actions)) >= _QUEUED else {})


def _account(seat: str, times: Json) -> str:
    claim = "" if times["claimed"] is None else f" Its own client measured {seconds(times['claimed'])}."
    given = f", and {seconds(times['credited'])} was credited" * bool(times["credited"])
    account = f"{seat} was charged {seconds(times['charged'])} for its actions{given}.{claim}"
    if queued := times.get("queued"):
        account += f" The referee says that they waited {seconds(queued)} in its queue, free of charge."
    return account


def _gaps(seat: str, actions: list[TimedAction], outages: list[Credited], clock: int) -> list[Evidence]:
    """A claim may hold downtime or not, as the action was chosen after it or before. Neither is a gap."""
    gaps, total = [], 0
    for acted, charged in ((action.acted, action.charged or 0) for action in actions):
        if not acted.proof:
            continue
        began = acted.ms - acted.waited - charged
        net = charged - sum(each.amount for each in outages if began < each.ms <= acted.ms)
        total += max(0, net - acted.proof.took)
        if net - acted.proof.took > _LAG:
            text = f"{seat} was charged {seconds(net)} here, and measured {seconds(acted.proof.took)}."
            gaps.append(Evidence(text, acted.originator_version))
    if not gaps and total > max(_LAG, clock // _LAG_SHARE):
        return [Evidence(f"Little by little, {seat} was charged {seconds(total)} more than it measured.")]
    return gaps
