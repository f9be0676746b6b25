"""What a season's matches count as, and each player's score."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tactics.domain.result import NO_SHOW
from tactics.domain.seasons.events import Finished, MatchResult, PairedMatch, Ruled

WIN, DRAW = 2, 1
"""In half points, so that scores are whole numbers."""


class Outcome(NamedTuple):
    kind: Literal["win", "draw", "void", "forfeit"]
    winner: str | None = None
    """A seat. In a forfeit with none, both players lose."""

    @classmethod
    def of(cls, result: MatchResult) -> "Outcome":
        winner, ranks = result.winner, result.ranks or {}
        if result.reason == NO_SHOW:
            return cls("forfeit", winner)
        if result.reason == "voided":
            return cls("void")
        if winner is None and len(set(ranks.values())) > 1:  # a team of one has won
            winner = min(ranks, key=ranks.__getitem__)
        return cls("draw") if winner is None else cls("win", winner)


@dataclass(slots=True)
class SeasonMatch:
    round: int
    paired: PairedMatch
    finished: Finished | None = None
    rulings: list[Ruled] = field(default_factory=list)
    withdrawn: str | None = None
    """The seat whose player left the season while this match was undecided."""

    @property
    def outcome(self) -> Outcome | None:
        """What it counts as in the standings. None while it is undecided."""
        if self.rulings:
            return Outcome(self.rulings[-1].ruling, self.rulings[-1].winner)
        if self.withdrawn:
            return Outcome("forfeit", next(seat for seat in self.paired.names if seat != self.withdrawn))
        return Outcome.of(self.finished.result) if self.finished else None


@dataclass(slots=True)
class Score:
    half_points: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    """Those of the losses that were not played."""
    byes: int = 0
    met: set[str] = field(default_factory=set)
    """Everybody that the player has been paired with."""
    earned: list[tuple[str, int]] = field(default_factory=list)
    """The opponent and the player's half points, in each match that counts."""
    seats: list[int] = field(default_factory=list)
    """For each match, 1 for the first seat and -1 for the second."""
    seat_balance: int = 0

    def sit(self, opponent: str, *, first: bool) -> None:
        self.met.add(opponent)
        self.seats.append(1 if first else -1)
        self.seat_balance += self.seats[-1]

    def count(self, opponent: str, kind: str, *, has_won: bool) -> None:
        if kind == "void":
            return
        half_points = WIN if has_won else DRAW if kind == "draw" else 0
        self.half_points += half_points
        self.earned.append((opponent, half_points))
        self.wins += has_won
        self.draws += kind == "draw"
        self.losses += not half_points
        self.forfeits += kind == "forfeit" and not has_won
