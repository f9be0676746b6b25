"""Changes made by somebody who redoes the chain and takes the signature off."""

import pytest

from tests.application.logs.handling import (
    ACTIVATE,
    ATTACK,
    CONCEDE,
    GONE,
    JOIN_A,
    JOIN_B,
    MOVE,
    OPENED,
    SEAL,
    altered,
    edited,
    jsonl,
    judge,
    places,
    play_duel,
    ruling,
    value_at,
)
from tests.application.logs.outsider import rechained

DAMAGE = (ATTACK, "facts", 1, "amount")


def forged(lines, place, value):
    return rechained(edited(lines, place, value))


def test_redoing_the_chain_changes_nothing_by_itself(duel):
    report = judge(rechained(duel))
    assert (report.verdict, report.signer, report.trusted) == ("verified", None, False)


@pytest.mark.parametrize(
    ("place", "field", "recorded", "recomputed"),
    [
        (DAMAGE, "facts[1].amount", 77, 2),
        ((MOVE, "facts", 0, "to", 0), "facts[0].to[0]", True, 1),
        ((ATTACK, "facts", 0, "arc"), "facts[0].arc", "rear", "front"),
        ((SEAL, "result", "winner"), "result.winner", "b", "a"),
        ((SEAL, "result"), "result", None, {"winner": "a", "reason": "conceded"}),
    ],
)
def test_the_report_names_the_line_the_field_and_both_values(duel, place, field, recorded, recomputed):
    report = judge(forged(duel, place, recorded))
    assert (report.verdict, report.at, report.result) == ("diverged", place[0], None)
    assert (report.field, report.recorded, report.recomputed) == (field, recorded, recomputed)


def test_the_command_says_the_same_in_words(duel, cli, tmp_path):
    (tmp_path / "forged.jsonl").write_bytes(jsonl(forged(duel, DAMAGE, 77)))
    run = cli("replay", "forged.jsonl")
    assert run.status == 1
    for part in "diverged", f"n={ATTACK}", "facts[1].amount", " 77", " 2":
        assert part in run.out


@pytest.mark.parametrize("n", range(JOIN_A, SEAL))
def test_an_edited_check(duel, n):
    report = judge(forged(duel, (n, "check"), "0" * 16))
    assert (report.verdict, report.at, report.field) == ("diverged", n, "check")
    assert (report.recorded, report.recomputed) == ("0" * 16, duel[n]["check"])


def test_every_part_of_every_fact_is_compared(duel):
    for place in places(duel):
        if len(place) > 2 and place[1] in ("facts", "result"):
            for value in altered(value_at(duel, place)), GONE:
                assert ruling(forged(duel, place, value)) == ("diverged", place[0]), place


def test_facts_keep_their_order(duel):
    assert ruling(forged(duel, (ATTACK, "facts"), duel[ATTACK]["facts"][::-1])) == ("diverged", ATTACK)


def test_a_field_that_the_rules_never_wrote_is_named_even_if_null(duel):
    assert ruling(forged(duel, (ATTACK, "facts", 1, "critical"), None)) == ("diverged", ATTACK)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        pytest.param((MOVE, "action", "to"), [2, 1], id="another legal move"),
        pytest.param((MOVE, "action", "to"), [0, 0], id="an illegal move"),
        pytest.param((MOVE, "action"), {"do": "teleport"}, id="an unknown action"),
        pytest.param((MOVE, "seat"), "b", id="the other seat"),
        pytest.param((MOVE, "seat"), "watcher", id="no seat"),
        pytest.param((MOVE, "ms"), 999, id="time running backwards"),
        pytest.param((JOIN_B, "seat"), "a", id="a seat taken twice"),
    ],
)
def test_an_edited_input_no_longer_gives_its_witness(duel, place, value):
    assert ruling(forged(duel, place, value)) == ("diverged", place[0])


def test_lines_out_of_their_turn(duel):
    assert ruling(rechained(duel[:ACTIVATE] + duel[MOVE:])) == ("diverged", ACTIVATE)
    assert ruling(rechained(duel[:JOIN_B] + duel[ACTIVATE:])) == ("diverged", JOIN_B)
    assert ruling(rechained([duel[OPENED], *duel])) == ("diverged", 1)
    assert ruling(rechained([*duel[:SEAL], *duel[CONCEDE:]])) == ("diverged", SEAL)


def test_a_running_match_cannot_be_given_a_winner():
    running = play_duel(finish=False).log()
    assert (judge(running).verdict, judge(running).result) == ("verified", None)
    report = judge(forged(running, (-1, "result"), {"winner": "b", "reason": "time"}))
    assert (report.verdict, report.field, report.recomputed) == ("diverged", "result", None)


@pytest.mark.parametrize("place", [(OPENED, "secret"), (JOIN_A, "nonce"), (JOIN_B, "nonce")])
def test_other_dice_show_at_the_deal(whole, place):
    tenth_pick = JOIN_B + 10
    assert ruling(forged(whole, place, altered(value_at(whole, place)))) == ("diverged", tenth_pick)


def test_the_first_divergence_is_the_one_reported(duel):
    assert ruling(forged(edited(duel, DAMAGE, 77), (MOVE, "check"), "")) == ("diverged", MOVE)


def test_a_later_break_in_the_chain_wins(duel):
    assert ruling(edited(forged(duel, DAMAGE, 77), (CONCEDE, "ms"), 5000)) == ("tampered", CONCEDE)


def test_a_signature_left_on_wins_too(duel):
    lines = edited(forged(duel, DAMAGE, 77), (SEAL, "signature"), duel[SEAL]["signature"])
    assert ruling(lines) == ("tampered", SEAL)


def test_cutting_the_file_does_not_hide_a_divergence(duel):
    lines = forged(duel, DAMAGE, 77)
    assert ruling(lines[:SEAL]) == ruling(jsonl(lines)[:-20]) == ("diverged", ATTACK)
