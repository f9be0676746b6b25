"""The season aggregate, and the one fold that serves its commands, loading and replay."""

from collections.abc import Iterable
from typing import Any, Self

from tactics.domain.aggregate import Aggregate
from tactics.domain.canonical_json import Json, chained
from tactics.domain.errors import Divergence, Refusal, unknown
from tactics.domain.events import Event, Player, SeasonPlace, Setup
from tactics.domain.result import Result
from tactics.domain.seasons.events import (
    MOST_PLAYERS,
    Entered,
    Finished,
    Paired,
    Ruled,
    SeasonOpened,
    SeasonRestored,
    Withdrawn,
    read_season_event,
)
from tactics.domain.seasons.round_robin import Pair, cycle_length, scheduled_pairs
from tactics.domain.seasons.scores import WIN, Score, SeasonMatch
from tactics.domain.seasons.swiss import SwissRound


def options_of(setup: Setup) -> Json:
    """A match's options as a season states them, with every clock."""
    clocks = {"clock": setup.clock, "setup_clock": setup.setup_clock, "increment": setup.increment}
    return setup.options | {key: seconds or "off" for key, seconds in clocks.items()}


class Season(Aggregate):
    """`record` adds an event, and `fold` takes a recorded one. Both go through `_advance`."""

    def __init__(self, opened: SeasonOpened) -> None:
        self.opened = opened
        self.head = opened.hash
        self.players: dict[str, Player | None] = {}
        """By the digest of the name, in the order of entry. None for a name that was erased."""
        self.withdrawn: set[str] = set()
        self.rounds: list[Paired] = []
        self.restores: list[SeasonRestored] = []
        self.matches: dict[str, SeasonMatch] = {}

    @classmethod
    def begin(cls, season_id: str, **terms: object) -> Self:
        line = chained("", {"n": 0, "type": "opened", "format": 2, **terms})
        season = cls.open(opened := read_season_event(season_id, line))
        season.pending_events.append(opened)
        return season

    @classmethod
    def folded(cls, _: object, events: Iterable[Any]) -> Self | None:
        """The projector function of eventsourcing's repository."""
        season = None
        for event in events:
            season = event.mutate(season) if season else cls.open(event)
        return season

    @property
    def active(self) -> list[str]:
        return [player for player in self.players if player not in self.withdrawn]

    @property
    def undecided(self) -> list[str]:
        return [match for match, each in self.matches.items() if not each.outcome]

    @property
    def finished(self) -> list[str]:
        return [match for match, each in self.matches.items() if each.finished]

    @property
    def unfinished(self) -> list[str]:
        """The matches with no result of their own. A ruling or a withdrawal may have decided them."""
        return [match for match, each in self.matches.items() if not each.finished]

    @property
    def is_complete(self) -> bool:
        """It ends early if too few players are left, or if a Swiss round would need a rematch."""
        if self.undecided:
            return False
        if len(self.rounds) == self.opened.rounds or len(self.active) < 2:
            return True
        return self.opened.system == "swiss" and not self._swiss_round().is_possible()

    def scores(self) -> dict[str, Score]:
        scores, seats = {player: Score() for player in self.players}, self.opened.seats
        for each in self.matches.values():
            names, outcome = each.paired.names, each.outcome
            for seat, other in seats, seats[::-1]:
                scores[names[seat]].sit(names[other], first=seat == seats[0])
                if outcome:
                    scores[names[seat]].count(names[other], outcome.kind, has_won=outcome.winner == seat)
        for paired in self.rounds:
            for walkover in paired.walkovers:
                scores[walkover.winner].count(walkover.loser, "forfeit", has_won=True)
                scores[walkover.loser].count(walkover.winner, "forfeit", has_won=False)
            if paired.bye:
                scores[paired.bye].byes += 1
                scores[paired.bye].half_points += WIN if self.opened.system == "swiss" else 0
        return scores

    def place_of(self, round_number: int) -> SeasonPlace:
        """What the terms of a round's matches say of the season."""
        paired = self.rounds[round_number - 1]
        shared = paired.model_dump(include={"hash", "round", "join_clock", "deadline"})
        return SeasonPlace(id=self.opened.season, n=paired.originator_version, **shared)

    # Commands

    def next_round(self) -> Json:
        """Its `round`, `bye` and `walkovers`, and `matches` that have only their `names` so far."""
        self._check_may_pair()
        is_swiss = self.opened.system == "swiss"
        return self._round_of(self._swiss_round().pairs() if is_swiss else self._scheduled_pairs())

    def record(self, kind: str, **inputs: object) -> None:
        line = chained(self.head, {"n": self.version + 1, "type": kind, **inputs})
        self._advance(event := read_season_event(self.id, line))
        self.pending_events.append(event)

    # The fold

    def fold(self, event: Any) -> None:
        try:
            self._advance(event)
        except Refusal as refusal:
            raise Divergence("type", event.type, f"a refusal: {refusal}", refusal) from None

    def _advance(self, event: Event) -> None:
        match event:
            case Entered():
                self._entered(event)
            case Paired():
                self._paired(event)
            case Finished():
                self._finished(event)
            case Ruled():
                self._ruled(event)
            case Withdrawn():
                self._withdrawn(event)
            case SeasonRestored():
                self.restores.append(event)
            case _:
                raise Refusal("season_open", "The season is open already.")
        self.version, self.head = event.originator_version, event.hash

    def _entered(self, event: Entered) -> None:
        if self.rounds or event.name_digest in self.players or len(self.players) == MOST_PLAYERS:
            rule = f"Up to {MOST_PLAYERS} players enter, once each, before the first round."
            raise Refusal("bad_entry", rule)
        self.players[event.name_digest] = event.private

    def _paired(self, event: Paired) -> None:
        self._check_may_pair()
        if fault := self._pairing_fault(event):
            raise Refusal("bad_pairing", f"Round {len(self.rounds) + 1} is not paired by the rules: {fault}.")
        self.rounds.append(event)
        self.matches |= {each.match: SeasonMatch(event.round, each) for each in event.matches}

    def _finished(self, event: Finished) -> None:
        match, result = self._match(event.match), event.result
        if match.finished:
            raise Refusal("match_over", f"Match {event.match} has a result already.")
        if fault := Result(result.winner, result.reason, result.ranks, result.teams).fault(self.opened.seats):
            raise Refusal("bad_result", f"That is no result of match {event.match}: {fault}.")
        match.finished = event

    def _ruled(self, event: Ruled) -> None:
        match = self._match(event.match)
        if event.winner not in (self.opened.seats if event.ruling == "win" else [None]):
            raise Refusal("bad_ruling", "A win names one of the seats, and a draw or a void match none.")
        match.rulings.append(event)

    def _withdrawn(self, event: Withdrawn) -> None:
        if event.name_digest not in self.active:
            raise Refusal("not_playing", "That player is not in the season, or has withdrawn already.")
        if self.is_complete:
            raise Refusal("season_complete", "The season is complete, so there is nothing to withdraw from.")
        self.withdrawn.add(event.name_digest)
        for match in map(self.matches.__getitem__, self.undecided):
            seats = {player: seat for seat, player in match.paired.names.items()}
            match.withdrawn = seats.get(event.name_digest)

    def _match(self, match_id: str) -> SeasonMatch:
        if match_id not in self.matches:
            raise Refusal("unknown_match", unknown("match in this season with the id", match_id, []))
        return self.matches[match_id]

    def _check_may_pair(self) -> None:
        if undecided := self.undecided:
            waiting = f"Round {len(self.rounds)} is not over. It is waiting for: {', '.join(undecided)}."
            raise Refusal("round_unfinished", waiting)
        if self.is_complete:
            played, planned = len(self.rounds), self.opened.rounds
            cause = "too few players are left" if len(self.active) < 2 else "another would need a rematch"
            early = f" It ended after {played} of {planned} rounds, as {cause}." * (played < planned)
            raise Refusal("season_complete", f"The season is complete.{early}")

    def _pairing_fault(self, event: Paired) -> str | None:
        seats, ids = self.opened.seats, {each.match for each in event.matches}
        if len(ids) < len(event.matches) or not ids.isdisjoint(self.matches):
            return "a match's id is used twice"
        if any(sorted(each.names) != sorted(seats) for each in event.matches):
            return "a match has other seats than the season's"
        pairs: list[Pair] = [(each.names[seats[0]], each.names[seats[1]]) for each in event.matches]
        if self.opened.system == "swiss":
            pairs += [(event.bye, None)] if event.bye else []
            if sorted(player for pair in pairs for player in pair if player) != sorted(self.active):
                return "it doesn't have each remaining player once"
            if fault := self._swiss_round().fault(pairs):
                return fault
        elif self.opened.rounds % cycle_length(len(self.players)):
            return "the season's rounds don't let everybody meet equally often"
        else:
            pairs = self._scheduled_pairs()
        due = self._round_of(pairs)
        recorded = event.model_dump(include=dict.fromkeys(due, True) | {"matches": {"__all__": {"names"}}})
        return None if recorded == due else "it is not the round that is due"

    def _scheduled_pairs(self) -> list[Pair]:
        return scheduled_pairs(list(self.players), len(self.rounds) + 1)

    def _swiss_round(self) -> SwissRound:
        scores = self.scores()
        active = {player: scores[player] for player in self.active}
        return SwissRound(active, len(self.rounds) + 1, self.opened.rounds)

    def _round_of(self, pairs: list[Pair]) -> Json:
        planned: Json = {"round": len(self.rounds) + 1, "matches": [], "bye": None, "walkovers": []}
        for pair in pairs:
            match [player for player in pair if player and player not in self.withdrawn]:
                case [_, _]:
                    planned["matches"].append({"names": dict(zip(self.opened.seats, pair, strict=True))})
                case [player] if None in pair:
                    planned["bye"] = player
                case [player]:
                    planned["walkovers"].append({"winner": player, "loser": pair[pair[0] == player]})
        return planned
