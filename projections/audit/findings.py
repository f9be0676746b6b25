"""What an audit concludes."""

from dataclasses import asdict, dataclass, field
from typing import Literal

from tactics.domain.canonical_json import Json

Answer = Literal["holds", "fails", "cannot tell"]
Verdict = Literal["upheld", "unproven", "failed"]

UNREAD = "The log can't be read far enough to tell."


@dataclass(frozen=True)
class Evidence:
    text: str
    n: int | None = None
    """The line of the full log."""
    receipt: str | None = None
    receipt_n: int | None = None


@dataclass(frozen=True)
class Finding:
    id: str
    question: str
    finding: Answer
    summary: str
    evidence: list[Evidence] = field(default_factory=list)
    figures: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    summary: str
    findings: list[Finding]
    log: Json
    """The report of `tactics replay`."""

    def json(self) -> Json:
        return asdict(self)


def seconds(ms: int) -> str:
    return f"{ms / 1000:,.1f} s"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
