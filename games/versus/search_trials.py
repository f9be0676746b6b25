"""Trying plans by the real rules, on copies of imagined battles."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from tactics.domain.battle.interface.actions import Potion, UseSkill, plan_action
from tactics.domain.battle.interface.copying import copy_battle
from tactics.domain.battle.state import Battle
from tactics.domain.context import MAX_FACTS, Context
from tactics.domain.dice import Dice
from tactics.domain.errors import Refusal
from tactics.games.versus.search_plans import Plan, Planner
from tactics.games.versus.search_values import ACTION, position_value

BUDGET = 240
"""The most options that are tried for one action, before the finalists are tried again."""

_FINALISTS = 4
_LUCK = (0.5, 0.1, 0.3, 0.7, 0.9)
"""In a trial every roll comes out at one of these. Five even steps give a steadier mean than five draws."""


class Scored(NamedTuple):
    gain: float
    plans: list[Plan]
    """The first is the one that was scored. The others do the same from other tiles."""


class Search:
    """Every plan is tried with middling luck. The best few are tried again with other luck and other fog."""

    def __init__(self, imagine: Callable[[], Battle]) -> None:
        self._imagined = cache(lambda trial: imagine())
        self._value = cache(lambda trial: position_value(battle := self._imagined(trial), battle.go))
        self.battle: Battle = self._imagined(0)

    def best(self, heroes: list[int], least_gain: float) -> Scored | None:
        """The best plan of any of these heroes, if it gains more than `least_gain`."""
        found = [each for hero in heroes for each in self._first_trials(hero, BUDGET // len(heroes))]
        found = sorted((each for each in found if each.gain > least_gain), key=lambda each: -each.gain)
        plans = [
            plan for each in found[:_FINALISTS] for plan in each.plans[: 1 if each is not found[0] else None]
        ]
        return max(self._final_trials(plans), key=lambda each: each.gain, default=None)

    def _first_trials(self, hero: int, budget: int) -> Iterator[Scored]:
        planner = Planner(self.battle, self.battle.everyone[hero])
        openings: list[tuple[Plan, Battle]] = [((), self.battle)]
        for ways in planner.free_actions():
            if best := max(self._scored([(way,)] for way in ways), key=lambda each: each.gain, default=None):
                yield best
                opening = best.plans[0]
                if (after := _played(self.battle, opening, _LUCK[0])) and _can_act(after, hero):
                    openings.append((opening, after))
        for opening, battle in openings:
            options = Planner(battle, battle.everyone[hero]).options()[: max(1, budget // len(openings))]
            yield from self._scored([(*opening, *plan) for plan in option.plans] for option in options)

    def _scored(self, options: Iterable[list[Plan]]) -> Iterator[Scored]:
        for plans in options:
            if (gain := self._gain(plans[0], trial=0)) is not None:
                yield Scored(gain, plans)

    def _final_trials(self, plans: list[Plan]) -> Iterator[Scored]:
        for rank, plan in enumerate(plans):
            gains = [gain for trial in range(len(_LUCK)) if (gain := self._gain(plan, trial)) is not None]
            if gains:
                total = 0.0
                for gain in gains:
                    total += gain
                yield Scored(total / len(gains) - 0.002 * rank, [plan])

    def _gain(self, plan: Plan, trial: int) -> float | None:
        """None if the rules refuse it. The action that a plan uses up is not held against it."""
        if not (after := _played(self._imagined(trial), plan, _LUCK[trial])):
            return None
        return position_value(after, after.go) - self._value(trial) + ACTION * _uses_action(after, plan)


def _played(battle: Battle, plan: Plan, luck: float) -> Battle | None:
    after = copy_battle(battle, Context(Dice(b"", _rolls(luck))))
    try:
        for action in plan:
            plan_action(after, after.go.name, action)()
    except Refusal:
        return None
    return after


@cache
def _rolls(luck: float) -> tuple[int, ...]:
    """More than any plan can use, since each few rolls state a fact."""
    return (int(luck * 2**32),) * 4 * MAX_FACTS


def _can_act(battle: Battle, number: int) -> bool:
    hero = battle.everyone[number]
    return hero.standing and not (hero.acted or hero.is_spent)


def _uses_action(battle: Battle, plan: Plan) -> bool:
    last = plan[-1]
    return isinstance(last, Potion) or (
        isinstance(last, UseSkill) and not battle.tables.skills[last.skill].free
    )
