"""Chess clocks, folded from the times on events."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Clocks:
    """A seat is charged only when its clock stops, so these values show nothing of a turn in progress."""

    left: dict[str, int]
    running: dict[str, int] = field(default_factory=dict)
    """When each running clock started. Several run while seats choose at the same time."""
    switched: int = 0
    excused: dict[str, int] = field(default_factory=dict)
    """Of each running clock's time, what its seat's actions spent in the server's queue."""
    together: bool = False
    """If set, no running clock is late until all are, so that it can be told whether anybody came."""

    @property
    def deadline(self) -> int | None:
        return (max if self.together else min)(map(self.runs_out, self.running), default=None)

    def copy(self) -> "Clocks":
        return Clocks(
            self.left.copy(), self.running.copy(), self.switched, self.excused.copy(), self.together
        )

    def late(self, ms: int) -> str | None:
        """The seat whose time ran out first, if any has by `ms`."""
        if self.together and ms < (self.deadline or 0):
            return None
        first = None
        for seat in self.running:
            if (deadline := self.runs_out(seat)) <= ms:
                first, ms = seat, deadline - 1
        return first

    def excuse(self, seat: str, began: int, ended: int) -> None:
        """Doesn't charge a seat for this span."""
        if seat in self.running and (span := ended - max(began, self.running[seat])) > 0:
            self.excused[seat] = self.excused.get(seat, 0) + span

    def switch(self, seats: list[str], ms: int) -> None:
        """Runs the clocks of these seats, and stops the others."""
        if seats == list(self.running):
            return
        for seat in self.running:
            if seat not in seats:
                self.left[seat] = max(0, self.runs_out(seat) - ms)
                self.excused.pop(seat, None)
        self.running, self.switched = {seat: self.running.get(seat, ms) for seat in seats}, ms

    def runs_out(self, seat: str) -> int:
        return self.running[seat] + self.left[seat] + self.excused.get(seat, 0)
