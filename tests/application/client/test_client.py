"""`tactics.connect`, against a real server that is honest unless a match's label names a trick."""

import hashlib
import json
import os
import socket
import stat
import threading
import time
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import tactics
from tactics.application.client import connection, transport
from tactics.application.client.receipt import Receipt
from tactics.application.installation.keys import Key
from tests.application.logs.outsider import rechained
from tests.server import dishonest_referee
from tests.server.stage import OPERATOR, PATIENCE, Server

pytestmark = pytest.mark.slow

CONCEDE, END_TURN = {"do": "concede"}, {"do": "end_turn"}
STRANGER = Key(bytes(32))


@pytest.fixture(scope="module")
def referee(tmp_path_factory):
    home = tmp_path_factory.mktemp("server")
    server = Server(home, home / "matches.db", program=dishonest_referee.PROGRAM).start()
    yield server
    server.close()


class Table:
    def __init__(self, server, label):
        self.server = server
        self.match, self.invites = server.open("versus", OPERATOR, options={"clock": 600}, label=label)
        self.players = []

    def connect(self, seat, **more):
        wishes = {"invite": self.invites[seat], "name": seat, "receipt": f"{seat}.jsonl"} | more
        self.players.append(tactics.connect(self.server.url, self.match, **wishes))
        return self.players[-1]

    def in_battle(self):
        blue, red = self.connect("blue"), self.connect("red")
        for player in blue, red:
            player.act(player.actions()[0])
        assert blue.wait()
        return blue, red

    def decide(self, what, **body):
        path = f"/api/matches/{self.match}/{what}"
        return self.server.post(path, OPERATOR, reason="asked for", **body).raise_for_status().json()

    def log(self):
        content = self.server.get(f"/api/matches/{self.match}/full-log", OPERATOR).content
        return [json.loads(line) for line in content.splitlines()]

    def joined(self):
        return [seat for seat, each in self.terms()["seats"].items() if each["joined"]]

    def terms(self):
        return self.server.get(f"/api/matches/{self.match}").json()


@pytest.fixture
def table(referee, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = []

    def make(label=None):
        made.append(Table(referee, label))
        return made[-1]

    yield make
    for player in (player for each in made for player in each.players):
        player.close()


def lines(file):
    return [json.loads(line) for line in Path(file).read_text().splitlines()]


def test_a_match_leaves_the_terms_a_signed_receipt_and_a_proof_on_each_action(table, referee):
    at = table()
    blue, red = at.in_battle()
    assert blue.ask({"ask": "reach", "unit": 1})["tiles"]
    played = blue.act(END_TURN)
    assert lines("blue.jsonl")[played["n"]]["request"] == played["request"]
    assert red.wait()
    red.act(CONCEDE)
    assert (blue.wait(), blue.result) == (False, {"winner": "blue", "reason": "conceded"})
    blue.export("match.jsonl")

    keys, log = referee.get("/api/keys").json()["keys"], lines("match.jsonl")
    reports = [tactics.replay(file, keys=keys) for file in ("match.jsonl", "blue.jsonl")]
    assert [(each.verdict, each.trusted) for each in reports] == [("verified", True), ("intact", True)]
    [terms] = lines("blue.jsonl.terms")
    assert terms["commitment"] == hashlib.sha256(bytes.fromhex(log[0]["secret"])).hexdigest()
    assert len({line["nonce"] for line in log[1:3]}) == 2
    assert ["proof" in line for line in log if line["type"] == "acted"] == [True] * 4
    assert stat.S_IMODE(Path("blue.jsonl.secret").stat().st_mode) == 0o600


def test_the_receipt_binds_every_name_and_ones_own_is_checked(table):
    blue, _ = table().in_battle()
    assert blue.names == {"blue": "blue", "red": "red"}
    with pytest.raises(tactics.BadLog, match='seated this player as "Mallory"'):
        table("other name").connect("blue", receipt="other.jsonl")


def test_a_client_that_starts_again_in_its_turn_counts_the_time_before(table):
    at = table()
    blue, _ = at.in_battle()
    blue.close()
    a_minute_ago = Path("blue.jsonl").stat().st_mtime - 60
    os.utime("blue.jsonl", (a_minute_ago, a_minute_ago))
    at.connect("blue").close()
    again = at.connect("blue")
    again.act(END_TURN)
    again.act(CONCEDE)
    *_, turn, concession = (line["proof"]["took"] for line in at.log() if line["type"] == "acted")
    assert turn >= 60_000 > concession


def test_no_nonce_is_sent_until_the_terms_are_kept(table):
    at = table()
    Path("file").touch()
    with pytest.raises(tactics.BadInput, match=r"Can't write .*blue\.jsonl\.terms"):
        at.connect("blue", receipt="file/blue.jsonl")
    assert at.joined() == []


def test_a_pinned_key_is_the_only_one_trusted(table, referee):
    at = table()
    with pytest.raises(tactics.BadLog, match="terms are not signed by the referee's key"):
        at.connect("blue", keys=[STRANGER.public])
    assert at.joined() == []
    assert at.connect("blue", keys=referee.get("/api/keys").json()["keys"]).seat == "blue"


@pytest.mark.parametrize(
    ("trick", "complaint"),
    [
        ("other commitment", "broke its word at n=0 .* commitment"),
        ("other clock", "broke its word at n=0 .* options"),
        ("other nonce", "did not take the nonce and the key"),
        ("no key", "did not take the nonce and the key"),
    ],
)
def test_a_referee_who_cheats_at_the_join_is_caught_and_the_evidence_kept(table, trick, complaint):
    with pytest.raises(tactics.BadLog, match=complaint):
        table(trick).connect("blue")
    assert "signature" in lines("blue.jsonl")[-1]


@pytest.mark.parametrize("what", ["nonces", "secret"])
def test_a_referee_who_reveals_other_dice_is_caught(table, what):
    at = table(f"other {what} at the end")
    at.connect("blue")
    with pytest.raises(tactics.BadLog, match="broke its word"):
        at.connect("red").act(CONCEDE)


def test_an_acceptance_without_a_signed_line_is_not_believed(table):
    at = table("deaf")
    at.connect("blue")
    with pytest.raises(tactics.BadLog, match="no signed line"):
        at.connect("red").act(CONCEDE)


def test_each_line_needs_the_referees_signature(table):
    table().connect("blue")
    [terms], sent = lines("blue.jsonl.terms"), lines("blue.jsonl")
    bare, signature = rechained(sent), sent[-1]["signature"]
    for last, complaint in [
        (STRANGER.sign(bare[1], seat_log=True), "not the referee's"),
        (sent[1] | {"signature": signature | {"value": "0" * 128}}, "not that key's signature"),
        (sent[1] | {"facts": []}, "hash doesn't match"),
    ]:
        receipt = Receipt(Path("new.jsonl"), terms, {}, signature["key"].__eq__)
        receipt.add(bare[0])
        with pytest.raises(tactics.BadLog, match=complaint):
            receipt.add(last)
        assert (receipt.view, Path("new.jsonl").exists()) == ({}, False)


def test_it_resumes_from_a_receipt_however_a_crash_or_an_editor_left_it(table):
    at = table()
    blue, _ = at.in_battle()
    blue.close()
    file = Path("blue.jsonl")
    whole, hashes = file.read_bytes(), [line["hash"] for line in lines(file)]
    spaced = "".join(json.dumps(line) + "\r\n" for line in lines(file)).encode()
    first = whole.index(b"\n")
    for left in b"", whole[:20], whole[: first + 1], whole[:-200], whole[:-1], spaced:
        file.write_bytes(left)
        with at.connect("blue") as again:
            assert again.view == blue.view
        assert [line["hash"] for line in lines(file)] == hashes
    assert file.read_bytes() == spaced
    assert at.connect("blue").act(END_TURN)["n"] == len(hashes)


@pytest.mark.parametrize("file", ["blue.jsonl", "blue.jsonl.terms", "blue.jsonl.secret"])
def test_a_damaged_file_is_named_and_left_alone(table, file):
    at = table()
    at.connect("blue").close()
    Path(file).write_text("my notes")
    with pytest.raises(tactics.BadInput, match=f"{file} is damaged"):
        at.connect("blue")
    assert Path(file).read_text() == "my notes"


def test_another_matchs_receipt_is_not_overwritten(table):
    table().connect("blue")
    before, other = Path("blue.jsonl").read_bytes(), table()
    with pytest.raises(tactics.BadInput, match="not this match's receipt"):
        other.connect("blue")
    assert (Path("blue.jsonl").read_bytes(), other.joined()) == (before, [])


def test_a_wrong_invite_costs_nobody_their_seat(table):
    at = table()
    at.connect("blue").close()
    with pytest.raises(tactics.Refusal) as refusal:
        at.connect("blue", invite="mistyped")
    assert refusal.value.code == "bad_invite"
    with pytest.raises(tactics.BadInput, match="receipt of seat blue, and this invite took seat red"):
        at.connect("red", receipt="blue.jsonl")
    Path("red.jsonl.secret").write_bytes(Path("blue.jsonl.secret").read_bytes())
    assert at.in_battle()[0].act(END_TURN)["facts"]


def test_a_new_invite_ends_the_old_connection_and_the_receipt_goes_on(table):
    at = table()
    old, _ = at.in_battle()
    before = Path("blue.jsonl").read_bytes()
    at.invites |= at.decide("reinvite", seat="blue")["invites"]
    with pytest.raises(tactics.Refusal) as refusal:
        old.act(END_TURN)
    assert refusal.value.code == "bad_token"
    at.connect("blue").act(END_TURN)
    assert Path("blue.jsonl").read_bytes().startswith(before)
    first, second = (line["key"] for line in at.log() if "key" in line and line["seat"] == "blue")
    assert first != second


def test_an_action_is_stale_only_if_the_position_has_changed(table):
    at = table()
    blue, red = at.in_battle()
    at.decide("credit", seat="blue", seconds=5)
    blue.act(END_TURN)
    with pytest.raises(tactics.Refusal) as refusal:
        red.act(END_TURN)  # chosen before red had heard that it was its go
    assert refusal.value.code == "stale"
    assert red.view["to_act"] == ["red"]
    red.act(END_TURN)
    assert [line["seat"] for line in at.log() if line.get("action") == END_TURN] == ["blue", "red"]


def test_an_action_whose_answer_is_lost_is_played_once(table, monkeypatch):
    at = table()
    blue, _ = at.in_battle()
    recv = blue._socket.recv

    def lose_the_answer(timeout):
        while json.loads(recv(PATIENCE))["type"] != "accepted":
            pass
        raise ConnectionResetError

    monkeypatch.setattr(blue._socket, "recv", lose_the_answer)
    played = blue.act(END_TURN)
    assert [line["request"] for line in at.log() if line.get("action") == END_TURN] == [played["request"]]
    assert tactics.replay("blue.jsonl").events == played["n"] + 1


def test_a_server_that_stays_away_is_unreachable(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(tactics.Unreachable, match=f"Can't reach {url}"):
            tactics.connect(url, "0" * 32, "invite", receipt=tmp_path / "r.jsonl", patience=0.1)
    assert not list(tmp_path.glob("r.*"))


@pytest.mark.parametrize(("status", "error"), [(200, tactics.BadInput), (502, tactics.Unreachable)])
def test_another_kind_of_server_is_told_from_a_proxy_whose_server_is_away(tmp_path, status, error):
    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Page) as other:
        threading.Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{other.server_port}"
        with pytest.raises(error, match=f"status {status}"):
            tactics.connect(url, "0" * 32, "invite", receipt=tmp_path / "r.jsonl", patience=0)
        other.shutdown()


@pytest.mark.parametrize(
    "url", ["", "127.0.0.1:8000", "ws://127.0.0.1", "http://", "http://127.0.0.1:x", "http://127.0.0.1:99999"]
)
def test_a_bad_url_is_refused_before_any_call(url):
    with pytest.raises(tactics.BadInput, match="Expected a server's URL"):
        transport.Server(url, patience=0)


def test_an_unknown_match_is_refused(referee, tmp_path):
    with pytest.raises(tactics.Refusal):
        tactics.connect(f" {referee.url.upper()}/", "0" * 32, "invite", receipt=tmp_path / "r.jsonl")
    assert not list(tmp_path.glob("r.*"))


def test_a_message_that_ends_the_socket_is_refused_and_play_goes_on(table):
    blue, _ = table().in_battle()
    with pytest.raises(tactics.Refusal) as refused:
        blue.ask({"ask": "x" * 4 * 2**16})
    assert refused.value.code == "too_large"
    assert blue.actions()[-1] == CONCEDE


def test_a_message_that_is_never_answered_uses_up_the_patience(table, monkeypatch):
    blue, sent = table().connect("blue", patience=0.01), []
    send = connection._send

    def cut_short(socket, message):
        if message.get("type") != "actions":
            return send(socket, message)
        sent.append(message)
        assert len(sent) < 5, "It would go on for ever."
        return socket.close()

    monkeypatch.setattr(connection, "_send", cut_short)
    with pytest.raises(transport.Unreachable):
        blue.actions()


def test_a_player_whose_fixed_name_is_in_the_other_seat_is_stopped(referee, tmp_path):
    match, invites = referee.open("sigil", OPERATOR, names={"a": "Grace", "b": "Ada"})
    with pytest.raises(tactics.BadLog, match='seated this player as "Grace"'):
        tactics.connect(referee.url, match, invites["a"], name="Ada", receipt=tmp_path / "a")


def test_a_receipt_fetched_afresh_needs_no_name(table):
    (at := table()).connect("blue").close()
    Path("blue.jsonl").unlink()
    assert at.connect("blue", name=None).names == {"blue": "blue"}


def test_a_player_may_think_for_long_while_messages_pile_up(table, monkeypatch, caplog):
    """Pings that would take minutes are hurried, and credits stand in for the heartbeats."""
    monkeypatch.setattr(transport, "connect", partial(transport.connect, ping_interval=0.1, ping_timeout=0.1))
    blue, _ = (at := table()).in_battle()
    for _ in range(40):
        at.decide("credit", seat="blue", seconds=1)
    time.sleep(1.5)
    blue.act(END_TURN)
    assert not caplog.records
