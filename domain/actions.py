"""From the JSON that a seat sends to one of a game's action models."""

from functools import cache
from typing import Any, Literal, get_args

from tactics.domain.errors import BadInput, Refusal, unknown
from tactics.domain.game import AnyGame
from tactics.domain.models import Model, parse


class Concede(Model):
    """Give up the match. Allowed at any moment."""

    do: Literal["concede"]


@cache
def action_models(game: type[AnyGame]) -> dict[str, type[Model]]:
    """A game's actions by their `do`."""
    models: list[type[Model]] = [*game.action_models, Concede]
    return {get_args(model.model_fields["do"].annotation)[0]: model for model in models}


def read_action(models: dict[str, type[Model]], action: Any) -> Model:
    do = action.get("do") if isinstance(action, dict) else None
    if not isinstance(do, str):
        raise Refusal(
            "bad_action", 'An action is a JSON object whose "do" names it, such as {"do": "end_turn"}.'
        )
    if do not in models:
        raise Refusal("bad_action", unknown("action", do, models))
    try:
        return parse(models[do], action, do)
    except BadInput as fault:
        raise Refusal("bad_action", f"That is not a well-formed {fault}") from None
