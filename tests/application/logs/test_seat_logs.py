"""A seat log can't be refolded, so it is judged by its chain and its signature."""

import pytest

from tactics.application.content.registry import GAMES
from tests.application.logs.handling import (
    OPENED,
    altered,
    edited,
    jsonl,
    judge,
    places,
    play_duel,
    ruling,
    value_at,
)
from tests.application.logs.outsider import rechained


@pytest.mark.parametrize("seat", ["a", "b", "watcher"])
def test_a_finished_one_is_sealed_signed_and_intact(seat):
    lines = play_duel().log(seat)
    assert (lines[0]["as"], lines[0]["view_format"], lines[-1]["type"]) == (seat, 1, "sealed")
    report = judge(lines)
    assert (report.verdict, report.seat, report.events, report.trusted) == (
        "intact",
        seat,
        len(lines) - 1,
        True,
    )
    assert report.result == {"winner": "a", "reason": "conceded"}


def test_a_running_one_is_signed_on_its_last_line_and_has_no_seal():
    lines = play_duel(finish=False).log("a")
    assert lines[-1]["type"] == "acted"
    report = judge(lines)
    assert (report.verdict, report.events, report.result, report.trusted) == (
        "intact",
        len(lines),
        None,
        True,
    )


def test_one_that_stops_on_a_whole_line_is_intact_but_unsigned(seat_duel):
    for count in range(1, len(seat_duel)):
        report = judge(seat_duel[:count])
        assert (report.verdict, report.events, report.signer) == ("intact", count, None)


def test_one_that_stops_in_mid_line_is_incomplete(seat_duel):
    for n in range(1, len(seat_duel)):
        before, line = jsonl(seat_duel[:n]), jsonl([seat_duel[n]]).rstrip()
        sizes = [*range(1, len(line), 17), len(line) - 1]
        assert {ruling(before + line[:size]) for size in sizes} == {("incomplete", n)}


def test_every_edited_value_is_caught_at_its_line(seat_duel):
    others = {
        (OPENED, "type"): "unreadable",
        (OPENED, "format"): "unsupported",
        (OPENED, "view_format"): "unsupported",
    }
    for place in places(seat_duel):
        lines = edited(seat_duel, place, altered(value_at(seat_duel, place)))
        assert ruling(lines) == (others.get(place, "tampered"), place[0]), place


def test_a_line_dropped_doubled_or_swapped(seat_duel):
    for n in range(1, len(seat_duel) - 1):
        before, line, following, after = seat_duel[:n], seat_duel[n], seat_duel[n + 1], seat_duel[n + 2 :]
        assert ruling([*before, following, *after]) == ("tampered", n)
        assert ruling([*before, line, line, following, *after]) == ("tampered", n + 1)
        assert ruling([*before, following, line, *after]) == ("tampered", n)


def test_a_seal_must_agree_with_the_last_view(seat_duel):
    report = judge(rechained(edited(seat_duel, (-1, "result", "winner"), "b")))
    assert (report.verdict, report.field, report.recorded, report.recomputed) == (
        "diverged",
        "result.winner",
        "b",
        "a",
    )


def test_the_secret_shown_at_the_end_must_be_the_one_committed_to(duel, seat_duel):
    [place] = [place for place in places(seat_duel) if value_at(seat_duel, place) == duel[OPENED]["secret"]]
    assert ruling(rechained(edited(seat_duel, place, "0" * 64))) == ("diverged", len(seat_duel) - 2)


def test_it_opens_without_the_rules(seat_duel, monkeypatch):
    monkeypatch.setattr(GAMES, "_points", {})
    assert judge(seat_duel).verdict == "intact"


def test_the_one_derived_from_the_full_log_is_the_one_that_was_served(duel, seat_duel, cli, tmp_path):
    (tmp_path / "full.jsonl").write_bytes(jsonl(duel))
    assert cli("export", "full.jsonl", "--as", "a", "--out", "a.jsonl").status == 0
    assert (tmp_path / "a.jsonl").read_bytes() == jsonl(rechained(seat_duel))


def test_it_cannot_be_imported_as_a_match(seat_duel, cli, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(jsonl(seat_duel))
    run = cli("import", "a.jsonl")
    assert run.status == 2
    assert "full log" in run.err
