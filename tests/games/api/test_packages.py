"""How a log names an outside game, and what becomes of it without that game."""

import pytest

import tactics
from tactics.application.matches.snapshots import rules_source_digest
from tests.helpers import as_file, rechained

PACKAGE = {"name": "vote-games", "version": "2.1"}


@pytest.fixture
def logs(variant):
    match = variant()(bots=dict.fromkeys("abc", "greedy"))
    return match.log(), match.log("a")


def test_both_kinds_of_log_name_the_package_and_version(logs):
    for lines in logs:
        assert (lines[0]["format"], lines[0]["package"]) == (2, PACKAGE)
        assert tactics.replay(as_file(lines)).package == PACKAGE


def test_a_log_names_the_bot_that_really_played(logs):
    assert [line["bot"] for line in logs[0] if line["type"] == "joined"] == ["random"] * 3


def test_a_shipped_game_s_log_stays_readable_by_the_first_release():
    first = tactics.new("sigil").log()[0]
    assert (first["format"], "package" in first) == (1, False)


class TestWithoutThePackage:
    @pytest.fixture(autouse=True)
    def _uninstalled(self, logs, plugins):
        plugins.uninstall("vote-games")

    def test_a_log_is_unsupported_and_its_signer_known(self, logs):
        report = tactics.replay(as_file(logs[0]))
        assert (report.verdict, report.game, report.package) == ("unsupported", "votes", PACKAGE)
        assert (report.signer, report.trusted, report.ok) == (logs[0][-1]["signature"]["key"], True, False)
        assert "votes" in report.reason
        assert "vote-games 2.1" in report.reason

    def test_a_change_to_any_line_is_still_caught(self, logs):
        for n, line in enumerate(full := logs[0]):
            report = tactics.replay(as_file([*full[:n], line | {"more": 1}, *full[n + 1 :]]))
            assert (report.verdict, report.at) == ("tampered", n)

    def test_and_so_is_a_signature_of_another_log(self, logs):
        *events, seal = rechained([logs[0][0] | {"seeded": True}, *logs[0][1:]])
        forged = [*events, seal | {"signature": logs[0][-1]["signature"]}]
        assert tactics.replay(as_file(forged)).verdict == "tampered"

    def test_a_seat_log_needs_no_rules(self, logs):
        assert tactics.replay(as_file(logs[1])).verdict == "intact"


def test_a_snapshot_is_dropped_when_an_outside_game_s_code_changes(plugins):
    digests = set()
    for rule in 1, 2:
        text = f"from tests.games.api.votes import Votes\nclass Mine(Votes): rule = {rule}"
        plugins.source("mine", text, "Mine")
        digests.add(rules_source_digest("mine"))
    assert len(digests) == 2
