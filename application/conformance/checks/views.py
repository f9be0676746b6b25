"""Views, facts, answers and saves are JSON that fits the game's models, and can be told and drawn."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tactics.application.conformance.report import Check
from tactics.application.conformance.sampling import chance_at, questions
from tactics.application.conformance.trial import Trial
from tactics.domain.actions import by_tag
from tactics.domain.base_model import Model, validation_message
from tactics.domain.canonical_json import Json, canonical, checked_copy
from tactics.domain.context import CORE_FACTS
from tactics.domain.errors import Refusal, quoted
from tactics.projections import views


def examine(trial: Trial) -> bool:
    game, match = trial.game, trial.match
    with trial.calling("Reading the game's models", Check.VIEWS, "Mend the models there."):
        stated = by_tag("fact", game.fact_models())
        witnessed = stated | by_tag("fact", game.witnessed_fact_models()) if stated else {}
    _check_facts(trial, match.context.facts, stated, "")
    for seat in trial.viewers:
        view = trial.view(seat)
        _check_fit(trial, f"The view of {seat}", view["position"], game.position_model)
        _check_facts(trial, match.witnessed[seat], witnessed, f" as {seat} is told it")
        _check_words(trial, view, match.witnessed[seat])
    for seat in trial.to_act:
        _check_fit(trial, "A listed action", trial.listed(seat))
    seat = chance_at(trial).choice([*trial.to_act * 3, *trial.viewers])
    for question in questions(trial, seat):
        if not isinstance(found := answer(trial, seat, question), Refusal):
            model = game.answer_models().get(question["ask"])
            _check_fit(trial, f"The answer to {quoted(question, 200)} for {seat}", found, model)
    with trial.calling("`saved_position`"):
        saved = game.saved_position(match.state)
    if saved is not None:
        _check_fit(trial, "The saved position", saved, game.saved_position_model)
    return True


def answer(trial: Trial, seat: str, question: Json) -> Json | Refusal:
    with trial.calling(f"Answering {quoted(question, 200)} for {seat}"):
        try:
            return views.answer(trial.match, seat, question)
        except Refusal as refusal:
            return refusal


def _check_facts(trial: Trial, facts: Iterable[Json], models: dict[str, type[Model]], told: str) -> None:
    for fact in facts:
        if not (isinstance(fact, dict) and isinstance(kind := fact.get("fact"), str)):
            message = f"The fact {quoted(fact, 200)}{told} has no kind."
            raise trial.fault(Check.VIEWS, message, "Have `witness` return the fact, a part of it, or None.")
        if models and kind not in models and kind not in CORE_FACTS:
            message = f"The fact {quoted(fact, 200)} has no model."
            raise trial.fault(Check.VIEWS, message, "Add one to `fact_models`, since clients rely on those.")
        _check_fit(trial, f"The fact {kind!r}{told}", fact, models.get(kind))


def _check_fit(trial: Trial, what: str, value: object, model: Any = None) -> None:
    advice = "Mend the value or its model, since clients' types are made from that."
    with trial.calling(f"Checking {what.lower()}", Check.VIEWS, advice):
        text = canonical(checked_copy(value, what))
        try:
            _adapter(model or Any).validate_json(text, strict=True)
        except ValidationError as error:
            message = f"{what} doesn't fit its model: {validation_message(error.errors())}"
            raise trial.fault(Check.VIEWS, message, advice) from None


@cache
def _adapter(model: Any) -> TypeAdapter[Any]:
    return TypeAdapter(model)


def _check_words(trial: Trial, view: Json, facts: list[Json]) -> None:
    game, seat = trial.game, view["as"]
    advice = "It must work for every seat and the watcher, from the first position to the last."
    with trial.calling(f"The narrator, for {seat},", Check.VIEWS, advice):
        if not all(isinstance(each, str) for each in game.narrator.sentences(facts, view)):
            raise TypeError("A sentence must be text.")
    with trial.calling(f"Drawing the view of {seat}", Check.VIEWS, advice):
        for drawn in (type(game).draw(view), game.draw_with_tables(view)):
            rows = [] if drawn is None or isinstance(drawn, str) else drawn
            if not all(isinstance(getattr(span, "text", None), str) for row in rows for span in row):
                raise TypeError("A drawing must be text, None, or a list of lists of `Span`.")
