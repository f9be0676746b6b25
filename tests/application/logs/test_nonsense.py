"""Whatever a file holds, it gets a verdict and never a traceback."""

import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.application.logs.handling import (
    GONE,
    MOVE,
    OPENED,
    edited,
    json_values,
    jsonl,
    judge,
    places,
    ruling,
)
from tests.application.logs.outsider import rechained

BINDING = {"n", "type", "game", "format", "tables", "seat", "action", "facts", "check", "result"}
"""Keys of a full log that the chain, the rules or the seal give again, so that no other value can verify."""


def assert_is_a_ruling(report, lines, first_changed=0):
    """A failure has a reason and a line, never one before the change, and is no crash in the rules."""
    if report.ok:
        assert (report.events, report.result) == (len(lines) - 1, lines[-1]["result"])
    else:
        assert first_changed <= report.at <= len(lines)
        assert report.reason
        assert "a failure" not in report.reason
        assert report.result is None


def assert_edit_is_judged(lines, place, value):
    changed = rechained(edited(lines, place, value))
    report, (n, key, *_) = judge(changed), place
    assert_is_a_ruling(report, lines, n)
    is_same = key in changed[n] and json.dumps(changed[n][key]) == json.dumps(lines[n][key])
    if key in BINDING and "as" not in lines[0] and not is_same:
        assert not report.ok


def any_edit(lines):
    inner = [place for place in places(lines) if len(place) > 1]
    return st.tuples(st.sampled_from(inner), st.just(GONE) | json_values)


@pytest.mark.parametrize("log", ["duel", "seat_duel"])
@pytest.mark.slow
def test_a_sound_chain_with_any_content(request, log):
    lines = request.getfixturevalue(log)

    @settings(max_examples=200)
    @given(any_edit(lines))
    def judged(edit):
        assert_edit_is_judged(lines, *edit)

    judged()


@pytest.mark.parametrize("value", [None, True, -1, "", [], {}], ids=json.dumps)
@pytest.mark.slow
def test_each_value_of_the_first_line_with_each_type(duel, value):
    for place in places(duel[OPENED], (OPENED,)):
        assert_edit_is_judged(duel, place, value)


@settings(max_examples=100)
@given(
    op=st.sampled_from(["add", "remove", "replace", "move", "test"]) | json_values,
    path=st.sampled_from(
        ["", "/", "/rules", "/rules/rows", "/rules/draft/-", "/dice", "/game/0", "/absent/9"]
    )
    | json_values,
    value=json_values,
)
@pytest.mark.slow
def test_any_patch(duel, seat_duel, op, path, value):
    patch = [{"op": op, "path": path, "value": value}]
    assert_is_a_ruling(judge(rechained(edited(duel, (OPENED, "edits"), patch))), duel)
    assert_is_a_ruling(judge(rechained(edited(seat_duel, (1, "patch"), patch))), seat_duel)


@settings(max_examples=150)
@given(
    at=st.integers(0, 9999), dropped=st.integers(0, 200), added=st.binary(max_size=8), packed=st.booleans()
)
def test_any_splice_of_bytes(duel, at, dropped, added, packed):
    content = gzip.compress(jsonl(duel), mtime=0) if packed else jsonl(duel)
    at %= len(content)
    report = judge(content[:at] + added + content[at + dropped :])
    assert_is_a_ruling(report, duel)


@pytest.mark.parametrize(
    "kind", ["tactics.domain.events:Acted", "os:system", "Acted", "", None, ["acted"]], ids=json.dumps
)
def test_types_of_line_are_a_closed_set(duel, kind):
    assert ruling(rechained(edited(duel, (MOVE, "type"), kind))) == ("unreadable", MOVE)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("ms", "2000"),
        ("ms", -1),
        ("request", "x" * 65),
        ("facts", {}),
        ("check", GONE),
        ("originator_id", "0"),
    ],
)
def test_a_line_of_the_wrong_shape_names_its_key(duel, key, value):
    report = judge(rechained(edited(duel, (MOVE, key), value)))
    assert (report.verdict, report.at) == ("unreadable", MOVE)
    assert key in report.reason


def test_a_report_passes_no_control_character_to_the_terminal(duel, cli, tmp_path):
    lines = rechained(edited(duel, (MOVE, "facts", 0, "how"), "\x1b[2J\x9b\r[bold]"))
    (tmp_path / "odd.jsonl").write_bytes(jsonl(lines))
    for flags in [], ["--json"]:
        run = cli("replay", "odd.jsonl", *flags)
        assert run.status == 1
        assert run.out.replace("\n", "").isprintable()
