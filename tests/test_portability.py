"""What differs on Windows, as far as it can be imitated elsewhere."""

import errno
import os

import tactics
from tactics.home import cores
from tactics.keys import Key


def test_a_key_is_made_on_a_file_system_without_links(home, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    assert Key.local().public == Key.local().public
    assert [path.name for path in home.iterdir()] == ["referee.key"]


def test_a_pool_is_never_larger_than_windows_allows(monkeypatch):
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    assert 1 < cores() <= 61


def test_a_database_s_path_is_not_read_as_a_url(tmp_path):
    db = tmp_path / "Zoë's 100%25 #1" / "mode=memory&.db"
    with tactics.Referee(db) as referee:
        match = referee.new("sigil")
    with tactics.Referee(db.rename(tmp_path / "moved.db")) as referee:
        assert [row["match"] for row in referee.matches()] == [match.id]
