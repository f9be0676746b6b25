"""Edges of the checker, where a small slip in the code once passed every other test."""

import pytest

from tactics.domain.canonical_json import chained
from tests.application.logs.handling import ATTACK, JOIN_A, MOVE, SEAL, edited, jsonl, judge, ruling
from tests.helpers import rechained

LARGEST = 2**53 - 1


def test_the_largest_number_is_read_however_the_line_is_spaced(duel):
    """The move's request id has a backslash, which takes the reader down its careful path."""
    lines = rechained(edited(duel[: MOVE + 1], (MOVE, "ms"), LARGEST))
    assert ruling(jsonl(lines, indent=1)) == ("incomplete", MOVE + 1)


def test_a_line_numbered_too_low_is_tampered_though_its_hash_is_right(duel):
    assert ruling(rechained(edited(duel, (ATTACK, "n"), MOVE))) == ("tampered", ATTACK)


def test_a_name_on_an_action_is_tampered_though_its_digest_is_right(duel):
    named = {key: duel[JOIN_A][key] for key in ("private", "name_digest")}
    assert ruling(rechained([*duel[:ATTACK], duel[ATTACK] | named, *duel[ATTACK + 1 :]])) == (
        "tampered",
        ATTACK,
    )


@pytest.mark.parametrize(("key", "value"), [("format", 0), ("view_format", 0), ("dice", "abacus")])
def test_a_format_below_ours_is_unsupported_too(duel, key, value):
    assert ruling(rechained(edited(duel, (0, key), value))) == ("unsupported", 0)


def test_a_log_that_lost_its_first_lines_is_tampered_and_one_that_opens_otherwise_is_no_log(duel):
    assert ruling(duel[JOIN_A:]) == ("tampered", 0)
    assert ruling([chained("", {"n": 0, "type": "joined"})]) == ("unreadable", 0)


def test_an_action_lacks_the_proof_that_its_key_calls_for(duel):
    report = judge(rechained(edited(duel[:SEAL], (JOIN_A, "key"), "a" * 64)))
    assert (report.verdict, report.at) == ("tampered", MOVE - 1)
    assert "no proof" in report.reason
