"""Chess clocks, folded from the times on events."""

from dataclasses import dataclass


@dataclass(slots=True)
class Clocks:
    """Time is charged only when the go changes hands, so these values show nothing of a turn in progress."""

    left: dict[str, int]
    running: str | None = None
    since: int = 0

    @property
    def deadline(self) -> int | None:
        return None if self.running is None else self.since + self.left[self.running]

    def is_out(self, ms: int) -> bool:
        return self.running is not None and ms >= self.since + self.left[self.running]

    def switch(self, seat: str | None, ms: int) -> None:
        if seat == self.running:
            return
        if self.running is not None:
            self.left[self.running] = max(0, self.left[self.running] - (ms - self.since))
        self.running, self.since = seat, ms
