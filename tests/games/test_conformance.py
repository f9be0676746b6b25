"""Our games and the examples pass `tactics game check`, and what it leaves out.

That is stored matches, seat logs, junk for actions, scenarios, bots and the published schemas.
"""

import json
import tempfile
from collections.abc import Sequence
from contextlib import nullcontext
from math import ceil
from pathlib import Path
from random import Random
from typing import NamedTuple

import jsonpatch
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from jsonschema import Draft202012Validator

import tactics
from tactics.application.conformance import determinism
from tactics.application.conformance.suite import check_game
from tactics.application.content.json_schemas import schema
from tactics.application.content.registry import GAMES
from tactics.application.verification.replay import open_replay, replay_events
from tactics.projections.views import view
from tests.helpers import as_file, refused, unsigned

CLOSE_QUARTERS = {
    "game": "versus",
    "map": """
        . . . . . . . . . . . R
        . . . . . f . . . . . .
        . W h . T . . w w . . .
        M . . . . P . w . . . .
        . A f . . . t . . . . .
    """,
    "units": {
        "W": {"hero": "Warrior", "level": 30, "ascension": "Duelist"},
        "A": {"hero": "Ranger", "level": 30, "ascension": "Trapper"},
        "M": {"hero": "Mage", "level": 30, "ascension": "Pyromancer"},
        "T": {"hero": "Tank", "level": 30, "ascension": "Guardian", "side": "red"},
        "P": {"hero": "Assassin", "level": 30, "ascension": "Phantom", "side": "red"},
        "R": {"hero": "Gunslinger", "level": 30, "ascension": "Outlaw", "side": "red"},
    },
}


class Trial(NamedTuple):
    """How one game is tried. The limits are for games whose positions are large, and so slow to list."""

    setups: Sequence[dict] = ({},)
    """Each holds keyword arguments of `tactics.new`, under which the match has an end."""
    pace: int = 0
    """The ms that each first listed action takes, for a game in which only the clock ends idle play."""
    longest: int = 20_000
    """Random play stops at this many events."""
    sample: int | None = None
    """How many listed actions of each kind are tried at a position."""
    runs: int = 4
    burst: int = 30
    """With `runs`, the state machine's budget: the most legal actions in one of its steps."""


def under(*options):
    return [{"options": each} for each in options]


TRIALS = {
    "sigil": Trial(
        under(
            {"round_limit": 2},
            {"round_limit": 1, "clock": 600, "roster": 9, "high_ground": []},
            {"suite": "full", "card_damage": "attack", "sigil_cost": "turn", "draw": "active", "clock": 60},
            {
                "dead_owner": "locked",
                "mission": 1,
                "team": ["Knight", "Berserker", "Assassin", "Ranger", "Mage"],
            },
        ),
        longest=150,
        sample=4,
        runs=2,
        burst=20,
    ),
    "versus": Trial(
        [*under({"clock": 15}), {"scenario": CLOSE_QUARTERS, "options": {"clock": 60}}],
        pace=2_000,
        longest=40,
        sample=2,
        runs=2,
        burst=6,
    ),
    "climb": Trial(
        [*under({"floors": 1}), {"scenario": "floor-1", "options": {"clock": 60}}],
        longest=60,
        sample=2,
        runs=2,
        burst=10,
    ),
    "nim": Trial(runs=2, burst=3),
    "liars_dice": Trial(under({"players": 3}), sample=4, runs=2, burst=10),
    "grid": Trial(longest=40, sample=2, runs=1, burst=10),
}
EXAMPLES = {"nim": "nim", "liars_dice": "liars-dice", "grid": "grid"}


def trial(game):
    return TRIALS.get(game, Trial())


SETUPS = [
    pytest.param(game, setup, id=f"{game}-{number}")
    for game in dict.fromkeys([*GAMES, *EXAMPLES])
    for number, setup in enumerate(trial(game).setups)
]
every_setup = pytest.mark.parametrize(("game", "setup"), SETUPS)

CONCEDE, UNDO = {"do": "concede"}, {"do": "undo"}

junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)
choices = st.integers(0, 2**32).map(Random)


@pytest.fixture(autouse=True)
def _installed(game, plugins):
    if game not in GAMES:
        plugins.example(EXAMPLES[game])


def eyes(match):
    return [*match.seats, "watcher"]


def views(match):
    return {seat: match.view(seat) for seat in eyes(match)}


def by_kind(listed):
    kinds = {}
    for action in listed:
        kinds.setdefault(action["do"], []).append(action)
    return list(kinds.values())


def sampled(game, listed, chance):
    most = trial(game).sample or len(listed)
    return [action for kind in by_kind(listed) for action in chance.sample(kind, min(most, len(kind)))]


def random_step(match, chance):
    """A seat to act, and any listed action of its but conceding. Each kind is as likely as another."""
    seat = chance.choice(match.to_act)
    return seat, chance.choice(chance.choice(by_kind(match.actions(seat)[:-1])))


def time_is_up(match, ms):
    clock = match.view()["clock"]
    return bool(clock and clock["running"]) and ms >= clock["since"] + clock["left"][clock["running"]]


def rebuilt_view(seat_log):
    """With a patch library of others' making, as a client would do it."""
    first, *rest = seat_log
    return jsonpatch.apply_patch(first["view"], [step for line in rest for step in line.get("patch", [])])


class Play(RuleBasedStateMachine):
    """One stored match, under players who mean well only some of the time."""

    def __init__(self, game, setup, folder):
        super().__init__()
        self.game, self.setup = game, setup
        self.db = Path(tempfile.mkdtemp(dir=folder)) / "matches.db"
        self.referee = tactics.Referee(self.db)
        self.ms = 0
        self.told = {}
        self.checked_at = None

    def teardown(self):
        self.referee.close()

    @initialize(seed=st.integers(0, 2**32), head_start=st.sampled_from([1.5, 0.4, 0]))
    def open(self, seed, head_start):
        self.match = self.referee.new(self.game, seed=seed, **self.setup)
        self.play_on(Random(seed), head_start)

    def running(self):
        return not self.match.over

    def time_is_up(self):
        return time_is_up(self.match, self.ms)

    def attempt(self, seat, action):
        """Whether the action was accepted. If not, it left no trace but a time-out that was due."""
        match = self.match
        events, before, due = match.events, views(match), self.time_is_up()
        try:
            match.act(seat, action, ms=self.ms)
        except tactics.Refusal as error:
            refusal = error
        else:
            assert not due
            assert match.events == events + 1
            return True
        assert refusal.code.isidentifier()
        assert refusal.message
        if refusal.code == "out_of_time":
            assert due
            assert [line["type"] for line in match.log(after=events - 1)] == ["timed_out", "sealed"]
        else:
            assert (match.events, views(match)) == (events, before)
        assert self.referee.matches()[-1]["events"] == match.events
        return False

    @precondition(running)
    @rule(chance=choices, share=st.sampled_from([0.4, 0.01, 1]))
    def play_on(self, chance, share):
        count = ceil(share * trial(self.game).burst)
        while count and self.running() and not self.time_is_up():
            self.match.act(*random_step(self.match, chance), ms=self.ms)
            count -= 1
        if self.running() and self.time_is_up():
            assert not self.attempt(*random_step(self.match, chance))
            assert self.match.result["reason"] == "time"

    @precondition(lambda self: self.running() and not self.time_is_up())
    @rule(chance=choices)
    def move_and_undo(self, chance):
        seat = chance.choice(self.match.to_act)
        if moves := [action for action in self.match.actions(seat) if action["do"] == "move"]:
            assert self.attempt(seat, chance.choice(moves))
        listed = UNDO in self.match.actions(seat)
        assert self.attempt(seat, UNDO) == listed

    @rule(chance=choices, action=junk)
    def send_junk(self, chance, action):
        assert not self.attempt(chance.choice(self.match.seats), action)

    @precondition(running)
    @rule(chance=choices, value=junk)
    def spoil_a_legal_action(self, chance, value):
        """The result may happen to be legal. Then it must replay like any other."""
        seat, action = random_step(self.match, chance)
        key = chance.choice([*action, "extra"])
        self.attempt(seat, action | {key: value})
        self.attempt(seat, {other: action[other] for other in action if other != key})

    @precondition(running)
    @rule(chance=choices)
    def act_out_of_turn(self, chance):
        _, action = random_step(self.match, chance)
        for seat in self.match.seats:
            if seat not in self.match.to_act:
                assert not self.attempt(seat, action)

    @precondition(lambda self: self.match.over)
    @rule(chance=choices)
    def act_after_the_end(self, chance):
        assert not self.attempt(chance.choice(self.match.seats), CONCEDE)

    @rule(ms=st.sampled_from([1, 900, 7_000, 45_000]))
    def let_time_pass(self, ms):
        self.ms += ms

    @rule()
    def reload(self):
        before = views(self.match), self.match.log()
        self.referee.close()
        self.referee = tactics.Referee(self.db)
        self.match = self.referee.match(self.match.id)
        assert (views(self.match), self.match.log()) == before

    @precondition(running)
    @rule(seed=st.integers(0, 9))
    def save_and_load(self, seed):
        """Play goes on in the loaded match. A game with secrets saves only a view, which doesn't load."""
        save, seat = self.db.with_suffix(".save"), self.match.seats[0]
        before = self.match.view(seat)
        self.match.save(save, seat)
        if len(self.match.seats) > 1:
            with pytest.raises(tactics.BadInput, match="not played on"):
                self.referee.load(save)
            return
        self.match = self.referee.load(save, seed=seed, options=before["options"])
        assert self.match.view(seat)["position"] == before["position"]
        self.told, self.checked_at, self.ms = {}, None, 0

    @rule(chance=choices)
    def resume_a_seat_log(self, chance):
        seat = chance.choice(eyes(self.match))
        whole = self.match.log(seat)
        cursor = chance.randrange(len(whole))
        assert self.match.log(seat, after=cursor) == whole[cursor + 1 :]

    @invariant()
    def logs_agree_with_the_live_match(self):
        """`attempt` has shown that nothing changes without an event, so each event is checked once."""
        match = self.match
        if self.checked_at == match.events:
            return
        self.checked_at = match.events
        live = views(match)

        replay = open_replay(as_file(match.log()))
        report = replay.report()
        assert (report.verdict, report.events, report.result) == ("verified", match.events, match.result)
        assert {seat: view(replay.log.match, seat) for seat in live} == live

        for seat in live:
            lines, earlier = unsigned(match.log(seat)), self.told.get(seat, [])
            assert rebuilt_view(lines) == live[seat]
            assert lines[: len(earlier)] == earlier, "a seat log only ever grows"
            self.told[seat] = lines

    @invariant()
    def action_lists_keep_their_order(self):
        match = self.match
        assert bool(match.to_act) != match.over
        for seat in eyes(match):
            listed = match.actions(seat)
            if seat in match.to_act:
                assert listed[0] not in (CONCEDE, UNDO)
                assert listed.index(CONCEDE) == len(listed) - 1
            else:
                assert listed == []


@every_setup
@pytest.mark.slow
def test_any_mix_of_legal_and_illegal_play_keeps_the_promises(game, setup, tmp_path):
    # No shrinking: it would take minutes, and a failure's twenty steps are short enough to read.
    budget = settings(max_examples=trial(game).runs, stateful_step_count=20, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Play(game, setup, tmp_path), settings=budget)


@pytest.mark.parametrize(("game", "setup"), [each for each in SETUPS if "scenario" not in each.values[1]])
@pytest.mark.slow
def test_the_game_passes_its_checks(game, setup, monkeypatch):
    monkeypatch.setattr(determinism, "PROCESSES", 2)
    outcomes = check_game(game, setup.get("options"), matches=1)
    unpassed = {each.check: each for each in outcomes if each.status != "passed"}
    if game == "nim":
        assert unpassed.pop("secrets").status == "skipped"
    assert not unpassed


@pytest.mark.parametrize(("game", "setup"), [each for each in SETUPS if "scenario" in each.values[1]])
@pytest.mark.slow
def test_every_listed_action_is_accepted_in_a_scenario(game, setup):
    """At positions all through a match, each entry is played on a refold of its own."""
    match, chance, tried = tactics.new(game, seed=11, **setup), Random(11), set()
    while not match.over and match.events < trial(game).longest:
        seat, action = random_step(match, chance)
        listed = match.actions(seat)
        if {each["do"] for each in listed} - tried or chance.random() < 0.05:
            lines = match.log()
            for each in sampled(game, listed, chance):
                *_, (fork, _) = replay_events(lines)
                fork.act(seat, each, fork.ms, "fork")
                assert fork.version == match.events
                tried.add(each["do"])
        match.act(seat, action)
    assert tried >= {"move", "end_turn", "concede"}


@every_setup
@pytest.mark.slow
def test_always_taking_the_first_action_ends_the_match(game, setup):
    match, pace = tactics.new(game, seed=3, **setup), trial(game).pace
    while not match.over and match.events < 20_000:
        seat = match.to_act[0]
        ms = pace * match.events
        with refused("out_of_time") if time_is_up(match, ms) else nullcontext():
            match.act(seat, match.actions(seat)[0], ms=ms)
    assert match.over
    assert match.result["reason"] != "conceded"


@every_setup
@pytest.mark.parametrize("bot", ["greedy", "random"])
@pytest.mark.slow
def test_bots_finish_matches_whose_logs_verify(game, setup, bot):
    seats = tactics.new(game, **setup).seats
    match = tactics.new(game, seed=5, **setup, bots=dict.fromkeys(seats, bot))
    assert match.over
    assert match.result["reason"] != "conceded"
    for seat, verdict in [(None, "verified"), *((seat, "intact") for seat in eyes(match))]:
        report = tactics.replay(as_file(match.log(seat)))
        assert (report.verdict, report.result, report.trusted) == (verdict, match.result, True)


@pytest.mark.parametrize("game", GAMES)
class TestEveryGame:
    @pytest.fixture
    def match(self, game):
        """Some way into play, and still running."""
        match, chance = tactics.new(game, seed=2), Random(2)
        for _ in range(trial(game).burst):
            match.act(*random_step(match, chance))
        return match

    def test_any_seat_may_concede_and_then_nothing_is_accepted(self, game):
        for seat in GAMES[game].seats:
            match = tactics.new(game)
            match.act(seat, CONCEDE)
            rival = next((other for other in match.seats if other != seat), None)
            assert match.result == {"winner": rival, "reason": "conceded"}
            with refused("match_over"):
                match.act(seat, CONCEDE)

    @pytest.mark.slow
    def test_a_seat_log_resumes_from_every_cursor(self, match):
        match.act(match.seats[0], CONCEDE)
        for seat in match.seats:
            whole = match.log(seat)
            assert [line["n"] for line in whole] == list(range(len(whole)))
            for cursor in range(-1, len(whole) + 1):
                assert match.log(seat, after=cursor) == whole[cursor + 1 :]

    def test_a_seat_log_holds_nothing_of_the_full_log_s_chain(self, match):
        full = match.log()
        witnesses = [line[key] for line in full for key in ("hash", "check") if key in line]
        for seat in eyes(match):
            told = json.dumps(match.log(seat))
            assert not [each for each in witnesses if each in told]

    @pytest.mark.slow
    def test_nobody_gets_the_dice_secret_before_the_end(self, match):
        secret = match.log()[0]["secret"]
        seat = match.to_act[0]
        answer = match.act(seat, match.actions(seat)[0])
        known = [answer, *([match.view(each), match.actions(each), match.log(each)] for each in eyes(match))]
        assert secret not in json.dumps(known)

        match.act(seat, CONCEDE)
        for each in eyes(match):
            assert match.view(each)["dice"]["secret"] == secret
            assert rebuilt_view(match.log(each))["dice"]["secret"] == secret


@every_setup
@pytest.mark.slow
def test_views_actions_and_logs_fit_the_published_schemas(game, setup):
    fits = {
        of: Draft202012Validator(schema(game, of)).validate for of in ("view", "action", "log", "seat-log")
    }
    match, chance, kinds = tactics.new(game, seed=8, **setup), Random(8), set()
    while not match.over and match.events < min(150, trial(game).longest):
        seat, action = random_step(match, chance)
        if new := [each for each in match.actions(seat) if (each["do"], *each) not in kinds]:
            kinds.update((each["do"], *each) for each in new)
            for each in sampled(game, new, chance):
                fits["action"](each)
            for each in views(match).values():
                fits["view"](each)
        match.act(seat, action)
    if not match.over:
        with refused("out_of_time") if match.view()["clock"] else nullcontext():
            match.act(match.seats[0], CONCEDE, ms=10**12)
    fits["view"](match.view())
    for of, lines in ("log", match.log()), ("seat-log", match.log(match.seats[0])):
        for line in [*lines[:20], *lines[-5:]]:
            fits[of](line)
    assert not Draft202012Validator(schema(game, "action")).is_valid({"do": "cheat"})
