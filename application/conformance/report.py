"""The checks' names, and what a run of them found."""

from enum import StrEnum
from typing import Literal, NamedTuple

from tactics.domain.canonical_json import Json

CONCEDE: Json = {"do": "concede"}


class Check(StrEnum):
    NO_CRASHES = "no_crashes"
    PLAY_ENDS = "play_ends"
    PURITY = "purity"
    LISTED_ACTIONS = "listed_actions"
    VIEWS = "views"
    FORFEITS = "forfeits"
    REPLAY = "replay"
    COPIES = "copies"
    DETERMINISM = "determinism"
    SECRETS = "secrets"


class Step(NamedTuple):
    seat: str
    action: Json
    late_at: int | None = None
    """If set, the seat does nothing until its clock runs out, at this ms."""

    def python(self) -> str:
        if self.late_at is None:
            return f"match.act({self.seat!r}, {self.action!r})"
        late = f"match.act({self.seat!r}, {self.action!r}, ms={self.late_at})"
        return f"with contextlib.suppress(tactics.Refusal): {late}  # its time runs out"


class Case(NamedTuple):
    """All that is needed to play a match again."""

    game: str
    options: Json
    seed: int
    steps: tuple[Step, ...] = ()

    def first(self, count: int) -> "Case":
        return self._replace(steps=self.steps[:count])

    def with_clock(self) -> "Case":
        return self._replace(options=self.options | {"clock": 60})

    def python(self) -> list[str]:
        is_late = any(step.late_at is not None for step in self.steps)
        return [
            "import contextlib, tactics" if is_late else "import tactics",
            f"match = tactics.new({self.game!r}, seed={self.seed}, options={self.options!r})",
            *(step.python() for step in self.steps),
        ]


class Outcome(NamedTuple):
    check: Check
    status: Literal["passed", "failed", "skipped"]
    message: str
    """What was tried, what went wrong, or why nothing can be said."""
    advice: str | None = None
    case: Case | None = None
    """Leads to the failure."""

    def lines(self) -> list[str]:
        lines = [self.message, *filter(None, [self.advice])]
        if self.case:
            lines += ["To get there, in Python:", *(f"    {line}" for line in self.case.python())]
        return lines

    def json(self) -> Json:
        found: Json = {"check": self.check.value, "status": self.status, "message": self.message}
        if self.advice:
            found["advice"] = self.advice
        if case := self.case:
            actions = [
                {"seat": seat, "action": action} | ({} if ms is None else {"ms": ms})
                for seat, action, ms in case.steps
            ]
            found |= {"seed": case.seed, "options": case.options, "actions": actions}
        return found


class Fault(Exception):
    """A check's failure, whichever check came upon it."""

    def __init__(self, check: Check, message: str, advice: str, case: Case | None = None) -> None:
        super().__init__(message)
        self.outcome = Outcome(check, "failed", message, advice, case)


def counted(count: int, one: str, several: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else several or one + 's'}"
