"""What is kept for the operator when rules code fails."""

import secrets
import traceback
from collections.abc import Iterable
from pathlib import Path

from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput, TacticsError
from tactics.files import written
from tactics.home import home, release
from tactics.logs.writing import ascii_json


class Incident(TacticsError):
    """The rules failed on an action. Nothing was stored, and the match goes on from before it."""

    path: Path | None = None
    """The incident file. It holds the full log, secrets included."""


def report_incident(match: str, log: Iterable[Json], attempt: Json, error: Exception) -> Incident:
    path = home() / "incidents" / f"{match}-{secrets.token_hex(4)}.json"
    content = {
        "release": release(),
        **attempt,
        "error": "".join(traceback.format_exception(error)).encode(errors="backslashreplace").decode(),
        "log": list(log),
    }
    # The error's own text could name a secret, so the seat isn't told it.
    text = (
        "The rules failed on this action. Nothing was stored, and the match goes on."
        if attempt
        else "The rules failed while the match was opening, or while its bots played. Nothing was stored."
    )
    try:
        with written(path, private=True) as file:
            file.write(ascii_json(content))
    except BadInput as failure:
        return Incident(f"{text} {failure}")
    incident = Incident(f"{text} The details are in {path}.")
    incident.path = path
    return incident
