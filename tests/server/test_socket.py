"""The socket carries the same seat log as HTTP, and takes actions and questions."""

import pytest
from websockets.sync.client import connect

from tactics.application.installation.keys import Key
from tests.helpers import unsigned
from tests.server.answers import CONCEDE, END_TURN, climber, drafting, duel, facts, farewell, read_to, signer
from tests.server.stage import OPERATOR, Live, Seat


def test_it_carries_the_log_that_http_does(server):
    first, second = drafting(server)
    with second.socket() as live:
        welcome = live.next()
        assert welcome == {
            "type": "welcome",
            "protocol": 1,
            "seat": second.seat,
            "last": 2,
            "ms": welcome["ms"],
        }
        read_to(live, 2)
        first.act()
        assert "signature" in read_to(live, 3)[-1]
        first.act(CONCEDE)
        live.next("sealed")
    assert unsigned(live.lines) == unsigned(second.log())
    assert live.lines[-1] == second.log()[-1]
    signers = {
        signer(each["signature"], f"tactics/1/seat/{each['hash']}")
        for each in live.lines
        if "signature" in each
    }
    assert signers == {Key.local().public}


def test_lines_that_are_sent_from_the_commit_equal_those_that_a_task_sends(server):
    """A socket with the story always leaves them to its task."""
    blue, red = duel(server)
    with red.socket() as at_once, red.socket(story=True) as by_task:
        for seat, action in (blue, END_TURN), (red, END_TURN), (blue, CONCEDE), (None, None):
            last = red.log()[-1]
            assert read_to(at_once, last["n"]) == read_to(by_task, last["n"])
            assert at_once.lines[-1] == last
            if seat:
                seat.act(action)


def test_it_goes_on_from_a_cursor(server):
    first, _ = drafting(server)
    last = first.act()["n"]
    for after in range(-1, last):
        with first.socket(after=after) as live:
            assert read_to(live, last) == first.log(after=after)


def test_an_answer_follows_the_line_that_it_speaks_of_and_is_the_same_over_http(server):
    first, _ = drafting(server)
    with first.socket() as live:
        live.send(type="actions", request="list")
        assert live.next("answer") == {"type": "answer", "request": "list", "answer": first.actions()}
        live.send(type="ask", request="q", question={"ask": "cards"})
        cards = first.post("ask", question={"ask": "cards"}).json()
        assert live.next("answer") == {"type": "answer", "request": "q", "answer": cards}
        pick = first.actions()[0]
        for _ in range(2):
            live.send(type="act", request="r", action=pick, at=2)
        accepted = live.next("accepted")
        assert (live.lines[-1]["n"], live.lines[-1]["action"]) == (accepted["n"], pick)
        assert live.next("accepted") == accepted == {"type": "accepted"} | first.act(pick, request="r")
    assert len(facts(first.log(), "picked")) == 1


def test_a_refused_message_leaves_the_socket_open(server):
    first, _ = drafting(server)
    with first.socket() as live:
        for sent, code in [
            ({"type": "act", "action": first.actions()[0], "at": 0}, "stale"),
            ({"type": "act", "action": {"do": "fly"}}, "bad_action"),
            ({"type": "act"}, "bad_message"),
            ({"type": "ask", "question": {}}, "bad_question"),
            ({"type": "hello", "token": OPERATOR}, "bad_message"),
            ({"type": ["act"]}, "bad_message"),
        ]:
            live.send(request="r", **sent)
            error = live.next("error")
            assert (error.pop("refusal", None) is not None) == ("action" in sent)
            assert error == {"type": "error", "request": "r", "code": code, "message": error["message"]}
        for text in "", "[]", b"\xff", '{"at": 0.5}':
            live.raw.send(text)
            assert live.next("error")["code"] == "bad_json"
        live.send(type="act", request="r", action=CONCEDE)
        assert facts([live.next("accepted")], "ended")


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        ({"token": None}, "no_token"),
        ({"token": "guess"}, "bad_token"),
        ({"protocol": 2, "novelty": True}, "bad_protocol"),
        ({"after": 2}, "bad_cursor"),
        ({"seat": "watcher"}, "bad_message"),
    ],
)
def test_a_refused_hello_is_told_why_and_nothing_else(server, hello, code):
    with climber(server).socket(**hello) as live:
        assert farewell(live) == (code, 1008)
    assert live.lines == []


@pytest.mark.parametrize(
    ("path", "code"),
    [(f"/api/matches/{'0' * 32}/live", "unknown_match"), ("/live", "not_found"), ("/page/live", "not_found")],
)
def test_a_wrong_address_is_told_so(server, path, code):
    with connect(f"ws://127.0.0.1:{server.port}{path}", proxy=None) as raw:
        if code == "unknown_match":
            raw.send("{}")
        assert farewell(Live(raw)) == (code, 1008)


def test_a_watcher_follows_and_cannot_act(server):
    blue, red = duel(server, watchers=True)
    watcher = Seat(server, blue.match, "watcher", None)
    with watcher.socket() as live:
        welcome = live.next()
        assert welcome["seat"] == "watcher"
        for seat in blue, red, blue, red:
            seat.act(END_TURN)
        assert unsigned(read_to(live, welcome["last"] + 2)) == unsigned(watcher.log())
        live.send(type="act", request="r", action=CONCEDE)
        assert live.next("error")["code"] == "seats_only"


@pytest.mark.parametrize("after", [-1, 1, 2])
def test_the_story_is_told_from_the_start_whatever_the_cursor(server, after):
    a, b = server.seated("sigil").values()
    with a.socket(story=True, after=after) as live:
        live.next("welcome")
        b.act(CONCEDE)
        told = []
        while len(told) < 3:
            told += live.next("story")["lines"]
    assert told == [
        {"n": 1, "sentences": ["Player A joins."], "units": []},
        {"n": 2, "sentences": ["Player B joins."], "units": []},
        {"n": 3, "sentences": ["Player A wins as the other side concedes."], "units": []},
    ]
