"""Bug reports: a log, with one line before it that says what the reporter tried and on what."""

import platform
from contextlib import suppress
from typing import TypeGuard

import orjson

from tactics.application.installation.home import release
from tactics.domain.canonical_json import Json, plain
from tactics.domain.errors import BadInput, Refusal
from tactics.projections.logs import without_names

_LONGEST = 4000
"""Characters of what was sent, and again of its answer."""


def attempt_entry(kind: str, sent: object, answer: Json | Refusal) -> Json:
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


def last_refused(cover: Json) -> tuple[int, Json] | None:
    """The line after which a report's last refused action was sent, and that action."""
    attempts = cover.get("attempts")
    refused = [each for each in attempts if "action" in each] if _is_list_of_objects(attempts) else []
    if not refused:
        return None
    with suppress(LookupError, TypeError, ValueError):
        at, action = refused[-1]["at"], orjson.loads(refused[-1]["action"])
        if type(at) is int and at >= 0 and isinstance(action, dict):
            return at, plain(action)
    raise BadInput("The report's last refused action is not one that a scenario could hold.")


def _is_list_of_objects(value: object) -> TypeGuard[list[Json]]:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _short(value: object) -> str:
    """As JSON text, since it may hold what no line of a log may, such as a float."""
    try:
        text = orjson.dumps(value).decode()
    except TypeError:
        text = ascii(value)
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "..."
