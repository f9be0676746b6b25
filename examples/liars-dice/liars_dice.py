from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from tactics.game import Context, Game, Json, Model, Narrator, Result

SENTENCES = {
    "rolled": "You roll {dice}.",
    "bid": "Seat {seat} bids {count} of face {face}.",
    "revealed": "Seat {seat} calls it a lie. The dice are {dice}, so seat {loser} loses one.",
}


class Options(Model):
    players: int = Field(2, ge=2, le=6)
    dice: int = Field(5, ge=1, le=5, description="For each player, at the start.")


class Bid(Model):
    do: Literal["bid"] = "bid"
    count: int
    face: int


class Challenge(Model):
    do: Literal["challenge"] = "challenge"


@dataclass
class State:
    dice: dict[str, list[int]]  # of the seats that are still in
    out: list[str]  # the others, in the order in which they left
    turn: str
    bid: Json | None = None


class LiarsDice(Game[State, Bid | Challenge]):
    """Bid on everybody's hidden dice, or call the last bid a lie. The last player with dice wins."""

    title = "Liar's Dice"
    action_models = (Bid, Challenge)
    options_model = Options
    revealing_facts = ("revealed.dice",)
    narrator = Narrator(SENTENCES, endings={"last_in": "{outcome}, as the last player with dice."})

    def start(self, context: Context) -> State:
        state = State({seat: [0] * self.options.dice for seat in self.seats}, [], self.seats[0])
        self.new_round(state, state.turn, context)
        return state

    def new_round(self, state: State, opener: str, context: Context) -> None:
        state.out += [seat for seat, dice in state.dice.items() if not dice]
        state.dice = {seat: context.dice.several(len(dice), 6) for seat, dice in state.dice.items() if dice}
        state.turn, state.bid = opener if opener in state.dice else self.after(state, opener), None
        for seat, dice in state.dice.items() if len(state.dice) > 1 else ():
            context.tell(seat, "rolled", dice=dice)

    def after(self, state: State, seat: str) -> str:
        return next((other for other in state.dice if other > seat), min(state.dice))

    def to_act(self, state: State) -> list[str]:
        return [state.turn]

    def legal_actions(self, position: Json, seat: str) -> list[Bid | Challenge]:
        last, total = position["bid"], sum(position["counts"].values())
        bids = [Bid(count=count, face=face) for count in range(1, total + 1) for face in range(1, 7)]
        return [Challenge(), *bids[(last["count"] - 1) * 6 + last["face"] :]] if last else [*bids]

    def apply(self, state: State, seat: str, action: Bid | Challenge, context: Context) -> None:
        if isinstance(action, Bid):
            state.bid = {"seat": seat, "count": action.count, "face": action.face}
            state.turn = self.after(state, seat)
            context.announce("bid", **state.bid)
        elif bid := state.bid:
            is_true = sum(dice.count(bid["face"]) for dice in state.dice.values()) >= bid["count"]
            loser = seat if is_true else bid["seat"]
            context.announce("revealed", seat=seat, dice=state.dice, loser=loser)
            state.dice[loser].pop()
            self.new_round(state, loser, context)

    def on_forfeit(self, state: State, seat: str, reason: str, context: Context) -> None:
        if seat in state.dice:  # its dice leave the table, so the bid no longer stands
            state.dice[seat].clear()
            self.new_round(state, state.turn, context)

    def result(self, state: State) -> Result | None:
        scores = {seat: place for place, seat in enumerate([*state.out, *state.dice])}
        return Result.from_scores(scores, "last_in") if len(state.dice) == 1 else None

    def view(self, state: State, seat: str) -> Json:
        counts = {each: len(dice) for each, dice in state.dice.items()}
        return {"dice": state.dice.get(seat), "counts": counts, "bid": state.bid, "out": state.out}

    def resample(self, view: Json, context: Context) -> State:
        seen, me, roll = view["position"], view["as"], context.dice.several
        dice = {seat: seen["dice"] if seat == me else roll(n, 6) for seat, n in seen["counts"].items()}
        return State(dice, seen["out"], view["to_act"][0], seen["bid"])
