"""A match's state as JSON, from which its fold can go on."""

from dataclasses import asdict

from tactics.domain.canonical_json import Json
from tactics.domain.clocks import Clocks
from tactics.domain.errors import Divergence
from tactics.domain.events import Joined, read_event
from tactics.domain.match import Match
from tactics.domain.seat_state import SeatState


def take_snapshot(match: Match) -> Json | None:
    """None for a game that has no saves."""
    if match.absent or (position := match.game.saved_position(match.state)) is None:
        return None
    return {
        "opened": match.opened.line(),
        "joined": [joined.line() for joined in match.joined.values()],
        "n": match.version,
        "head": match.head,
        "ms": match.ms,
        "acts": match.acts,
        "seating": {seat: asdict(each) for seat, each in match.seating.items()},
        "forfeited": match.forfeited,
        "watched_at": match.watched_at,
        "clocks": [each and asdict(each) for each in (match.play_clocks, match.setup_clocks)],
        "dice": [match.context.dice.rolls, match.context.dice.counter],
        "position": position,
        "check": match.checksum(),
    }


def restore_snapshot(match: Match, snapshot: Json) -> None:
    """Takes a match that has just been opened to where the snapshot was made."""
    joins = [read_event(match.id, line) for line in snapshot["joined"]]
    match.joined = {each.seat: each for each in joins if isinstance(each, Joined)}
    match.version, match.head, match.ms, match.acts = (snapshot[key] for key in ("n", "head", "ms", "acts"))
    match.seating = {seat: SeatState(**each) for seat, each in snapshot["seating"].items()}
    match.watched_at, match.forfeited = snapshot["watched_at"], snapshot["forfeited"]
    match.play_clocks, match.setup_clocks = (each and Clocks(**each) for each in snapshot["clocks"])
    match.join_clocks = None
    match.context.dice.nonces = [match.joined[seat].nonce for seat in match.game.seats]
    match.context.dice.resume(*snapshot["dice"])
    match.state = match.game.load(snapshot["position"], match.context)
    if (check := match.checksum()) != snapshot["check"]:
        raise Divergence("check", snapshot["check"], check)
