"""The two kinds of log that a match's events project to: the full log, and one seat's."""

from collections.abc import Iterable, Iterator

from tactics.domain.canonical_json import Json, chained
from tactics.domain.events import Acted, Event, Intervention, Joined, Opened, Rejoined
from tactics.domain.match import Match
from tactics.projections.erased_lines import marked
from tactics.projections.event_inputs import with_inputs
from tactics.projections.json_patch import difference
from tactics.projections.views import result, shared_view


def seal(last: Json, outcome: Json | None) -> Json:
    return chained(last["hash"], {"n": last["n"] + 1, "type": "sealed", "result": outcome})


def sealed(events: list[Json]) -> list[Json]:
    return [*events, seal(events[-1], recorded_result(events[-1]))]


def recorded_result(event: Json) -> Json | None:
    """The result, if this line of a full log ended the match."""
    match event.get("facts"):
        case [*_, {"fact": "ended", "winner": _, "reason": _} as ended]:
            return {key: value for key, value in ended.items() if key != "fact"}
    return None


class SeatLogWriter:
    """Tells one seat what it learns of each event, as the lines of its seat log."""

    def __init__(self, seat: str, last: Json | None = None, seen: Json | None = None) -> None:
        """To go on with a log, give its `last` line and the view that it left."""
        self.seat = seat
        self.last = last or {"n": -1, "hash": ""}
        self.view = seen or {}

    def tell(self, match: Match, event: Event) -> list[Json]:
        """`match` is as the event left it, and has been watching this seat."""
        seat, before = self.seat, self.view
        self.view = now = shared_view(match, seat)
        if event is match.opened:
            return [self._add(_opening(match, seat, now))]
        news: Json = {"type": "saw"}
        facts, patch = match.witnessed[seat], difference(before, now)
        if isinstance(event, Acted) and event.seat == seat:
            news = {"type": "acted", "ms": event.ms, "request": event.request, "action": event.action}
        elif not (facts or patch):
            return []  # even an empty line would tell the seat that something happened
        elif match.opened.hosting and isinstance(event, Joined | Rejoined):
            facts = [facts[0] | _receipt_of_join(match.opened, event, seat), *facts[1:]]
        if match.opened.hosting and match.opened.format >= 2 and seat in match.acts:
            patch = with_inputs(patch, event, seat)
        first_hash = event.seat_hashes.get(seat) if isinstance(event, Intervention) else None
        lines = [self._add(news | {"facts": facts, "patch": patch}, first_hash)]
        if match.result:
            binding = {"log": match.head} if match.opened.format >= 2 else {}
            lines.append(self._add({"type": "sealed", "result": result(match)} | binding))
        return lines

    def _add(self, news: Json, first_hash: str | None = None) -> Json:
        """An erased line keeps the hash that it was first told with, or this would be a second history."""
        previous, line = self.last["hash"], {"n": self.last["n"] + 1} | news
        self.last = marked(previous, line | {"hash": first_hash}) if first_hash else chained(previous, line)
        return self.last


def seat_log(folds: Iterable[tuple[Match, Event]], seat: str) -> Iterator[Json]:
    """`folds` gives each event from the first, with the match just after it."""
    writer = SeatLogWriter(seat)
    for match, event in folds:
        if event is match.opened:
            match.watch([seat])
        yield from writer.tell(match, event)


def _receipt_of_join(opened: Opened, join: Joined | Rejoined, seat: str) -> Json:
    """What holds the referee to this join: who sat down, and for one's own, with what and on what terms."""
    bound = join.model_dump(include={"nonce", "key"}) if join.seat == seat else {}
    if opened.format >= 2 and opened.hosting and isinstance(join, Joined):
        fixed = join.seat in opened.hosting.names
        bound |= {"name_digest": join.name_digest, "name_fixed": fixed, "bot": join.bot}
        bound |= {"opened": opened.hash} if join.seat == seat else {}
    return bound


def _opening(match: Match, seat: str, first_view: Json) -> Json:
    return {
        "type": "opened",
        "format": match.opened.format,
        "game": match.opened.game,
        **({"package": package.model_dump()} if (package := match.opened.package) else {}),
        "match": match.id,
        "as": seat,
        "view_format": match.opened.view_format,
        "view": first_view,
    }


def without_names(lines: Iterable[Json]) -> Iterator[Json]:
    return ({key: value for key, value in line.items() if key != "private"} for line in lines)
