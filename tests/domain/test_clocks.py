"""Chess clocks. They belong to the core, and are tried here on a Sigil position in which `a` opens."""

import json

import pytest

import tactics
from tests.helpers import as_file, next_step, rechained, refused

DUEL = {
    "game": "sigil",
    "map": "b1 . . . b2\n. . . . .\n. . . . .\na1 . . . a2",
    "units": {name: {"hero": "Knight"} for name in ("a1", "a2", "b1", "b2")},
}
END_TURN, CONCEDE = {"do": "end_turn"}, {"do": "concede"}


def duel(opener=tactics):
    return opener.new("sigil", seed=1, options={"clock": 60}, scenario=DUEL)


def take_turn(match, unit, *, begin, end):
    match.act(unit[0], {"do": "activate", "unit": unit}, ms=begin)
    match.act(unit[0], END_TURN, ms=end)


def clock(match):
    return match.view()["clock"]


def test_a_seat_is_charged_from_getting_the_go_until_it_gives_it_up():
    match = duel()
    assert clock(match) == {"left": {"a": 60_000, "b": 60_000}, "running": "a", "since": 0}
    take_turn(match, "a1", begin=1_000, end=4_000)
    assert clock(match) == {"left": {"a": 56_000, "b": 60_000}, "running": "b", "since": 4_000}
    take_turn(match, "b1", begin=9_000, end=14_000)
    take_turn(match, "a2", begin=14_000, end=15_500)
    assert clock(match) == {"left": {"a": 54_500, "b": 50_000}, "running": "b", "since": 15_500}


def test_an_action_without_a_time_gets_that_of_the_last_event():
    match = duel()
    take_turn(match, "a1", begin=2_500, end=None)
    assert [line["ms"] for line in match.log() if line["type"] == "acted"] == [2_500, 2_500]


def test_the_last_millisecond_is_in_time():
    match = duel()
    take_turn(match, "a1", begin=0, end=59_999)
    assert (match.over, clock(match)["left"]["a"]) == (False, 1)


@pytest.mark.parametrize("ms", [64_000, 10**9])
@pytest.mark.parametrize(
    ("seat", "action"),
    [("b", {"do": "activate", "unit": "b1"}), ("b", CONCEDE), ("a", CONCEDE), ("a", END_TURN)],
)
def test_a_late_action_stores_the_time_out_and_is_then_refused(referee, tmp_path, seat, action, ms):
    match = duel(referee)
    take_turn(match, "a1", begin=0, end=4_000)
    events = match.events
    with refused("out_of_time"):
        match.act(seat, action, ms=ms)

    with tactics.Referee(tmp_path / "matches.db") as restarted:
        stored = restarted.match(match.id)
        timed_out, _seal = stored.log(after=events - 1)
        assert (timed_out["type"], timed_out["seat"], timed_out["ms"]) == ("timed_out", "b", 64_000)
        assert stored.result == {"winner": "a", "reason": "time"}
        assert clock(stored)["left"] == {"a": 56_000, "b": 0}
        assert tactics.replay(as_file(stored.log())).verdict == "verified"
    with refused("out_of_time" if seat == "b" else "match_over"):
        match.act(seat, action, ms=ms)
    assert match.events == events + 1


def test_an_accepted_request_gets_its_answer_even_when_repeated_too_late():
    match = duel()
    step = next_step(match)
    first = match.act(*step, request="one", ms=10)
    assert match.act(*step, request="one", ms=10**6) == first
    assert not match.over


@pytest.mark.parametrize("seat", "ab")
def test_conceding_is_charged_nothing(seat):
    match = duel()
    match.act(seat, CONCEDE, ms=30_000)
    assert match.result["reason"] == "conceded"
    assert (clock(match)["left"], clock(match)["running"]) == ({"a": 60_000, "b": 60_000}, None)


def test_time_cannot_run_backwards():
    match = duel()
    match.act(*next_step(match), ms=5_000)
    with refused("time_backwards"):
        match.act("a", END_TURN, ms=4_999)
    match.act("a", END_TURN, ms=5_000)
    assert clock(match)["left"]["a"] == 55_000


def test_a_refused_action_does_not_move_time_on():
    match = duel()
    with refused("not_your_go"):
        match.act("b", END_TURN, ms=50_000)
    take_turn(match, "a1", begin=1_000, end=2_000)
    assert clock(match)["left"]["a"] == 58_000


@pytest.mark.parametrize("ms", [-1, 1.5, "7", True, 2**53])
def test_a_time_is_a_whole_number_that_a_log_can_hold(ms):
    match = duel()
    with refused("bad_time"):
        match.act(*next_step(match), ms=ms)


@pytest.mark.parametrize("eyes", ["b", "watcher"])
def test_the_other_side_s_times_within_a_turn_are_not_shown(eyes):
    quick, slow = duel(), duel()
    for match, ms in (quick, 1_111), (slow, 7_777):
        match.act("a", {"do": "activate", "unit": "a1"}, ms=ms)
    assert quick.view(eyes) == slow.view(eyes)
    for match in quick, slow:
        match.act("a", END_TURN, ms=9_000)
    assert json.dumps(quick.log(eyes)) == json.dumps(slow.log(eyes))
    assert [line["ms"] for line in slow.log("a") if "ms" in line] == [7_777, 9_000]


def test_clocks_are_refolded_from_the_log(referee):
    match = duel()
    take_turn(match, "a1", begin=1_000, end=4_000)
    take_turn(match, "b1", begin=5_000, end=11_000)
    imported = referee.import_log(as_file(match.log()))
    assert clock(imported) == {"left": {"a": 56_000, "b": 53_000}, "running": "a", "since": 11_000}


@pytest.mark.parametrize("forgery", [{"ms": 59_999}, {"seat": "b"}])
def test_a_wrongful_time_out_diverges(forgery):
    match = duel()
    with refused("out_of_time"):
        match.act("a", CONCEDE, ms=60_000)
    *before, timed_out, seal = match.log()
    assert tactics.replay(as_file(rechained([*before, timed_out, seal]))).verdict == "verified"
    report = tactics.replay(as_file(rechained([*before, timed_out | forgery, seal])))
    assert (report.verdict, report.at) == ("diverged", timed_out["n"])


@pytest.mark.parametrize("ms", [999, 3_000, 60_000], ids=["backwards", "charged less", "too late"])
def test_a_forged_time_diverges(ms):
    match = duel()
    take_turn(match, "a1", begin=1_000, end=4_000)
    *before, ended, seal = match.log()
    report = tactics.replay(as_file(rechained([*before, ended | {"ms": ms}, seal])))
    assert (report.verdict, report.at) == ("diverged", ended["n"])


def test_without_a_clock_nobody_runs_out_of_time():
    match = tactics.new("sigil", options={"clock": "off"}, scenario=DUEL)
    take_turn(match, "a1", begin=0, end=10**12)
    assert (match.over, clock(match)) == (False, None)


@pytest.mark.parametrize("seconds", [0, -5, 1.5, "soon", True, 10**9])
def test_a_clock_is_whole_seconds_or_off(seconds):
    with pytest.raises(tactics.BadInput, match="clock"):
        tactics.new("sigil", options={"clock": seconds})


class TestTheSetupClock:
    def opened(self, game, **options):
        return tactics.new(game, seed=1, options={"clock": 600, "setup_clock": 30} | options)

    def choose(self, match, seat, ms):
        match.act(seat, match.actions(seat)[0], ms=ms)

    def test_runs_for_both_while_teams_are_chosen_and_each_is_shown_its_own(self):
        match = self.opened("versus")
        assert [match.view(seat)["clock"]["running"] for seat in match.seats] == ["blue", "red"]
        self.choose(match, "blue", 4_000)
        assert match.view("blue")["clock"] == {
            "left": {"blue": 26_000, "red": 30_000},
            "running": "red",
            "since": 0,
        }

    def test_gives_way_to_a_full_clock(self):
        match = self.opened("versus")
        self.choose(match, "red", 4_000)
        self.choose(match, "blue", 29_999)
        assert clock(match) == {"left": {"blue": 600_000, "red": 600_000}, "running": "blue", "since": 29_999}
        match.act("blue", END_TURN, ms=100_000)
        assert tactics.replay(as_file(match.log())).verdict == "verified"

    def test_needs_no_clock_after_it(self):
        match = self.opened("versus", clock="off")
        for seat in match.seats:
            self.choose(match, seat, 1_000)
        match.act("blue", END_TURN, ms=10**9)
        assert (match.over, clock(match)) == (False, None)

    @pytest.mark.parametrize("staller", ["blue", "red"])
    def test_missing_it_aborts_the_match(self, staller):
        match = self.opened("versus")
        self.choose(match, {"blue": "red", "red": "blue"}[staller], 1_000)
        with refused("out_of_time"):
            self.choose(match, staller, 30_000)
        *_, timed_out, _ = log = match.log()
        assert match.result == {"winner": None, "reason": "aborted"}
        assert (timed_out["type"], timed_out["seat"], timed_out["ms"]) == ("timed_out", staller, 30_000)
        assert tactics.replay(as_file(log)).verdict == "verified"

    def test_covers_all_of_a_seats_picks_in_the_draft(self):
        match, spent, ms = self.opened("sigil"), {"a": 0, "b": 0}, 0
        while spent[seat := match.to_act[0]] < 20_000:
            spent[seat], ms = spent[seat] + 10_000, ms + 10_000
            self.choose(match, seat, ms)
        with refused("out_of_time"):
            self.choose(match, seat, ms + 10_000)
        assert match.result == {"winner": None, "reason": "aborted"}

    @pytest.mark.parametrize("seconds", [0, -1, "soon", True])
    def test_is_seconds_or_off(self, seconds):
        with pytest.raises(tactics.BadInput, match="setup_clock: expected off"):
            self.opened("versus", setup_clock=seconds)
