"""Small games whose best play is known, each with one thing that a search could get wrong."""

from typing import Literal

from tactics.game import Game, Model, Result


class Say(Model):
    do: Literal["say"] = "say"
    number: int


class Sayings(Game):
    """The seats each say 1, 2 or 3, in turn and in the open."""

    action_models = (Say,)
    search_steps = 600

    def start(self, context):
        return []

    def to_act(self, state):
        return [self.seats[len(state) % len(self.seats)]]

    def legal_actions(self, position, seat):
        return [Say(number=number) for number in (1, 2, 3)]

    def apply(self, state, seat, action, context):
        state.append(action.number)

    def view(self, state, seat):
        return {"said": state}

    def resample(self, view, context):
        return view["position"]["said"]


class Solo(Sayings):
    """Won only by saying 3, 1, 2."""

    seats = ("a",)

    def result(self, state):
        return Result("a" if state == [3, 1, 2] else None, "said") if len(state) == 3 else None


class SecondPlace(Sayings):
    """Seat a can't win, and comes second only by saying 2."""

    seats = ("a", "b", "c")

    def result(self, state):
        return Result.from_scores({"a": 2 if state[0] == 2 else 0, "b": 3, "c": 1}, "said") if state else None


class Teams(Sayings):
    """North wins if a says 2 and its partner then says 3. If a says 1, d wins for South by saying 1 too."""

    seats = ("a", "b", "c", "d")

    def result(self, state):
        if len(state) < 4:
            return None
        a, _, c, d = state
        north = (a, c) == (2, 3) or (a == 1 and d != 1)
        teams = {"North": ["a", "c"], "South": ["b", "d"]}
        return Result.from_scores({"North": north, "South": not north}, "said", teams)


class AtOnce(Sayings):
    """Both say a number unseen. If a says 1 it draws. With any other it wins, unless b says the same."""

    def start(self, context):
        return {}

    def to_act(self, state):
        return [seat for seat in self.seats if seat not in state]

    def legal_actions(self, position, seat):
        return [Say(number=number) for number in range(1, 8)]

    def apply(self, state, seat, action, context):
        state[seat] = action.number

    def result(self, state):
        if len(state) < 2:
            return None
        return Result(None if state["a"] == 1 else "b" if state["a"] == state["b"] else "a", "said")

    def view(self, state, seat):
        return {"said": state.get(seat)}

    def resample(self, view, context):
        return {seat: context.dice.die(7) for seat in self.seats if seat not in view["to_act"]}


class Planned(Solo):
    """`apply` gets what `check` returns."""

    def check(self, state, seat, action):
        return [action.number]

    def apply(self, state, seat, action, context):
        state += action


class Endless(Sayings):
    def result(self, state):
        return None

    def greedy_action(self, view, dice):
        return {"do": "say", "number": 2}


class EndlessUnlessThree(Endless):
    """Seat a wins by opening with 3, which `greedy` misses."""

    def result(self, state):
        return Result("a", "said") if state == [3] else None


class Unsampled(Endless):
    def resample(self, view, context):
        return None
