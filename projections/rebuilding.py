"""Works out a match's lost events from its seats' receipts.

An event counts only if it gives each seat the very line that the referee signed. Receipts don't number the
events, as that would tell a seat of hidden ones, so they are ordered by their times.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from typing import NamedTuple, cast

from tactics.domain.canonical_json import Json
from tactics.domain.errors import TacticsError
from tactics.domain.events import Acted, Event, Player
from tactics.domain.match import Match
from tactics.projections.action_signatures import proof_error
from tactics.projections.event_inputs import recorded_event
from tactics.projections.logs import SeatLogWriter

_MOST_RETRIES = 64
"""Of other orders, for events of the same millisecond."""


class _Position(NamedTuple):
    match: Match
    writers: dict[str, SeatLogWriter]
    events: tuple[Event, ...] = ()
    certain: int = 0
    """How many of the events can't have come after a hidden one that is missing."""


def rebuild_events(
    match: Match,
    writers: Mapping[str, SeatLogWriter],
    receipts: Mapping[str, Sequence[Json]],
    players: Mapping[str, Player | None],
) -> Sequence[Event]:
    """The events that follow, as far as they are sure. It changes none of its arguments.

    `receipts` agree with `writers` so far. `players` has the names that the operator fixed.
    """
    untried = [best := _Position(match, dict(writers))]
    for _ in range(_MOST_RETRIES):
        position = untried.pop()
        while following := _next_positions(position, receipts, players):
            position, untried = following[0], untried + following[1:]
        is_whole = all(position.writers[seat].last["n"] + 1 >= len(lines) for seat, lines in receipts.items())
        is_sealed = any(lines[-1].get("log") == position.match.head for lines in receipts.values())
        if is_sealed or (is_whole and receipts.keys() >= {*people(position.match)}):
            return position.events
        best = max(best, position, key=lambda each: each.certain)
        if not untried:
            break
    return best.events[: best.certain]


def people(match: Match) -> list[str]:
    """The seats that no bot plays, taken or not."""
    return [seat for seat in match.game.seats if not (seat in match.joined and match.joined[seat].bot)]


def _next_positions(
    position: _Position, receipts: Mapping[str, Sequence[Json]], players: Mapping[str, Player | None]
) -> list[_Position]:
    """More than one if several events of the same millisecond fit."""
    match = position.match
    unread = {
        seat: n for seat in receipts if (n := position.writers[seat].last["n"] + 1) < len(receipts[seat])
    }
    found: list[_Position] = []
    for inputs in sorted(_candidates(match, receipts, unread), key=lambda each: each.get("ms", match.ms)):
        if found and inputs.get("ms", match.ms) > found[0].match.ms:
            break
        if inputs["type"] == "joined" and (player := players.get(inputs["seat"])):
            inputs["private"] = player.model_dump()
        with suppress(TacticsError):
            found += _after(position, inputs, receipts)
    # An action may be unseen by others, so a seat that could have acted first must show that it didn't.
    could_act = {*match.to_act} - unread.keys()
    is_certain = position.certain == len(position.events) and len(found) == 1 and not could_act
    return [each._replace(certain=position.certain + is_certain) for each in found]


def _candidates(
    match: Match, receipts: Mapping[str, Sequence[Json]], unread: Mapping[str, int]
) -> list[Json]:
    candidates: list[Json] = []
    for seat, n in unread.items():
        inputs = recorded_event(receipts[seat], n)
        if inputs and inputs["type"] == "timed_out":
            inputs["seat"] = match.clocks and match.clocks.late(inputs["ms"])
        if inputs and inputs not in candidates:
            candidates.append(inputs)
    return candidates


def _after(position: _Position, inputs: Json, receipts: Mapping[str, Sequence[Json]]) -> Iterator[_Position]:
    """Yields nothing unless the event tells each seat what its receipt has."""
    match, writers = position.match.copy(), {seat: copy(each) for seat, each in position.writers.items()}
    match.watch(writers)
    match.record(inputs["type"], **{key: value for key, value in inputs.items() if key != "type"})
    event = cast("Event", match.pending_events[-1])
    before = position.match
    if isinstance(event, Acted) and proof_error(before, event.seat, event.request, event.action, event.proof):
        return  # a receipt of format 1 has no proofs
    for seat, writer in writers.items():
        signed = receipts.get(seat, ())
        for line in writer.tell(match, event):
            if line["n"] < len(signed) and signed[line["n"]]["hash"] != line["hash"]:
                return
    yield _Position(match, writers, (*position.events, event))
