"""Erased lines: who may write them, and what receipts from before the erasure still prove."""

import json
from dataclasses import replace

import pytest

import tactics
from tactics.application.erasure.forget import forget
from tactics.application.erasure.logs import seat_hashes
from tactics.projections.erased_lines import marked, with_text
from tests.helpers import as_file
from tests.projections.audit.cases import AT_FAULT, STRANGER, read, refolded
from tests.projections.audit.conftest import take_turns

CREDIT, AWARD = 5, 7


@pytest.fixture(scope="module")
def before(venue):
    """Line 5 credits blue, line 6 is blue's turn, and line 7 awards the match."""
    with venue.battle(label="Cleo v Bo", names={"blue": "Cleo", "red": "Bo"}) as (blue, _):
        venue.operate("credit", seat="blue", seconds=30, reason="Cleo and Bo heard a fire alarm")
        blue.actions()
        take_turns(blue)
        venue.operate("award", seat="red", reason="Cleo left")
        assert not blue.wait()
    return venue.case()


@pytest.fixture(scope="module")
def after(venue, before):
    """The log after `forget`, with the earlier files, and as `late` those fetched since."""
    match, folder = before.log[0]["match"], venue.folders.mktemp("after")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TACTICS_HOME", str(venue.server.home))
        with tactics.Referee(venue.server.db) as referee:
            forget(referee.store, "Cleo")
            referee.match(match).export(folder / "log")
            late = referee.match(match).log("red")
    terms = venue.server.get(f"/api/matches/{match}").json()
    terms = {key: terms[key] for key in before.receipts["terms"][0]}
    return replace(before, log=read(folder / "log")).with_receipts(late=late, late_terms=[terms])


def reworded(lines, n, text, key=None, **more):
    """As if `text` were what an erasure left of line `n`."""
    line = marked(lines[n - 1]["hash"] if n else "", with_text(lines[n], text) | more)
    return [*lines[:n], key.sign(line, seat_log=False) if key else line, *lines[n + 1 :]]


def verdict(lines, *keys):
    return tactics.replay(as_file(lines), keys=keys).verdict


def test_only_the_words_change_and_replay_says_so(before, after, cli, papers):
    assert [line["hash"] for line in after.log] == [line["hash"] for line in before.log]
    assert [line["hash"] for line in after.lines("late")] == [line["hash"] for line in before.lines("red")]
    assert (after.log[0]["hosting"]["label"], after.log[AWARD]["reason"]) == (
        "[erased] v Bo",
        "[erased] left",
    )
    papers(after)
    run = cli("replay", "log", "late", "--key", after.key.public)
    assert run.status == 0
    assert "Words were erased from a reason or the label, at n=0, 5, 7." in run.out


def test_a_seat_log_derived_from_the_file_keeps_its_hashes(after, cli, papers):
    papers(after)
    for seat in "blue", "red":
        derived = map(json.loads, cli("export", "log", "--as", seat, "--out", "-").out.splitlines())
        assert [line["hash"] for line in derived] == [line["hash"] for line in after.lines(seat)]


@pytest.mark.parametrize("key", [None, STRANGER], ids=["unsigned", "signed by another"])
def test_nobody_but_the_signer_can_erase_from_a_signed_log(before, key):
    assert verdict(reworded(before.log, CREDIT, "[erased] bribed me", key)) == "tampered"
    assert verdict(reworded(before.lines("red"), CREDIT, "[erased] bribed me", key)) == "tampered"


def test_the_signature_covers_the_new_text(after):
    lines = reworded(after.log, AWARD, "[erased] cheated")
    lines[AWARD]["signature"] = after.log[AWARD]["signature"]
    assert verdict(lines) == "tampered"


def test_a_receipt_may_span_two_trusted_keys(after):
    *body, last = after.lines("late")
    lines = [*body, STRANGER.sign(last, seat_log=True)]
    assert verdict(lines, STRANGER.public, after.key.public) == "intact"
    assert verdict(lines, STRANGER.public) == "tampered"


@pytest.mark.parametrize("n", [1, 6, 8], ids=["a join", "an action", "the seal"])
def test_not_even_the_referee_can_erase_another_kind_of_line(before, n):
    lines = before.lines()
    lines[n] = before.key.sign(
        marked(lines[n - 1]["hash"], lines[n] | {"reason": "[erased]"}), seat_log=False
    )
    assert verdict(lines) == "tampered"


def test_nor_reword_a_reason_without_a_mark(before):
    assert verdict(reworded(before.log, AWARD, "Bo left", before.key)) == "tampered"


def test_earlier_receipts_uphold_it_and_confirm_each_line(audit, after, before):
    ruling = audit(after.with_receipts(earlier=before.log))
    assert (ruling.verdict, set(ruling.standings.values())) == ("upheld", {"agrees"})
    assert (ruling["receipts"], ruling["proofs"], ruling["names"]) == ("holds", "holds", "holds")
    assert ruling.says("authentic").count("confirm that nothing else changed") == 3
    assert "Cleo" not in ruling.out
    assert "only the referee says" not in ruling.summary


def test_later_files_confirm_nothing_and_contradict_no_earlier_log(audit, after, before):
    ruling = audit(after.only("late", "late_terms"))
    assert (ruling.verdict, ruling["receipts"]) == ("upheld", "holds")
    assert "only the referee says" in ruling.summary
    ruling = audit(replace(after, log=before.log).with_receipts(later=after.log))
    assert (ruling.verdict, set(ruling.standings.values())) == ("upheld", {"agrees"})


@pytest.mark.parametrize("witness", ["red", "earlier"])
def test_words_that_were_added_are_caught(audit, after, before, witness):
    case = replace(after, log=reworded(after.log, AWARD, "[erased] cheated", after.key))
    assert verdict(case.log) == "verified"
    ruling = audit(case.with_receipts(earlier=before.log).only(witness))
    assert (ruling.verdict, ruling.places("receipts")) == ("failed", [AWARD])


def test_a_change_hidden_in_an_erased_first_line_is_caught_by_the_terms(audit, after):
    case = replace(after, log=reworded(after.log, 0, "[erased] v Bo", after.key, date="2001-01-01"))
    assert audit(case.only("red")).verdict == "upheld"
    ruling = audit(case.only("terms"))
    assert (ruling.verdict, ruling.places("receipts")) == ("failed", [0])
    assert AT_FAULT in ruling.summary


def test_a_change_hidden_behind_an_erased_line_is_caught_by_the_receipt(audit, before):
    """Red was never told blue's key, and the last hash, which its receipt holds, stays the same."""
    lines = before.lines()
    for line in (each for each in lines if each.get("seat") == "blue"):
        line.pop("key", None)
        line.pop("proof", None)
    lines = [*refolded(lines)[:AWARD], *before.log[AWARD:]]
    told = seat_hashes(before.log, [AWARD])[AWARD]
    case = replace(before, log=reworded(lines, AWARD, "[erased] left", before.key, seat_hashes=told))
    assert audit(case.only()).verdict == "upheld"
    ruling = audit(case.only("red"))
    assert (ruling.verdict, ruling.places("receipts")) == ("failed", [AWARD])
    assert "more than words" in ruling.says("receipts")
