"""The forecast against the real thing, over random positions, classes, statuses and gear."""

import json
from collections import Counter
from operator import itemgetter
from random import Random

import pytest

import tactics
from tactics.domain.actions import action_models, read_action
from tactics.domain.context import Context
from tactics.domain.dice import Dice
from tests.domain.battle.brawls import BOOK, Ground, any_hero, any_monster, any_state
from tests.domain.battle.stage import HIGH, duel, hero
from tests.rulebook import rule

HIGHEST, A_HAIR = HIGH / 2**32, 1e-6


class LoadedDice(Dice):
    """Every hit lands for its least damage and every other chance fails, but for the rolls of one hit."""

    def __init__(self, which=None, **rolls):
        super().__init__(b"")
        self.which, self.loaded, self.hits = which, rolls, -1

    def roll(self, label):
        self.hits += label == "hit"
        usual = 0 if label in ("hit", "damage") else HIGHEST
        return self.loaded.get(label, usual) if self.hits == self.which else usual

    def shuffle(self, items, label, stream="play"):
        pass


def blows(match, action, dice):
    """Each attempt to hit when the action is played on the match's opening position."""
    live = match.read(lambda live: live.match)
    game, context, seat = live.game, Context(dice), match.to_act[0]
    state = game.load(live.opened.setup.position, context)
    game.apply(state, seat, game.check(state, seat, read_action(action_models(type(game)), action)), context)
    return [fact for fact in context.facts if fact["fact"] in ("hit", "missed", "warded")]


def any_skirmish(chance, game):
    """No two tiles are more than 6 apart, so all is seen."""
    ground, units = Ground(chance, 5, 3), {}
    for label in "ABXYZ":
        if label in "AB":
            unit = any_hero(chance) | {"walked": chance.randrange(5)}
        else:
            unit = any_monster(chance) if game == "climb" else any_hero(chance) | {"side": "red"}
        state = any_state(chance, list("XYZ" if label in "AB" else "AB"))
        if "guarded" in state["statuses"]:
            state["statuses"]["guarded"]["source"] = "A" if label in "AB" else "X"
        units[label] = unit | state | {"at": ground.take(), "defending": chance.random() < 0.2}
    return tactics.new(game, seed=1, scenario={"game": game, "map": ground.drawing, "units": units})


def check_hit(match, action, which, told):
    """The hit with this place among the action's attempts goes as `told` says."""

    def real(**rolls):
        return blows(match, action, LoadedDice(which, **rolls))[which]

    odds, crit_odds = float(told["hit_chance"]) / 100, float(told["crit_chance"]) / 100
    assert real(hit=odds + A_HAIR)["fact"] == "missed"
    if told["voided_by"]:
        assert (real(hit=odds - A_HAIR)["ward"], told["damage"][1]) == (told["voided_by"], 0)
        return
    plain = [real(hit=odds - A_HAIR, damage=roll, crit=crit_odds + A_HAIR) for roll in (0, 0.5, 1)]
    assert [hit["crit"] for hit in plain] == [False] * 3
    assert plain[0]["matchup"] == (told["matchup"] if told["factors"] else None)
    assert bool(told["crit"]) == bool(crit_odds)
    crits = [real(damage=roll, crit=crit_odds - A_HAIR) for roll in (0, 1)] if crit_odds else []
    assert all(hit["crit"] for hit in crits)
    assert plain[1]["damage"] == told["damage"][1]
    for hits, span in (plain[::2], told["damage"][::2]), (crits, told["crit"] or []):
        damage = [hit["damage"] for hit in hits]
        if which:  # earlier rolls may widen it
            assert all(span[0] <= each <= span[1] for each in damage)
        else:
            assert damage == span


def check_forecast(match, action, chance):
    """Gives the kinds of hit that it checked."""
    question = {"ask": "forecast"} | {key: action[key] for key in action if key != "do"}
    forecast = match.ask(match.to_act[0], question)
    attempts = list(enumerate(blows(match, action, LoadedDice())))
    own = [(which, blow["unit"]) for which, blow in attempts if blow["by"] == action["unit"]]
    counters = [which for which, blow in attempts if blow["how"] == "counter"]
    told = [*forecast["hits"], *forecast["others"]]
    if BOOK.skills[action["skill"]].targets > 1:  # its other targets are drawn, and so not listed
        own, told = own[:1], told[:1]
    assert sorted(hit["target"] for hit in told) == sorted(unit for _, unit in own)
    assert bool(forecast["counter"]) == (forecast["no_counter"] is None)
    assert forecast["countered"] in (("always", "sometimes") if counters else (None, "after_a_miss"))
    for which in counters:
        check_hit(match, action, which, forecast["counter"])
    by_target = zip(sorted(own, key=itemgetter(1)), sorted(told, key=itemgetter("target")), strict=True)
    picked = chance.sample(list(by_target), min(2, len(own)))
    for (which, _), hit in picked:
        check_hit(match, action, which, hit)
    return ["counter"] * len(counters) + ["later" if which else "first" for (which, _), _ in picked]


@rule("HIT-028")
@pytest.mark.parametrize("game", ["versus", "climb"])
@pytest.mark.slow
def test_the_forecast_is_the_real_hit_and_the_real_counter(game):
    checked = Counter()
    for chance in map(Random, range(25)):
        match = any_skirmish(chance, game)
        uses = [action for action in match.actions(match.to_act[0]) if action["do"] == "use_skill"]
        attacks = {(each["unit"], each["skill"]): each for each in chance.sample(uses, len(uses))}
        for action in [each for each in attacks.values() if BOOK.skills[each["skill"]].is_attack][:3]:
            checked.update(check_forecast(match, action, chance))
    assert min(checked[kind] for kind in ("first", "later", "counter")) >= 10


@pytest.mark.parametrize(
    "helper",
    [
        hero("Warrior", ascension="Paladin"),
        hero("Tank", ascension="Guardian"),
        hero("Tank", powers=["bulwark_aura"]),
        hero("Tank", statuses={"frost_bulwark": 2}),
        hero("Knight", statuses={"sacred_vow": 2}),
    ],
)
def test_an_unseen_protector_is_left_out_of_the_forecast_and_never_named(helper):
    def staged(drawing):
        return duel(
            drawing,
            A=hero("Ranger", atk=200, gear={"weapon1": {"weapon": "bow"}}),
            T=hero("Mage", side="red", max_hp=900, defense=50, statuses={"stun": 1}),
            P=helper | {"side": "red", "level": 30, "max_hp": 900},
        )

    helped, alone = staged("A . . . . . T P . . . ."), staged("A . . . . . T . . . . P")
    forecast = helped.forecast("A", "Strike", "T")
    assert json.dumps(forecast) == json.dumps(alone.forecast("A", "Strike", "T"))

    shot = {"do": "use_skill", "unit": 1, "skill": "Strike", "picks": [2]}
    told = helped.match.act("blue", shot)["facts"]
    alone.match.act("blue", shot)
    assert 900 - helped.hp("T") < 900 - alone.hp("T") == forecast["hits"][0]["damage"][1]
    assert {fact.get(key) for fact in told for key in ("unit", "by", "instead_of")} <= {None, 1, 2}
    assert not any(fact.get("cause") for fact in told)
