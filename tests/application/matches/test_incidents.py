"""When rules code raises, nothing is stored, the match goes on, and the operator gets a file."""

import json
import stat
from importlib.metadata import version

import pytest

import tactics
from tactics.games.sigil.game import Sigil
from tests.helpers import as_file, next_step, play, refused, unsigned

FAULT = "the top card is Fireball"


@pytest.fixture(params=["in memory", "stored"])
def new(request, referee):
    return tactics.new if request.param == "in memory" else referee.new


@pytest.fixture
def fail():
    """Makes a method of the rules raise after it has done its work, until `fail.undo()`."""

    def fail(method, error=None, when=lambda *arguments: True):
        original = getattr(Sigil, method)

        def faulty(*arguments):
            value = original(*arguments)
            if when(*arguments):
                raise error or ZeroDivisionError(FAULT)
            return value

        patch.setattr(Sigil, method, faulty)

    with pytest.MonkeyPatch.context() as patch:
        fail.undo = patch.undo
        yield fail


def everything(match):
    return match.log(), match.view("a"), match.view("b")


@pytest.mark.parametrize("method", ["check", "apply", "witness", "result", "checksum_values"])
@pytest.mark.slow
def test_nothing_is_stored_and_the_match_goes_on(new, fail, method):
    match, untroubled = (play(new("sigil", seed=3), 9) for _ in range(2))
    before, last_pick = everything(match), next_step(match)  # it deals the cards, so dice are rolled
    fail(method)
    with pytest.raises(tactics.Incident):
        match.act(*last_pick, request="once")
    fail.undo()

    assert everything(match) == before
    assert match.act(*last_pick, request="once") == untroubled.act(*last_pick, request="once")
    assert tactics.replay(as_file(play(match, 5).log())).verdict == "verified"


def test_the_file_holds_the_log_the_action_the_error_and_the_release(new, fail, home):
    match = play(new("sigil", seed=3), 12)
    log, (seat, action) = match.log(), next_step(match)
    fail("apply")
    with pytest.raises(tactics.Incident) as raised:
        match.act(seat, action)
    fail.undo()

    path = raised.value.path
    incident = json.loads(path.read_text())
    assert list((home / "incidents").iterdir()) == [path]
    assert (incident["seat"], incident["action"], incident["release"]) == (seat, action, version("tactics"))
    assert f"ZeroDivisionError: {FAULT}" in incident["error"]
    assert "Traceback" in incident["error"]
    assert incident["log"] == unsigned(log)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600, "it holds the match's secrets"


@pytest.mark.parametrize(
    "error",
    [KeyError(FAULT), tactics.Refusal("late", FAULT), tactics.BadInput(FAULT), ValueError(f"{FAULT} \udcff")],
    ids=["an ordinary error", "a refusal that comes too late", "one of our own errors", "unprintable"],
)
def test_the_seat_is_not_told_the_error_since_it_could_name_a_secret(fail, error):
    match = tactics.new("sigil")
    fail("apply", error)
    with pytest.raises(tactics.Incident) as raised:
        match.act(*next_step(match))
    assert FAULT not in str(raised.value)
    assert FAULT in raised.value.path.read_text()


def test_a_failure_in_a_bot_s_reply_takes_back_the_action_that_it_answered(new, fail):
    match = new("sigil", seed=3, bots={"b": "greedy"})
    before = everything(match)
    fail("apply", when=lambda game, state, seat, action, context: seat == "b")
    with pytest.raises(tactics.Incident):
        match.act(*next_step(match))
    fail.undo()
    assert everything(match) == before


def test_a_failure_in_a_time_out_stores_nothing(new, fail):
    match = play(new("sigil", seed=3, options={"clock": 1}), 10)
    before, step = everything(match), next_step(match)
    fail("checksum_values")
    with pytest.raises(tactics.Incident):
        match.act(*step, ms=5_000)
    fail.undo()
    assert everything(match) == before
    with refused("out_of_time"):
        match.act(*step, ms=5_000)


def test_an_interrupt_is_no_incident_and_leaves_no_half_played_action(new, fail, home):
    match = new("sigil", seed=3)
    before = everything(match)
    fail("apply", KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        match.act(*next_step(match))
    fail.undo()
    assert everything(match) == before
    assert not (home / "incidents").exists()


def test_a_refusal_is_no_incident(home):
    with refused("not_your_go"):
        tactics.new("sigil").act("b", {"do": "end_turn"})
    assert not (home / "incidents").exists()


def test_the_match_goes_on_even_if_the_file_cannot_be_written(fail, home):
    home.mkdir()
    (home / "incidents").write_text("in the way")
    match = tactics.new("sigil")
    fail("apply")
    with pytest.raises(tactics.Incident, match="Can't write") as raised:
        match.act(*next_step(match))
    fail.undo()
    assert raised.value.path is None
    assert play(match, 1).events == 4


def test_rules_that_fail_while_bots_play_leave_an_incident(monkeypatch):
    def fail(state):
        raise KeyError("a fault in deployment")

    monkeypatch.setattr("tactics.domain.sigil.actions.deploy", fail)
    with pytest.raises(tactics.Incident, match="bots played") as caught:
        tactics.new("sigil", bots={"a": "random", "b": "random"})
    kept = json.loads(caught.value.path.read_text())
    assert "a fault in deployment" in kept["error"]
    assert [line["type"] for line in kept["log"]].count("acted") == 9  # the tenth pick deploys
