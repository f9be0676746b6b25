"""A calculation that records its steps, so that a result can be explained."""

from typing import Literal

Term = tuple[str, Literal["is", "times", "plus"], float]
"""A step of a calculation: its source, what it does, and with what."""


class Calculation:
    """Worked out left to right in 64-bit floats, since the order decides how a half rounds."""

    __slots__ = ("_before", "_group", "_product", "terms", "value")

    def __init__(self, source: str, value: float) -> None:
        self.value = value
        self.terms: list[Term] = [(source, "is", value)]
        self._group: object = None

    def times(self, source: str, factor: float, group: object = None) -> None:
        """Factors of one `group` are multiplied together first. A source counts once: auras don't stack."""
        if factor == 1 or (source, "times", factor) in self.terms:
            return
        if group is None or group is not self._group:
            self._before, self._product = self.value, 1.0
        self._group = group
        self._product *= factor
        self.value = self._before * self._product
        self.terms.append((source, "times", factor))

    def plus(self, source: str, amount: float) -> None:
        if amount:
            self.value += amount
            self._group = None
            self.terms.append((source, "plus", amount))

    def becomes(self, source: str, value: float) -> None:
        self.value = value
        self._group = None
        self.terms.append((source, "is", value))
