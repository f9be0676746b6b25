"""Refusals as the referee signs them, as a player keeps them, and as the audit judges them."""

import json
import zipfile
from pathlib import Path

import pytest

import tactics
from tactics.projections.refusal_notes import KEPT_NOTES, kept_notes, note_signer, note_text
from tests.projections.audit.cases import AT_FAULT, CONCEDE, END_TURN, STRANGER, Case, Ruling, read, signed

FLY = {"do": "fly"}


def refused(player, action):
    with pytest.raises(tactics.Refusal) as caught:
        player.act(action)
    return caught.value.code


def exported(venue, **players):
    for seat, player in players.items():
        player.export_receipt(venue.folder / f"{seat}.jsonl")
    return {seat: read(venue.folder / f"{seat}.jsonl") for seat in players}


@pytest.fixture(scope="module")
def late(venue):
    """Red moves out of turn. Blue tries nonsense, lets its two seconds go by, and then ends its turn."""
    with venue.battle(clock=2) as (blue, red):
        refused(red, END_TURN)
        assert blue.wait()
        refused(blue, FLY)
        assert not red.wait()  # blue has yet to hear of it
        assert refused(blue, END_TURN) == "out_of_time"
        files = exported(venue, blue=blue, red=red)
    return Case(read(venue.folder / "log"), files, venue.key)


def with_last_note(case, key=None, **changed):
    """With a key, as if that key had signed the changed note."""
    cover, *lines = case.lines("blue")
    note = cover["refusals"][-1]
    note |= changed
    if key:
        note["signature"] = key.signature(note_text(note))
    return case.with_receipts(blue=[cover, *lines])


def standings(ruling):
    return [each["standing"] for each in ruling.figures("refusals")["refusals"]]


def test_honest_refusals_are_laid_out_against_the_clock(late, audit):
    ruling = audit(late)

    assert (ruling.verdict, ruling["refusals"], ruling["receipts"]) == ("upheld", "holds", "holds")
    out_of_turn, nonsense, too_late = ruling.figures("refusals")["refusals"]
    assert (out_of_turn["seat"], out_of_turn["left"]) == ("red", None)
    assert 0 < nonsense["left"] <= 2000
    assert too_late["left"] == late.log[5]["ms"] - too_late["ms"] <= 0
    assert "after its time ran out" in ruling.says("refusals")
    assert "The signed terms are those of the log." in ruling.says("receipts")


@pytest.mark.parametrize(("early", "verdict"), [(1, "failed"), (0, "upheld")])
def test_an_action_that_came_before_the_time_out_counts_against_the_referee(late, audit, early, verdict):
    ruling = audit(with_last_note(late, late.key, ms=late.log[5]["ms"] - early))

    assert ruling.verdict == verdict
    assert (AT_FAULT in ruling.summary) == (verdict == "failed")


def test_a_referee_that_refuses_a_legal_action_is_at_fault(venue, audit):
    with venue.battle(label="no end to a turn") as (blue, _):
        assert blue.wait()
        refused(blue, END_TURN)
        blue.act(CONCEDE)
    ruling = audit(venue.case(notes=read(venue.folder / "blue.refusals")))

    assert (ruling.verdict, ruling.failing) == ("failed", {"refusals"})
    assert AT_FAULT in ruling.summary
    assert ruling.places("refusals") == [4]


def test_an_edited_or_foreign_note_is_set_aside(late, audit):
    for case in (
        with_last_note(late, ms=0),
        with_last_note(late, STRANGER, ms=0),
        with_last_note(late, late.key, ms=0, match="0" * 32),
        with_last_note(late, late.key, ms="soon"),
    ):
        ruling = audit(case)
        assert (ruling.verdict, standings(ruling)) == ("upheld", ["set aside", "right", "right"])


def test_a_receipt_alone_says_what_it_proves_and_its_key_is_only_a_claim(late, papers, cli):
    papers(late)
    trusting = Ruling(cli("audit", "blue", "--key", late.key.public, "--json"))
    doubting = Ruling(cli("audit", "blue", "--key", STRANGER.public, "--json"))

    assert (trusting.verdict, trusting["authentic"], trusting["rules"]) == (
        "unproven",
        "holds",
        "cannot tell",
    )
    assert standings(trusting) == ["not judged"] * 2
    assert (doubting.verdict, doubting["authentic"]) == ("unproven", "cannot tell")
    assert "proves nothing" in doubting.summary
    assert late.key.public in doubting.says("authentic")
    assert tactics.replay("blue").verdict == "intact"
    assert cli("show", "blue").status == cli("audit", "blue", "--html", "out.html").status - 1 == 0
    assert Path("out.html").exists()


def test_two_receipts_can_contradict_each_other_without_a_log(late, papers, cli):
    arguments = "audit", "blue", "red", "--key", late.key.public, "--json"
    papers(late)
    assert Ruling(cli(*arguments))["receipts"] == "holds"

    cover, *lines = late.lines("red")
    lines[-1]["log"] = "0" * 64
    papers(late.with_receipts(red=[cover, *signed(lines, late.key)]))
    ruling = Ruling(cli(*arguments))
    assert (ruling.verdict, ruling.failing) == ("failed", {"receipts"})


def test_files_come_in_any_order_zipped_in_a_folder_or_pasted(late, papers, cli):
    papers(late)
    texts = {name: Path(name).read_text() for name in ("red", "log", "blue")}
    Path("mail.txt").write_text("".join(f"Here is {name}:\n\n{text}\n" for name, text in texts.items()))
    Path("folder").mkdir()
    with zipfile.ZipFile("all.zip", "w") as archive:
        for name, text in (texts | {"note.txt": "Please look."}).items():
            archive.writestr(name, text)
            Path("folder", name).write_text(text)

    for files in list(texts), ["mail.txt"], ["all.zip"], ["folder"]:
        ruling = Ruling(cli("audit", *files, "--key", late.key.public, "--json"))
        assert (ruling.verdict, standings(ruling)) == ("upheld", ["right"] * 3)
        assert list(ruling.standings.values()) == ["agrees"] * 4


def test_the_server_keeps_the_note_that_matters_through_a_flood(venue):
    blue, red = venue.server.seated("versus").values()
    before = blue.log(), red.log()
    first = blue.send(FLY, "first", at=0).json()["refusal"]
    for _ in range(KEPT_NOTES + 5):
        huge = blue.send(FLY | {"why": "x" * 5000}).json()["refusal"]
        blue.post("ask", question={"ask": "nothing"})
    with blue.socket() as live:
        live.send(type="act", request="last", action=FLY)
        last = live.next("error")["refusal"]

    kept = blue.log("refusals")
    assert (len(kept), kept[0], kept[-1]) == (KEPT_NOTES, first, last)
    assert {note_signer(note) for note in kept} == {venue.key.public}
    assert (first["code"], first["n"], first["action"]) == ("stale", before[0][-1]["n"], FLY)
    assert huge["action"] is None
    assert len(json.dumps(huge)) < 1000
    assert (blue.log(), red.log(), red.log("refusals")) == (*before, [])


def test_a_flood_pushes_out_only_its_own_repeats():
    earlier = [{"code": "stale", "n": n, "ms": n} for n in range(10)]
    flood = [{"code": "stale", "n": 10, "ms": ms} for ms in range(10, 500)]

    kept = kept_notes([], earlier + flood)
    assert (len(kept), kept[:11], kept[-1]) == (KEPT_NOTES, [*earlier, flood[0]], flood[-1])
