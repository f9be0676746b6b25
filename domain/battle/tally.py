"""A number that remembers where it came from."""

from typing import Literal, NamedTuple


class Term(NamedTuple):
    source: str
    how: Literal["is", "times", "plus"]
    value: float


class Tally:
    """Worked out left to right in 64-bit floats, since the order decides how a half rounds."""

    __slots__ = ("_before", "_group", "_product", "terms", "value")

    def __init__(self, source: str, value: float) -> None:
        self.value = value
        self.terms = [Term(source, "is", value)]
        self._group: object = None

    def times(self, source: str, factor: float, group: object = None) -> None:
        """Factors of one `group` are multiplied together first. A source counts once: auras don't stack."""
        if factor == 1 or any(term.source == source and term.how == "times" for term in self.terms):
            return
        if group is None or group is not self._group:
            self._before, self._product = self.value, 1.0
        self._group = group
        self._product *= factor
        self.value = self._before * self._product
        self.terms.append(Term(source, "times", factor))

    def plus(self, source: str, amount: float) -> None:
        if amount:
            self.value += amount
            self._group = None
            self.terms.append(Term(source, "plus", amount))

    def becomes(self, source: str, value: float) -> None:
        self.value = value
        self._group = None
        self.terms.append(Term(source, "is", value))
