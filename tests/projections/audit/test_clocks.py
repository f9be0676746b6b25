"""Disputes about time."""

import pytest

from tactics.projections.signatures import action_text
from tests.projections.audit.cases import END_TURN, STRANGER, refolded
from tests.projections.audit.conftest import take_turns
from tests.server.dishonest_referee import JUMP


@pytest.fixture
def timed(audit, honest):
    """Rules on a battle of 600 seconds a side that begins at 0, from (seat, ms, claim) and credits."""

    def rule(*events):
        lines = honest.lines()[:5]
        lines[1]["key"] = lines[2]["key"] = STRANGER.public
        for line in lines[1:]:
            line["ms"] = 0
        for event in events:
            if isinstance(event, tuple):
                seat, ms, took = event
                event = {"type": "acted", "seat": seat, "ms": ms, "action": END_TURN, "proof": {"took": took}}
            lines.append(event)
        for n, line in ((n, line) for n, line in enumerate(lines) if line["type"] == "acted"):
            line["request"], proof = str(n), line["proof"] | {"n": n, "hash": "0" * 64}
            text = action_text(lines[0]["match"], line["seat"], str(n), line["action"], proof)
            line["proof"] = proof | {"value": STRANGER.signature(text)["value"]}
        return audit(honest.with_log(refolded(lines)).only())

    return rule


def downtime(seat, ms, amount):
    return {"type": "credited", "seat": seat, "ms": ms, "amount": amount, "by": "server", "reason": "down"}


def test_the_time_charged_stands_beside_the_time_claimed(timed):
    ruling = timed(("blue", 4000, 3900), ("red", 11_000, 6800), ("blue", 12_000, 1000))
    assert ruling["clocks"] == "holds"
    assert ruling.figures("clocks") == {
        "blue": {"charged": 5000, "claimed": 4900, "credited": 0},
        "red": {"charged": 7000, "claimed": 6800, "credited": 0},
    }


def test_conceding_is_charged_nothing(audit, honest):
    began, only_action = honest.log[5:7]
    arrived = only_action["ms"] - only_action.get("waited", 0)
    assert audit(honest).figures("clocks")["red"]["charged"] == max(0, arrived - began["ms"])


@pytest.mark.parametrize("claim", [3000, 64_000], ids=["chosen before it", "chosen after it"])
def test_downtime_accuses_nobody(timed, claim):
    ruling = timed(downtime("blue", 63_000, 60_000), ("blue", 64_000, claim))
    assert (ruling["clocks"], ruling["operator"], ruling.places("clocks")) == ("holds", "holds", [5])


@pytest.mark.parametrize(
    "credits",
    [
        [downtime("blue", 5000, 5001)],
        [downtime("red", 5000, 1000)],
        [downtime("blue", 5000, 3000), downtime("blue", 5500, 3000)],
    ],
    ids=["longer than the go", "to a stopped clock", "twice"],
)
def test_a_gift_of_time_cannot_pass_for_downtime(timed, credits):
    assert timed(*credits).failing == {"clocks", "operator"}


def test_a_little_added_to_every_action_is_not_cleared(timed):
    ruling = timed(*((("blue", "red")[turn % 2], 1900 * (turn + 1), 0) for turn in range(63)))
    assert ruling["clocks"] == "cannot tell"
    assert "Little by little, blue was charged 60.8 s more" in ruling.says("clocks")
    assert "Little by little, red" not in ruling.says("clocks")


def test_an_honest_time_out_holds_and_says_whose_word_it_rests_on(audit, timed_out):
    ruling = audit(timed_out)
    assert (ruling.verdict, ruling.failing, ruling["clocks"]) == ("upheld", set(), "holds")
    assert "blue ran out of time, after 1.0 s" in ruling.says("clocks")
    assert "no other witness" in ruling.says("clocks")


def test_an_early_time_out_fails(audit, timed_out):
    lines = timed_out.lines()
    lines[5]["ms"] -= 1
    ruling = audit(timed_out.with_log(lines).only())
    assert (ruling.verdict, ruling.failing, ruling.places("clocks")) == ("failed", {"rules", "clocks"}, [5])


@pytest.mark.parametrize("witness", ["blue", "red"])
def test_a_time_out_put_in_the_place_of_an_action_fails_by_either_receipt(audit, honest, witness):
    lines = [*honest.log[:7], {"type": "timed_out", "seat": "blue", "ms": honest.log[6]["ms"] + 600_000}]
    ruling = audit(honest.with_log(refolded(lines)).only(witness))
    assert (ruling.verdict, ruling.failing) == ("failed", {"receipts", "clocks"})


def test_times_inflated_afterwards_fail_by_the_receipt(audit, honest):
    lines = honest.lines()
    for line in lines[5:9]:
        line["ms"] += 100_000
    assert audit(honest.with_log(refolded(lines)).only("blue")).failing == {"receipts", "clocks"}


def test_a_time_out_by_a_fast_clock_is_not_cleared(audit, venue):
    with venue.battle(clock=60, label="fast clock") as (blue, red):
        take_turns(blue, red, blue, red)
    assert red.result == {"winner": "red", "reason": "time"}
    ruling = audit(venue.case())
    assert (ruling["clocks"], ruling.failing) == ("cannot tell", set())
    assert ruling.figures("clocks")["blue"]["charged"] == 2 * JUMP
    assert "blue was charged 25.0 s here" in ruling.says("clocks")
