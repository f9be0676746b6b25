"""The option `increment`."""

import pytest

import tactics


def left(match, seat):
    return match.view(seat)["clock"]["left"][seat]


def test_a_turn_earns_it_once_and_a_draft_earns_nothing(tmp_path):
    match = tactics.new("sigil", seed=1, options={"clock": 60, "increment": 5})
    while not match.view()["position"]["round"]:
        match.act(seat := match.to_act[0], match.actions(seat)[0])
    [seat] = match.to_act
    match.act(seat, match.actions(seat)[0], ms=1000)  # activates a unit
    assert left(match, "a") == left(match, "b") == 60_000
    match.act(seat, {"do": "end_turn"}, ms=2000)
    assert left(match, seat) == 60_000 - 2000 + 5000
    assert match.view(seat)["options"]["increment"] == 5
    match.export(tmp_path / "log.jsonl")
    assert (match.log()[0]["format"], tactics.replay(tmp_path / "log.jsonl").verdict) == (2, "verified")


def test_by_default_a_turn_ends_as_the_go_passes_on(plugins):
    plugins.example("nim")
    match = tactics.new("nim", options={"clock": 10, "increment": 2})
    match.act("a", match.actions("a")[0], ms=500)
    assert (left(match, "a"), left(match, "b")) == (11_500, 10_000)


@pytest.mark.parametrize("none", [0, "off"])
def test_none_leaves_the_log_as_it_was(none):
    logs = [
        tactics.new("sigil", seed=1, options={"clock": 60} | more).log() for more in ({}, {"increment": none})
    ]
    assert logs[0] == logs[1]


def test_it_needs_a_clock():
    with pytest.raises(tactics.BadInput, match="set a clock too"):
        tactics.new("sigil", options={"clock": "off", "increment": 5})
