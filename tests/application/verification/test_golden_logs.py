"""Every release must verify the logs in `logs/`. They guard against change, and prove no rule."""

import pytest

import tactics
from tactics.application.content.registry import GAMES
from tactics.application.logs.reading import read_log
from tactics.application.verification.replay import derived_seat_log
from tests import ROOT

LOGS = ROOT / "logs"
FULL = sorted(path for path in LOGS.glob("*.jsonl*") if ".as-" not in path.name)
SEATS = sorted(LOGS.glob("*.as-*"))


def test_there_is_a_log_of_every_game():
    assert {tactics.replay(log).game for log in FULL} == set(GAMES)


@pytest.mark.parametrize("log", FULL, ids=lambda log: log.name)
def test_a_full_log_verifies(log):
    report = tactics.replay(log)
    assert report.verdict == "verified", report.reason
    assert report.result


@pytest.mark.parametrize("log", SEATS, ids=lambda log: log.name)
def test_a_seat_is_still_told_the_same(log):
    report = tactics.replay(log)
    assert report.verdict == "intact", report.reason
    [full] = [each for each in FULL if each.name.split(".")[0] == log.name.split(".")[0]]
    derived = list(derived_seat_log(read_log(full), report.seat))
    assert [line["hash"] for line in derived] == [line["hash"] for line in read_log(log)]
