"""A forecast skips the rolls that can't widen any range, and must answer as if it had played them."""

from random import Random

from tactics.domain.battle.interface.forecast_extremes import Goal
from tactics.domain.battle.interface.forecast_ranges import LossRanges
from tests.domain.battle.brawls import BOOK
from tests.domain.battle.test_forecast_agrees import any_skirmish

FULL = True


def covers(low, high):
    """Whether what one unit lost in these two runs holds what it loses in every run between them."""
    ranges = LossRanges()
    for changes in low, high:
        ranges.add({(1, cause): lost for cause, lost, _ in changes})
        ranges.add({(1, None): sum(lost for _, lost, _ in changes)})
    return ranges.cover({1: low}, {1: high})


def thorns_then_life_steal(thorns, healed, full=False):
    return [("thorns", thorns, False), ("life_steal", -healed, full)]


def test_a_heal_back_to_full_health_leaves_nothing_to_find():
    assert covers(thorns_then_life_steal(7, 7, FULL), thorns_then_life_steal(13, 13, FULL))


def test_causes_that_pull_opposite_ways_may_hide_a_greater_total():
    assert not covers(thorns_then_life_steal(7, 5), thorns_then_life_steal(13, 9))


def test_a_limit_that_only_one_run_meets_may_hide_a_greater_part():
    assert not covers(thorns_then_life_steal(7, 7, FULL), thorns_then_life_steal(13, 9))


def test_skipping_rolls_changes_no_answer(monkeypatch):
    cover, covered = LossRanges.cover, []
    for chance in map(Random, range(40)):
        match = any_skirmish(chance, "versus")
        [seat] = match.to_act
        uses = [each for each in match.actions(seat) if each["do"] == "use_skill"]
        attacks = [each for each in uses if BOOK.skills[each["skill"]].is_attack]
        for action in chance.sample(attacks, min(3, len(attacks))):
            question = {"ask": "forecast"} | {key: action[key] for key in action if key != "do"}
            told = match.ask(seat, question)
            with monkeypatch.context() as patch:
                patch.setattr(LossRanges, "cover", lambda *runs: covered.append(cover(*runs)))
                patch.setattr(Goal, "bound", lambda *runs: 10**9)  # so it tries every step of each roll
                assert match.ask(seat, question) == told
    assert True in covered
