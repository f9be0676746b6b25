"""Reading what the server answers, and the matches that many of its tests begin from."""

import json
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from websockets import ConnectionClosed

from tests.domain.versus.opening import BLUE, RED, choice

CONCEDE, END_TURN = {"do": "concede"}, {"do": "end_turn"}


def refusal(response):
    """Its status and code, once it is seen to have the one shape of an error."""
    assert response.headers["content-type"] == "application/json", response.text
    is_action = response.request.url.path.endswith("/actions")
    keys = [key for key in response.json() if not (is_action and key == "refusal")]
    assert keys == ["code", "message"], response.text
    assert response.json()["message"].endswith((".", "?"))
    return response.status_code, response.json()["code"]


def farewell(live):
    """The code of the error that ends a socket, and the code that it is closed with."""
    error = live.next("error")
    assert list(error) == ["type", "request", "code", "message"]
    with pytest.raises(ConnectionClosed) as closed:
        live.next()
    return error["code"], closed.value.rcvd.code


def read_to(live, n):
    while not live.lines or live.lines[-1]["n"] < n:
        live.next()
    return live.lines


def digest(value):
    """As the docs give it, without the project's own code."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return sha256(text.encode()).hexdigest()


def signer(signature, text):
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signature["key"]))
    key.verify(bytes.fromhex(signature["value"]), text.encode())
    return signature["key"]


def facts(lines, kind):
    return [fact for line in lines for fact in line.get("facts", []) if fact["fact"] == kind]


def drafting(server, **wishes):
    """A new match of Sigil: the seat that picks first, and the other."""
    seats = server.seated("sigil", **wishes)
    first = seats.pop(seats["a"].view()["to_act"][0])
    return first, *seats.values()


def duel(server, **wishes):
    """Blue and Red, with their teams chosen."""
    blue, red = server.seated("versus", **wishes).values()
    blue.act(choice(BLUE))
    red.act(choice(RED))
    return blue, red


def climber(server, **wishes):
    return server.seated("climb", **wishes)["player"]
