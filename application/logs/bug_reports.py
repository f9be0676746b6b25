"""Bug reports: a log, after a cover line that lists the reporter's platform and recent attempts."""

import platform
from contextlib import suppress

import orjson

from tactics.application.installation.home import release
from tactics.domain.canonical_json import Json, plain
from tactics.domain.errors import BadInput, Refusal
from tactics.projections.logs import without_names

_LONGEST = 4000
"""The most characters kept of what was sent, and of its answer."""


def attempt_entry(kind: str, sent: object, answer: Json | Refusal) -> Json:
    """A report's entry for one attempt. `kind` is `action` or `question`."""
    if isinstance(answer, Refusal):
        answer = {"code": answer.code, "message": answer.message}
    return {kind: _truncated_json(sent), "answer": _truncated_json(answer)}


def bug_report(seat: str, log: list[Json], attempts: list[Json], *, names: bool) -> list[Json]:
    cover = {
        "report": "tactics",
        "format": 1,
        "match": log[0]["match"],
        "as": seat,
        "release": release(),
        "platform": f"{platform.system()} {platform.machine()}, Python {platform.python_version()}",
        "attempts": [each for each in attempts if "refusal" not in each],
    }
    return [cover, *(log if names else without_names(log))]


def last_refused(cover: Json) -> tuple[int, Json] | None:
    """Returns a report's last refused action, and the line after which it was sent."""
    attempts = cover["attempts"] if isinstance(cover.get("attempts"), list) else []
    if not (refused := [each for each in attempts if isinstance(each, dict) and "action" in each]):
        return None
    with suppress(LookupError, TypeError, ValueError):
        at, action = refused[-1]["at"], orjson.loads(refused[-1]["action"])
        if type(at) is int and at >= 0 and isinstance(action, dict):
            return at, plain(action)
    raise BadInput("The report's last refused action is not one that a scenario could hold.")


def _truncated_json(value: object) -> str:
    """Kept as a string of JSON, since it may hold values that a log forbids, such as floats."""
    try:
        text = orjson.dumps(value).decode()
    except TypeError:
        text = ascii(value)
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "..."
