import pytest

from tactics.server.runtime.commit_batcher import CommitSpacing


def gap_after(matches, seconds_later=1):
    spacing = CommitSpacing()
    spacing.note(matches, 100.5)
    spacing.note(["next"], now := 100.5 + seconds_later)
    return spacing.next_at - now


def test_one_match_hardly_waits_however_fast_it_plays():
    assert gap_after(["only"] * 5000) < 0.0001


def test_a_crowd_waits_twenty_milliseconds_at_most():
    assert gap_after(map(str, range(100_000))) == pytest.approx(0.02)


def test_a_crowd_that_has_gone_delays_nobody():
    assert gap_after(map(str, range(1000)), seconds_later=5) == 0
