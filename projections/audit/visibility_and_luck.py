"""What a seat could see, and how lucky each was. Both are evidence, and never a verdict."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import fsum

from tactics.domain.canonical_json import Json
from tactics.projections.audit.findings import Evidence, Finding, counted
from tactics.projections.audit.scan import LogScan

Describer = Callable[[Json, Json], str]
"""From a seat's view and the watcher's, to what that seat can see."""

_NEGLIGIBLE = 1e-18


def sight(scan: LogScan, describe: Describer | None) -> Finding:
    evidence, figures = [], {}
    for sight in scan.sights:
        seen = describe(sight.view, sight.watcher_view) if describe else "the view that --json gives"
        text = f"{sight.seat} had been told up to line {sight.n} of its own log, and could see {seen}."
        evidence.append(Evidence(text, scan.at))
        figures[sight.seat] = {"n": sight.n, "view": sight.view}
    if scan.blind is None:
        summary = "This game has no test for an action that used what its seat could not see."
    elif scan.blind:
        summary = f"{counted(len(scan.blind), 'action')} aimed at the unseen. A good guess looks the same."
    else:
        summary = "No action aimed at the unseen."
    if scan.at is None:
        summary += " Add --at N for what each seat could see at a line."
    elif not scan.sights:
        summary += f" The log is bad by line {scan.at}, so what was seen there is unknown."
    if scan.match and (hosting := scan.match.opened.hosting) and hosting.watchers:
        evidence.append(Evidence("The match was open to watchers, so a player could have watched it too.", 0))
    question = "What could each seat see, and did it aim at what it could not?"
    return Finding("sight", question, "cannot tell", summary, evidence + (scan.blind or []), figures)


def luck(scan: LogScan) -> Finding:
    rolls: dict[tuple[str, str], list[Json]] = defaultdict(list)
    for chance in scan.chances:
        rolls[chance["side"], chance["of"]].append(chance)
    evidence, figures = [], defaultdict[str, Json](dict)
    for (side, kind), chances in sorted(rolls.items(), key=lambda each: (each[0][0], -len(each[1]))):
        odds = [min(1, max(0, each["percent"] / 100)) for each in chances]
        got, expected = sum(each["came"] for each in chances), fsum(odds)
        extreme = chance_of_luck(odds, got)
        figures[side][kind] = {"rolls": len(odds), "got": got, "expected": expected, "chance": extreme}
        text = f"{side} had {counted(got, kind)} from {counted(len(odds), 'roll')}"
        text += f", against {expected:.1f} expected."
        evidence.append(Evidence(f"{text} Luck that far out, either way, comes in {_how_often(extreme)}."))
    summary = (
        "Among many matches, some will be very lucky." if rolls else "The game noted no roll with its odds."
    )
    return Finding("luck", "How lucky was each seat?", "cannot tell", summary, evidence, dict(figures))


def _how_often(chance: float) -> str:
    if chance >= 0.01:
        return f"{chance:.0%} of matches"
    return f"one match in {1 / chance:,.0f}" if chance >= 1e-9 else "less than one match in a billion"


def chance_of_luck(odds: Sequence[float], got: int) -> float:
    """The chance that rolls with these odds give a count at least as far from the expected as `got`."""
    counts = {0: 1.0}
    for share in odds:
        after: dict[int, float] = defaultdict(float)
        for count, chance in counts.items():
            if chance > _NEGLIGIBLE:
                after[count] += chance * (1 - share)
                after[count + 1] += chance * share
        counts = after
    expected = fsum(odds)
    gap = abs(got - expected) - 1e-9
    return min(1.0, fsum(chance for count, chance in counts.items() if abs(count - expected) >= gap))
