"""Playing one side of a battle greedily: each hero in turn does what looks best at once."""

from collections.abc import Iterator
from typing import NamedTuple

from tactics.domain.battle.grid import Tile, distance
from tactics.domain.battle.interface.legal_actions import aims, as_sent
from tactics.domain.battle.mechanics.aiming import UNIT_PICKS, Aim, pickable_foes, skill_range, tile_of
from tactics.domain.battle.mechanics.damage import calculate_hit, damage_at
from tactics.domain.battle.mechanics.hero_stats import holding
from tactics.domain.battle.mechanics.skill_availability import as_cast, usable_sets, why_unusable
from tactics.domain.battle.mechanics.walking import can_walk, reach, stride
from tactics.domain.battle.moments import Hit, Picked
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.units import Unit, near
from tactics.game import Json

_FAR = 10**6
_DRINK_BELOW = 0.35


class Candidate(NamedTuple):
    score: float
    """In HP dealt or saved."""
    tile: Tile
    skill: Skill
    picks: list[Picked]


def next_action(battle: Battle, search: Tile) -> Json:
    """With no enemy in sight, heroes head for `search`."""
    heroes = [unit for unit in battle.go.units if unit.is_commanded and not unit.is_spent]
    return HeroPlanner(battle, heroes[0], search).act() if heroes else {"do": "end_turn"}


class HeroPlanner:
    def __init__(self, battle: Battle, hero: Unit, search: Tile) -> None:
        self.battle = battle
        self.hero = hero
        self.search = search
        self.foes = battle.seen_foes(hero.side)
        self.tiles = reach(battle, hero)
        self.gap = min((distance(hero.tile, foe.tile) for foe in self.foes), default=_FAR)

    def act(self) -> Json:
        hero, order = self.hero, {"unit": self.hero.id}
        if hero.acted:
            return {"do": "wait", **order}
        best = max(self._candidates(), key=lambda candidate: candidate.score, default=None)
        if (picks := self._ability(best)) is not None:
            return {"do": "use_ability", **order, "picks": as_sent(picks)}
        if hero.potions and hero.is_below(_DRINK_BELOW) and not (best and best.score > hero.max_hp / 2):
            return {"do": "potion", **order}
        if best and best.tile == hero.tile:
            return {"do": "use_skill", **order, "skill": best.skill.name, "picks": as_sent(best.picks)}
        tile = best.tile if best else self._approach()
        return {"do": "defend", **order} if tile == hero.tile else {"do": "move", **order, "to": list(tile)}

    def _approach(self) -> Tile:
        hero, board = self.hero, self.battle.board
        if not can_walk(hero):
            return hero.tile
        throne = [self.battle.throne] if self.battle.throne and not self.foes else []
        goals = [foe.tile for foe in pickable_foes(self.battle, hero)] or throne or [self.search]
        costs = board.spread(hero.travel, frozenset(goals))
        safe = [tile for tile in self.tiles if board.admits(hero.travel, tile)] or self.tiles
        return min(safe, key=lambda tile: (costs.cost(tile), min(distance(tile, goal) for goal in goals)))

    def _ability(self, best: Candidate | None) -> list[Picked] | None:
        """The picks for the class ability, if it is ready and a fight is near."""
        hero, ability = self.hero, self.hero.ability
        if not ability or why_unusable(self.battle, hero, ability):
            return None
        if not (best or self.gap <= stride(self.battle, hero) + ability.range[1] + 1 < _FAR):
            return None
        choices = aims(self.battle, hero, ability)
        if ability.does("act_again"):
            choices = [picks for picks in choices if isinstance(picks[0], Unit) and picks[0].finished]
        return min(choices, key=self._distance_to_foes, default=None) if self.foes else None

    def _distance_to_foes(self, picks: list[Picked]) -> int:
        return sum(min(distance(tile_of(picked), foe.tile) for foe in self.foes) for picked in picks)

    def _candidates(self) -> Iterator[Candidate]:
        hero = self.hero
        for chosen in hero.bar:
            skill = as_cast(hero, chosen)
            if why_unusable(self.battle, hero, chosen) or not (sets := usable_sets(hero, skill)):
                continue
            with holding(hero, sets[0]):
                if [pick.pick in UNIT_PICKS for pick in skill.aim] == [True]:
                    candidates = list(self._on_a_unit(chosen, skill))
                else:
                    candidates = [
                        Candidate(self._score_here(skill, picks), hero.tile, chosen, picks)
                        for picks in self._aims(chosen)
                    ]
            yield from (candidate for candidate in candidates if candidate.score > 0)

    def _aims(self, skill: Skill) -> list[list[Picked]]:
        idle = self.gap == _FAR and skill.aim  # nothing to aim at, and tiles are slow to list
        return [] if idle else aims(self.battle, self.hero, skill)

    def _on_a_unit(self, chosen: Skill, skill: Skill) -> Iterator[Candidate]:
        """For each target, the tile that reaches it from furthest back, on the best ground."""
        battle, hero, start = self.battle, self.hero, self.hero.tile
        aim, ground = Aim(battle, hero, skill), battle.board.ground
        least, most = aim.range
        for target in self.foes if skill.aims_at_enemy else hero.side.units:
            if (score := self._score_on(skill, target)) <= 0:
                continue
            tiles = [tile for tile in self.tiles if least <= distance(tile, target.tile) <= most]
            tiles.sort(key=lambda tile: (-distance(tile, target.tile), ground(tile).taken, tile != start))
            for tile in [start] if target is hero else tiles[:3]:
                battle.put(hero, tile)
                allowed = aim.allows([], target)
                battle.put(hero, start)
                if allowed:
                    yield Candidate(score, tile, chosen, [target])
                    break

    def _score_on(self, skill: Skill, target: Unit) -> float:
        hero = self.hero
        if skill.is_attack:
            furthest = stride(self.battle, hero) * 2 + skill_range(self.battle, hero, skill)[1]
            if distance(hero.tile, target.tile) > furthest:
                return 0
            splashed = len(near(self.foes, target.tile, skill.area)) + min(skill.targets, len(self.foes)) - 2
            each = self._damage(skill, target)
            kills = each * skill.hits >= target.hp + target.shield
            dealt = min(each * skill.hits, target.hp + target.shield) + each * splashed
            wounded = 1 - target.hp / target.max_hp
            return dealt * (1 + 0.15 * len(skill.gives)) + kills * 2 * target.atk + each * wounded
        if skill.type == "heal":
            healing = self.battle.rules.healing
            patients = near(hero.side.units, target.tile, skill.area)
            amount = skill.power * (healing.base + healing.per_level * hero.level)
            healed = sum(min(amount, unit.max_hp - unit.hp) for unit in patients if unit.is_below(0.8))
            return healed or skill.does("cleanse")
        return self._utility_score(skill)

    def _score_here(self, skill: Skill, picks: list[Picked]) -> float:
        hero = self.hero
        if skill.does("revive"):
            return hero.side.fallen[-1].max_hp
        if skill.type == "heal" or skill.emergency:
            patients = near(hero.side.units, hero.tile, skill.area or _FAR)
            return sum(unit.max_hp - unit.hp for unit in patients) / 3
        if skill.free:  # it costs nothing, so it goes before whatever follows
            fresh = not any(effect.given.get("status") in hero.statuses for effect in skill.blocks)
            return _FAR if fresh and not skill.aim and self.gap <= 6 else 0
        if not skill.is_attack:
            return self._utility_score(skill) - self._distance_to_foes(picks) / 100 if self.foes else 0
        if target := next((picked for picked in picks if isinstance(picked, Unit)), None):
            return self._score_on(skill, target)
        centre = tile_of(picks[-1]) if picks else hero.tile
        caught = near(self.foes, centre, max(1, skill.area))
        return 0.7 * sum(self._damage(skill, foe) for foe in caught) - self._own_risk(skill, centre)

    def _own_risk(self, skill: Skill, centre: Tile) -> float:
        allies = near(self.hero.side.units, centre, skill.area)
        return self.hero.atk * skill.power * len(allies) if skill.does("keg") else 0

    def _utility_score(self, skill: Skill) -> float:
        """A buff or a trick is worth a turn only when a fight is near and there is nothing better."""
        return 0.5 if skill.cooldown and self.gap <= 8 and not can_walk(self.hero) else 0

    def _damage(self, skill: Skill, target: Unit) -> float:
        hit = calculate_hit(Hit(self.battle, self.hero, target, skill, None, "skill", skill.power))
        return 0 if hit.voided_by else damage_at(hit, 0.5) * hit.chance.value / 100
