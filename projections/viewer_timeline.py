"""The data that the replay viewer draws, computed beforehand because the viewer has no rules code."""

from collections.abc import Callable, Collection
from contextlib import suppress

from tactics.domain.canonical_json import Json, plain
from tactics.domain.errors import Divergence, TacticsError
from tactics.domain.events import Joined
from tactics.domain.game import WATCHER
from tactics.domain.match import Match
from tactics.projections.explanation import describe_note, describe_roll, workings
from tactics.projections.logs import SeatLogWriter
from tactics.projections.replay import FullLog, Replay, SeatLog
from tactics.projections.story import Narrator, Players, players_of, shown_name


class Timeline:
    """A log as steps. Each has the facts, story, drawing and view patch of every seat that saw something."""

    def __init__(
        self,
        replay: Replay,
        narrator_of: Callable[[str | None], Narrator],
        draw: Callable[[Json], object],
        trusted: Collection[str],
    ) -> None:
        self.views: dict[str, Json] = {}
        """Each seat's first view."""
        self.steps: list[Json] = []
        self.players: dict[str, str | None] = {}
        self._narrator_of = narrator_of
        self._names: Players = {}
        self._before: dict[str, Json] = {}
        self._draw = draw
        self._drawings: dict[str, object] = {}
        """Each seat's latest. A step holds a drawing only if it differs."""
        self._writers: list[SeatLogWriter] = []
        for line in replay:
            if line["type"] == "sealed":
                continue
            step = {key: line[key] for key in ("n", "type", "seat", "action") if key in line}
            if isinstance(replay.log, SeatLog):
                self.steps.append(step | self._seat_log_step(replay.log, line))
            elif replay.log:
                self.steps.append(step | self._full_log_step(replay.log, line))
        self.report = replay.report(trusted)
        self.bad_line = self._bad_line(replay)

    def json(self) -> Json:
        keys = ("views", "steps", "players", "bad_line")
        narrator = self._narrator_of(self.report.game)
        return {key: getattr(self, key) for key in keys} | {
            "report": self.report.json(),
            "outcome": self.report.result and narrator.ending(self.report.result, self._names),
            "seat_names": dict(narrator.seat_names),
            # As lists, since JavaScript reorders keys that look like numbers. At first, every seat is absent.
            "perspectives": list(self.views),
            "seats": next((view["absent"] for view in self.views.values()), []),
        }

    def _seat_log_step(self, log: SeatLog, line: Json) -> Json:
        self.views.setdefault(log.opened.seat, log.view)
        return {"told": {log.opened.seat: self._seat_entry(log.opened.seat, line, log.view)}}

    def _full_log_step(self, log: FullLog, line: Json) -> Json:
        match = log.match
        if not self._writers:
            seats = match.game.seats
            self._writers = [SeatLogWriter(seat) for seat in (*[WATCHER] * (len(seats) > 1), *seats)]
            match.watch(writer.seat for writer in self._writers)
            match.context.notes = []
        if isinstance(join := log.event, Joined):
            self.players[join.seat] = shown_name(match, join.private.name, join.bot) if join.private else None
            self._names = players_of(match)
        told = {}
        for writer in self._writers:
            for seat_line in writer.tell(match, log.event)[:1]:
                self.views.setdefault(writer.seat, writer.view)
                told[writer.seat] = self._seat_entry(writer.seat, seat_line, writer.view)
        return {"told": told} | self._explanation(match)

    def _seat_entry(self, seat: str, line: Json, after: Json) -> Json:
        facts, drawing = line.get("facts", []), None
        entry = {"n": line["n"], "facts": facts, "patch": line.get("patch", []), "story": []}
        # A seat log may hold anything, and a log is worth seeing even if its game can't word or draw it.
        with suppress(Exception):
            narrator = self._narrator_of(after["game"])
            entry["story"] = narrator.sentences(facts, after, self._names, self._before.get(seat))
            entry["units"] = narrator.units(facts)
        self._before[seat] = after
        with suppress(Exception):
            drawing = self._draw(after)
        if drawing != self._drawings.get(seat):
            entry["drawing"] = self._drawings[seat] = drawing
        return entry

    def _explanation(self, match: Match) -> Json:
        why, narrator = workings(match), self._narrator_of(match.opened.game)
        notes = [describe_note(note, narrator) for note in why["notes"]]
        return {"rolls": [*map(describe_roll, why["rolls"])], "notes": notes}

    def _bad_line(self, replay: Replay) -> Json | None:
        line, log = replay.failed_line, replay.log
        if not line or self.report.verdict == "unsupported":
            return None
        recomputed: Json = {"facts": None}
        mismatch = _mismatch(replay.divergence)
        if isinstance(log, FullLog) and line.get("type") != "sealed":
            if not replay.divergence:  # the chain broke first, so the rules have not been asked
                mismatch = _mismatch(_divergence_at(log, line))
            if mismatch["field"] and mismatch["field"].startswith(("facts[", "check")):
                recomputed = {"facts": plain(log.match.context.facts)} | self._explanation(log.match)
        return mismatch | {"n": len(self.steps), "line": line} | recomputed


def _divergence_at(log: FullLog, line: Json) -> Divergence | None:
    try:
        log.add(line)
    except Divergence as divergence:
        return divergence
    except TacticsError:
        pass
    return None


def _mismatch(divergence: Divergence | None) -> Json:
    return {key: getattr(divergence, key, None) for key in ("field", "recorded", "recomputed")}
