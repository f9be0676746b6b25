"""A game for tests of the core: every seat votes at once, in secret, and the highest vote wins."""

from dataclasses import dataclass, field
from typing import Literal

from tactics.game import Game, Model, Result


class Options(Model):
    players: int = 3
    rounds: int = 1


class Vote(Model):
    do: Literal["vote"] = "vote"
    number: int


@dataclass
class State:
    scores: dict
    votes: dict = field(default_factory=dict)
    round: int = 1


class Votes(Game):
    action_models = (Vote,)
    options_model = Options

    def start(self, context):
        return State(dict.fromkeys(self.seats, 0))

    def to_act(self, state):
        return [seat for seat in state.scores if seat not in state.votes]

    def legal_actions(self, position, seat):
        return [Vote(number=number) for number in (1, 2, 3)]

    def apply(self, state, seat, action, context):
        state.votes[seat] = action.number
        context.tell(seat, "voted", number=action.number)
        self.count(state, context)

    def count(self, state, context):
        if not self.to_act(state):
            context.announce("counted", votes=state.votes)
            for seat in state.scores:
                state.scores[seat] += state.votes[seat]
            state.votes.clear()
            state.round += 1

    def result(self, state):
        scores = dict.fromkeys(self.seats, -1) | state.scores
        return Result.from_scores(scores, "counted") if state.round > self.options.rounds else None

    def view(self, state, seat):
        return {"scores": state.scores, "vote": state.votes.get(seat)}


class PlayOn(Votes):
    def on_forfeit(self, state, seat, reason, context):
        del state.scores[seat]
        self.count(state, context)
