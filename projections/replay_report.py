"""A replay's verdicts, its report, and the errors that a bad log raises."""

import dataclasses
from collections.abc import Sequence
from typing import Any, Literal

from tactics.domain.canonical_json import Json
from tactics.domain.errors import TacticsError
from tactics.domain.rules_revisions import Mend, Revision

Verdict = Literal["verified", "intact", "incomplete", "diverged", "tampered", "unsupported", "unreadable"]

LARGEST_LINE = 2**21
"""The most bytes in one line of a log."""


class BadLog(TacticsError):
    """A log that doesn't verify."""

    def __init__(self, verdict: Verdict, reason: str) -> None:
        super().__init__(verdict, reason)
        self.verdict = verdict
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


class NotALog(BadLog):
    """A file that holds no log lines."""


def past_limit(what: str, limit: int, unit: str = "bytes") -> BadLog:
    return BadLog("unreadable", f"{what} is past the limit of {limit:,} {unit}.")


class ForgedAction(BadLog):
    """An action that lacks its player's signature."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Report:
    """The verdict on one log. `verified` means that it follows the rules; `trusted`, that it is authentic."""

    verdict: Verdict
    events: int
    result: Json | None = None
    signer: str | None = None
    trusted: bool = False
    game: str | None = None
    package: Json | None = None
    """The `name` and `version` of an outside game's package."""
    installed: Json | None = None
    """The same of the package that is installed, if that is another."""
    chain: Literal["intact", "incomplete"] | None = None
    """The state of the hash chain of a log that can't be played again here."""
    match: str | None = None
    season: str | None = None
    """The id of the season, if it is a season's own log. `label` then has its name."""
    seat: str | None = None
    """Whose seat log it is."""
    member: str | None = None
    """Its file's name in an archive."""
    number: int = 1
    """Which log of that file it is."""
    players: dict[str, str | None] = dataclasses.field(default_factory=dict)
    """By seat. A name is None if it was taken out of the log."""
    label: str | None = None
    erased: tuple[int, ...] = ()
    """The `n` of each line from whose reason or label words were erased."""
    date: str | None = None
    revision: int | None = None
    """The revision of the rules that a full log was played under."""
    mended_since: tuple[Mend, ...] = ()
    edited_data: bool = False
    seeded: bool = False
    staged: bool = False
    """The match began from a scenario or a save."""
    at: int | None = None
    reason: str | None = None
    field: str | None = None
    recorded: Any = None
    recomputed: Any = None

    @property
    def ok(self) -> bool:
        """A valid log still fails, with a `reason`, if keys were named and none of them signed it."""
        return self.verdict in ("verified", "intact") and self.reason is None

    def error(self, hint: str = "") -> BadLog:
        return BadLog(self.verdict, f"The log is {self.verdict}. {self.reason}{hint}")

    def json(self) -> Json:
        absent = ["at", "reason"] * self.ok + ["field", "recorded", "recomputed"] * (self.field is None)
        absent += [key for key in ("package", "installed", "chain", "season") if getattr(self, key) is None]
        absent += ["erased"] * (not self.erased)
        shown = {key: value for key, value in vars(self).items() if key not in absent}
        return shown | {"mended_since": [mend._asdict() for mend in self.mended_since]}


def other_version_note(played: object, installed: object) -> str:
    return f"It was played with {played}, and {installed} is installed, whose rules may differ."


def older_rules_notes(revision: int | None, mends: Sequence[Mend]) -> list[str]:
    """Lists the corrections made to the rules after `revision`, if any."""
    if revision is None or not (since := Revision(mends, revision).mended_since):
        return []
    return [
        f"It was played under revision {revision} of the rules. Mended since then:",
        *(f"- Revision {mend.revision}: {mend.sentence}" for mend in since),
    ]
