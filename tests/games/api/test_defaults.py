"""What a game gets without asking, and the slips that the core stops before they reach a log."""

from enum import Enum
from typing import Literal

import pytest

import tactics
from tactics.game import Model, Refusal, Result
from tests.games.api.votes import State, Votes
from tests.helpers import as_file, refused

VOTE = {"do": "vote", "number": 1}


def stating(statement):
    return {"apply": lambda game, state, seat, action, context: statement(context)}


def told(match):
    """Who was told of the last action."""
    return {seat for seat in (*match.seats, "watcher") if {"fact": "hint"} in match.log(seat)[-1]["facts"]}


@pytest.mark.parametrize(
    ("statement", "audience"),
    [
        (lambda context: context.emit("hint"), set()),
        (lambda context: context.tell("b", "hint"), {"b"}),
        (lambda context: context.tell(["a", "c"], "hint"), {"a", "c"}),
        (lambda context: context.announce("hint"), {"a", "b", "c", "watcher"}),
    ],
)
def test_a_fact_is_told_to_nobody_until_the_game_says_to_whom(variant, statement, audience):
    match = variant(**stating(statement))()
    match.act("a", VOTE)
    assert (match.log()[-2]["facts"], told(match)) == ([{"fact": "hint"}], audience)


def test_one_seat_s_name_within_another_s_is_not_told(variant):
    match = variant(seats=("P1", "P10"), **stating(lambda context: context.tell("P10", "hint")))()
    match.act("P1", VOTE)
    assert told(match) == {"P10"}


def test_the_facts_of_the_start_are_witnessed_with_the_first_state(variant):
    def start(game, context):
        context.emit("hint")
        context.tell("a", "hint")
        return State({"c": 0})

    def witness(game, state, seat, fact):
        return fact if seat in state.scores else None

    assert told(variant(start=start, witness=witness)()) == {"a", "c"}


def test_nothing_is_rolled_or_shown_until_every_seat_has_joined(variant):
    match = variant(start=lambda game, context: State({"a": context.dice.die(10**9)}))()
    first, *_, last = match.log("a")
    assert (first["view"]["position"], last["facts"]) == ({}, [{"fact": "joined", "seat": "c"}])
    assert any(step["path"].startswith("/position") for step in last["patch"])


def test_views_and_facts_are_copied_from_a_state_that_goes_on_changing(variant):
    match = variant()(players=2)
    match.act("a", VOTE)
    match.act("b", VOTE)
    assert {"fact": "counted", "votes": {"a": 1, "b": 1}} in match.log()[-2]["facts"]
    assert {"op": "replace", "path": "/position/scores/a", "value": 1} in match.log("watcher")[-2]["patch"]


def test_a_change_that_no_fact_shows_makes_a_log_diverge(variant):
    match = variant()()
    match.act("a", VOTE)
    log = match.log()
    variant(view=lambda game, state, seat: Votes.view(game, state, seat) | {"vote": None})
    report = tactics.replay(as_file(log))
    assert (report.verdict, report.at, report.field) == ("diverged", 4, "check")


class Suit(Enum):
    CUPS = "cups"


class Place(Model):
    do: Literal["place"] = "place"
    at: tuple[int, int]
    suit: Suit = Suit.CUPS
    note: float | dict[str, int] | None = None


class TestActions:
    def test_only_a_listed_one_is_accepted(self, variant):
        with refused("illegal_action") as refusal:
            variant()().act("a", {"do": "vote", "number": 4})
        assert refusal.value.message.endswith("Here number can be 1, 2, 3.")

    @pytest.mark.parametrize("listed", [Place(at=(1, 2)), {"do": "place", "at": [1, 2]}])
    @pytest.mark.parametrize("sent", [{}, {"suit": "cups"}])
    def test_they_can_have_tuples_enums_and_defaults(self, variant, listed, sent):
        applied = []
        match = variant(
            action_models=(Place,),
            legal_actions=lambda *_: [listed],
            apply=lambda game, state, seat, action, context: applied.append(action),
        )()
        match.act("a", {"do": "place", "at": [1, 2]} | sent)
        assert applied == [Place(at=(1, 2))]

    @pytest.mark.parametrize("note", [0.5, 1e30, {"é": 1}])
    def test_a_player_can_t_put_in_a_log_what_no_reader_would_take(self, variant, note):
        match = variant(action_models=(Place,), check=lambda *_: None, apply=lambda *_: None)()
        with refused("bad_action"):
            match.act("a", {"do": "place", "at": [1, 2], "note": note})


def _refuse(*_):
    raise Refusal("late", "Too late.")


def _once_voted(name, value):
    def hook(game, state, *more):
        return value if state.votes else getattr(Votes, name)(game, state, *more)

    return {name: hook, "count": lambda *_: None}


SLIPS = {
    "the float 0.5": stating(lambda context: context.emit("odds", of=0.5)),
    "the key 'é'": stating(lambda context: context.emit("odds", of={"é": 1})),
    "a set": stating(lambda context: context.emit("hand", cards={1})),
    "another name": stating(lambda context: context.announce("ended", winner="a", reason="forged")),
    "A view holds the float": _once_voted("view", {"hp": 1.0}),
    "must be a dict": _once_voted("view", [1]),
    "must raise a Refusal": {"check": lambda *_: False},
    "in place": {"apply": lambda *_: State({})},
    "began to apply": {"apply": _refuse},
    "not on self": {"apply": lambda game, *_: setattr(game, "deck", [])},
    "a list of seats": _once_voted("to_act", []),
    "not a seat": _once_voted("to_act", ["z"]),
    "not a Result": _once_voted("result", "a"),
    "not one of the seats": _once_voted("result", Result("z", "won")),
    "each of a, b, c": _once_voted("result", Result("a", "won", {"a": 1})),
    "not in first place": _once_voted("result", Result("a", "won", {"a": 2, "b": 1, "c": 3})),
}


@pytest.mark.parametrize("words", SLIPS)
def test_a_slip_in_the_rules_stores_nothing_and_says_what_to_mend(variant, words, home):
    match = variant(**SLIPS[words])()
    before = match.log()
    with pytest.raises(tactics.Incident) as incident:
        match.act("a", VOTE)
    assert words in str(incident.value.__cause__)
    assert match.log() == before
