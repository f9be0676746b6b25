"""Replays a log under edited data or today's rules, and summarises where it goes differently."""

from pathlib import Path
from typing import cast

from tactics.application.content.registry import GAMES, narrator_of
from tactics.application.content.tables import build_game, read_edits, tables
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, quoted
from tactics.domain.events import Opened
from tactics.domain.game import AnyGame
from tactics.domain.rules_revisions import Revision
from tactics.projections.replay import Replay, SeatLog
from tactics.projections.what_if import WhatIf


def compare_replay(replay: Replay, folder: Path | None, latest_rules: bool) -> Json | None:
    def changed(opened: Opened) -> AnyGame:
        rules = GAMES[opened.game]
        edits, based_on = opened.edits, cast("str | None", opened.tables)
        if folder and rules.data_folder:
            edits, based_on = read_edits(opened.game, folder), None
        revision = Revision.latest(rules.mends) if latest_rules else Revision(rules.mends, opened.revision)
        return build_game(opened.game, tables(opened.game, edits, based_on), opened.setup.options, revision)

    other = WhatIf(replay, changed, newer_rules=latest_rules)
    report, parting = replay.report(), other.parting
    if not replay.log or not report.game:
        return None
    if isinstance(replay.log, SeatLog):
        problem = "A seat log can't be played again. This needs the match's full log."
        if folder:
            raise BadInput(problem)
        return {"position": None, "parting": None, "summary": [problem]}
    edit = " and ".join([str(folder)] * bool(folder) + ["today's rules"] * latest_rules)
    summary = []
    if first := other.position:
        summary.append(f"With {edit}, the position first differs at n={first['n']}: {_change(first)}")
    if parting:
        narrator = narrator_of(report.game)
        summary.append(f"With {edit}, it first goes differently at n={parting['n']}: {_change(parting)}")
        for when, facts, view in (
            ("Was", "facts_were", parting.pop("view_was")),
            ("Now", "facts_now", parting.pop("view_now")),
        ):
            summary += [f"  {when}: {' '.join(narrator.sentences(parting[facts], view))}"] if view else []
    else:
        summary.append(
            f"With {edit}, every event {'' if report.ok else 'of the good part '}goes the same way."
        )
    return other.json() | {"summary": summary}


def _change(place: Json) -> str:
    return f"{place['field']} was {quoted(place['was'], 200)}, and is now {quoted(place['now'], 200)}."
