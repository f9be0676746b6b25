"""Outside games that are as unlike the shipped ones as the API allows."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from tactics.game import Game, Model, Result


class Mood(StrEnum):
    CALM = "Calm"


class DuelOptions(Model):
    MoveLimit: int = 4
    motto: str | None = "none"


class Move(Model):
    do: Literal["Move"] = "Move"
    unit: str
    toSquare: str = "b2"  # noqa: N815
    origin: str = Field("a1", alias="From")
    steps: int | str = 1


class Say(Model):
    do: Literal["say"] = "say"
    text: str | None


class Declare(Model):
    do: Literal["declare"] = "declare"
    text: Literal["Check", "1"]
    mood: Mood = Mood.CALM


class Echo(Model):
    ask: Literal["Echo"] = "Echo"
    Text: str


class Duel(Game):
    """White and Black take turns, and each action is told back as the rules got it. White wins."""

    seats = ("White", "Black")
    action_models = (Move, Say, Declare)
    question_models = (Echo,)
    options_model = DuelOptions

    def start(self, context):
        return {"played": 0}

    def to_act(self, state):
        return [self.seats[state["played"] % 2]]

    def legal_actions(self, position, seat):
        return [Move(unit="A1")]

    def check(self, state, seat, action):
        pass

    def apply(self, state, seat, action, context):
        state["played"] += 1
        context.announce("Played", Sent=action.model_dump(mode="json"), motto=[self.options.motto])

    def result(self, state):
        return Result("White", "limit") if state["played"] >= self.options.MoveLimit else None

    def view(self, state, seat):
        return state

    def answer(self, view, question):
        return {"text": question.Text}


class SavedDuel(Duel):
    def saved_position(self, state):
        return state

    def load(self, position, context):
        return dict(position)


TEAMS = {"NS": ["North", "South"], "EW": ["East", "West"]}


class BridgeOptions(Model):
    rounds: int = 2


class Bid(Model):
    do: Literal["bid"] = "bid"
    number: int


class Bridge(Game):
    """Four seats bid at once, in secret, and the team with the higher sum wins. A forfeit stops nobody."""

    seats = ("North", "East", "South", "West")
    action_models = (Bid,)
    options_model = BridgeOptions

    def default_clock(self):
        return 60

    def start(self, context):
        return {"round": 1, "bids": {}, "out": {}, "sums": dict.fromkeys(TEAMS, 0)}

    def to_act(self, state):
        return [seat for seat in self.seats if seat not in state["bids"] | state["out"]]

    def legal_actions(self, position, seat):
        return [Bid(number=number) for number in (1, 2, 3)]

    def apply(self, state, seat, action, context):
        state["bids"][seat] = action.number
        context.tell(seat, "bid", number=action.number, omen=context.dice.die(1000), out=state["out"])
        self.count(state, context)

    def on_forfeit(self, state, seat, reason, context):
        state["out"][seat] = reason
        self.count(state, context)

    def count(self, state, context):
        if not self.to_act(state):
            for team, seats in TEAMS.items():
                state["sums"][team] += sum(state["bids"].get(seat, 0) for seat in seats)
            context.announce("counted", sums=state["sums"])
            state.update(round=state["round"] + 1, bids={})

    def result(self, state):
        return (
            Result.from_scores(state["sums"], "sums", TEAMS) if state["round"] > self.options.rounds else None
        )

    def view(self, state, seat):
        return {"round": state["round"], "sums": state["sums"], "done": sorted(state["bids"])}
