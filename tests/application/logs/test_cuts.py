"""Files that stop early."""

import gzip
import zlib

import pytest

from tests.application.logs.handling import ATTACK, SEAL, jsonl, judge, play_duel, ruling


@pytest.mark.slow
def test_a_cut_at_any_byte_is_incomplete(tmp_path):
    play_duel().export(tmp_path / "duel.jsonl")
    content = (tmp_path / "duel.jsonl").read_bytes()
    line_ends = [at for at, byte in enumerate(content) if byte == ord("\n")]
    for size in range(line_ends[0], line_ends[-1]):
        whole_lines = sum(end <= size for end in line_ends)
        report = judge(content[:size])
        assert (report.verdict, report.at, report.events) == ("incomplete", whole_lines, whole_lines), size
        assert report.result is None
    assert judge(content[: line_ends[-1]]).verdict == "verified"


@pytest.mark.parametrize("style", [{}, {"indent": 2, "sort_keys": True}])
@pytest.mark.slow
def test_a_cut_inside_the_first_line_is_incomplete(duel, style):
    first = jsonl(duel[:1], **style).rstrip()
    assert {ruling(first[:size]) for size in range(1, len(first))} == {("incomplete", 0)}


@pytest.mark.parametrize(
    ("encoding", "style"),
    [("utf-8", {"ensure_ascii": False}), ("utf-16", {"ensure_ascii": False}), ("utf-8", {"indent": 2})],
)
@pytest.mark.slow
def test_a_cut_inside_a_character_or_an_indented_line(duel, encoding, style):
    # The third line holds a name with characters of three and four bytes.
    before, through = (jsonl(duel[:n], **style).decode().rstrip().encode(encoding) for n in (2, 3))
    assert {ruling(through[:size]) for size in range(len(before), len(through))} == {("incomplete", 2)}


@pytest.mark.parametrize(("opening", "closing"), [(b"", b"\n"), (b"", b"\r\n\r\n"), (b"```\n", b"\n```\n")])
def test_a_cut_that_was_then_saved_or_pasted(duel, opening, closing):
    before, line = jsonl(duel[:ATTACK]), jsonl([duel[ATTACK]]).rstrip()
    rulings = {ruling(opening + before + line[:size] + closing) for size in range(0, len(line), 3)}
    assert rulings == {("incomplete", ATTACK)}


def test_a_cut_gzip_file_is_good_as_far_as_it_unpacks(duel):
    packed = gzip.compress(jsonl(duel))
    for size in range(len(packed) // 2, len(packed) - 20, 7):
        unpacked = zlib.decompressobj(wbits=31).decompress(packed[:size])
        assert ruling(packed[:size]) == ("incomplete", judge(unpacked).at)


def test_a_finished_match_without_its_seal_is_incomplete(duel):
    assert ruling(duel[:SEAL]) == ("incomplete", SEAL)


def test_show_gives_the_good_part(duel, cli, tmp_path):
    (tmp_path / "cut.jsonl").write_bytes(jsonl(duel[: ATTACK + 1])[:-30])
    assert cli("replay", "cut.jsonl").status == 1
    units = cli("show", "cut.jsonl", "--json").json["position"]["units"]
    assert (units["a1"]["tile"], units["b1"]["hp"]) == ([1, 2], 10)


def test_a_last_line_that_lost_a_quote_is_damaged_and_not_cut(duel):
    assert ruling(jsonl(duel).replace(b'"sealed"', b'"sealed')) == ("unreadable", SEAL)
