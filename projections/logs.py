"""The two kinds of log that a match's events project to: the full log, and one seat's."""

from collections.abc import Iterable, Iterator

from tactics.domain.canonical import Json, chained
from tactics.domain.events import FORMAT, Acted, Event
from tactics.domain.match import Match
from tactics.projections.patches import difference
from tactics.projections.views import result, view


def seal(last: Json, outcome: Json | None) -> Json:
    return chained(last["hash"], {"n": last["n"] + 1, "type": "sealed", "result": outcome})


def seat_log(folds: Iterable[tuple[Match, Event]], seat: str) -> Iterator[Json]:
    """`folds` gives each event from the first, with the match just after it."""
    line: Json = {"n": -1, "hash": ""}
    before: Json = {}
    for match, event in folds:
        now = view(match, seat)
        if event is match.opened:
            match.watch([seat])
            news = _opening(match, seat, now)
        else:
            news = {"facts": match.witnessed[seat], "patch": list(difference(before, now))}
            if isinstance(event, Acted) and event.seat == seat:
                news = {
                    "type": "acted",
                    "ms": event.ms,
                    "request": event.request,
                    "action": event.action,
                } | news
            elif news["facts"] or news["patch"]:
                news = {"type": "saw"} | news
            else:
                continue  # even an empty line would tell the seat that something happened
        before = now
        yield (line := chained(line["hash"], {"n": line["n"] + 1} | news))
        if match.result:
            yield seal(line, result(match))


def _opening(match: Match, seat: str, first_view: Json) -> Json:
    return {
        "type": "opened",
        "format": FORMAT,
        "game": match.opened.game,
        "match": match.id,
        "as": seat,
        "view_format": match.opened.view_format,
        "view": first_view,
    }


def without_names(lines: Iterable[Json]) -> Iterator[Json]:
    return ({key: value for key, value in line.items() if key != "private"} for line in lines)
