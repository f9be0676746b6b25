"""Forecasts against the HP really lost in bots' matches.

For a larger run: `python -m tests.domain.battle.test_forecast_losses MATCHES REROLLS`.
"""

import sys
from collections import Counter
from random import Random

import pytest

import tactics
from tactics.application.verification.replay import replay_events
from tactics.domain.actions import action_models, read_action
from tactics.domain.base_model import parse
from tactics.domain.battle.interface.questions import Forecast
from tactics.domain.context import Context
from tactics.domain.dice import Dice
from tactics.projections.views import view
from tests.domain.battle.brawls import Ground, any_hero, any_monster, any_state
from tests.domain.battle.stage import HIGH


def brawl(game, seed):
    """Bots at close quarters, with any classes, ascensions, gear, statuses and monsters."""
    chance, units = Random(seed), {}
    ground = Ground(chance, 6, 4)
    for label in "ABCXYZ":
        if label in "ABC":
            unit = any_hero(chance)
        else:
            unit = any_monster(chance) if game == "climb" else any_hero(chance) | {"side": "red"}
        units[label] = unit | any_state(chance, "XYZ" if label in "ABC" else "ABC") | {"at": ground.take()}
    bot = "greedy" if seed % 3 else "random"
    bots = {"player": bot} if game == "climb" else {"blue": bot, "red": "greedy"}
    scenario = {"game": game, "map": ground.drawing, "units": units}
    return tactics.new(game, seed=seed, scenario=scenario, bots=bots)


class Outcome:
    """Follows a battle through one action, but not into the healing that a won floor brings."""

    def __init__(self, battle):
        self.battle, self.missed = battle, False
        self.before = {unit.id: unit.hp for unit in battle.units}
        self.after = self.before
        battle.context.listener = self.listen

    def listen(self, fact):
        self.missed |= fact["fact"] == "missed"
        if not self.battle.winner:
            self.after = {unit: self.battle.everyone[unit].hp for unit in self.before}


def faults(forecast, outcome, names):
    """`names` gives the forecast's id for each unit."""
    told = {each["unit"]: each for each in forecast["losses"]}
    for unit, hp in outcome.after.items():
        entry, lost = told.get(names[unit], {"loss": [0, 0], "kill": None}), outcome.before[unit] - hp
        if outcome.missed:
            wrong = hp and entry["kill"] == "certain"
        else:
            kills = (None, "possible") if hp else ("possible", "if_all_hit", "certain")
            wrong = not entry["loss"][0] <= lost <= entry["loss"][1] or entry["kill"] not in kills
        if wrong:
            yield f"unit {unit} lost {lost} and has {hp}, against {entry}"


class WildDice(Dice):
    """Hits mostly land, and other rolls are often the lowest or the highest."""

    def roll(self, label):
        if label == "hit":
            return 0 if self.whole(8, label) else HIGH / 2**32
        return (0, HIGH / 2**32, super().roll(label))[self.whole(3, label)]


def rerolled(game, position, action, secret):
    battle = game.battle_from_view(position)
    battle.context = Context(WildDice(secret))
    outcome = Outcome(battle)
    read_action(action_models(type(game)), action).plan(battle, battle.go)()
    return outcome


def check_match(match, rerolls=0):
    """Gives the counts and the faults. A seat is asked if it sees every unit, and else the watcher is."""
    lines, counts, found, pending = match.log(), Counter(), [], None
    for (live, _), line in zip(replay_events(lines), lines[1:], strict=False):
        if pending:
            where, forecast, outcomes, names = pending
            counts.update(actions=1, outcomes=len(outcomes), all_landed=sum(not o.missed for o in outcomes))
            found += [f"{where}: {fault}" for each in outcomes for fault in faults(forecast, each, names)]
        action, pending = line.get("action") or {}, None
        if action.get("do") not in ("use_skill", "use_ability"):
            continue
        battle, whole = live.state.battle, view(live, "watcher")
        seen, position = view(live, line["seat"]), whole["position"]["battle"]
        names = {unit.id: battle.known_as(battle.go, unit) for unit in battle.units}
        if any(number != name for number, name in names.items()):
            counts["skipped"] += 1
            continue  # the action names summons by the seat's own ids, which the watcher lacks
        sees_all = len(seen["position"]["battle"]["units"]) == len(battle.units)
        counts["seat" if sees_all else "watcher"] += 1
        question = {"ask": "forecast"} | {key: action[key] for key in action if key != "do"}
        forecast = live.game.answer(seen if sees_all else whole, parse(Forecast, question, "question"))
        others = [rerolled(live.game, position, action, b"%d" % secret) for secret in range(rerolls)]
        pending = f"n={line['n']} {action}", forecast, [Outcome(battle), *others], names
    return counts, found


@pytest.mark.parametrize("game", ["versus", "climb"])
@pytest.mark.slow
def test_what_is_lost_is_what_was_forecast(game):
    landed = 0
    for seed in range(6):
        counts, found = check_match(brawl(game, seed), rerolls=2)
        assert found == []
        landed += counts["all_landed"]
    assert landed > 100


@pytest.mark.slow
def test_a_siphon_may_go_to_either_ally():
    """Here a Plague Doctor's Pandemic heals whoever is neediest after each hit, which the rolls decide."""
    counts, found = check_match(brawl("climb", 166), rerolls=40)
    assert (found, counts["all_landed"] > 100) == ([], True)


def whole_match(game, seed):
    if game == "climb":
        return tactics.new(game, seed=seed, options={"floors": 6, "tries": 2}, bots={"player": "greedy"})
    return tactics.new(game, seed=seed, bots={"blue": "greedy", "red": "greedy"})


if __name__ == "__main__":
    matches, rerolls = map(int, sys.argv[1:])
    for game in ("versus", "climb"):
        for start, count in ((brawl, matches), (whole_match, 1 + matches // 20)):
            total = Counter()
            for seed in range(count):
                counts, found = check_match(start(game, seed), rerolls)
                total.update(counts, faults=len(found))
                for fault in found[:3]:
                    print(game, start.__name__, seed, fault)
            print(game, start.__name__, count, dict(total), flush=True)
