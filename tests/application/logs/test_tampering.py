"""Changes made without redoing the chain."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.application.logs.handling import (
    ATTACK,
    GONE,
    JOIN_A,
    JOIN_B,
    MOVE,
    NAMES,
    OPENED,
    SEAL,
    altered,
    edited,
    jsonl,
    judge,
    places,
    ruling,
    value_at,
)
from tests.application.logs.outsider import rechained

VERSIONS = [(OPENED, key) for key in ("format", "view_format", "dice")]


def test_an_untouched_log_verifies(duel):
    report = judge(duel)
    assert (report.verdict, report.at, report.reason) == ("verified", None, None)
    assert report.result == {"winner": "a", "reason": "conceded"}
    assert report.events == len(duel) - 1 == SEAL


def test_every_edited_value_is_caught_at_its_line(duel):
    for place in places(duel):
        due = (
            "unsupported" if place in VERSIONS else "unreadable" if place == (OPENED, "type") else "tampered"
        )
        assert ruling(edited(duel, place, altered(value_at(duel, place)))) == (due, place[0]), place


def test_every_deleted_value_is_caught_at_its_line(duel):
    removable = {(JOIN_A, "private"), (JOIN_B, "private"), (SEAL, "signature"), (SEAL,)}
    for place in sorted(set(places(duel)) - removable, key=str):
        due = "unreadable" if place == (OPENED, "type") else "tampered"
        assert ruling(edited(duel, place, GONE)) == (due, place[0]), place


@settings(max_examples=40)
@given(st.data())
@pytest.mark.slow
def test_an_edit_anywhere_in_a_whole_match(whole, data):
    n = data.draw(st.integers(1, len(whole) - 1))
    place = data.draw(st.sampled_from(list(places(whole[n], (n,)))))
    assert ruling(edited(whole, place, altered(value_at(whole, place)))) == ("tampered", n)


@pytest.mark.parametrize("n", range(1, SEAL))
def test_a_line_dropped_doubled_or_swapped(duel, n):
    before, line, following, after = duel[:n], duel[n], duel[n + 1], duel[n + 2 :]
    assert ruling([*before, following, *after]) == ("tampered", n)
    assert ruling([*before, line, line, following, *after]) == ("tampered", n + 1)
    assert ruling([*before, following, line, *after]) == ("tampered", n)


def test_renumbering_does_not_hide_a_dropped_line(duel):
    rest = duel[:MOVE] + duel[MOVE + 1 :]
    assert ruling([line | {"n": n} for n, line in enumerate(rest)]) == ("tampered", MOVE)


def test_redoing_one_hash_only_moves_the_break_to_the_next_line(duel):
    forged = rechained(edited(duel, (MOVE, "ms"), 2001))
    assert ruling(forged[: MOVE + 1] + duel[MOVE + 1 :]) == ("tampered", MOVE + 1)


def test_a_line_from_another_match(duel, whole):
    assert ruling(edited(duel, (MOVE,), whole[MOVE])) == ("tampered", MOVE)


def test_nothing_may_follow_the_seal(duel):
    assert ruling([*duel, duel[SEAL]]) == ("tampered", SEAL + 1)
    assert ruling([*duel, {"any": "object"}]) == ("tampered", SEAL + 1)
    assert ruling(rechained([*duel, duel[MOVE]])) == ("tampered", SEAL + 1)


@pytest.mark.parametrize("garbage", [b"#", b'"', b"{", b"}", b"\\", b"\n", b"\0", b"\xff"])
@pytest.mark.parametrize("n", [MOVE, SEAL - 1])
@pytest.mark.slow
def test_any_one_byte_of_an_inner_line_garbled(duel, n, garbage):
    before, line, after = jsonl(duel[:n]), jsonl([duel[n]]), jsonl(duel[n + 1 :])
    for at in range(len(line) - 1):
        if (garbled := line[:at] + garbage + line[at + 1 :]) != line:
            assert ruling(before + garbled + after) in [("tampered", n), ("unreadable", n)], garbled


@pytest.mark.parametrize(("indent", "ending"), [(b"", b"\n"), (b"", b"\r\n"), (b"", b"\r"), (b"    ", b"\n")])
def test_half_an_inner_line_is_not_taken_for_a_cut(duel, indent, ending):
    lines = jsonl(duel).splitlines()
    lines[MOVE] = lines[MOVE][:100]
    assert ruling(b"".join(indent + line + ending for line in lines)) == ("unreadable", MOVE)


def test_a_tampered_log_has_no_result_and_no_signer(duel):
    report = judge(edited(duel, (ATTACK, "ms"), 1), keys=[duel[SEAL]["signature"]["key"]])
    assert (report.verdict, report.result, report.signer, report.trusted) == ("tampered", None, None, False)
    assert f"n={ATTACK}" in report.reason


def test_a_name_stands_only_in_the_private_part_of_its_join(duel):
    found = [place for place in places(duel) if value_at(duel, place) in NAMES.values()]
    assert found == [(JOIN_A, "private", "name"), (JOIN_B, "private", "name")]


def test_a_name_can_be_removed_and_the_signature_still_holds(duel):
    report = judge(edited(duel, (JOIN_A, "private"), GONE))
    assert (report.verdict, report.signer) == ("verified", duel[SEAL]["signature"]["key"])


@pytest.mark.parametrize(
    "change", [{"name": "Mallory"}, {"salt": "0" * 32}, {"title": "Champion"}, {"name": 7}]
)
def test_a_name_cannot_be_changed(duel, change):
    assert ruling(edited(duel, (JOIN_A, "private"), duel[JOIN_A]["private"] | change)) == ("tampered", JOIN_A)


def test_names_cannot_change_seats(duel):
    assert ruling(edited(duel, (JOIN_A, "private"), duel[JOIN_B]["private"])) == ("tampered", JOIN_A)


@pytest.mark.parametrize("n", [OPENED, MOVE, SEAL])
def test_only_a_join_may_have_a_private_part(duel, n):
    for private in duel[JOIN_A]["private"], {}, None:
        assert ruling(edited(duel, (n, "private"), private)) == ("tampered", n)
