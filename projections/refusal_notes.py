"""The referee's signed notes of the actions that it refused."""

from collections import Counter
from collections.abc import Iterable

from tactics.domain.canonical_json import Json, canonical, digest
from tactics.projections.signatures import is_signed

KEPT_NOTES = 50
"""For each seat, by a server and by a client."""
LONGEST_ACTION = 1000
"""The bytes of canonical JSON past which a note holds only an action's digest."""


def action_fields(action: Json) -> Json:
    is_short = len(canonical(action)) <= LONGEST_ACTION
    return {"action": action if is_short else None, "action_digest": digest(action)}


def note_text(note: Json) -> bytes:
    signed = {key: value for key, value in note.items() if key != "signature"}
    return f"tactics/1/refusal/{digest(signed)}".encode()


def note_signer(note: Json) -> str | None:
    """The key that signed this note, if its signature is good."""
    match note.get("signature"):
        case {"key": str(key), "value": str(value)} if is_signed(note_text(note), key, value):
            return key
    return None


def is_note(value: Json) -> bool:
    return "action_digest" in value


def kept_notes(earlier: Iterable[Json], new: Iterable[Json]) -> list[Json]:
    """The notes to keep when new ones come, oldest first.

    Room is made among the commonest code, at the line where it came most often, and the first and the last
    there go last. So a flood pushes out only its own repeats.
    """
    kept = list(earlier)
    for note in new:
        if note not in kept:
            kept.append(note)
        if len(kept) > KEPT_NOTES:
            [(code, _)] = Counter(each["code"] for each in kept).most_common(1)
            [(n, _)] = Counter(each["n"] for each in kept if each["code"] == code).most_common(1)
            alike = [each for each in kept if (each["code"], each["n"]) == (code, n)]
            kept.remove(alike[len(alike) // 2])
    return kept
