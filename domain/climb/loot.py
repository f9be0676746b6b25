"""Which item drops, and for whom."""

from collections.abc import Sequence
from math import fsum

from tactics.domain.battle.generation.items import RollBelow, pick_one, roll_item
from tactics.domain.battle.mechanics.hero_stats import slots
from tactics.domain.battle.mechanics.weapons import rank
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import RANKS, RARITIES, WORN_SLOTS, Piece, Rarity
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.tower import Odds
from tactics.domain.battle.units import Unit

_GRAIN = 10**6


class LootRoller:
    """Rolls items on one floor, for one team."""

    def __init__(self, tables: Tables, whole: RollBelow, floor: int, team: Sequence[Unit]) -> None:
        self.tables = tables
        self.odds = tables.tower.loot
        self.whole = whole
        self.floor = floor
        self.team = team

    def chance(self, share: float) -> bool:
        return self.whole(_GRAIN) < share * _GRAIN

    def rarity(self, odds: Odds) -> Rarity:
        """A low roll gives the lower rarity."""
        left = self.whole(sum(odds.values()))
        for rarity in RARITIES:
            if (left := left - odds.get(rarity, 0)) < 0:
                break
        return rarity

    def band(self, *, least: Rarity = "common", better: float = 0) -> Rarity:
        bands = [band for band in self.odds.bands if band.first <= self.floor] or self.odds.bands[:1]
        index = RARITIES.index(self.rarity(bands[-1].odds)) + (better > 0 and self.chance(better))
        return RARITIES[min(len(RARITIES) - 1, max(index, RARITIES.index(least)))]

    def permitted(self, rarity: Rarity) -> Rarity:
        seasoned = any(hero.level >= self.odds.legendary_level for hero in self.team)
        return "epic" if rarity == "legendary" and not seasoned else rarity

    def found(self, finder: Unit | None, rarity: Rarity) -> Item:
        """Rolls an item for its finder, or for the hero with the least gear."""
        if self.chance(self.odds.for_finder) and finder and finder in self.team:
            return self.made_for(finder, rarity)
        return self.made_for(min(self.team, key=self._gear_score), rarity)

    def made_for(self, hero: Unit, rarity: Rarity) -> Item:
        rarity, every, hero_class = self.permitted(rarity), slots(hero), hero.hero_class
        empty = [slot for slot in every if slot not in hero.gear]
        slot = pick_one(self.whole, empty if empty and self.chance(self.odds.empty_slot) else every)
        piece: Piece = next((worn for worn in WORN_SLOTS if worn == slot), "weapon")
        if piece == "weapon":
            trained = list(dict.fromkeys(arm.weapon for arm in hero_class.arms))
            weapon = trained[0] if self.chance(self.odds.main_weapon) else pick_one(self.whole, trained)
            skill = RANKS.index(rank(hero, weapon) or "E")
            usable = [each for each in RARITIES if RANKS.index(self.tables.gear.grades[each].rank) <= skill]
            if rarity in usable or rarity != "legendary":
                rarity = min(rarity, usable[-1] if usable else "common", key=RARITIES.index)
                return roll_item(
                    self.tables, self.whole, piece, rarity, self.floor, weapon=weapon, made_for=hero.name
                )
            piece = pick_one(self.whole, WORN_SLOTS)
        weight = None if piece == "charm" else pick_one(self.whole, hero_class.armor)
        return roll_item(
            self.tables, self.whole, piece, rarity, self.floor, weight=weight, made_for=hero.name
        )

    def gift(self) -> Item:
        """A legendary for no class, whatever the team's level."""
        pieces: list[Piece] = ["weapon", *WORN_SLOTS]
        piece = pick_one(self.whole, pieces)
        weight = (
            None if piece in ("weapon", "charm") else pick_one(self.whole, sorted(self.tables.gear.hefts))
        )
        return roll_item(self.tables, self.whole, piece, "legendary", self.floor, weight=weight)

    def _gear_score(self, hero: Unit) -> float:
        odds = self.odds
        return fsum(
            odds.score_per_item + odds.score_per_rarity * RARITIES.index(item.rarity)
            for item in hero.gear.values()
        )
