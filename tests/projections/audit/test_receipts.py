"""Receipts that must convict nobody, and slips of the organiser's hand."""

import json

import pytest

from tactics.projections.json_patch import patched
from tests.application.logs.outsider import rechained
from tests.projections.audit.cases import STRANGER, signed


def falsified(case):
    lines = case.lines("blue")
    lines[6]["facts"] = []
    return lines


def with_the_old_signature(case):
    *body, last = rechained(falsified(case))
    return [*body, last | {"signature": case.receipts["blue"][-1]["signature"]}]


BAD = {
    "edited": (falsified, "hash doesn't match"),
    "rechained": (lambda case: rechained(falsified(case)), "No key that you trust"),
    "rechained under the old signature": (with_the_old_signature, "not that key's signature"),
    "signed by the player": (lambda case: signed(falsified(case), STRANGER), "No key that you trust"),
    "a line dropped": (lambda case: case.lines("blue")[:3] + case.lines("blue")[4:], "dropped"),
    "edited terms": (lambda case: [case.receipts["terms"][0] | {"commitment": "0" * 64}], "don't match"),
    "half the terms": (lambda case: [{"commitment": 1, "signature": []}], "don't match"),
    "two files in one": (lambda case: case.receipts["terms"] + case.receipts["blue"], "a file of its own"),
    "a stranger's full log": (lambda case: signed(case.log, STRANGER), "No key that you trust"),
    "the client's secret": (lambda case: [{"secret": "5" * 64}], "neither"),
    "empty": (lambda case: "", "is empty"),
    "a letter": (lambda case: "Dear organiser,", "not a match log"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_receipt_is_set_aside(audit, honest, kind):
    make, why = BAD[kind]
    ruling = audit(honest.only("red").with_receipts(blue=make(honest)))
    assert (ruling.verdict, ruling.failing) == ("upheld", set())
    assert ruling.standings == {"red": "agrees", "blue": "set aside"}
    assert why in ruling.says("receipts")


def test_what_is_added_after_the_last_signature_is_ignored(audit, honest):
    lines = honest.lines("blue")[:6] + rechained(falsified(honest))[6:]
    ruling = audit(honest.with_receipts(blue=lines))
    assert (ruling.verdict, ruling.standings["blue"]) == ("upheld", "agrees")
    assert "the rest is ignored" in ruling.says("receipts")


def test_a_receipt_cut_in_mid_line_counts_as_far_as_it_is_signed(audit, honest):
    text = "".join(json.dumps(line) + "\n" for line in honest.receipts["blue"][:7])
    ruling = audit(honest.with_receipts(blue=text[:-50]))
    assert (ruling.verdict, ruling["receipts"], ruling["dice"]) == ("upheld", "holds", "holds")
    assert "Its 6 lines are right, but it stops before" in ruling.says("receipts")


def test_another_matchs_papers_are_set_aside(audit, honest, timed_out):
    ruling = audit(honest.with_receipts(**timed_out.receipts))
    assert (ruling.verdict, ruling["receipts"]) == ("upheld", "cannot tell")
    assert set(ruling.standings.values()) == {"set aside"}
    assert "of another match" in ruling.says("receipts")


def test_a_watchers_receipt_is_checked_and_speaks_for_no_player(audit, timed_out):
    ruling = audit(timed_out.only("watcher"))
    assert (ruling.standings, ruling["dice"]) == ({"watcher": "agrees"}, "cannot tell")
    assert "no usable receipt of blue" in ruling.says("receipts")
    assert "open to watchers" in ruling.says("sight")


def test_other_patches_that_give_the_same_views_agree(audit, honest):
    lines = honest.lines("blue")
    view = lines[0]["view"]
    for line in lines[1:-1]:
        view = patched(view, line["patch"])
        line["patch"] = [{"op": "replace", "path": f"/{key}", "value": value} for key, value in view.items()]
    ruling = audit(honest.told("blue", lines))
    assert (ruling.verdict, ruling["receipts"], ruling.failing) == ("upheld", "holds", set())


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["terms"], "hold no log"),
        (["log", "bleu"], "There is no file bleu"),
        (["log", "--at", "9"], "n=8"),
        (["log", "--as", "red"], "needs --at"),
        (["log", "--at", "1", "--as", "green"], "green"),
        (["log", "--key", "terms"], "not a public key"),
    ],
)
def test_a_slip_of_the_hand_gets_no_ruling(cli, papers, honest, arguments, complaint):
    papers(honest)
    run = cli("audit", *arguments)
    assert (run.status, run.out) == (2, "")
    assert complaint in run.err


def test_the_text_gives_each_answer_with_its_lines_and_keeps_users_words_harmless(cli, papers, meddled):
    run = cli(*papers(meddled))
    text = " ".join(run.out.split())
    assert "fails Did the operator stay out of the match?" in text
    assert '- Log line 7: Blue is given 30.0 seconds: "a fire alarm"' in text
    assert "Verdict: upheld." in text
    assert "\x1b" not in run.out
