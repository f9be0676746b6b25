"""The core carries a game that it has never heard of, across a change to that game's rules."""

import pytest

import tactics
from tactics.domain.rules_revisions import Revision

TAKE_FOUR = {"do": "take", "stones": 4}


@pytest.fixture(autouse=True)
def _registered(plugins):
    plugins.register("nim", {"nim": "tests.games.nim:Nim"})


def test_the_commands_serve_it(cli):
    assert cli("simulate", "nim", "--seed", 1, "--out", "nim.jsonl").status == 0
    report = cli("replay", "nim.jsonl", "--json").json
    assert (report["verdict"], report["result"]["reason"]) == ("verified", "last_stone")
    assert "ooooooo\n" in cli("show", "nim.jsonl", "--at", 2).out


def test_its_rolls_can_be_recorded():
    for roll, opener in (0, "first"), (2**31, "second"):
        assert tactics.new("nim", scenario={"game": "nim", "stones": 2, "rolls": [roll]}).to_act == [opener]
    with pytest.raises(tactics.BadInput, match="who begins"):
        tactics.new("nim", scenario={"game": "nim", "stones": 2, "rolls": []})


def first_revision(mends):
    """Stands in for `Revision.latest`, to act as the release before any mend."""
    return Revision(mends, 1)


def test_a_match_keeps_its_revision_for_life(tmp_path, monkeypatch):
    with monkeypatch.context() as old_release, tactics.Referee() as referee:
        old_release.setattr(Revision, "latest", first_revision)
        match_id = referee.new("nim").id

    with tactics.Referee() as referee:
        old, new = referee.match(match_id), referee.new("nim")
        old.act(old.to_act[0], TAKE_FOUR)
        while not old.over:
            old.act(old.to_act[0], old.actions(old.to_act[0])[0])
        old.export(tmp_path / "old.jsonl")
        with pytest.raises(tactics.Refusal, match="too many"):
            new.act(new.to_act[0], TAKE_FOUR)
    assert tactics.replay(tmp_path / "old.jsonl").verdict == "verified"


def test_an_old_release_names_the_package_that_it_needs(tmp_path, monkeypatch):
    with tactics.Referee() as referee:
        match = referee.new("nim")
        match.export(tmp_path / "new.jsonl")

    monkeypatch.setattr(Revision, "latest", first_revision)
    report = tactics.replay(tmp_path / "new.jsonl")
    assert report.verdict == "unsupported"
    assert "revision 2" in report.reason
    with tactics.Referee() as referee, pytest.raises(tactics.BadLog, match=r"nim 1\.0"):
        referee.match(match.id).view()
