"""Reading a log costs bounded memory, whatever the file holds."""

import gzip
import io

import pytest

import tactics
from tactics.application.logs import archives
from tactics.application.logs.json_scanner import LONGEST_BLANK
from tactics.application.logs.reading import read_log
from tactics.projections.replay_report import LARGEST_LINE
from tests.application.logs.handling import MOVE, edited, jsonl, judge, ruling
from tests.application.logs.outsider import rechained


def with_move(duel, text):
    return jsonl(duel[:MOVE]) + text + b"\n" + jsonl(duel[MOVE + 1 :])


def test_the_limits_are_those_of_the_format():
    assert (LARGEST_LINE, LONGEST_BLANK, archives.LARGEST_LOG) == (2 * 1024**2, 64 * 1024, 1024**3)


def test_the_longest_line(duel):
    unclosed = jsonl([duel[MOVE]]).removesuffix(b"}\n")
    assert ruling(with_move(duel, unclosed.ljust(LARGEST_LINE - 1) + b"}")) == ("verified", None)
    report = judge(with_move(duel, unclosed.ljust(LARGEST_LINE) + b"}"))
    assert (report.verdict, report.at) == ("unreadable", MOVE)
    assert f"limit of {LARGEST_LINE:,} bytes" in report.reason


def test_the_longest_blank(duel):
    before, after = jsonl(duel[:MOVE]).rstrip(), jsonl(duel[MOVE:])
    assert ruling(before + b"\n" * LONGEST_BLANK + after) == ("verified", None)
    report = judge(before + b"\n" * (LONGEST_BLANK + 1) + after)
    assert (report.verdict, report.at) == ("unreadable", MOVE)
    assert f"limit of {LONGEST_BLANK:,} bytes" in report.reason


def test_the_largest_log_is_measured_unpacked(duel, monkeypatch):
    content = jsonl(duel)
    monkeypatch.setattr(archives, "LARGEST_LOG", len(content))
    assert judge(gzip.compress(content)).verdict == "verified"
    report = judge(gzip.compress(content + b"\n"))
    assert report.verdict == "unreadable"
    assert "limit" in report.reason


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(("start", "filler"), [(b"", b" "), (b"", b"x"), (b"", b"\0"), (b'{"n":"', b"x")])
def test_an_endless_file_is_given_up_on(start, filler, pack):
    block = pack(filler * 2**16)

    class Endless(io.RawIOBase):
        blocks, unread = 0, pack(start)

        def read(self, size=-1):
            if not self.unread:
                self.blocks, self.unread = self.blocks + 1, block
            assert self.blocks * 2**16 < 5 * LARGEST_LINE  # zeros read as UTF-32, four to a character
            given, self.unread = self.unread[:size], self.unread[size:]
            return given

    report = tactics.replay(Endless())
    assert (report.verdict, "past the limit" in report.reason) == ("unreadable", True)


@pytest.mark.parametrize("style", [{"indent": 0}, {"indent": 2}, {"separators": (",", ":")}])
@pytest.mark.parametrize("line_end", [b"\n", b""])
@pytest.mark.slow
def test_a_file_may_be_longer_than_a_line_however_it_is_laid_out(duel, style, line_end):
    lines = [line | {"more": [{"text": "x" * 300_000}]} for line in duel]
    content = jsonl(lines, **style).replace(b"\n", line_end)
    assert len(content) > LARGEST_LINE
    assert list(read_log(io.BytesIO(content))) == lines


@pytest.mark.parametrize("depth", [300, 1000, 20_000])
@pytest.mark.parametrize(("opening", "closing"), [(b"[", b"]"), (b'{"a":', b"}")])
def test_deep_nesting(duel, depth, opening, closing):
    line = b'{"n":4,"facts":' + opening * depth + b"0" + closing * depth + b"}"
    assert ruling(with_move(duel, line)) == ("unreadable", MOVE)


def test_a_patch_cannot_copy_its_way_to_any_size(duel, seat_duel):
    def doubling(path):
        return [{"op": "copy", "from": path, "path": f"{path}/copy{count}"} for count in range(3)]

    assert ruling(rechained(edited(duel, (0, "edits"), doubling("/rules")))) == ("unreadable", 0)
    assert ruling(rechained(edited(seat_duel, (1, "patch"), doubling("/position")))) == ("unreadable", 1)
