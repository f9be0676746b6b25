"""What earlier releases wrote still opens. A failure here is mended in the code, never in the fixtures."""

import gzip
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import tactics
from tactics.application.content.registry import GAMES
from tactics.sigil import Campaign
from tests.helpers import as_file, next_step, play, refused
from tests.server.crowd import checked_log, select
from tests.server.stage import Seat, Server

RELEASES = ["0.1.0"]
CONCEDE = {"do": "concede"}


@pytest.fixture(params=RELEASES)
def old(request, home):
    folder = Path(__file__).with_name(request.param)
    home.mkdir()
    shutil.copy(folder / "referee.key", home)
    return folder


@pytest.fixture
def contents(old):
    return json.loads((old / "contents.json").read_bytes())


@pytest.fixture
def db(old, home):
    (home / "old.db").write_bytes(gzip.decompress((old / "matches.db.gz").read_bytes()))
    return home / "old.db"


@pytest.fixture
def stored(db, contents):
    """The local matches, by name."""
    with tactics.Referee(db) as referee:
        yield {name: referee.match(each["match"]) for name, each in contents["local"].items()}


def verdict(lines):
    report = tactics.replay(as_file(lines))
    assert report.trusted
    return report.verdict


def test_every_match_is_listed(cli, db, contents):
    listed = cli("matches", "--db", db, "--json").json
    written = [*contents["local"].values(), contents["online"]]
    assert sorted(row["match"] for row in listed) == sorted(each["match"] for each in written)


def test_every_log_is_as_it_was_and_verifies(stored, contents):
    for name, match in stored.items():
        log, written = match.log(), contents["local"][name]
        assert (match.events, log[-1]["hash"]) == (written["events"], written["head"]), name
        assert verdict(log) == "verified", name


@pytest.mark.parametrize("game", GAMES)
def test_a_running_match_plays_on_and_a_finished_one_stays_so(stored, game):
    running, finished = stored[f"running {game}"], stored[f"finished {game}"]
    play(running, 3).act(running.seats[0], CONCEDE)
    assert (verdict(running.log()), verdict(running.log(running.seats[0]))) == ("verified", "intact")
    assert finished.result["reason"] == "conceded"
    with refused("match_over"):
        finished.act(finished.seats[0], CONCEDE)


def test_an_old_request_gets_its_first_answer(stored):
    match = stored["running sigil"]
    *_, last, _ = log = match.log()
    assert match.act(last["seat"], last["action"], request=last["request"])["request"] == last["request"]
    assert match.log() == log


def test_a_match_with_an_old_snapshot_plays_on(db, stored):
    assert select(db, "SELECT match FROM snapshots") == [(stored["snapshot"].id,)]
    assert verdict(play(stored["snapshot"], 2).log()) == "verified"


def test_the_campaign_goes_on(db, contents):
    with tactics.Referee(db) as referee:
        campaign = Campaign(referee, "zoë")
        progress, begun = campaign.progress(), contents["local"]["mission begun"]["match"]
        assert [each["status"] for each in progress["missions"][:3]] == ["won", "open", "locked"]
        assert progress["running"] == [{"match": begun, "mission": 2}]
        referee.match(begun).act("a", CONCEDE)
        assert campaign.progress()["running"] == []
        assert campaign.play().view()["options"]["mission"] == 2


@pytest.mark.slow
def test_the_online_match_is_served_to_its_old_tokens(db, home, contents):
    online = contents["online"]
    with closing(Server(home, db, warm=True).start()) as server:
        blue, red = seats = [Seat(server, online["match"], *each) for each in online["tokens"].items()]
        for seat in seats:
            assert seat.log()[-1]["hash"] == online["heads"][seat.seat]
        with blue.socket() as live:
            red.act()
            red.act(CONCEDE)
            assert live.next("sealed")["result"] == {"winner": "blue", "reason": "conceded"}
        assert verdict(live.lines) == "intact"
    checked_log(db, online["match"])


def test_the_save_loads_where_its_match_stood(old, stored):
    match = tactics.load(old / "climb.save.gz", seed=1)
    assert match.view()["position"] == stored["snapshot"].view()["position"]
    match.act(*next_step(match))
    assert verdict(match.log()) == "verified"


def test_the_bug_report_verifies_and_gives_up_its_refusal(old, cli):
    report = cli("replay", old / "report.jsonl.gz", "--json").json
    assert (report["verdict"], report["trusted"]) == ("verified", True)
    assert "floor_not_reached" in cli("extract", old / "report.jsonl.gz", "--out", "-").out
