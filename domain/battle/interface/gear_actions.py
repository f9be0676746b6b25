"""Actions on a hero's gear and skill bar."""

from typing import Annotated, Literal

from pydantic import Field

from tactics.domain.battle.interface.actions import (
    Action,
    Plan,
    own_unit,
    refuse,
    unfinished_unit,
    unit_that_can_act,
)
from tactics.domain.battle.mechanics.hero_stats import (
    changing_gear,
    slots_for,
    updating_stats,
    why_unwearable,
)
from tactics.domain.battle.mechanics.levels import set_bar
from tactics.domain.battle.mechanics.skill_use import finish, switch_set
from tactics.domain.battle.mechanics.weapons import weapon_sets
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.enums import Slot
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.units import Side, Unit
from tactics.domain.errors import Refusal, unknown


class Equip(Action):
    """Put on the bag's item at this index, counted from 0. In battle it finishes the hero's turn."""

    do: Literal["equip"]
    unit: int
    item: int
    slot: Slot | None = None

    def plan(self, battle: Battle, side: Side) -> Plan:
        hero, item = _hero(unit_that_can_act(battle, side, self.unit)), in_bag(side, self.item)
        refuse(why_unwearable(hero, item))
        slot = self._slot(hero, item)

        def equip() -> None:
            del side.bag[self.item]
            _change_slot(battle, hero, slot, item)
            battle.emit("equipped", unit=hero.id, item=item.name, slot=slot)
            if battle.begun:
                finish(battle, hero)

        return equip

    def _slot(self, hero: Unit, item: Item) -> Slot:
        slots = slots_for(hero, item)
        if self.slot:
            if self.slot not in slots:
                raise Refusal("wrong_slot", f"{item.name} goes in {' or '.join(slots)}.")
            return self.slot
        free = [slot for slot in slots if slot not in hero.gear]
        if not free and len(slots) > 1:
            raise Refusal("choose_slot", f"Every weapon slot is full: name the slot, {' or '.join(slots)}.")
        return (free or slots)[0]


class Unequip(Action):
    """Put what is in a slot into the bag."""

    do: Literal["unequip"]
    unit: int
    slot: Slot

    def plan(self, battle: Battle, side: Side) -> Plan:
        hero = _hero(unfinished_unit(battle, side, self.unit))
        if self.slot not in hero.gear:
            raise Refusal("empty_slot", f"The {hero} has nothing in {self.slot}.")
        return lambda: _change_slot(battle, hero, self.slot, None)


class Drop(Action):
    """Throw away the bag's item at this index, for good."""

    do: Literal["drop"]
    item: int

    def plan(self, battle: Battle, side: Side) -> Plan:
        in_bag(side, self.item)
        return lambda: battle.emit("dropped", side=side.name, item=side.bag.pop(self.item).name)


class SwitchSet(Action):
    """Take another weapon set in hand, at no cost."""

    do: Literal["switch_set"]
    unit: int
    set: int

    def plan(self, battle: Battle, side: Side) -> Plan:
        hero = _hero(unfinished_unit(battle, side, self.unit))
        if self.set not in weapon_sets(hero) or self.set == hero.weapon_set:
            raise Refusal("no_such_set", f"The {hero} has no weapon set {self.set} to switch to.")
        return lambda: switch_set(battle, hero, self.set)


class Bring(Action):
    """Change the bar to these learned skills, once a floor or match. `ultimate` stays unless given."""

    do: Literal["bring"]
    unit: int
    skills: Annotated[list[str], Field(max_length=99)]
    ultimate: str | None = None

    def plan(self, battle: Battle, side: Side) -> Plan:
        hero, tables = _hero(own_unit(battle, side, self.unit)), battle.tables
        ultimate, most = self.ultimate or hero.ultimate, battle.rules.levels.bar
        if hero.brought:
            raise Refusal("already_changed", f"The {hero} has had its one change of skills.")
        if not 1 <= len(set(self.skills)) == len(self.skills) <= most:
            raise Refusal("bad_bar", f"A bar holds 1 to {most} different skills, beside the ultimate.")
        for name in (*self.skills, *filter(None, [self.ultimate])):
            if name not in hero.known:
                raise Refusal("not_learned", unknown(f"skill known to the {hero} named", name, hero.known))
        if any(tables.skills[name].ultimate for name in self.skills) or (
            ultimate and not tables.skills[ultimate].ultimate
        ):
            raise Refusal("bad_bar", "An ultimate, and nothing else, goes in the ultimate's place.")
        if (self.skills, ultimate) == (hero.skills, hero.ultimate) and battle.revision.mended(
            "unchanged-bar"
        ):
            return lambda: None

        def bring() -> None:
            hero.brought = True
            set_bar(battle, hero, self.skills, ultimate)

        return bring


def in_bag(side: Side, index: int) -> Item:
    if not 0 <= index < len(side.bag):
        raise Refusal(
            "no_such_item", f"Your bag has no item {index}. It holds {len(side.bag)}, counted from 0."
        )
    return side.bag[index]


def _hero(unit: Unit) -> Unit:
    if unit.role != "hero":
        raise Refusal("no_such_hero", f"The {unit} is a summon, with no gear or skills to change.")
    return unit


def _change_slot(battle: Battle, hero: Unit, slot: Slot, item: Item | None) -> None:
    """What was in the slot goes to the bag."""
    with changing_gear(hero) if battle.revision.mended("gear-healing") else updating_stats(hero):
        old = hero.gear.pop(slot, None)
        if item:
            hero.gear[slot] = item
    if old:
        hero.side.bag.append(old)
        battle.emit("unequipped", unit=hero.id, item=old.name, slot=slot)


LOADOUT_ACTIONS = (Equip, Unequip, Drop, SwitchSet, Bring)
