"""A match in words and as a drawing: the parts that every game shares."""

from collections.abc import Callable, Iterator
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
Teller = Callable[[Json, Json], str | None]
"""A game's sentence for a witnessed fact, given the view after it."""


class Frame(NamedTuple):
    n: int
    facts: list[Json]
    view: Json


_ENDINGS = {
    "conceded": "as the other side concedes",
    "time": "as the other side runs out of time",
    "last_standing": "with no enemy left standing",
    "round_limit": "at the round limit",
    "mutual_wipe": "as both sides lose their last hero at once",
    "awarded": "by the operator's award",
}
_LONE_ENDINGS = {
    "voided": "The match is void.",
    "aborted": "The match is called off, as a player missed the deadline for setting up.",
    "floor_won": "The floor that was aimed for is won.",
    "out_of_tries": "The tries ran out before the floor that was aimed for was won.",
    "fight_won": "The fight is won.",
    "fight_lost": "The fight is lost.",
}


def frames(replay: Replay, seat: str | None) -> Iterator[Frame]:
    """What a seat learns from each good line. With no seat: the seat log's own, or the watcher."""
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
        slip = unknown("view in it for seat", seat, [own])
        raise BadInput(f"This is the log of seat {own}, so it shows no other's view. {slip}")


class Narrator:
    """Puts a seat log that the referee wrote itself into sentences, line by line."""

    def __init__(self, teller: Teller) -> None:
        self._teller = teller
        self._view: Json = {}

    def add(self, line: Json) -> list[str]:
        from jsonpatch import apply_patch

        self._view = apply_patch(line.get("view", self._view), line.get("patch", []), in_place=True)
        return sentences(line.get("facts", []), self._view, self._teller)


def sentences(facts: list[Json], after: Json, teller: Teller) -> list[str]:
    told = (sentence(fact, after, teller) for fact in facts)
    return [each for each in told if each]


def ending(result: Json) -> str:
    if result["reason"] in _LONE_ENDINGS:
        return _LONE_ENDINGS[result["reason"]]
    if result["reason"] in ("conceded", "time") and not result["winner"]:
        return "The player gives up." if result["reason"] == "conceded" else "The player runs out of time."
    how = _ENDINGS.get(result["reason"], f"({result['reason']})")
    if not result["winner"]:
        return f"The match is drawn {how}."
    return f"{_called(result['winner']).capitalize()} wins {how}."


def _called(seat: str | None) -> str:
    return "the player" if seat == "player" else f"side {seat}"


def sentence(fact: Json, after: Json, teller: Teller) -> str | None:
    side = _called(fact.get("seat"))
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
            return ending(fact)
    return teller(fact, after)
