"""A database that was put back by other means than `tactics restore`."""

from pathlib import Path

from tactics.application.installation.keys import Key
from tests.application.logs.handling import edited, jsonl
from tests.application.logs.outsider import rechained
from tests.backup.disaster import catch_up, pass_turns, receipts, refused
from tests.server.answers import CONCEDE, END_TURN, duel, facts, refusal
from tests.server.stage import Seat, eventually


def test_a_client_with_a_line_that_the_database_lacks_holds_the_match(host):
    match, blue, red = host.duel()
    other, _ = duel(host.server)
    snapshot = host.snapshot()
    pass_turns(blue, red)
    catch_up(blue, red)
    host.roll_back(snapshot)
    assert host.held() == []
    assert refused(blue.act, END_TURN).code == "held"
    assert host.held() == [match]
    other.act(END_TURN)
    assert host.recover(*receipts(blue, red))["status"] == "playing"
    pass_turns(blue, red)
    assert host.audit(match, *receipts(blue, red))[0] == "upheld"


def test_after_a_release_the_downtime_that_was_credited_first_is_no_forgery(host):
    match, blue, red = host.duel()
    snapshot = host.snapshot()
    pass_turns(blue)
    old = receipts(blue)
    host.roll_back(snapshot, outage=10_000)
    assert refused(blue.actions).code == "held"
    host.ok("operator", "release", match, "--reason", "An old disk image")
    catch_up(blue, red)
    pass_turns(blue, red)
    assert host.audit(match, *old)[0] == "upheld"
    assert host.cli("audit", *receipts(blue, red), "--json").json["verdict"] == "unproven"


def test_a_refusal_from_the_lost_part_is_not_held_against_the_downtime_that_took_its_line(host):
    blue, _ = duel(host.server, options={"clock": 600})
    snapshot = host.snapshot()
    blue.act(END_TURN)
    Path("old.refusals").write_bytes(jsonl([blue.send(END_TURN).json()["refusal"]]))
    old = jsonl(blue.log())
    host.roll_back(snapshot, outage=10_000)
    eventually(lambda: facts(blue.log(), "credited"))
    assert host.server.http.post(f"{blue.route}/receipt", content=old).json() == {"standing": "held"}
    host.ok("operator", "release", blue.match, "--reason", "An old disk image")
    verdict, _, findings = host.audit(blue.match, "old.refusals")
    assert (verdict, findings["refusals"]["finding"]) == ("upheld", "cannot tell")


def test_a_client_whose_join_was_lost_does_not_join_a_second_time(host):
    match, invites = host.open()
    snapshot = host.snapshot()
    host.connect(match, invites["blue"], "Ada")
    host.roll_back(snapshot)
    assert refused(host.connect, match, invites["blue"], "Ada").code == "held"
    host.ok("operator", "release", match, "--reason", "An old disk image")
    assert host.connect(match, invites["blue"], "Ada").names == {"blue": "Ada"}


def test_a_server_whose_home_is_ahead_of_its_database_holds_everything(host, home):
    blue, _ = duel(host.server)
    snapshot = host.snapshot()

    def checkpoints():
        return [file.read_text() for file in home.glob("checkpoints/*")]

    for _ in range(2):
        eventually(lambda before=checkpoints(): checkpoints() != before)  # noqa: B008
    host.roll_back(snapshot, with_home=False)
    assert host.held() == [blue.match]


def test_no_forged_or_foreign_line_holds_a_match(host):
    (blue, _), (other, rival) = duel(host.server), duel(host.server)
    other.act(END_TURN)
    rival.act(CONCEDE)
    log, foreign = blue.log(), other.log()
    *body, last = longer = rechained([*log, {"n": len(log), "type": "saw", "facts": [], "patch": []}])

    def show(content):
        return host.server.http.post(f"{blue.route}/receipt", content=content)

    for content in (
        jsonl(longer),
        jsonl([*body, Key(bytes(32)).sign(last, seat_log=True)]),
        jsonl([*body, last | {"signature": foreign[-1]["signature"]}]),
        jsonl(foreign),
        jsonl(edited(foreign, (0, "match"), blue.match)),
        jsonl([*log, *foreign[len(log) :]]),
        jsonl(other.log("full-log")),
        host.server.get(blue.route).content,
        b"",
        b'{"n":',
        b"\x1f\x8b",
    ):
        answer = show(content)
        assert answer.json() == {"standing": "agrees"} or refusal(answer) == (400, "bad_receipt")
    assert show(jsonl(log)).json() == {"standing": "agrees"}
    for hello in {"after": len(log) + 5}, {"after": 1, "hash": foreign[-1]["hash"]}:
        with blue.socket(**hello) as live:
            assert live.next("error")["code"] == "bad_cursor"
    assert host.held() == []
    blue.act(END_TURN)


def test_a_hold_and_its_end_reach_the_players_of_another_server(host, servers):
    match, blue, red = host.duel()
    snapshot = host.snapshot()
    pass_turns(blue)
    host.roll_back(snapshot)
    other = servers(host.server.db, warm=True).start()
    with Seat(other, match, "red", red._token).socket() as live:
        assert "held" not in live.next("welcome")
        assert refused(blue.actions).code == "held"
        eventually(lambda: "held" in live.next("heartbeat"))
        host.ok("operator", "release", match, "--reason", "An old disk image")
        eventually(lambda: "held" not in live.next("heartbeat"))
