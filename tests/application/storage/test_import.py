"""Logs that were refereed elsewhere: kept to be read, and never played on or signed."""

import pytest

import tactics
from tests.helpers import as_file, play, refused, unsigned


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """Gives the log of one match after some actions, as signed by another referee."""

    def log(actions, *, conceded=False, seat=None):
        with monkeypatch.context() as patch:
            patch.setenv("TACTICS_HOME", str(tmp_path / "elsewhere"))
            match = play(tactics.new("sigil", seed=7, names={"a": "Ada"}), actions)
            if conceded:
                match.act("a", {"do": "concede"})
            return match.log(seat)

    return log


@pytest.mark.parametrize("conceded", [False, True])
def test_an_import_keeps_its_own_signature_and_is_never_signed_here(referee, db, elsewhere, conceded):
    original = elsewhere(15, conceded=conceded)
    match_id = referee.import_log(as_file(original)).id
    with tactics.Referee(db) as restarted:
        match = restarted.match(match_id)
        assert match.log() == original
        assert match.log("b") == unsigned(elsewhere(15, conceded=conceded, seat="b"))
    report = tactics.replay(as_file(original))
    assert (report.verdict, report.trusted) == ("verified", False)


def test_an_unsigned_import_stays_unsigned(referee, elsewhere):
    original = unsigned(elsewhere(5))
    assert referee.import_log(as_file(original)).log() == original


def test_a_running_import_is_read_only(referee, elsewhere):
    match = referee.import_log(as_file(elsewhere(0)))
    assert match.actions("a") == []
    for action in {"do": "pick", "hero": "Knight"}, {"do": "concede"}:
        with refused("read_only"):
            match.act("a", action)
    assert match.events == 3
    assert referee.matches()[0]["imported"]


def test_importing_again_or_importing_less_changes_nothing(referee, elsewhere):
    match = referee.import_log(as_file(elsewhere(15)))
    listed = referee.matches()
    for log in elsewhere(15), unsigned(elsewhere(15)), elsewhere(4):
        assert referee.import_log(as_file(log)).id == match.id
        assert (match.log(), referee.matches()) == (elsewhere(15), listed)


def test_a_later_log_extends_the_match(referee, elsewhere):
    match = referee.import_log(as_file(elsewhere(4)))
    assert not match.over
    referee.import_log(as_file(elsewhere(15, conceded=True)))
    assert match.log() == elsewhere(15, conceded=True)
    assert [each["result"] for each in referee.matches()] == [{"winner": "b", "reason": "conceded"}]


def test_a_log_that_parts_from_the_stored_one_is_refused(referee, elsewhere):
    match = referee.import_log(as_file(elsewhere(4, conceded=True)))
    with pytest.raises(tactics.BadInput, match="differs from this log at n=7"):
        referee.import_log(as_file(elsewhere(15)))
    assert match.log() == elsewhere(4, conceded=True)


def test_importing_a_match_s_own_log_leaves_it_playable(referee):
    match = play(referee.new("sigil"), 4)
    referee.import_log(as_file(match.log()))
    assert play(match, 1).events == 8
    assert tactics.replay(as_file(match.log())).trusted


def test_an_import_cannot_add_events_to_a_match_that_is_refereed_here(db, tmp_path):
    with tactics.Referee(db) as referee:
        match_id = referee.new("sigil").id
    (tmp_path / "copy.db").write_bytes(db.read_bytes())
    with tactics.Referee(tmp_path / "copy.db") as copy:
        longer = play(copy.match(match_id), 4).log()

    with tactics.Referee(db) as referee:
        with pytest.raises(tactics.BadInput, match="is refereed here"):
            referee.import_log(as_file(longer))
        assert referee.match(match_id).events == 3


def test_only_a_full_log_that_verifies_is_stored(referee, elsewhere):
    log = elsewhere(5)
    for bad, verdict in (log[:-1], "incomplete"), (log[:4] + log[5:], "tampered"), ([], "unreadable"):
        with pytest.raises(tactics.BadLog, check=lambda error, due=verdict: error.verdict == due):
            referee.import_log(as_file(bad))
    with pytest.raises(tactics.BadInput, match="full log"):
        referee.import_log(as_file(elsewhere(5, seat="a")))
    assert referee.matches() == []
