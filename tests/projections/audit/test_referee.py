"""Disputes in which the referee is accused, rightly or not."""

import pytest

from tests.projections.audit.cases import AT_FAULT, CONCEDE, END_TURN, STRANGER, refolded
from tests.projections.audit.conftest import take_turns

VERDICTS = ("authentic", "rules", "data", "names", "dice", "receipts", "proofs", "operator")


def test_an_honest_match_is_upheld(audit, honest):
    ruling = audit(honest)
    assert (ruling.verdict, ruling.failing) == ("upheld", set())
    assert [ruling[question] for question in VERDICTS] == ["holds"] * 8
    assert (ruling["sight"], ruling["luck"]) == ("cannot tell", "cannot tell")
    assert ruling.standings == dict.fromkeys(("blue", "red", "terms"), "agrees")
    assert 'blue is "Ada", fixed by the operator' in ruling.says("names")
    assert honest.log[1]["nonce"] in ruling.says("dice")
    assert honest.log[2]["key"] in ruling.says("proofs")


@pytest.mark.parametrize("given", [(), ("terms",), ("blue",), ("red", "terms")])
def test_dice_and_proofs_are_cleared_only_by_every_players_receipt(audit, honest, given):
    ruling = audit(honest.only(*given))
    assert (ruling.verdict, ruling["dice"], ruling["proofs"]) == ("upheld", "cannot tell", "cannot tell")


def test_players_without_keys_or_nonces_prove_neither(audit, venue, honest):
    seats = venue.server.seated("sigil")
    seats["a"].act(CONCEDE)
    receipts = {name: seat.log() for name, seat in seats.items()}
    ruling = audit(type(honest)(seats["a"].log("full-log"), receipts, venue.key))
    assert (ruling.verdict, ruling["receipts"]) == ("upheld", "holds")
    assert [ruling[question] for question in ("dice", "proofs", "names")] == ["cannot tell"] * 3
    assert "No player gave a nonce" in ruling.says("dice")


def test_a_strangers_signature_proves_nothing(audit, honest):
    ruling = audit(honest.with_log(honest.log, STRANGER))
    assert (ruling.verdict, ruling["authentic"], ruling["rules"]) == ("unproven", "cannot tell", "holds")


def test_history_rewritten_and_signed_again_is_shown_by_the_receipts(audit, honest):
    lines = honest.lines()
    lines[8:] = [{"type": "awarded", "seat": "red", "ms": lines[8]["ms"], "reason": "blue left"}]
    rewritten = honest.with_log(refolded(lines))
    assert audit(rewritten.only()).verdict == "upheld"
    ruling = audit(rewritten)
    assert (ruling.verdict, ruling["authentic"], ruling["rules"]) == ("failed", "holds", "holds")
    assert ruling.standings == {"blue": "contradicts", "red": "contradicts", "terms": "agrees"}
    assert ruling.places("receipts") == [8, 8]
    assert AT_FAULT in ruling.summary


def test_a_false_outcome_under_the_referees_signature_convicts_the_referee(audit, honest):
    lines = honest.lines()
    lines[-1]["result"]["winner"] = "red"
    ruling = audit(honest.with_log(lines))
    assert (ruling.verdict, ruling["authentic"], ruling.failing) == ("failed", "holds", {"rules"})
    assert ruling.places("rules") == [9]
    assert AT_FAULT in ruling.summary


def test_an_edited_log_convicts_nobody(audit, honest):
    lines = honest.lines()
    lines[6]["ms"] += 1
    ruling = audit(type(honest)(lines, honest.receipts, honest.key))
    assert (ruling.verdict, ruling.failing, ruling.places("authentic")) == ("failed", {"authentic"}, [6])
    assert AT_FAULT not in ruling.out


def test_a_log_that_hides_its_end_is_said_to(audit, honest):
    ruling = audit(honest.with_log(refolded(honest.log[:7])))
    assert ruling["receipts"] == "cannot tell"
    assert "Ask the operator for the whole log" in ruling.says("receipts")
    assert "stops before the end" in ruling.summary


def swap_the_secret(lines):
    lines[0]["secret"] = "7" * 64


def replace_a_nonce(lines):
    lines[2]["nonce"] = "7" * 64


def drop_a_key(lines):
    for line in (each for each in lines if each.get("seat") == "red"):
        line.pop("key", None)
        line.pop("proof", None)


@pytest.mark.parametrize("by_the_referee", [True, False])
@pytest.mark.parametrize(
    ("change", "witness", "question", "n"),
    [
        (swap_the_secret, "terms", "dice", 0),
        (swap_the_secret, "blue", "dice", 0),
        (replace_a_nonce, "red", "dice", 2),
        (drop_a_key, "red", "proofs", 2),
    ],
)
def test_a_broken_promise_convicts_whoever_signed_the_log(
    audit, honest, change, witness, question, n, by_the_referee
):
    change(lines := honest.lines())
    ruling = audit(honest.with_log(refolded(lines), None if by_the_referee else STRANGER).only(witness))
    assert (ruling.verdict, ruling.failing) == ("failed", {question, "receipts"})
    assert ruling.places(question) == [n]
    assert (AT_FAULT in ruling.out) == by_the_referee


@pytest.mark.parametrize("by_the_referee", [True, False])
@pytest.mark.parametrize("forgery", ["another action", "no proof", "played twice"])
def test_a_forged_action_convicts_whoever_signed_the_log(audit, honest, forgery, by_the_referee):
    lines = honest.lines()[:8]
    if forgery == "another action":
        lines[7]["action"] = CONCEDE
    elif forgery == "no proof":
        del lines[7]["proof"]
    else:
        lines[7] = lines[5] | {"ms": lines[7]["ms"]}
    ruling = audit(honest.with_log(refolded(lines), None if by_the_referee else STRANGER).only())
    assert (ruling.verdict, ruling.failing, ruling.places("proofs")) == ("failed", {"proofs"}, [7])
    assert ruling["authentic"] == ("holds" if by_the_referee else "cannot tell")
    assert (AT_FAULT in ruling.summary) == by_the_referee


def test_a_referee_who_lifts_the_fog_for_one_player_is_convicted_by_that_receipt(audit, venue):
    with venue.battle(label="no fog for blue") as (blue, red):
        take_turns(blue)
        red.act(CONCEDE)
    ruling = audit(venue.case())
    assert (ruling.verdict, ruling.failing, ruling.places("receipts")) == ("failed", {"receipts"}, [4])
    assert ruling.standings == {"blue": "contradicts", "red": "agrees", "terms": "agrees"}
    ruling = audit(venue.case().only("red"))
    assert ruling.verdict == "upheld"
    assert "no usable receipt of blue" in ruling.says("receipts")


@pytest.mark.parametrize(
    "falsify",
    [
        lambda line: line["patch"].append({"op": "remove", "path": "/position/battle/units/3"}),
        lambda line: line["patch"].append({"op": "add", "path": "/hint", "value": "go north"}),
        lambda line: line["patch"].append({"op": "remove", "path": "/nothing"}),
        lambda line: line["facts"].pop(),
        lambda line: line["facts"].append({"fact": "walked", "unit": 9, "path": [[1, 1]]}),
        lambda line: line.update(view={"hint": "go north"}),
        lambda line: line.update(patch=7),
    ],
    ids=["a unit hidden", "a hint", "a misfit", "a fact less", "a fact more", "a second view", "no patch"],
)
def test_a_signed_line_with_too_much_or_too_little_convicts_the_referee(audit, honest, falsify):
    lines = honest.lines("blue")
    falsify(lines[6])
    ruling = audit(honest.only().told("blue", lines))
    assert (ruling.verdict, ruling.failing, ruling.places("receipts")) == ("failed", {"receipts"}, [6])


def test_a_secret_that_a_patch_shows_and_takes_back_is_not_cleared(audit, honest):
    lines = honest.lines("blue")
    lines[6]["patch"] += [{"op": "add", "path": "/hint", "value": "north"}, {"op": "remove", "path": "/hint"}]
    ruling = audit(honest.told("blue", lines))
    assert (ruling.verdict, ruling["receipts"]) == ("upheld", "cannot tell")


def test_the_operators_part_is_listed(audit, meddled):
    ruling = audit(meddled)
    assert (ruling.verdict, ruling.failing, ruling["proofs"]) == ("upheld", {"operator"}, "holds")
    assert ruling.places("operator") == [5, 6, 7, 8, 11]
    for words in "watched", "exported", '30.0 seconds: "a fire alarm"', "a lost laptop", "awards":
        assert words in ruling.says("operator")
    assert "a fire alarm" in ruling.says("clocks")
    assert [ruling.figures("clocks")[seat]["credited"] for seat in ("blue", "red")] == [30_000, 0]
    assert "for you to weigh" in ruling.summary


def test_whoever_takes_a_seat_by_a_new_invite_is_not_taken_for_its_first_holder(audit, meddled):
    ruling = audit(meddled.only("before", "red"))
    assert (ruling["proofs"], ruling.places("proofs")[0]) == ("cannot tell", 9)
    assert 9 in ruling.places("names")


def test_a_look_taken_out_of_the_log_is_shown_by_the_receipts(audit, meddled):
    lines = [line for line in meddled.log if line["type"] != "looked"]
    assert audit(meddled.with_log(refolded(lines)).only("red")).places("receipts") == [5]


def test_an_action_held_back_until_after_other_news_is_listed(audit, honest):
    lines = honest.lines()
    assert lines[7]["action"] == END_TURN
    lines.insert(7, {"type": "looked", "how": "watched", "ms": lines[7]["ms"], "reason": "curious"})
    assert "blue chose this at line 6" in audit(honest.with_log(refolded(lines)).only()).says("proofs")
