"""How a match ended."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tactics.domain.canonical_json import Json

NO_SHOW = "no_show"
"""The reason of a season's match that a player, or both, didn't join or set up in time."""


class Result(NamedTuple):
    """`Result("a", "last_stone")` is a win, and `Result(None, "stalemate")` a draw."""

    winner: str | None
    """The one seat that won. None for a draw, a shared first place or a team's win."""
    reason: str
    ranks: Mapping[str, int] | None = None
    """Every seat's place, where 1 is the best. Seats may share one."""
    teams: Mapping[str, Sequence[str]] | None = None
    """The seats of each team, by its name."""

    @classmethod
    def from_scores(
        cls, scores: Mapping[str, int], reason: str, teams: Mapping[str, Sequence[str]] | None = None
    ) -> "Result":
        """Ranks seats by score, highest first. With `teams`, the scores are by team, and so are the places.

        Equal scores share a place, and leave a gap after it: 1, 1, 3.
        """
        ranks = {name: 1 + sum(other > score for other in scores.values()) for name, score in scores.items()}
        if teams:
            ranks = {seat: ranks[team] for team, seats in teams.items() for seat in seats}
        first = [seat for seat, rank in ranks.items() if rank == 1]
        return cls(first[0] if len(first) == 1 else None, reason, ranks, teams)

    def json(self) -> Json:
        outcome: Json = {"winner": self.winner, "reason": self.reason}
        if self.ranks is not None:
            outcome["ranks"] = dict(self.ranks)
        if self.teams is not None:
            outcome["teams"] = {team: list(seats) for team, seats in self.teams.items()}
        return outcome

    def fault(self, seats: Sequence[str]) -> str | None:
        """Says what keeps this from being a result of a match between `seats`."""
        if self.winner is not None and self.winner not in seats:
            return f"its winner is not one of the seats, {', '.join(seats)}"
        if not (isinstance(self.reason, str) and self.reason):
            return "its reason is not text"
        if (ranks := self.ranks) is not None:
            if set(ranks) != set(seats) or not all(type(rank) is int and rank > 0 for rank in ranks.values()):
                return f"its ranks don't give a place from 1 up to each of {', '.join(seats)}"
            if self.winner is not None and ranks[self.winner] != 1:
                return "its winner is not in first place"
        if (teams := self.teams) is not None:
            if sorted(seat for members in teams.values() for seat in members) != sorted(seats):
                return f"its teams don't hold each of {', '.join(seats)} once"
            if ranks is None:
                return "it has teams but no ranks"
        return None
