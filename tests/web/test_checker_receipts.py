"""The checker reads a receipt file whole: its seat log, its terms and its signed refusals."""

from copy import deepcopy

import pytest
from playwright.sync_api import expect

import tactics
from tactics.projections.refusal_notes import note_text
from tests.application.logs.handling import jsonl
from tests.projections.audit.cases import STRANGER, read
from tests.projections.audit.conftest import venue  # noqa: F401
from tests.web.checker_page import cards, choose, give_key, verdicts


@pytest.fixture(scope="module")
def receipts(venue):  # noqa: F811
    """Two matches' receipt files, each with one refusal."""
    kept = []
    for _ in range(2):
        with venue.battle() as (blue, _red):
            with pytest.raises(tactics.Refusal):
                blue.act({"do": "fly"})
            blue.act({"do": "concede"})
            blue.export_receipt(venue.folder / "blue.jsonl")
        kept.append(read(venue.folder / "blue.jsonl"))
    return kept


def test_a_sound_receipt_file_gets_one_verdict_and_shows_its_refusals(checker, receipts):
    cover = receipts[0][0]
    give_key(checker, cover["key"])
    choose(checker, {"receipt": jsonl(receipts[0]), "notes": jsonl(cover["refusals"])})

    assert verdicts(checker) == [("notes", "intact", None), ("receipt", "intact", None)]
    for name in ("notes", "receipt"):
        expect(cards(checker, name)).to_contain_text("fly by blue")


def test_a_changed_or_borrowed_part_fails_beside_its_intact_log(checker, receipts):
    (cover, *lines), (other, *_) = receipts
    [note] = cover["refusals"]
    forged = deepcopy(note)
    forged["signature"] = STRANGER.signature(note_text(forged))
    changes = {
        "changed note": {"refusals": [note | {"ms": note["ms"] + 1}]},
        "not a note": {"refusals": [7]},
        "borrowed note": {"refusals": other["refusals"]},
        "changed terms": {"terms": cover["terms"] | {"game": "sigil"}},
        "borrowed terms": {"terms": other["terms"]},
        "forged note": {"refusals": [forged]},
    }
    give_key(checker, cover["key"])
    choose(checker, {name: jsonl([cover | change, *lines]) for name, change in changes.items()})

    due = [(name, "untrusted" if name == "forged note" else "tampered") for name in changes]
    due += [(name, "intact") for name in changes]
    assert sorted((path, verdict) for path, verdict, _ in verdicts(checker)) == sorted(due)
