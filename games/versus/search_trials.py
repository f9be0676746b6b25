"""Trying plans by the real rules, on copies of imagined battles."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import fsum
from operator import attrgetter
from typing import NamedTuple

from tactics.domain.battle.interface.actions import Potion, UseSkill, plan_action
from tactics.domain.battle.interface.copying import copy_battle
from tactics.domain.battle.state import Battle
from tactics.domain.context import MAX_FACTS, Context
from tactics.domain.dice import Dice
from tactics.domain.errors import LimitExceeded, Refusal
from tactics.games.versus.search_plans import Plan, Planner
from tactics.games.versus.search_values import ACTION, position_value

BUDGET = 240
"""The most options that the heroes try between them in one search, before the finalists are tried again."""

_FINALISTS = 4
_LUCK = (0.5, 0.1, 0.3, 0.7, 0.9)
"""In each trial every roll comes out at one of these. Even steps give a steadier mean than random draws."""
_RANK_COST = 0.002
"""A finalist must gain this much more than the one before it, whose tile may be safer."""

_GAIN = attrgetter("gain")


class Scored(NamedTuple):
    gain: float
    plans: list[Plan]
    """The first is the one that was scored. The others do the same from other tiles."""


class Trials:
    """Options are tried once, with middling luck. The best few are tried again with other luck and fog."""

    def __init__(self, imagine: Callable[[], Battle]) -> None:
        self._imagine = imagine
        self._battles: list[tuple[Battle, float]] = []
        """For each trial, an imagined battle and its value."""

    def best_plan(self, heroes: list[int], least_gain: float) -> Plan | None:
        """The best of any of these heroes, if it gains more than `least_gain`."""
        found = [each for hero in heroes for each in self.first_trials(hero, BUDGET // len(heroes))]
        if not (found := sorted((each for each in found if each.gain > least_gain), key=_GAIN, reverse=True)):
            return None
        finalists = [*found[0].plans, *(each.plans[0] for each in found[1:_FINALISTS])]
        return max(self._final_trials(finalists), key=_GAIN).plans[0]

    def first_trials(self, hero: int, budget: int) -> Iterator[Scored]:
        """The hero's most promising options, both at once and after each action that costs it nothing."""
        start, _ = self._battle(trial=0)
        openings: list[tuple[Plan, Battle]] = [((), start)]
        for ways in Planner(start, start.everyone[hero]).free_actions():
            if best := max(self._scored([(way,)] for way in ways), key=_GAIN, default=None):
                yield best
                if (after := _played(start, best.plans[0], _LUCK[0])) and _can_act(after, hero):
                    openings.append((best.plans[0], after))
        for opening, battle in openings:
            options = Planner(battle, battle.everyone[hero]).options()[: max(1, budget // len(openings))]
            yield from self._scored([(*opening, *plan) for plan in option.plans] for option in options)

    def _scored(self, options: Iterable[list[Plan]]) -> Iterator[Scored]:
        for plans in options:
            if (gain := self._gain(plans[0], trial=0)) is not None:
                yield Scored(gain, plans)

    def _final_trials(self, plans: list[Plan]) -> Iterator[Scored]:
        for rank, plan in enumerate(plans):
            tried = (self._gain(plan, trial) for trial in range(len(_LUCK)))
            if gains := [gain for gain in tried if gain is not None]:
                yield Scored(fsum(gains) / len(gains) - _RANK_COST * rank, [plan])

    def _gain(self, plan: Plan, trial: int) -> float | None:
        """None if the rules refuse it. The action that a plan uses up is not held against it."""
        battle, value = self._battle(trial)
        if not (after := _played(battle, plan, _LUCK[trial])):
            return None
        return position_value(after) - value + ACTION * _uses_action(after, plan)

    def _battle(self, trial: int) -> tuple[Battle, float]:
        while len(self._battles) <= trial:
            battle = self._imagine()
            self._battles.append((battle, position_value(battle)))
        return self._battles[trial]


def _played(battle: Battle, plan: Plan, luck: float) -> Battle | None:
    after = copy_battle(battle, Context(Dice(b"", _rolls(luck))))
    try:
        for action in plan:
            plan_action(after, after.go.name, action)()
    except (Refusal, LimitExceeded):
        return None
    return after


@cache
def _rolls(luck: float) -> tuple[int, ...]:
    return (int(luck * 2**32),) * MAX_FACTS


def _can_act(battle: Battle, number: int) -> bool:
    hero = battle.everyone[number]
    return hero.standing and not (hero.acted or hero.is_spent)


def _uses_action(battle: Battle, plan: Plan) -> bool:
    last = plan[-1]
    if isinstance(last, UseSkill):
        return not battle.tables.skills[last.skill].free
    return isinstance(last, Potion)
