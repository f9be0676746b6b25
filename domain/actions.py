"""From the JSON that a seat sends to one of a game's models of an action or a question."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, get_args

from tactics.domain.base_model import Model, parse
from tactics.domain.canonical_json import Json, plain
from tactics.domain.errors import BadInput, Refusal, unknown
from tactics.domain.game import AnyGame

Models = dict[str, type[Model]]


class Concede(Model):
    """Give up the match. Allowed at any moment."""

    do: Literal["concede"]


@cache
def action_models(game: type[AnyGame]) -> Models:
    return by_tag("do", [*game.action_models, Concede])


@cache
def question_models(game: type[AnyGame]) -> Models:
    return by_tag("ask", game.question_models)


def checked_action(action: Any) -> Json:
    """A copy that an event can hold, whichever game it is of."""
    try:
        [action] = plain([action])  # as deeply nested as in its event
    except TypeError:
        raise Refusal(
            "bad_action", "An action holds only JSON values, with whole numbers below 2^53."
        ) from None
    if not isinstance(action, dict):
        raise Refusal("bad_action", 'An action is a JSON object, such as {"do": "end_turn"}.')
    return action


def read_action(models: Models, action: Any) -> Model:
    return _read(models, action, "action", "do")


def read_question(models: Models, question: Any) -> Model:
    return _read(models, question, "question", "ask")


def by_tag(key: str, models: Iterable[Any]) -> Models:
    found: Models = {}
    for model in models:
        if not (isinstance(model, type) and issubclass(model, Model)):
            raise BadInput(f"{getattr(model, '__name__', model)} is not a subclass of tactics.game.Model.")
        match get_args(field.annotation) if (field := model.model_fields.get(key)) else ():
            case [str(name)] if name not in found:
                found[name] = model
            case [str(name)]:
                raise BadInput(f"{found[name].__name__} and {model.__name__} have the same `{key}`, {name}.")
            case _:
                raise BadInput(f'{model.__name__} needs a field like `{key}: Literal["its_name"]`.')
    return found


def _read(models: Models, sent: Any, what: str, key: str) -> Model:
    if not models:
        raise Refusal(f"bad_{what}", f"This game has no {what}s.")
    name = sent.get(key) if isinstance(sent, dict) else None
    if not isinstance(name, str):
        raise Refusal(
            f"bad_{what}", f'Each {what} is a JSON object whose "{key}" is one of {", ".join(models)}.'
        )
    if name not in models:
        raise Refusal(f"bad_{what}", unknown(what, name, models))
    try:
        return parse(models[name], sent, name, as_json=True)
    except TypeError:
        fault = f"Each {what} holds only JSON values, with whole numbers below 2^53."
        raise Refusal(f"bad_{what}", fault) from None
    except BadInput as error:
        raise Refusal(f"bad_{what}", f"That is not a well-formed {error}") from None
