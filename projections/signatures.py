"""The texts that the referee and the players sign, and Ed25519 verification."""

from collections.abc import Iterable

from tactics.domain.canonical_json import Json, digest

TERMS = ("match", "game", "options", "commitment", "watchers", "label", "edited_data")
"""What the referee promises a player before they join."""


def line_text(line: Json, *, seat_log: bool) -> bytes:
    if "erased" in line:
        return f"tactics/1/erased/{line['hash']}/{line['erased']}".encode()
    return f"tactics/1/{'seat' if seat_log else 'log'}/{line['hash']}".encode()


def terms_text(terms: Json) -> bytes:
    return f"tactics/1/terms/{digest({key: terms[key] for key in TERMS})}".encode()


def terms_signer(terms: Json) -> str | None:
    """The key that signed these terms, if its signature is good."""
    match terms.get("signature"):
        case {"key": str(key), "value": str(value)} if terms.keys() >= {*TERMS}:
            return key if is_signed(terms_text(terms), key, value) else None
    return None


def action_text(match: str, seat: str, request: str, action: Json, proof: Json) -> bytes:
    signed = [match, seat, request, action, proof["took"], proof["n"], proof["hash"]]
    return f"tactics/1/act/{digest(signed)}".encode()


def join_text(match: str, invite: str, request: str) -> bytes:
    return f"tactics/1/join/{digest([match, invite, request])}".encode()


def handover_text(new_key: str) -> bytes:
    return f"tactics/1/handover/{new_key}".encode()


def with_rotated_keys(keys: Iterable[str], handovers: Iterable[Json]) -> set[str]:
    """These keys, and those that they have handed over to. `handovers` are oldest first."""
    known = set(keys)
    for each in handovers:
        if each["from"] in known and is_signed(handover_text(each["to"]), each["from"], each["value"]):
            known.add(each["to"])
    return known


def is_valid_key(key: str) -> bool:
    """False for an invalid point, and for a point of small order, for which anybody can sign."""
    from nacl.bindings import crypto_core_ed25519_is_valid_point

    return crypto_core_ed25519_is_valid_point(bytes.fromhex(key))


def is_signed(text: bytes, key: str, value: str) -> bool:
    """Ed25519, with the public key and the signature in hex."""
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(bytes.fromhex(value), text)
    except (InvalidSignature, ValueError):
        return False
    return True
