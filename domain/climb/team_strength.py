"""The team's strength, from which a new floor's monsters take their level."""

from math import fsum  # `sum` rounds floats differently from one Python to the next
from typing import NamedTuple

from tactics.domain.battle.mechanics.hero_stats import why_unwearable
from tactics.domain.battle.tables.enums import WEAPON_SLOTS, WORN_SLOTS, Slot
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.tower import Tower
from tactics.domain.battle.units import Unit
from tactics.domain.climb.run import Run


class _Place(NamedTuple):
    hero: Unit
    slot: Slot

    def takes(self, item: Item) -> bool:
        hero = self.hero
        return self.slot.startswith(item.piece) and (
            not why_unwearable(hero, item) or item in hero.gear.values()
        )


def team_strength(run: Run, floor: int) -> float:
    """The reference team's mean level, with gear counted as further levels."""
    tower, team = run.tower, run.reference_team
    if run.revision.mended("held-gear"):
        gear = _best_gear(run, floor)
    else:
        gear = {hero: list(hero.gear.values()) for hero in team}
    points = {hero: fsum(gear_points(tower, item, floor) for item in gear[hero]) for hero in team}
    return fsum(hero.level + points[hero] / tower.strength.points_per_level for hero in team) / run.slots


def gear_points(tower: Tower, item: Item, floor: int) -> float:
    strength = tower.strength
    values = item.bonuses | {power: strength.powers.get(power, 1) for power in item.powers}
    bonuses = fsum(value * strength.weights.get(name, strength.weight) for name, value in values.items())
    flat = item.atk + item.defense + item.hp / strength.hp_per_point + strength.per_move * item.move
    return flat + (1 + floor / strength.floors_to_double) * bonuses


def weapons_carried(run: Run, hero: Unit) -> int:
    """The most that the hero has had in its weapon slots at once."""
    return max(sum(slot in hero.gear for slot in WEAPON_SLOTS), run.weapons_carried.get(hero.name, 0))


def _best_gear(run: Run, floor: int) -> dict[Unit, list[Item]]:
    """The most points that the reference team could wear at once, of all that the bag and the roster hold.

    This is a bipartite matching. Adding items from the best down, each by an augmenting path, is optimal.
    """
    team = run.reference_team
    places = [_Place(hero, slot) for hero in team for slot in _counted_slots(run, hero)]
    items = [item for hero in run.roster.values() for item in hero.gear.values()]
    items += run.bag if run.is_begun else []
    items.sort(key=lambda item: gear_points(run.tower, item, floor), reverse=True)
    # A bag may hold thousands of items, but few kinds. Once one of a kind finds no place, no later one can.
    misfits = [item for hero in team for item in hero.gear.values() if why_unwearable(hero, item)]
    fits: dict[int, list[_Place]] = {}
    filled: dict[_Place, int] = {}
    left_out = set()
    for index, item in enumerate(items):
        kind = item.piece, item.weapon, item.weight, item.rarity, item.only_for
        if kind not in left_out or item in misfits:
            fits[index] = [place for place in places if place.takes(item)]
            if not _assign(index, fits, filled, set()):
                left_out.add(kind)
    return {hero: [items[index] for place, index in filled.items() if place.hero is hero] for hero in team}


def _assign(item: int, fits: dict[int, list[_Place]], filled: dict[_Place, int], tried: set[_Place]) -> bool:
    """Finds the item a place, moving other items on if it must."""
    for place in fits[item]:
        if place not in tried:
            tried.add(place)
            if place not in filled or _assign(filled[place], fits, filled, tried):
                filled[place] = item
                return True
    return False


def _counted_slots(run: Run, hero: Unit) -> list[Slot]:
    """A slot for a side weapon counts only once the hero has carried one, or every spare would fill it."""
    in_hand = len(hero.hero_class.arms) if hero.hero_class.dual else 1
    return [*WEAPON_SLOTS[: max(in_hand, weapons_carried(run, hero))], *WORN_SLOTS]
