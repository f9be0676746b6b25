"""Logs from a later release."""

import pytest

from tests.application.logs.handling import OPENED, edited, jsonl, judge, ruling
from tests.application.logs.outsider import rechained


@pytest.mark.parametrize(
    ("key", "value", "named"),
    [
        ("format", 99, "format 99"),
        ("view_format", 2, "view_format 2"),
        ("game", "chess", "chess"),
        ("revision", 999, "revision 999"),
        ("tables", "ab" * 32, "abababab"),
        ("dice", "xoshiro256", "xoshiro256"),
    ],
)
def test_what_this_release_lacks_is_named_with_the_mend(duel, key, value, named):
    report = judge(rechained(edited(duel, (OPENED, key), value)))
    assert (report.verdict, report.at) == ("unsupported", 0)
    assert named in report.reason
    assert "upgrade" in report.reason.lower()


def test_a_newer_format_may_have_other_keys_and_another_chain():
    lines = [{"n": 0, "type": "opened", "format": 99, "blake3": "00"}, {"n": 1, "type": "novel"}]
    assert ruling(lines) == ("unsupported", 0)


def test_reading_stops_there(duel):
    assert ruling(jsonl(edited(duel, (OPENED, "format"), 99)) + b"garbage") == ("unsupported", 0)


@pytest.mark.parametrize("key", ["format", "view_format"])
def test_a_newer_seat_log(seat_duel, key):
    assert ruling(rechained(edited(seat_duel, (OPENED, key), 99))) == ("unsupported", 0)


@pytest.mark.parametrize("command", ["replay", "show", "import"])
def test_every_command_exits_with_2(duel, cli, tmp_path, command):
    (tmp_path / "newer.jsonl").write_bytes(jsonl(rechained(edited(duel, (OPENED, "format"), 99))))
    run = cli(command, "newer.jsonl")
    assert run.status == 2
    assert "upgrade" in (run.out + run.err).lower()
