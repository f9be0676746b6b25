"""Chess clocks, folded from the times on events."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Clocks:
    """A seat is charged only when its clock stops, so these values show nothing of a turn in progress."""

    left: dict[str, int]
    running: dict[str, int] = field(default_factory=dict)
    """When each running clock started. Several run while seats choose at the same time."""
    switched: int = 0

    @property
    def deadline(self) -> int | None:
        return min((since + self.left[seat] for seat, since in self.running.items()), default=None)

    def late(self, ms: int) -> str | None:
        """The seat whose time ran out first, if any has by `ms`."""
        first = None
        for seat, since in self.running.items():
            if since + self.left[seat] <= ms:
                first, ms = seat, since + self.left[seat] - 1
        return first

    def switch(self, seats: list[str], ms: int) -> None:
        """Runs the clocks of these seats, and stops the others."""
        if seats == list(self.running):
            return
        for seat, since in self.running.items():
            if seat not in seats:
                self.left[seat] = max(0, self.left[seat] - (ms - since))
        self.running, self.switched = {seat: self.running.get(seat, ms) for seat in seats}, ms
