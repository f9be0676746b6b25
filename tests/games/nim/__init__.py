"""Nim with tables, scenarios and a mended rule: revision 1 let a seat take one stone too many."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import PositiveInt

from tactics.game import Game, Mend, Model, Narrator, Refusal, Result, parse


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
    stones: int
    go: str = "first"


class Nim(Game):
    seats = ("first", "second")
    mends = (Mend("most-taken", 2, "A player can no longer take one stone too many."),)
    data_folder = Path(__file__).parent / "data" / "nim"
    tables_model = Tables
    action_models = (Take,)
    position_model = scenario_model = Position
    narrator = Narrator({"took": "Side {seat} takes {stones}."})

    @property
    def most_taken(self):
        return self.tables.rules.most_taken + (not self.revision.mended("most-taken"))

    @classmethod
    def from_scenario(cls, tables, scenario):
        return {}, {"stones": scenario.stones}

    def start(self, context):
        return State(self.tables.rules.stones)

    def load(self, position, context):
        return State(parse(Position, position, "position").stones)

    def on_all_joined(self, state, context):
        state.go = context.dice.choice(self.seats, "who begins")

    def check(self, state, seat, action):
        if action.stones > min(self.most_taken, state.stones):
            raise Refusal("too_many", "That is too many stones.")

    def apply(self, state, seat, action, context):
        state.stones -= action.stones
        context.announce("took", seat=seat, stones=action.stones)
        if state.stones:
            state.go = "second" if seat == "first" else "first"

    def to_act(self, state):
        return [state.go]

    def result(self, state):
        return None if state.stones else Result(state.go, "last_stone")

    def view(self, state, seat):
        return {"stones": state.stones}

    def legal_actions(self, position, seat):
        return [{"do": "take", "stones": n} for n in range(1, min(self.most_taken, position["stones"]) + 1)]

    @staticmethod
    def draw(view):
        return "o" * view["position"]["stones"]
