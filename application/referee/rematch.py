"""The match that follows a finished one, with each player moved on by one seat."""

from collections.abc import Mapping

from tactics.application.referee.new_match import OnlineMatchRequest
from tactics.application.storage.presence_queries import RematchAnswer
from tactics.domain.dice import derive
from tactics.domain.errors import Refusal
from tactics.domain.match import Match
from tactics.projections.views import terms


class Rematch:
    """It keeps nothing of the match that play could change, so it can outlive the match's lock."""

    def __init__(self, match: Match) -> None:
        if not match.result:
            raise Refusal("still_running", "A rematch can be offered once the match is over.")
        if match.opened.setup.position is not None:
            raise Refusal("no_rematch", "A match that began from a save or a scenario has no rematch.")
        seats, agreed = list(match.game.seats), terms(match)
        self.next_seat = dict(zip(seats, [*seats[1:], seats[0]], strict=True))
        bots = {seat: joined.bot for seat, joined in match.joined.items() if joined.bot}
        self._people = [seat for seat in seats if seat not in bots]
        self.request = OnlineMatchRequest(
            agreed["game"],
            {"setup_clock": "off"}
            | {key: each for key, each in agreed["options"].items() if key != "season"},
            {self.next_seat[seat]: bot for seat, bot in bots.items()},
            agreed["watchers"],
        )

    def id(self, answers: Mapping[str, RematchAnswer]) -> str | None:
        """Known once the first seat has answered."""
        return first.next_match if (first := answers.get(self._people[0])) else None

    def is_agreed(self, answers: Mapping[str, RematchAnswer]) -> bool:
        return all(seat in answers and answers[seat].is_wanted for seat in self._people)


def rematch_invite(token: str) -> str:
    """Only its hash is stored, so it follows from the seat's token and can be given again."""
    return derive(token.encode(), "rematch").hex()[:48]
