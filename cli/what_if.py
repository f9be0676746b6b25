"""`tactics replay --what-if`."""

from pathlib import Path
from typing import BinaryIO

from tactics.cli.display import story
from tactics.domain.canonical import Json
from tactics.domain.errors import quoted
from tactics.domain.events import Opened
from tactics.domain.game import AnyGame
from tactics.domain.revisions import Revision
from tactics.games import GAMES
from tactics.projections.verdicts import Report
from tactics.projections.what_if import WhatIf
from tactics.replaying import open_replay
from tactics.tables import read_edits, tables


def refolded(log: Path | BinaryIO, folder: Path, trusted: set[str]) -> tuple[Report, Json | None]:
    def edited(opened: Opened) -> AnyGame:
        numbers = tables(opened.game, read_edits(opened.game, folder))
        rules = GAMES[opened.game]().rules
        return rules(numbers, opened.setup.options, Revision(rules.mends, opened.revision))

    replay = open_replay(log)
    other = WhatIf(replay, edited)
    report, parting = replay.report(trusted), other.parting
    if not report.game:
        return report, None
    summary = []
    if first := other.position:
        summary.append(f"With {folder}, the position first differs at n={first['n']}: {_change(first)}")
    if parting:
        summary.append(f"With {folder}, it first goes differently at n={parting['n']}: {_change(parting)}")
        for when, facts, view in (
            ("Was", "facts_were", parting.pop("view_was")),
            ("Now", "facts_now", parting.pop("view_now")),
        ):
            summary += [f"  {when}: {' '.join(story(parting[facts], view))}"] if view else []
    else:
        summary.append(
            f"With {folder}, every event {'' if report.ok else 'of the good part '}goes the same way."
        )
    return report, other.json() | {"summary": summary}


def _change(change: Json) -> str:
    return f"{change['field']} was {quoted(change['was'], 200)}, and is now {quoted(change['now'], 200)}."
