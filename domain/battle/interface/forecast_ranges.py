"""The ranges of loss that a forecast has found, and whether runs not yet played could widen them."""

from collections.abc import Mapping

from tactics.domain.battle.mechanics.hp_losses import HpChange, HpChanges

Part = tuple[int, str | None]
"""A unit and a cause of its loss, or None for its total."""
Range = tuple[int, int]


class LossRanges:
    def __init__(self) -> None:
        self.found: dict[Part, Range] = {}
        """In the order found."""

    def has_one_cause(self, unit: int) -> bool:
        return len([cause for each, cause in self.found if each == unit and cause]) == 1

    def add(self, lost: Mapping[Part, int]) -> None:
        for part, loss in lost.items():
            known = self.found.get(part)
            if not known:
                self.found[part] = loss, loss
            elif not known[0] <= loss <= known[1]:
                self.found[part] = min(known[0], loss), max(known[1], loss)

    def cover(self, low: HpChanges, high: HpChanges) -> bool:
        """Whether they hold every loss of every run between two runs of one branch."""
        if low.keys() != high.keys():
            return False
        for unit, changes in low.items():
            if changes != high[unit]:
                if not (bounds := _bounds_between(changes, high[unit])):
                    return False
                for cause, (least, most) in bounds.items():
                    known = self.found.get((unit, cause))
                    if not known or least < known[0] or most > known[1]:
                        return False
        return True


def _bounds_between(low: list[HpChange], high: list[HpChange]) -> dict[str | None, Range] | None:
    """By cause, and with None for the total. None unless both runs meet the same limits at the same points.

    A change moves one way with the roll, unless a limit cuts it short. Then it is whatever the earlier
    changes left room for, and the total so far is known exactly.
    """
    if len(low) != len(high):
        return None
    bounds: dict[str | None, Range] = {}
    total = other_total = least_total = most_total = 0
    for (cause, lost, at_limit), (other_cause, other_lost, other_at_limit) in zip(low, high, strict=True):
        total, other_total = total + lost, other_total + other_lost
        if cause != other_cause or at_limit != other_at_limit or (at_limit and total != other_total):
            return None
        if at_limit:
            least, most = total - most_total, total - least_total
            least_total = most_total = total
        else:
            least, most = (lost, other_lost) if lost < other_lost else (other_lost, lost)
            least_total, most_total = least_total + least, most_total + most
        earlier = bounds.get(cause, (0, 0))
        bounds[cause] = earlier[0] + least, earlier[1] + most
    return bounds | {None: (least_total, most_total)}
