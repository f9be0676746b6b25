"""Checks a player's signature on an action."""

from tactics.domain.canonical_json import Json
from tactics.domain.events import Proof
from tactics.domain.match import Match
from tactics.projections.signatures import action_text, is_signed


def proof_error(match: Match, seat: str, request: str, action: Json, proof: Proof | None) -> str | None:
    key = match.seating[seat].key
    if key is None:
        return f"The action has a proof, but seat {seat} gave no key to check it by." if proof else None
    if proof is None:
        return f"Seat {seat} joined with a key, and this action has no proof."
    if not is_signed(action_text(match.id, seat, request, action, proof.model_dump()), key, proof.value):
        return f"The proof is not seat {seat}'s signature of this action."
    if proof.n <= match.seating[seat].proved:  # otherwise one signature could be played twice
        return f"The proof names no later line than that of seat {seat}'s last action."
    return None
