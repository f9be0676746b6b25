"""A stored match that no longer refolds. Its log can still be read and ended, without the rules."""

from tactics.domain.canonical import Json, chained
from tactics.domain.errors import Refusal
from tactics.domain.events import Look, Opened, read_event
from tactics.projections.logs import seal
from tactics.shelves import Conflict
from tactics.store import Commit, Store, as_text

_VOID = {"winner": None, "reason": "voided"}


class Unfolded:
    def __init__(self, store: Store, match: str) -> None:
        self._store = store
        self._match = match

    @property
    def result(self) -> Json | None:
        result: Json | None = self._store.matches(self._match)[0]["result"]
        return result

    @property
    def opened(self) -> Opened:
        [opened] = self._store.history(self._match, -1, 0)
        assert isinstance(opened, Opened)
        return opened

    def full_log(self) -> list[Json]:
        [summary] = self._store.matches(self._match)
        lines = [event.line() for event in self._store.history(self._match, -1, summary["events"] - 1)]
        return [*lines, seal(lines[-1], summary["result"])]

    def seat_log(self, seat: str) -> list[Json]:
        """As far as it was told. Only an online match keeps one."""
        query = "SELECT line FROM seat_lines WHERE match = ? AND seat = ? ORDER BY n"
        return [self._store.json(row[0]) for row in self._store.select(query, self._match, seat)]

    def look(self, how: Look, reason: str) -> None:
        if self.opened.hosting and not (self.result or self._store.imported_seal(self._match)):
            self._append("looked", {"how": how, "reason": reason}, None)

    def void(self, reason: str) -> Json:
        if self._store.imported_seal(self._match):
            raise Refusal("read_only", "This match was imported, and only its own referee can void it.")
        return {"match": self._match, "n": self._append("voided", {"reason": reason}, _VOID), "result": _VOID}

    def _append(self, kind: str, inputs: Json, result: Json | None) -> int:
        """The event's facts need no rules. Its check would, and is left empty."""
        facts = [{"fact": kind} | inputs, *([{"fact": "ended"} | result] if result else [])]
        while True:
            *lines, sealed = self.full_log()
            if sealed["result"]:
                raise Refusal("match_over", "The match is over.")
            n, ms = len(lines), max(line.get("ms", 0) for line in lines)
            line = {"n": n, "type": kind, "ms": ms, **inputs, "facts": facts, "check": ""}
            event = read_event(self._match, chained(lines[-1]["hash"], line))
            # With no count of seat-log lines, they are told afresh if the match ever refolds again.
            summary = """UPDATE matches SET events = ?, result = ?, status = coalesce(?, status),
                lines = NULL, due = NULL WHERE id = ?"""
            values = n + 1, as_text(result), result and "void", self._match
            try:
                self._store.write([Commit([event], [(summary, values)])])
            except Conflict:
                continue
            return n
