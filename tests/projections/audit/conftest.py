"""A few short matches, played once through a real server, from which the disputes are staged."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest

import tactics
from tactics.application.installation.keys import Key
from tests.projections.audit.cases import CONCEDE, END_TURN, Case, Ruling, read
from tests.server import dishonest_referee
from tests.server.stage import OPERATOR, Server, eventually

NAMES = {"blue": "Ada", "red": "Bo"}


class Venue:
    """Its referee is honest unless a match's label names a trick."""

    def __init__(self, server, folders):
        self.server, self.folders = server, folders
        self.key = Key(bytes.fromhex((server.home / "referee.key").read_text().split()[1]))

    @contextmanager
    def battle(self, clock=600, **wishes):
        """Lines 1 and 2 are the joins of blue and red, and lines 3 and 4 their teams."""
        self.folder = self.folders.mktemp("match")
        self.match, invites = self.server.open("versus", OPERATOR, options={"clock": clock}, **wishes)
        with self.connect("blue", invites["blue"]) as blue, self.connect("red", invites["red"]) as red:
            for player in blue, red:
                player.act(player.actions()[0])
            yield blue, red
            assert red.actions() == []
            assert not red.wait()
            red.export(self.folder / "log")

    def connect(self, seat, invite):
        return tactics.connect(self.server.url, self.match, invite, name=seat, receipt=self.folder / seat)

    def operate(self, what, **body):
        return self.server.post(f"/api/matches/{self.match}/{what}", OPERATOR, **body).raise_for_status()

    def fetch(self, what, token=None):
        content = self.server.get(f"/api/matches/{self.match}/{what}", token).raise_for_status().content
        return [json.loads(line) for line in content.splitlines()]

    def case(self, **more):
        receipts = {seat: read(self.folder / seat) for seat in ("blue", "red")}
        terms = read(self.folder / "red.terms")
        return Case(read(self.folder / "log"), receipts | {"terms": terms} | more, self.key)


def take_turns(*players):
    for player in players:
        assert player.wait()
        player.act(END_TURN)


@pytest.fixture(scope="package")
def venue(tmp_path_factory):
    home = tmp_path_factory.mktemp("server")
    server = Server(home, home / "matches.db", program=dishonest_referee.PROGRAM).start()
    yield Venue(server, tmp_path_factory)
    server.close()


@pytest.fixture(scope="package")
def honest(venue):
    """Blue, red and blue end their turns on lines 5 to 7, and red concedes on line 8."""
    with venue.battle(names=NAMES) as (blue, red):
        take_turns(blue, red, blue)
        red.act(CONCEDE)
        assert not blue.wait()
    return venue.case()


@pytest.fixture(scope="package")
def timed_out(venue):
    """Blue lets its one second go by, on line 5."""
    with venue.battle(clock=1, watchers=True) as (blue, _):
        eventually(lambda: not blue.actions())
    return venue.case(watcher=venue.fetch("log"))


@pytest.fixture(scope="package")
def meddled(venue):
    """Lines 5 to 11: watched, exported, credited, reinvited, rejoined, blue's turn, awarded."""
    with venue.battle() as (blue, _):
        venue.fetch("view", OPERATOR)
        venue.fetch("full-log", OPERATOR)
        venue.operate("credit", seat="blue", seconds=30, reason="a fire alarm")
        blue.actions()
        before = read(venue.folder / "blue")
        invites = venue.operate("reinvite", seat="blue", reason="a lost laptop").json()["invites"]
        with venue.connect("blue", invites["blue"]) as again:
            take_turns(again)
            venue.operate("award", seat="blue", reason="red left\x1b[2J")
            assert not again.wait()
    return venue.case(before=before)


@pytest.fixture
def papers(cli):
    """Writes a case's files, and gives the arguments that audit them."""

    def write(case):
        for name, lines in {"log": case.log, **case.receipts}.items():
            text = lines if isinstance(lines, str) else "".join(json.dumps(line) + "\n" for line in lines)
            Path(name).write_text(text)
        return ["audit", "log", *case.receipts, "--key", case.key.public]

    return write


@pytest.fixture
def audit(cli, papers):
    return lambda case, *more: Ruling(cli(*papers(case), *more, "--json"))
