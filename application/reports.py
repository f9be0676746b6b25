"""Bug reports: a log, with one line before it that says what the reporter tried and on what."""

import platform

import orjson

from tactics.domain.canonical import Json
from tactics.domain.errors import Refusal
from tactics.home import release
from tactics.projections.logs import without_names

_LONGEST = 4000
"""Characters of what was sent, and again of its answer."""


def attempted(kind: str, sent: object, answer: Json | Refusal) -> Json:
    """An `action` or a `question`, as a report keeps it."""
    if isinstance(answer, Refusal):
        answer = {"code": answer.code, "message": answer.message}
    return {kind: _short(sent), "answer": _short(answer)}


def bug_report(seat: str, log: list[Json], attempts: list[Json], *, names: bool) -> list[Json]:
    cover = {
        "report": "tactics",
        "format": 1,
        "match": log[0]["match"],
        "as": seat,
        "release": release(),
        "platform": f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "attempts": attempts,
    }
    return [cover, *(log if names else without_names(log))]


def _short(value: object) -> str:
    """As JSON text, since it may hold what no line of a log may, such as a float."""
    try:
        text = orjson.dumps(value).decode()
    except TypeError:
        text = ascii(value)
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "..."
