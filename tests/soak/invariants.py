"""What holds of each game after every event. A check is given the live match and everybody's position."""

from collections import Counter
from dataclasses import replace
from operator import itemgetter

from tactics.domain.battle.mechanics.hero_stats import gather_traits
from tactics.domain.battle.units import Side, WeaponProfile
from tactics.projections.battle.unit_view import unit_view
from tests.domain.battle.invariants import check_battle, check_fog


class Sigil:
    def __init__(self):
        self.hands = {"a": Counter(), "b": Counter()}
        self.decks = {"a": 0, "b": 0}
        self.dead = set()

    def __call__(self, live, event, seen):
        self._follow_cards(event.facts)
        whole = seen["watcher"]
        self._check_units(whole)
        assert live.state.occupant == {unit.tile: unit for unit in live.state.units.values() if unit.hp}
        assert whole["round"] <= live.game.options.round_limit
        for side, hand in self.hands.items():
            assert Counter(seen[side][side]["hand"]) == hand
            assert (whole[side]["hand_size"], whole[side]["deck_size"]) == (hand.total(), self.decks[side])
            for eyes in () if live.result else seen.keys() - {side}:
                assert seen[eyes][side]["hand"] is None
                drawn = [fact for fact in live.witnessed[eyes] if fact["fact"] == "drew"]
                assert not [fact for fact in drawn if fact["side"] == side and "card" in fact]

    def _follow_cards(self, facts):
        for fact in facts:
            match fact:
                case {"fact": "shuffled", "side": side, "cards": cards}:
                    self.decks[side] = cards
                case {"fact": "drew", "side": side, "card": card}:
                    self.decks[side] -= 1
                    self.hands[side][card] += 1
                case {"fact": "cast", "unit": unit, "card": card}:
                    self.hands[unit[0]][card] -= 1
                case {"fact": "died", "unit": unit}:
                    assert unit not in self.dead
                    self.dead.add(unit)

    def _check_units(self, position):
        living = {name: unit for name, unit in position["units"].items() if unit["hp"]}
        assert position["units"].keys() - living.keys() == self.dead
        assert len({tuple(unit["tile"]) for unit in living.values()}) == len(living), "two units share a tile"
        for name, unit in living.items():
            assert 0 < unit["hp"] <= unit["max_hp"], name
            assert unit["tile"][0] in range(position["rows"]), name
            assert unit["tile"][1] in range(position["columns"]), name
        if turn := position["turn"]:
            assert turn["unit"][0] == position["go"]
            assert not position["units"][turn["unit"]]["acted"]


class Versus:
    def __call__(self, live, event, seen):
        if not (whole := seen["watcher"]["battle"]):
            return
        check_battle(whole)
        check_caches(live.state.battle, live.state.battle.everyone.values())
        for seat in () if live.result else live.game.seats:
            check_fog(whole, seen[seat]["battle"], seat)


class Climb:
    def __init__(self):
        self.gold = None
        self.highest = 1
        self.levels = {}

    def __call__(self, live, event, seen):
        position, run = seen["player"], live.state
        assert position == seen["watcher"], "the climb has no secrets"
        check_battle(position["battle"])
        check_caches(run.battle, {*run.battle.everyone.values(), *run.roster.values()})
        self._check_gold(position["gold"], event.facts)
        if position["run"]:
            self._check_run(position["run"], position["battle"])

    def _check_gold(self, gold, facts):
        signs = {"earned": 1, "sold": 1, "bought": -1}
        change = sum(signs[fact["fact"]] * fact["gold"] for fact in facts if fact["fact"] in signs)
        assert gold >= 0
        assert self.gold in (None, gold - change), "gold came or went untold"
        self.gold = gold

    def _check_run(self, run, battle):
        assert 1 <= run["floor"] <= run["highest"] >= self.highest
        self.highest = run["highest"]
        fighters = [
            unit
            for unit in (*battle["units"].values(), *battle["sides"][0]["fallen"])
            if unit["role"] == "hero"
        ]
        assert sorted(hero["name"] for hero in fighters) == sorted(run["team"])
        heroes = fighters + run["bench"]
        assert sorted(hero["id"] for hero in heroes) == list(range(1, 11))
        for hero in heroes:
            assert hero["level"] >= self.levels.get(hero["id"], 1)
            assert {*hero["skills"], hero["ultimate"]} <= {*hero["known"], None}
            self.levels[hero["id"]] = hero["level"]


def check_caches(battle, units):
    """What is kept for speed equals what would be worked out afresh."""
    assert battle.at == {unit.tile: unit for unit in battle.units}
    for side in battle.sides:
        assert side.units == [unit for unit in battle.units if unit.side is side]
    for unit in units:
        gear = {slot: item.model_copy() for slot, item in unit.gear.items()}  # which no cache has seen
        bare = replace(
            unit, side=Side(unit.side.name, False), gear=gear, last_shown=None, wielded=WeaponProfile()
        )
        gather_traits(bare)
        assert (unit.traits, unit.wielded) == (bare.traits, bare.wielded), unit.called
        assert _calls(unit.as_actor) == _calls(bare.as_actor), unit.called
        assert _calls(unit.as_target) == _calls(bare.as_target), unit.called
        assert not unit.standing or unit.traits.keys() <= battle.ever_held, unit.called
        assert unit_view(unit) == unit_view(bare), unit.called


def _calls(by_moment):
    """A moment sorts its calls by place, so the order in which they are kept doesn't matter."""
    return {moment: sorted(calls, key=itemgetter(0)) for moment, calls in by_moment.items() if calls}


INVARIANTS = {"sigil": Sigil, "versus": Versus, "climb": Climb}
