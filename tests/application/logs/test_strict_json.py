"""A log holds only JSON that every reader takes alike."""

import gzip

import pytest

import tactics
from tests.application.logs.handling import MOVE, edited, jsonl, judge, ruling
from tests.application.logs.outsider import rechained


def retyped(lines, old, new):
    """The file, with `old` replaced in the text of the move's line."""
    line = jsonl([lines[MOVE]])
    assert old in line
    return jsonl(lines[:MOVE]) + line.replace(old, new, 1) + jsonl(lines[MOVE + 1 :])


@pytest.fixture(params=["auto-2", 'é "\\'], ids=["a plain line", "a line with escapes"])
def log(duel, request):
    """The reader has a quick path for lines without escapes, and each test takes both."""
    return rechained(edited(duel, (MOVE, "request"), request.param))


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        (b'"ms":2000', b'"ms":1,"ms":2000', '"ms" is repeated'),
        (b'"ms":2000', b'"ms":2000,"ms":2000', '"ms" is repeated'),
        (b'"ms":2000', b'"m\\u0073":1,"ms":2000', '"ms" is repeated'),
        (b'"do":"move"', b'"do":"concede","do":"move"', '"do" is repeated'),
        (b'"how":"move"', b'"how":":","how":"move"', '"how" is repeated'),
        (b'"ms":2000', '"ms":2000,"é":1'.encode(), "not ASCII"),
        (b'"ms":2000', b'"ms":2000,"\\u00e9":1', "not ASCII"),
    ],
)
def test_keys_are_unique_and_ascii(log, old, new, named):
    report = judge(retyped(log, old, new))
    assert (report.verdict, report.at) == ("unreadable", MOVE)
    assert named in report.reason


@pytest.mark.parametrize("number", ["2000.0", "2e3", "2E+3", "0.5", "-1.5", "1e-7", "1e300", "-0", "-0.0"])
@pytest.mark.parametrize(("old", "new"), [(":2000", ":%s"), ("[1,2]", "[%s,2]"), ("[1,2]", "[1, %s ]")])
def test_floats_are_unreadable(log, old, new, number):
    report = judge(retyped(log, old.encode(), (new % number).encode()))
    assert (report.verdict, report.at) == ("unreadable", MOVE)
    assert number in report.reason


@pytest.mark.parametrize("number", [2**53, -(2**53), 2**63, 2**64, -(2**64), 10**40])
def test_outsize_numbers_are_unreadable(log, number):
    report = judge(retyped(log, b":2000", b":%d" % number))
    assert (report.verdict, report.at) == ("unreadable", MOVE)
    assert str(number)[:30] in report.reason


@pytest.mark.parametrize(
    "value",
    [b"NaN", b"Infinity", b"1e999", b"9" * 5000, b"02000", b"+2000", b"'x'", b'"\\ud800"', b'"\xff"'],
    ids=lambda value: ascii(value[:10]),
)
def test_what_is_not_json_is_unreadable(log, value):
    assert ruling(retyped(log, b":2000", b":" + value)) == ("unreadable", MOVE)


def test_the_largest_number_is_read_exactly():
    match = tactics.new("sigil", seed=1)
    match.act("a", {"do": "concede"}, ms=2**53 - 1)
    assert ruling(match.log()) == ("verified", None)


@pytest.mark.parametrize("text", [":1.5", "[2e3,", "-0", '"n":1,"n":2', "}\n{", "```", str(2**64)])
def test_text_may_look_like_any_of_these(duel, text):
    assert ruling(rechained(edited(duel, (MOVE, "request"), text))) == ("verified", None)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b" \r\n",
        b"\xef\xbb\xbf",
        b"\xff\xfe\x00",
        b"\0" * 100,
        b"Dear referee,\n",
        b"```\n```\n",
        b"{}",
        b"[]",
        b"null",
        b'{"name": "tactics"}\n',
        b"\x89PNG\r\n\x1a\n",
        b"SQLite format 3\0",
        b"\x1f\x8bnot gzip at all",
        gzip.compress(b"", mtime=0),
    ],
    ids=lambda content: ascii(content[:16]),
)
def test_what_is_not_a_log_is_unreadable(content):
    report = judge(content)
    assert (report.verdict, report.at, report.events) == ("unreadable", 0, 0)
    assert report.reason.endswith(".")


def test_a_path_that_cannot_be_read_gives_a_report(tmp_path):
    report = tactics.replay(tmp_path / "missing.jsonl")
    assert report.verdict == "unreadable"
    assert "no such file" in report.reason
    assert tactics.replay(tmp_path).verdict == "unreadable"


def test_a_gzip_file_with_a_wrong_checksum(duel):
    packed = gzip.compress(jsonl(duel))
    assert judge(packed[:-8] + bytes(4) + packed[-4:]).verdict == "unreadable"
