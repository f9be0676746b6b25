"""What a seat's line must hold, beyond its news, for its event to be rebuilt from the seats' receipts.

It is the member `inputs` of the first step of the line's patch. RFC 6902 has readers ignore such a member,
whereas a client of format 1 refuses a line with a key that it doesn't know.
"""

from collections.abc import Sequence

from tactics.domain.canonical_json import Json
from tactics.domain.events import Acted, Event, Intervention, Joined, TimedOut


def with_inputs(patch: list[Json], event: Event, seat: str) -> list[Json]:
    if not (inputs := _inputs(event, seat)):
        return patch
    first = patch[0] if patch else {"op": "replace", "path": "/as", "value": seat}
    return [first | {"inputs": inputs}, *patch[1:]]


def recorded_event(lines: Sequence[Json], n: int) -> Json | None:
    """The `type` and inputs of the event behind line `n` of a seat log. None if only another seat has them.

    A time-out lacks its seat, which follows from the clocks.
    """
    line = lines[n]
    inputs: Json = next((step.get("inputs", {}) for step in line.get("patch", ())), {})
    if line["type"] == "acted":
        proof = inputs.get("proof")
        signed = {"proof": proof | {"hash": lines[proof["n"]]["hash"]}} if proof else {}
        sent = {key: line[key] for key in ("type", "ms", "request", "action")}
        return sent | {"seat": lines[0]["as"]} | inputs | signed
    match line.get("facts"):
        case [{"fact": "rejoined", "seat": seat, "key": key}, *_]:
            return {"type": "rejoined", "seat": seat, "key": key}
        case _ if not inputs:
            return None
        case [{"fact": "joined"} as fact, *_]:
            joined = {key: fact[key] for key in ("seat", "nonce", "name_digest", "key")}
            return {"type": "joined", **joined, **inputs}
        case [{"fact": "forfeited" | "ended"}, *_]:
            return {"type": "timed_out", **inputs}
        case [fact, *_]:
            return {"type" if key == "fact" else key: value for key, value in fact.items()} | inputs
    return None


def _inputs(event: Event, seat: str) -> Json:
    """Only what the seat sent itself, or the time of something that every seat is told at once."""
    if type(event) is Acted:
        if event.seat != seat:
            return {}
        inputs: Json = {"waited": event.waited} if event.waited else {}
        if proof := event.proof:
            inputs["proof"] = {"n": proof.n, "took": proof.took, "value": proof.value}
        return inputs
    if isinstance(event, Intervention | TimedOut) or (isinstance(event, Joined) and event.seat == seat):
        return {} if event.ms is None else {"ms": event.ms}
    return {}
