"""Nim, as the smallest example of a game: take stones in turn, and whoever takes the last one wins.

Revision 1 had a fault, which let a seat take one stone too many. Revision 2 mends it.
"""

from dataclasses import dataclass
from typing import Literal

from pydantic import PositiveInt

from tactics.application.bots.random_bot import random
from tactics.application.content.registry import GamePlugin
from tactics.domain.base_model import Model, parse
from tactics.domain.errors import Refusal
from tactics.domain.game import Context, Result
from tactics.domain.rules_revisions import Mend
from tactics.projections.story import Narrator, Span


class Rules(Model):
    stones: PositiveInt
    most_taken: PositiveInt


class Tables(Model):
    rules: Rules


class Position(Model):
    stones: PositiveInt


class Take(Model):
    do: Literal["take"]
    stones: PositiveInt


@dataclass
class State:
    context: Context
    stones: int
    go: str = "first"


class Nim:
    seats = ("first", "second")
    mends = (Mend("most-taken", 2, "A player can no longer take one stone too many."),)
    data_folder = "nim"
    tables_model = Tables
    action_models = (Take,)
    question_models = ()
    position_model = scenario_model = Position

    def __init__(self, tables, options, revision):
        self.options = parse(Model, options, "Options").model_dump()
        self.stones = tables.rules.stones
        self.most_taken = tables.rules.most_taken + (not revision.mended("most-taken"))

    @classmethod
    def default_clock(cls, tables):
        return None

    @classmethod
    def from_scenario(cls, tables, scenario):
        return {}, {"stones": scenario.stones}

    def start(self, context, position):
        return State(context, parse(Position, position, "position").stones if position else self.stones)

    def on_all_joined(self, state):
        state.go = self.seats[state.context.dice.whole(2, "who begins")]

    def check(self, state, seat, action):
        if seat != state.go:
            raise Refusal("not_your_go", f"It is the go of {state.go}.")
        if action.stones > min(self.most_taken, state.stones):
            raise Refusal("too_many", "That is too many stones.")
        return action

    def apply(self, state, seat, action):
        state.stones -= action.stones
        state.context.emit("took", seat=seat, stones=action.stones)
        if state.stones:
            state.go = "second" if seat == "first" else "first"

    def to_act(self, state):
        return [state.go]

    def on_clock(self, state):
        return state.go

    def result(self, state):
        return None if state.stones else Result(state.go, "last_stone")

    def checksum_values(self, state):
        return [state.stones, state.go]

    def saved_position(self, state):
        return None

    def view(self, state, seat, over):
        return {"stones": state.stones}

    def witness(self, state, seat, fact):
        return fact

    def legal_actions(self, position, seat):
        return [{"do": "take", "stones": n} for n in range(1, min(self.most_taken, position["stones"]) + 1)]


def kit():
    return GamePlugin(
        rules=Nim,
        greedy_bot=random,
        narrator=Narrator(lambda fact, view: f"Side {fact['seat']} takes {fact['stones']}."),
        draw=lambda view, game: [[Span("o" * view["position"]["stones"])]],
    )
