"""The search for the rolls that make an action's losses least and greatest.

There are too many rolls to try them all, and the lowest and highest are not enough: the worst hit for an
attacker is the hardest that leaves the target standing to strike back. But between the rules' thresholds each
part of a loss moves one way with each roll. So the search tries a roll's ends, and bisects where it must.
"""

from itertools import product
from typing import NamedTuple

from tactics.domain.battle.interface.forecast_simulation import Script, Simulation, Simulator, Unknown

MAX_WORK = 40_000
"""A scenario or edited data can make one action huge, so the search then settles for what it has found."""

LOWEST = Script({})
ALL_MISS = Script({"own_miss": 1, "foe_miss": 1})
OWN_MISS = Script({"own_miss": 1, "foe_damage": 1, "walked": 1})

Swept = set[tuple[Simulation, Unknown]]
"""Each run that has been varied, and in which unknown."""


class Goal(NamedTuple):
    """The most (`sign` 1) or least (-1) that a unit loses, in all or to one cause."""

    unit: int
    cause: str | None
    sign: int
    with_misses: bool = False

    def score(self, run: Simulation) -> int:
        return self.sign * run.lost.get((self.unit, self.cause), 0)

    def bound(self, low: Simulation, high: Simulation) -> int:
        """The best score between two runs of one branch. Thorns and life steal may pull opposite ways."""
        if self.cause:
            return max(self.score(low), self.score(high))
        unit, sign = self.unit, self.sign
        parts = [part for part in low.lost | high.lost if part[0] == unit and part[1]]
        return sum([max(sign * low.lost.get(part, 0), sign * high.lost.get(part, 0)) for part in parts])


def explore(simulator: Simulator) -> None:
    """Finds the least and most of each unit's loss, and of each part of it, if every hit lands."""
    for own, foe, chance in product((0, 1), repeat=3):
        corner = simulator.play(
            Script({"own_damage": own, "foe_damage": foe, "walked": foe, "chance": chance})
        )
        if corner.is_certain:
            return
        if foe and not own:
            _sweep(simulator, corner, tuple(each for each in corner.steps if each.kind == "own_damage"))
    reached: set[Goal] = set()
    swept: Swept = set()
    while goals := [goal for goal in _goals(simulator) if goal not in reached]:
        reached.update(goals)
        for goal in goals:
            hill_climb(simulator, goal, swept)


def hill_climb(simulator: Simulator, goal: Goal, swept: Swept) -> None:
    """Hill climbing: varies one unknown of the best run at a time, until that finds no better."""
    varied = None
    best = max([run for run in simulator.played if goal.with_misses or run.all_land], key=goal.score)
    while best is not varied and simulator.work < MAX_WORK:
        varied = best
        for unknown in varied.steps:
            # Only a sum of several causes can need more runs of a sweep than another goal has played.
            if (best, unknown) in swept and (goal.cause or simulator.ranges.has_one_cause(goal.unit)):
                continue
            if goal.with_misses or not unknown.is_miss:
                swept.add((best, unknown))
                best = _sweep(simulator, best, (unknown,), goal)


def _goals(simulator: Simulator) -> list[Goal]:
    """Each unit's total, and then the parts."""
    parts = [part for part in simulator.ranges.found if part[1]]
    totals = dict.fromkeys((unit, None) for unit, _ in parts)
    return [Goal(unit, cause, sign) for unit, cause in (*totals, *parts) for sign in (1, -1)]


def _sweep(
    simulator: Simulator, start: Simulation, unknowns: tuple[Unknown, ...], goal: Goal | None = None
) -> Simulation:
    """Raises the unknowns from lowest to highest in turn, and gives the best run for the goal."""
    best, best_score = start, goal.score(start) if goal else 0
    seen: dict[int, Simulation] = {}
    spans = [(0, sum([unknown.steps for unknown in unknowns]))]
    while spans and simulator.work < MAX_WORK:
        low, high = spans.pop()
        for end in low, high:
            if end not in seen:
                run = seen[end] = simulator.vary(start, unknowns, end)
                if goal and (score := goal.score(run)) > best_score:
                    best, best_score = run, score
        if high - low < 2:
            continue
        one, other = seen[low], seen[high]
        if one.branch != other.branch or (
            goal
            and goal.bound(one, other) > best_score
            and not simulator.ranges.cover(one.changes, other.changes)
        ):
            spans += [(low, middle := (low + high) // 2), (middle, high)]
    return best
