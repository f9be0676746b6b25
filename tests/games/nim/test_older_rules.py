"""What `replay` says of a log that was played before a rule was mended."""

import pytest

import tactics
from tactics.domain.rules_revisions import Revision
from tests.games.nim import Nim

SENTENCE = "A player can no longer take one stone too many."


@pytest.fixture(autouse=True)
def _registered(plugins):
    plugins.register("nim", {"nim": "tests.games.nim:Nim"})


@pytest.fixture
def play(tmp_path):
    def played(*takes, revision):
        with pytest.MonkeyPatch.context() as release:
            release.setattr(Revision, "latest", lambda mends: Revision(mends, revision))
            match = tactics.new("nim", seed=1)
            for stones in takes:
                match.act(match.to_act[0], {"do": "take", "stones": stones})
            match.export(tmp_path / "nim.jsonl")

    return played


def test_an_old_log_names_its_revision_and_the_mends_since(cli, play):
    play(1, 4, revision=1)
    report = cli("replay", "nim.jsonl", "--json").json
    assert (report["verdict"], report["revision"]) == ("verified", 1)
    assert report["mended_since"] == [{"name": "most-taken", "revision": 2, "sentence": SENTENCE}]
    said = cli("replay", "nim.jsonl").out
    assert "under revision 1" in said
    assert SENTENCE in said


def test_a_log_of_todays_rules_has_no_such_note(cli, play):
    play(1, revision=2)
    report = cli("replay", "nim.jsonl", "--json").json
    assert (report["revision"], report["mended_since"]) == (2, [])
    assert "revision" not in cli("replay", "nim.jsonl").out


def test_latest_rules_names_the_first_event_that_would_differ(cli, play):
    play(1, 4, revision=1)
    run = cli("replay", "nim.jsonl", "--latest-rules", "--json")
    parting = run.json["latest_rules"]["parting"]
    assert (run.status, parting["n"], parting["action"]) == (0, 4, {"do": "take", "stones": 4})
    said = cli("replay", "nim.jsonl", "--latest-rules").out
    assert "With today's rules, it first goes differently at n=4" in said


def test_latest_rules_passes_over_a_digest_that_alone_differs(cli, play, monkeypatch):
    monkeypatch.setattr(Nim, "checksum_values", lambda game, state: game.most_taken)
    play(1, 2, revision=1)
    found = cli("replay", "nim.jsonl", "--latest-rules", "--json").json["latest_rules"]
    assert (found["position"], found["parting"]) == (None, None)
