"""Taking a seat: the terms are kept first, and then the nonce is sent."""

import secrets
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

import orjson

from tactics.client.calls import Server
from tactics.client.connection import Connection
from tactics.client.receipt import Receipt
from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput
from tactics.files import StrPath, read_text, written
from tactics.keys import Key, given_keys
from tactics.logs.writing import write_log
from tactics.projections.signatures import TERMS, is_signed, terms_text
from tactics.projections.verdicts import BadLog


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

    Beside `receipt` it keeps the referee's signed terms in `.terms`, and the seat's own secrets in `.secret`.
    `keys` are the referee's public keys; without them, those that the server lists are taken on trust.
    `patience` is how many seconds the server may be away before `Unreachable` is raised.
    """
    remote, path, route = Server(server, patience), Path(receipt), f"/api/matches/{quote(match, safe='')}"
    pinned, listed = given_keys(keys), set[str]()

    def trusts(key: str) -> bool:
        if not pinned and key not in listed:  # the referee's key may have been rotated
            listed.update(remote.call("/api/keys").json()["keys"])
        return key in (pinned or listed)

    terms_file, secret_file = (path.with_name(f"{path.name}.{ending}") for ending in ("terms", "secret"))
    terms = _read(terms_file) if terms_file.exists() else None
    if (terms and terms.get("match") != match) or (path.exists() and not terms):
        raise BadInput(f"{path} is not this match's receipt. Choose another file.")
    if not terms:
        offer = remote.call(route).json()
        terms = {key: offer[key] for key in (*TERMS, "signature")}
        if not (is_signed(terms_text(terms), **terms["signature"]) and trusts(terms["signature"]["key"])):
            raise BadLog("tampered", "The match's terms are not signed by the referee's key.")
        write_log(terms_file, [terms])

    own = _read(secret_file) if secret_file.exists() else {}
    if own.get("invite") != invite:
        own = {"invite": invite} | {each: secrets.token_hex(32) for each in ("nonce", "request", "key")}
        with written(secret_file, private=True) as file:
            file.write(orjson.dumps(own))
    key = Key(bytes.fromhex(own["key"]))
    sent = {
        "invite": invite,
        "name": name,
        "nonce": own["nonce"],
        "key": key.public,
        "request": own["request"],
    }
    seated = remote.call(f"{route}/join", sent).json()
    return Connection(remote, route, seated, key, Receipt(path, terms, sent, trusts))


def _read(path: Path) -> Json:
    try:
        return dict(orjson.loads(read_text(path)))
    except (ValueError, TypeError):
        raise BadInput(f"{path} is damaged.") from None
