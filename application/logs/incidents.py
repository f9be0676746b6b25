"""Writes and reads incident files, which record a crash in rules code for the operator."""

import re
import secrets
import traceback
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import orjson

from tactics.application.installation.files import atomic_write
from tactics.application.installation.home import home, release
from tactics.application.logs.archives import read_errors, unpack
from tactics.application.logs.strict_json import parse_strict
from tactics.application.logs.writing import ascii_json
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, TacticsError
from tactics.projections.replay_report import BadLog

LARGEST_INCIDENT = 2**24
MOST_VALUES = 2_000_000
"""The file is parsed whole, and a parsed value takes far more memory than its text."""

_START = re.compile(rb'\s*(```.*\s*)?(?=\{\s*"(action|error|log|ms|release|seat)")')
"""How an incident file begins, with its keys in any order, and perhaps inside a code fence."""


class Incident(TacticsError):
    """The rules failed on an action. Nothing was stored, and the match goes on from before it."""

    path: Path | None = None
    """The incident file. It holds the full log, secrets included."""


def incident_folder() -> Path:
    return home() / "incidents"


def read_incident(source: Path | BinaryIO) -> Json | None:
    """Returns None if the file is not an incident file."""
    try:
        with read_errors(), closing(unpack(source)) as members:
            _, open_text = next(members)
            file = open_text()
            if not (found := _START.match(start := file.read(2**16).encode())):
                return None
            text = start[found.end() :] + file.read(LARGEST_INCIDENT).encode()
    except (BadLog, StopIteration):
        return None  # `read_log` will report the error
    if len(text) > LARGEST_INCIDENT:
        raise BadInput(f"The incident file is past the limit of {LARGEST_INCIDENT:,} bytes.")
    if sum(map(text.count, b",[{")) > MOST_VALUES:
        raise BadInput(f"The incident file is past the limit of {MOST_VALUES:,} values.")
    try:
        content: Json = parse_strict(text.rstrip(b"` \n"))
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
    path = incident_folder() / f"{match}-{secrets.token_hex(4)}.json"
    content = {
        "release": release(),
        **attempt,
        "error": "".join(traceback.format_exception(error)).encode(errors="backslashreplace").decode(),
        "log": (lines := list(log)),
    }
    rules = "The rules"
    if package := lines[0].get("package"):
        rules += f" of the game {lines[0]['game']}, of the package {package['name']} {package['version']},"
    # The error's own text could name a secret, so the seat isn't told it.
    text = (
        f"{rules} failed on this action. Nothing was stored, and the match goes on."
        if attempt
        else f"{rules} failed while the match was opening, or while its bots played. Nothing was stored."
    )
    try:
        with atomic_write(path, private=True) as file:
            file.write(ascii_json(content))
    except BadInput as failure:
        return Incident(f"{text} {failure}")
    incident = Incident(f"{text} The details are in {path}.")
    incident.path = path
    return incident
