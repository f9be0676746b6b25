"""What differs on Windows, as far as it can be imitated elsewhere."""

import errno
import json
import os
import subprocess
import sys

import pytest

import tactics
from tactics.application.installation.home import cpu_count
from tactics.application.installation.keys import Key


def test_a_key_is_made_on_a_file_system_without_links(home, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    assert Key.local().public == Key.local().public
    assert [path.name for path in home.iterdir()] == ["referee.key"]


def test_a_pool_is_never_larger_than_windows_allows(monkeypatch):
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    assert 1 < cpu_count() <= 61


def test_a_database_s_path_is_not_read_as_a_url(tmp_path):
    db = tmp_path / "Zoë's 100%25 #1" / "mode=memory&.db"
    with tactics.Referee(db) as referee:
        match = referee.new("sigil")
    with tactics.Referee(db.rename(tmp_path / "moved.db")) as referee:
        assert [row["match"] for row in referee.matches()] == [match.id]


@pytest.mark.slow
def test_csv_and_json_lose_no_letter_to_a_code_page():
    with tactics.Referee() as referee:
        referee.new("sigil", names={"a": "Łucja", "b": "Zoë"})

    def listed(form):
        command = [sys.executable, "-m", "tactics", "matches", form]
        env = os.environ | {"PYTHONIOENCODING": "cp1252"}
        return subprocess.run(command, env=env, capture_output=True, check=True).stdout

    for text in listed("--csv").decode("utf-8"), str(json.loads(listed("--json"))):
        assert "Łucja" in text
        assert "Zoë" in text
