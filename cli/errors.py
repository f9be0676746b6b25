"""How commands report failures: exit statuses, refusals and hints."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tactics
from tactics.cli.output import echo_json
from tactics.domain.errors import Refusal, TacticsError

EXIT_STATUS = {
    "verified": 0,
    "intact": 0,
    "incomplete": 1,
    "diverged": 1,
    "tampered": 1,
    "unsupported": 2,
    "unreadable": 2,
}


def exit_status(error: TacticsError) -> int:
    """1 if something was checked and failed, and 2 if the input couldn't be used."""
    if isinstance(error, tactics.BadLog):
        return EXIT_STATUS[error.verdict]
    return 1 if isinstance(error, Refusal | tactics.ScenarioFailed | tactics.Incident) else 2


def plugin_fault(error: BaseException | None) -> TacticsError | None:
    """Names the outside game that is to blame for an error, if one is, and gives the cause."""
    if error is None:
        return None
    from tactics.application.content.registry import GAMES

    return GAMES.blamed(error)


@contextmanager
def refusal_as_json(as_json: bool) -> Iterator[None]:
    """With --json, prints a refusal as JSON on stdout, besides its message on stderr."""
    try:
        yield
    except Refusal as refusal:
        if as_json:
            echo_json({"code": refusal.code, "message": refusal.message})
        raise


def export_hint(log: str) -> str:
    """A hint for a user who gave a match's id in place of a file."""
    if re.fullmatch("[0-9a-f]{4,32}", log) and not Path(log).exists():
        return f" If it is a stored match, write its log first: tactics export {log} --out FILE"
    return ""
