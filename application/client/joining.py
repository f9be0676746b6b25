"""Taking a seat: the terms are kept first, and then the nonce is sent."""

import re
import secrets
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

import orjson

from tactics.application.client.connection import Connection
from tactics.application.client.lost_lines import is_join_lost, show_receipt
from tactics.application.client.receipt import Receipt
from tactics.application.client.refusal_file import RefusalFile
from tactics.application.client.transport import Server
from tactics.application.installation.files import StrPath, atomic_write, check_replaceable, read_text
from tactics.application.installation.keys import Key, given_keys
from tactics.application.logs.writing import write_log
from tactics.domain.canonical_json import Json
from tactics.domain.dice import derive
from tactics.domain.errors import BadInput, Refusal
from tactics.projections.replay_report import BadLog
from tactics.projections.signatures import TERMS, join_text, terms_signer, with_rotated_keys


def connect(
    server: str,
    match: str,
    invite: str,
    *,
    name: str | None = None,
    receipt: StrPath,
    keys: Iterable[StrPath] = (),
    patience: float = 60,
) -> Connection:
    """Joins an online match, or goes on with one that the same call joined before.

    Beside `receipt` it keeps the referee's signed terms in `.terms`, its signed notes of refused actions in
    `.refusals`, and the seat's own secrets in `.secret`.
    `keys` are the referee's public keys; without them, those that the server lists are taken on trust.
    A key that one of them has handed over to is trusted too.
    `patience` is how many seconds the server may be away before `Unreachable` is raised.
    """
    remote, path, route = Server(server, patience), Path(receipt), f"/api/matches/{quote(match, safe='')}"
    check_replaceable(path)  # a receipt grows in place
    pinned = given_keys(keys)
    trusted = set(pinned)

    def trusts(key: str) -> bool:
        if key not in trusted:  # the referee's key may have been rotated
            listed = remote.call("/api/keys").json()
            trusted.update(
                with_rotated_keys(pinned, listed.get("handovers", [])) if pinned else listed["keys"]
            )
        return key in trusted

    terms_file, secret_file = (path.with_name(f"{path.name}.{ending}") for ending in ("terms", "secret"))
    terms = _read(terms_file) if terms_file.exists() else None
    if (terms and terms.get("match") != match) or (path.exists() and not terms):
        raise BadInput(f"{path} is not this match's receipt. Choose another file.")
    if not terms:
        offer = remote.call(route).json()
        terms = {key: offer.get(key) for key in (*TERMS, "signature")}
        if not (terms["match"] == match and (signer := terms_signer(terms)) and trusts(signer)):
            raise BadLog("tampered", "The match's terms are not signed by the referee's key.")
        write_log(terms_file, [terms])
    elif not terms_signer(terms):
        raise BadInput(f"{terms_file} is damaged.")

    # Derived, so that the file never changes: a mistyped invite can't cost a player the key of their seat.
    secret = _secret(secret_file)
    nonce, request, seed = (derive(secret, [each, match, invite]) for each in ("nonce", "request", "key"))
    key = Key(seed)
    sent = {"invite": invite, "name": name, "nonce": nonce.hex(), "key": key.public, "request": request.hex()}
    kept = Receipt(path, terms, sent, trusts)
    notes = RefusalFile(path.with_name(f"{path.name}.refusals"), match, trusts)

    def join() -> Json:
        try:
            return dict(remote.call(f"{route}/join", sent).json())
        except Refusal as refusal:
            if refusal.code != "invite_used":
                raise
        # The seat may be ours, under a token that the server can no longer work out.
        proof = key.signature(join_text(match, invite, request.hex()))["value"]
        return dict(remote.call(f"{route}/join", sent | {"proof": proof}).json())

    if kept.view and is_join_lost(remote, route, kept):  # to join again could start a second history
        kept = show_receipt(remote, route, kept)
    seated = join()
    if kept.view and kept.view["as"] != seated["seat"]:
        raise BadInput(
            f"{path} is the receipt of seat {kept.view['as']}, and this invite took seat {seated['seat']}. "
            f"To play it, copy {secret_file.name} to NEW.secret and connect with the receipt NEW."
        )
    return Connection(remote, route, seated, key, kept, notes, join)


def _secret(path: Path) -> bytes:
    if not path.exists():
        with atomic_write(path, private=True, replace=False) as file:
            file.write(orjson.dumps({"secret": secrets.token_hex(32)}))
    if not re.fullmatch("[0-9a-f]{64}", secret := str(_read(path).get("secret"))):
        raise BadInput(f"{path} is damaged.")
    return bytes.fromhex(secret)


def _read(path: Path) -> Json:
    try:
        return dict(orjson.loads(read_text(path)))
    except (ValueError, TypeError):
        raise BadInput(f"{path} is damaged.") from None
