"""What is kept for the operator when rules code fails."""

import re
import secrets
import traceback
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import orjson

from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput, TacticsError
from tactics.files import written
from tactics.home import home, release
from tactics.logs.strict_json import check_strict
from tactics.logs.unpacking import utf8_chunks
from tactics.logs.writing import ascii_json
from tactics.projections.verdicts import BadLog

LARGEST_INCIDENT = 2**24
MOST_VALUES = 2_000_000
"""It is read whole, and a value takes far more memory than its text."""

_START = re.compile(rb'\s*(```.*\s*)?(?=\{\s*"(action|error|log|ms|release|seat)")')
"""It may have been pasted in a code fence."""


class Incident(TacticsError):
    """The rules failed on an action. Nothing was stored, and the match goes on from before it."""

    path: Path | None = None
    """The incident file. It holds the full log, secrets included."""


def read_incident(source: Path | BinaryIO) -> Json | None:
    """None for any other kind of file."""
    try:
        with source.open("rb") if isinstance(source, Path) else source as file:
            chunks = utf8_chunks(file)
            if not (found := _START.match(start := next(chunks, b""))):
                return None
            text = bytearray(start[found.end() :])
            for chunk in chunks:
                text += chunk
                if len(text) > LARGEST_INCIDENT:
                    raise BadInput(f"The incident file is past the limit of {LARGEST_INCIDENT:,} bytes.")
    except (OSError, BadLog):
        return None  # the reader of logs will say why
    if sum(map(text.count, b",[{")) > MOST_VALUES:
        raise BadInput(f"The incident file is past the limit of {MOST_VALUES:,} values.")
    try:
        content: Json = orjson.loads(whole := bytes(text.rstrip(b"` \n")))
        check_strict(whole, content)
    except (orjson.JSONDecodeError, BadLog) as error:
        raise BadInput(
            f"The incident file is damaged, and is not valid JSON: {str(error).rstrip('.')}."
        ) from None
    log, action = content.get("log"), content.get("action", {})
    if not (
        isinstance(log, list) and len(log) > 1 and all(isinstance(each, dict) for each in (*log, action))
    ):
        raise BadInput("The incident file is damaged: it should hold a log, and the action that failed.")
    return content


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
