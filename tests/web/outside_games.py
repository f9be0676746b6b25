"""Plug-ins that are as awkward for the page as the API allows. The tests install this file as a package."""

from enum import StrEnum
from pathlib import Path
from typing import Literal

from pydantic import Field

from tactics.game import Game, Model, Narrator, Result, Span

SEATS = ("White", "7", "constructor", "0", "toString", "north_east", "g", "H")
MARKUP = "<img src=x onerror=alert(1)>"
BOARDS = Path(__file__).parent / "boards"


class Pace(StrEnum):
    SLOW = "slow"
    VERY_FAST = "very_fast"


class Options(Model):
    chairs: int = Field(4, gt=0, lt=9, description=f"How many play. {MARKUP}")
    teams: bool = False
    pace: Pace = Pace.SLOW
    motto: str = Field("", max_length=40)
    stake: int | None = None
    lucky: list[int] = Field([7])


class Offer(Model):
    do: Literal["offer"] = "offer"
    coins: int
    on: str


class Steal(Model):
    do: Literal["steal"] = "steal"
    coins: int


class Pass(Model):
    do: Literal["pass"] = "pass"


class Auction(Game):
    """All offer at once, and the most coins win. <b>No bluffing.</b>"""

    action_models = (Offer, Steal, Pass)
    options_model = Options

    @property
    def seats(self):
        return SEATS[: self.options.chairs]

    def start(self, context):
        return {}

    def to_act(self, state):
        return [seat for seat in self.seats if seat not in state]

    def legal_actions(self, position, seat):
        offers = [Offer(coins=coins, on=on) for coins in range(12, 0, -1) for on in ("rye", MARKUP)]
        return [Pass(), *(each for each in offers if each.coins < 10 or each.on == "rye")] + [
            Steal(coins=coins) for coins in (1, 2)
        ]

    def apply(self, state, seat, action, context):
        state[seat] = getattr(action, "coins", 0)
        context.tell(seat, "chose", **action.model_dump())

    def on_forfeit(self, state, seat, reason, context):
        state[seat] = -1

    def result(self, state):
        if len(state) < len(self.seats):
            return None
        if not self.options.teams:
            return Result.from_scores(state, "constructor")
        teams = {"Sun": self.seats[::2], "Moon": self.seats[1::2]}
        scores = {team: sum(state[seat] for seat in seats) for team, seats in teams.items()}
        return Result.from_scores(scores, "richest", teams)

    def view(self, state, seat):
        return {
            "your_coins": state.get(seat),
            "done": {each: each in state for each in self.seats},
            "lots": [{"name": "rye", "sacks": 3}, {"name": MARKUP, "constructor": True}],
            "shelves": [[1, None], [None, 4]],
        }

    @staticmethod
    def draw(view):
        done = sum(view["position"]["done"].values())
        return [[Span(f"{done} done", "bold red")], [Span(f"{view['as']} sees {MARKUP}")]]


class Sized(Model):
    players: int = Field(ge=1, le=4)


class NoDefault(Auction):
    options_model = Sized
    has_secrets = False
    seats = Game.seats

    def result(self, state):
        return None


class Clumsy(Auction):
    narrator = Narrator(lambda fact, view: 1 / 0)

    @staticmethod
    def draw(view):
        return 1 / 0


class CannotStart(Auction):
    def default_clock(self):
        raise RuntimeError("No clock today")


class BadTitle(Auction):
    title = 7


class BadSyntax(Auction):
    web_folder = BOARDS / "bad_syntax"


class Throws(Auction):
    web_folder = BOARDS / "throws"


class LeftOut(Auction):
    web_folder = BOARDS / "left_out"
