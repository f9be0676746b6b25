"""Chooses the actions and questions to try at a position. The same position always gets the same ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from random import Random
from typing import TypeVar

from tactics.application.conformance.trial import Trial
from tactics.domain.actions import question_models
from tactics.domain.canonical_json import Json, canonical

T = TypeVar("T")


def chance_at(trial: Trial) -> Random:
    return Random(f"{trial.opening.seed} {len(trial.steps)}")


def interleaved(*lists: Sequence[T]) -> Iterator[T]:
    return (each for each in chain.from_iterable(zip_longest(*lists)) if each is not None)


def shuffled(items: Sequence[T], chance: Random) -> list[T]:
    return chance.sample(items, len(items))


def by_kind(actions: list[Json]) -> list[list[Json]]:
    kinds = defaultdict(list)
    for action in actions:
        kinds[action["do"]].append(action)
    return list(kinds.values())


def some_actions(listed: list[Json], most: int, chance: Random) -> list[Json]:
    """Of every kind. Its last and first come before the rest, since a range is often wrong at an end."""
    kinds = [[*kind[1:][-1:], kind[0], *shuffled(kind[1:-1], chance)] for kind in by_kind(listed)]
    return list(islice(interleaved(*shuffled(kinds, chance)), most))


def actions_to_check(trial: Trial, seat: str) -> list[Json]:
    """Some that are listed, and some that a player might try: earlier ones, and ones with a value changed."""
    chance, acting = chance_at(trial), trial.to_act
    listed = some_actions(trial.listed(seat if seat in acting else acting[0]), 8, chance)
    if not trial.game.defines("check"):  # the default looks only at the list
        return listed[:2]
    earlier = [step.action for step in trial.steps[-20:] if step.action["do"] != "concede"]
    known = _scalars([trial.view(each)["position"] for each in trial.game.seats])
    values = list(dict.fromkeys([*known, *trial.game.seats, *range(10)]))
    changed = [
        action | {key: other}
        for action in [*listed, *earlier[-4:]]
        for key, value in action.items()
        if key != "do"
        for other in _other_values(value, values, chance)
    ]
    unlisted = _distinct([*earlier, *changed])
    return listed + shuffled(unlisted, chance)[:32]


def questions(trial: Trial, seat: str) -> list[Json]:
    """Each question, with whichever of its fields a listed action has. Some will be refused."""
    if not (models := question_models(type(trial.game))):
        return []
    listed = some_actions(trial.listed(seat), 3, chance_at(trial)) if seat in trial.to_act else []
    return _distinct(
        [
            {key: value for key, value in action.items() if key in model.model_fields} | {"ask": ask}
            for ask, model in models.items()
            for action in [{}, *listed]
        ]
    )


def _other_values(value: object, values: list[int | str], chance: Random) -> list[object]:
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, list):
        return [
            [*value[:index], other, *value[index + 1 :]]
            for index, each in enumerate(value[:3])
            for other in _other_values(each, values, chance)[:2]
        ]
    alike = shuffled([each for each in values if type(each) is type(value)], chance)[:8]
    return [value - 1, value + 1, *alike] if isinstance(value, int) else [*alike]


def _scalars(value: object) -> Iterator[int | str]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _scalars(each)
    elif isinstance(value, int | str) and not isinstance(value, bool):
        yield value


def _distinct(objects: list[Json]) -> list[Json]:
    return list({canonical(each): each for each in objects}.values())
