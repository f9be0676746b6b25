"""What a server tells of a season. A name or a reason is null if it was erased."""

from typing import Literal

from tactics.domain.base_model import Model
from tactics.domain.events import Date, Instant, MatchId
from tactics.domain.seasons.events import PairingSystem, RulingKind
from tactics.projections.log_line_models import ResultModel


class SeasonRuling(Model):
    date: Date
    ruling: RulingKind
    winner: str | None
    reason: str | None


class SeasonOutcome(Model):
    kind: Literal["win", "draw", "void", "forfeit"]
    winner: str | None


class SeasonMatchSummary(Model):
    match: MatchId
    round: int
    names: dict[str, str | None]
    result: ResultModel | None
    withdrawn: str | None
    rulings: list[SeasonRuling]
    counts_as: SeasonOutcome | None


class SeasonWalkover(Model):
    winner: str | None
    loser: str | None


class SeasonRound(Model):
    round: int
    deadline: Instant
    matches: list[SeasonMatchSummary]
    byes: list[str | None]
    walkovers: list[SeasonWalkover]


class SeasonStanding(Model):
    rank: int
    player: str | None
    points: int | float
    wins: int
    draws: int
    losses: int
    forfeits: int
    byes: int
    tie_break: int | float
    withdrawn: bool
    entry: int
    ruled_matches: list[SeasonMatchSummary]


class SeasonSummary(Model):
    name: str
    season: MatchId
    game: str
    format: PairingSystem
    players: int
    round: int
    rounds: int
    complete: bool
    tie_break: str
    standings: list[SeasonStanding]
    pairings: list[SeasonRound]
    held: str | None = None
    """While the season is on hold, the words to show a player."""
