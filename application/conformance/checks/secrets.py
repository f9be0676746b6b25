"""Nothing that a seat or a watcher is sent depends on what that seat may not know."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson

from tactics.application.conformance.checks import fact_leaks
from tactics.application.conformance.checks.views import answer
from tactics.application.conformance.leaks import WATCHER_ADVICE, FactsLeak
from tactics.application.conformance.report import Check, Fault
from tactics.application.conformance.sampling import actions_to_check, chance_at, questions
from tactics.application.conformance.state_values import state_values
from tactics.application.conformance.trial import Trial
from tactics.application.content.registry import GameClass
from tactics.domain.canonical_json import Json, canonical, first_difference
from tactics.domain.dice import Dice
from tactics.domain.errors import Refusal, quoted
from tactics.domain.game import WATCHER
from tactics.projections.saves import make_save

Sent = tuple[str, Any, str]
"""What it is, its value, and the advice if it leaks."""

_TWINS = 3
_VIEW = "Leave the secret out of `view`. If the seat may know it, have `resample` copy it from the view."
_FROM_VIEW = "Work it out from the view alone, and not from anything kept elsewhere."
_SAVE = "Players can download `saved_position`, so have it return None while there are secrets."
_REFUSAL = (
    "Have `check` decide, and word its refusal, by what the seat can see. "
    "If an action can fail for a hidden reason, accept it, and have it fail in `apply`."
)


def examine(trial: Trial) -> bool:
    """Whether `resample` gave states that differ, without which nothing has been shown."""
    if isinstance(trial.game.revealing_facts, str):
        message = "`revealing_facts` is one string, and must be a tuple of them."
        raise trial.fault(Check.SECRETS, message, 'Put a comma after it, as in `("shown.cards",)`.')
    leaks = {} if trial.steps else fact_leaks.at_start(trial)
    varied = []
    if not trial.match.result:
        chance = chance_at(trial)
        actor = chance.choice(trial.to_act)
        others = [seat for seat in trial.game.seats if seat != actor]
        seats = [actor, *chance.sample(others, bool(others))]
        varied = [_examine_seat(trial, seat, actor, leaks) for seat in seats]
    if leaks:
        raise FactsLeak(leaks, trial.case)
    return any(varied)


def exemptions(game: GameClass) -> str:
    """What a pass says nothing about, as a sentence to follow another."""
    names = [name if "." in name else f"every field of {name}" for name in game.revealing_facts]
    names += [f"a save's {name}" for name in game.revealing_save_fields]
    names += ["all that watchers see"] * game.watchers_see_secrets
    return f" Exempt: {', '.join(names)}." if names else ""


def _examine_seat(trial: Trial, seat: str, actor: str, leaks: fact_leaks.Examples) -> bool:
    """Adds to `leaks`, so that all the facts at fault are reported together."""
    view, chance = trial.view(seat), chance_at(trial)
    keys = [chance.randbytes(32) for _ in range(_TWINS)]
    twins = {key: twin for key in keys if (twin := trial.resampled(view, Dice(key)))}
    if not twins:
        return False
    values = [state_values(twin.match) for twin in twins.values()]
    again = trial.resampled(view, Dice(next(iter(twins))))
    if not again or state_values(again.match) != values[0]:
        message = "`resample` gives two different states from the same view and the same dice."
        raise trial.fault(Check.SECRETS, message, "Have it roll only with `context.dice`.")
    may_be_checked = trial.game.defines("check") and (seat in trial.to_act or trial.game.checks_turn_order)
    asked, tried = questions(trial, seat), actions_to_check(trial, seat) if may_be_checked else []
    viewers: dict[str, tuple[list[Json], list[Json]]] = {seat: (asked, tried)}
    if not trial.game.watchers_see_secrets:
        viewers[WATCHER] = questions(trial, WATCHER), []
    for viewer, requests in viewers.items():
        real = list(_sent(trial, viewer, *requests))
        with _blaming_resample(trial):
            for twin in twins.values():
                _compare(trial, viewer, seat, real, _sent(twin, viewer, *requests))
            if len({orjson.dumps(twin.view(viewer)) for twin in twins.values()}) > 1:
                message = (
                    f"The order of the keys in the view of {viewer} depends on what {seat} may not know."
                )
                raise trial.fault(Check.SECRETS, message, "Have `view` put them in a fixed order.")
    with _blaming_resample(trial):
        leaks |= fact_leaks.in_next_event(trial, view, actor, list(twins))
    return any(each != values[0] for each in values)


@contextmanager
def _blaming_resample(trial: Trial) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        if fault.outcome.check == Check.SECRETS:
            raise
        advice = "If real play can't reach such a state, have `resample` give only states that it can."
        raise trial.fault(Check.SECRETS, f"In a state from `resample`: {fault}", advice) from None


def _compare(trial: Trial, viewer: str, seat: str, real: list[Sent], resampled: Iterator[Sent]) -> None:
    for (what, value, advice), (_, other, _) in zip(real, resampled, strict=False):
        if canonical(value) != canonical(other):
            path, one, two = first_difference(what, value, other)
            who = "A watcher" if viewer == WATCHER else f"Seat {seat}"
            message = (
                f"{who} can learn a secret from {path}. It is {quoted(one, 200)}, "
                f"and {quoted(two, 200)} once `resample` has changed what {seat} may not know."
            )
            raise trial.fault(Check.SECRETS, message, WATCHER_ADVICE if viewer == WATCHER else advice)


def _sent(trial: Trial, seat: str, asked: list[Json], tried: list[Json]) -> Iterator[Sent]:
    """All that a seat or the watcher can get without playing."""
    yield "its view", trial.view(seat), _VIEW
    if seat in trial.to_act:
        yield "its legal actions", trial.listed(seat), _FROM_VIEW
    for question in asked:
        found = answer(trial, seat, question)
        shown = _words(found) if isinstance(found, Refusal) else found
        yield f"the answer to {quoted(question, 200)}", shown, _FROM_VIEW
    with trial.calling("`saved_position`"):
        saved = make_save(trial.match, seat)["position"]
    for field in trial.game.revealing_save_fields:
        saved = _without(saved, field)
    yield "its save", saved, _SAVE
    for action in tried:
        yield f"the reply to {quoted(action, 200)}", _words(trial.refusal(seat, action)), _REFUSAL


def _without(value: Any, field: str) -> Any:
    key, _, rest = field.partition(".")
    if not (isinstance(value, dict) and key in value):
        return value
    return value | {key: _without(value[key], rest) if rest else None}


def _words(refusal: Refusal | None) -> str:
    return f"refused ({refusal.code}): {refusal}" if refusal else "accepted"
