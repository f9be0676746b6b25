"""`tactics key rotate` in the middle of a match."""

import pytest

import tactics
from tactics.application.installation.keys import Key, handovers
from tactics.projections.signatures import handover_text, with_rotated_keys

STRANGER = Key(bytes(32))


def test_seats_and_pinned_keys_outlive_two_rotations(servers, cli, home):
    server = servers(home / "matches.db", warm=True).start()
    pinned, (match, invites) = Key.local().public, server.open("versus")

    def connect(seat, key=pinned):
        return tactics.connect(server.url, match, invites[seat], name=seat, receipt=seat, keys=[key])

    with connect("blue") as blue:
        connect("red").close()
        server.kill()
        newest = [cli("key", "rotate", "--json").json["key"] for _ in range(2)][-1]
        server.start()
        blue.act(blue.actions()[0])
    with connect("red") as red:
        red.act({"do": "concede"})
        red.export("log")
    assert tactics.replay("red").signer == newest
    assert cli("audit", "log", "blue", "red", "--json").json["verdict"] == "upheld"
    with pytest.raises(tactics.BadLog, match="not the referee's"):
        connect("red", STRANGER.public)


def test_only_the_old_key_can_hand_over(cli):
    old, new = Key.local().public, cli("key", "rotate", "--json").json["key"]
    claimed = STRANGER.signature(handover_text(STRANGER.public))["value"]
    forged = [
        {"from": old, "to": STRANGER.public, "value": claimed},
        {"from": STRANGER.public, "to": STRANGER.public, "value": claimed},
        handovers()[0] | {"to": STRANGER.public},
    ]
    assert with_rotated_keys([old], [*forged, *handovers()]) == {old, new}
    assert with_rotated_keys([new], handovers()) == {new}
