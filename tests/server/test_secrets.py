"""Two running matches that differ only in what a seat may not know give it the same bytes, on every route."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.domain.versus.opening import BLUE, RED, choice
from tests.server.answers import CONCEDE, END_TURN, read_to
from tests.server.stage import ROOMY, Seat, Server

_FOLLOWS_FROM_THE_SECRET = re.compile(
    r'("(?:match|commitment|hash|value|digest|name_digest|opened)":")[0-9a-f]{32,}'
)


class Pinned(Server):
    def __init__(self, home, db):
        program = [Path(__file__).with_name("pinned.py")]
        super().__init__(home, db, limits=ROOMY | {"heartbeat_seconds": 10**6}, program=program)
        self.pins = {"ms": 0}
        self.pin()

    def pin(self, *, later=0, **pins):
        self.pins |= pins | {"ms": self.pins["ms"] + later}
        (self.home / "pins.new").write_text(json.dumps(self.pins))
        (self.home / "pins.new").replace(self.home / "pins.json")

    def twins(self, game, **wishes):
        """Each seat's pair of places."""
        matches = []
        for last_byte in "00", "01":
            self.pin(secret="5e" * 31 + last_byte)
            matches.append(self.seated(game, **wishes))
        return {seat: [each[seat] for each in matches] for seat in matches[0]}


@pytest.fixture(scope="module")
def pinned(new_db, tmp_path_factory):
    server = Pinned(tmp_path_factory.mktemp("pinned"), new_db()).start()
    yield server
    server.close()


def blanked(text):
    return _FOLLOWS_FROM_THE_SECRET.sub(r"\1", text)


def received(response):
    headers = [header for header in response.headers.multi_items() if header[0] != "date"]
    return response.status_code, headers, blanked(response.text)


def alike(pair, call):
    one, other = map(call, pair)
    assert received(one) == received(other)
    return one


def do(pair, action):
    """With a request id and a line that are alike too."""
    at = pair[0].log()[-1]["n"]
    return alike(pair, lambda seat: seat.send(action, f"at-{at}", at=at))


def check_every_route(pair, questions, tries):
    last = pair[0].log()[-1]["n"]
    alike(pair, lambda seat: seat.server.get(seat.route))
    for question in questions:
        alike(pair, lambda seat, question=question: seat.post("ask", question=question))
    for action in tries:
        assert do(pair, action).is_error
    assert alike(pair, lambda seat: seat.send(END_TURN, "old", at=0)).is_error
    for what in "view", "actions", "log", "full-log", "save", "report", "refusals":
        alike(pair, lambda seat, what=what: seat.get(what))
    for after in last - 1, last, last + 1:
        alike(pair, lambda seat, after=after: seat.get("log", after=after))


def heard(live, last):
    """All that a socket has been sent. Which lines are signed depends on how soon it was read."""
    live.send(type="actions", request="end")
    messages = [live.next()]
    while messages[-1]["type"] != "answer":
        messages.append(live.next())
    assert read_to(live, last)[-1]["n"] == last
    story = [line for each in messages if each["type"] == "story" for line in each["lines"]]
    rest = [each | {"signature": None} for each in messages if each["type"] != "story"]
    return blanked(json.dumps([story, rest], separators=(",", ":")))


def listen(held, pair):
    sockets = [held.enter_context(seat.socket(story=True)) for seat in pair]
    welcomes = [live.next() for live in sockets]
    assert welcomes[0] == welcomes[1]
    return sockets


def test_a_team_is_hidden_until_both_are_chosen(pinned):
    blues, reds = pinned.twins("versus").values()
    pinned.pin(later=700)
    for red, team in zip(reds, (RED, BLUE), strict=True):
        red.act(choice(team))
    check_every_route(blues, [{"ask": "picker"}, {"ask": "skills", "unit": 9}], [END_TURN])
    assert reds[0].view()["position"] != reds[1].view()["position"]


def test_the_fog_of_versus(pinned):
    """Red plays other actions at other times, and is refused other things."""
    blues, reds = pinned.twins("versus").values()
    questions = [{"ask": ask, "unit": unit} for ask in ("red", "skills") for unit in (1, 9, 99)]
    tries = [{"do": "wait", "unit": 9}, {"do": "use_skill", "unit": 1, "skill": "Strike", "picks": [9]}]
    with ExitStack() as held:
        sockets = listen(held, blues)
        for red in reds:
            red.act(choice(RED))
        do(blues, choice(BLUE)).raise_for_status()
        for turn in range(2):
            pinned.pin(later=1000)
            do(blues, END_TURN).raise_for_status()
            for red, units in zip(reds, ([9, 10, 11], [12] * turn), strict=True):
                for unit in units:
                    pinned.pin(later=700)
                    red.act(
                        next(each for each in red.actions() if each["do"] == "move" and each["unit"] == unit)
                    )
            reds[0].send({"do": "fly"})
            check_every_route(blues, questions, tries)
            for red in reds:
                red.act(END_TURN)
        check_every_route(blues, questions, tries)
        last = blues[0].log()[-1]["n"]
        assert heard(sockets[0], last) == heard(sockets[1], last)
    assert len(reds[0].log()) - len(reds[1].log()) == 5
    for blue in blues:
        blue.act(CONCEDE)
    assert blues[0].view()["position"] != blues[1].view()["position"]


def test_the_cards_of_sigil(pinned):
    """b has another hand and deck, which neither a nor an onlooker may know."""
    team = ["Knight", "Berserker", "Assassin", "Ranger", "Mage"]
    seats = pinned.twins("sigil", options={"mission": 1, "team": team, "clock": 600}, watchers=True)
    watchers = [Seat(pinned, each.match, "watcher", None) for each in seats["a"]]
    with ExitStack() as held:
        sockets = listen(held, seats["a"])
        for _ in range(8):
            pinned.pin(later=1000)
            [go] = seats["a"][0].view()["to_act"]
            legal = seats[go][0].actions()
            action = END_TURN if END_TURN in legal else legal[0]
            if go == "a":
                do(seats["a"], action).raise_for_status()
            else:
                for b in seats["b"]:
                    b.act(action)
        hands = [b.view()["position"]["b"]["hand"] for b in seats["b"]]
        assert sorted(hands[0]) != sorted(hands[1])
        tries = [{"do": "cast", "card": hand[0], "target": "a1"} for hand in hands]
        for pair in seats["a"], watchers:
            check_every_route(pair, [{"ask": "cards"}], tries)
        last = seats["a"][0].log()[-1]["n"]
        assert heard(sockets[0], last) == heard(sockets[1], last)
