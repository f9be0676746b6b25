"""A match in words and as a drawing: the parts that every game shares."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, one_of, unknown
from tactics.domain.game import WATCHER
from tactics.projections.replay import FullLog, Replay, SeatLog
from tactics.projections.views import view


class Span(NamedTuple):
    """Text that is never read as markup, and the name of a terminal style for it."""

    text: str
    style: str = ""


Picture = list[list[Span]]


class Frame(NamedTuple):
    n: int
    facts: list[Json]
    view: Json


_ENDINGS = {
    "conceded": "{outcome} as the other side concedes.",
    "time": "{outcome} as the other side runs out of time.",
    "awarded": "{outcome} by the operator's award.",
    "voided": "The match is void.",
    "aborted": "The match is called off, as a player missed the deadline for setting up.",
}
_SOLO_ENDINGS = {"conceded": "The player gives up.", "time": "The player runs out of time."}


def frames(replay: Replay, seat: str | None) -> Iterator[Frame]:
    """What a seat learns from each valid line. The seat defaults to a seat log's own, or the watcher."""
    for line in replay:
        log = replay.log
        if line["type"] == "sealed":
            continue
        if isinstance(log, SeatLog):
            check_own_seat(seat, log.opened.seat)
            yield Frame(line["n"], log.facts, log.view)
        elif isinstance(log, FullLog):
            if not line["n"]:
                seat = one_of("seat", seat or WATCHER, [*log.match.game.seats, WATCHER])
                log.match.watch([seat])
            assert seat
            yield Frame(line["n"], log.match.witnessed[seat], view(log.match, seat))


def check_own_seat(seat: str | None, own: str) -> None:
    if seat and seat.strip().casefold() != own:
        hint = unknown("view in it for seat", seat, [own])
        raise BadInput(f"This is the log of seat {own}, so it shows no other's view. {hint}")


class Narrator(NamedTuple):
    """Puts facts and results into sentences. A game supplies the words for its own."""

    describe_fact: Callable[[Json, Json], str | None] = lambda fact, view: None
    """Given one of the game's facts and the view after it."""
    endings: Mapping[str, str] = {}
    """A sentence for each of the game's result reasons. `{outcome}` says who won, or that it is a draw."""
    seat_names: Mapping[str, str] = {}
    """For seats that aren't called "side NAME"."""
    describe_note: Callable[[Json], list[str]] = lambda note: [note["note"]]
    """For `explain`: turns a kind of note that only this game makes into a heading and its lines."""
    describe_forecast: Callable[[Json], list[list[str]]] = lambda forecast: []
    """For `explain`: turns a forecast into groups, each a heading and its lines."""

    def sentences(self, facts: list[Json], after: Json) -> list[str]:
        told = (self.core_sentence(fact) or self.describe_fact(fact, after) for fact in facts)
        return [each for each in told if each]

    def ending(self, result: Json) -> str:
        winner, reason = result["winner"], result["reason"]
        outcome = f"{self._name(winner).capitalize()} wins" if winner else "The match is drawn"
        endings = {**_ENDINGS, **({} if winner else _SOLO_ENDINGS), **self.endings}
        return endings.get(reason, "{outcome} ({reason}).").format(outcome=outcome, reason=reason)

    def core_sentence(self, fact: Json) -> str | None:
        """For a fact that any game can have. None for one of the game's own."""
        side = self._name(fact.get("seat", ""))
        match fact["fact"]:
            case "joined":
                return f"{side.capitalize()} joins."
            case "rejoined":
                return f"{side.capitalize()} joins again."
            case "credited":
                return f"{side.capitalize()} is given {fact['amount'] / 1000:.1f} seconds: {fact['reason']}"
            case "awarded":
                return f"The operator awards the match to {side}: {fact['reason']}"
            case "voided":
                return f"The operator voids the match: {fact['reason']}"
            case "reinvited":
                return f"The operator gives {side} a new invite: {fact['reason']}"
            case "looked":
                return f"The operator has {fact['how']} the running match: {fact['reason']}"
            case "ended":
                return self.ending(fact)
        return None

    def _name(self, seat: str) -> str:
        return self.seat_names.get(str(seat), f"side {seat}")  # a seat log may hold any value here


class SeatLogNarrator:
    """Narrates a seat log line by line. It trusts the lines, so they must be the referee's own."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        self._view: Json = {}

    def add(self, line: Json) -> list[str]:
        from jsonpatch import apply_patch

        self._view = apply_patch(line.get("view", self._view), line.get("patch", []), in_place=True)
        return self._narrator.sentences(line.get("facts", []), self._view)
