from typing import Literal

from tactics.game import Context, Game, Json, Model, Result


class Take(Model):
    do: Literal["take"] = "take"
    stones: int


class Nim(Game[Json, Take]):
    """Take one to three stones in turn. Whoever takes the last one wins."""

    action_models = (Take,)
    has_secrets = False

    def start(self, context: Context) -> Json:
        return {"stones": 15, "last": "b"}

    def to_act(self, state: Json) -> list[str]:
        return ["a" if state["last"] == "b" else "b"]

    def legal_actions(self, position: Json, seat: str) -> list[Take]:
        return [Take(stones=stones) for stones in (1, 2, 3) if stones <= position["stones"]]

    def apply(self, state: Json, seat: str, action: Take, context: Context) -> None:
        state.update(stones=state["stones"] - action.stones, last=seat)
        context.announce("took", seat=seat, stones=action.stones)

    def result(self, state: Json) -> Result | None:
        return None if state["stones"] else Result(state["last"], "last_stone")

    def view(self, state: Json, seat: str) -> Json:
        return {"stones": state["stones"]}

    def resample(self, view: Json, context: Context) -> Json:  # for the bot `search`
        return {"stones": view["position"]["stones"], "last": "a" if view["to_act"] == ["b"] else "b"}
