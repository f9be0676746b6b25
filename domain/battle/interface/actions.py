"""What a player can ask of a battle. Planning an action checks it, and changes nothing."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from tactics.domain.base_model import Model
from tactics.domain.battle.content.spirits import bond
from tactics.domain.battle.grid import Tile, distance, written
from tactics.domain.battle.interface.position_model import TileField
from tactics.domain.battle.mechanics.aiming import UNIT_PICKS, Aim, tile_of
from tactics.domain.battle.mechanics.health import heal
from tactics.domain.battle.mechanics.hero_stats import holding
from tactics.domain.battle.mechanics.levels import ascend, learn, set_bar
from tactics.domain.battle.mechanics.skill_availability import as_cast, set_for, why_unusable
from tactics.domain.battle.mechanics.skill_use import finish, perform, prepare
from tactics.domain.battle.mechanics.turns import end_turn, is_decided
from tactics.domain.battle.mechanics.walking import can_walk, route, walk
from tactics.domain.battle.moments import Picked
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.units import Bond, Side, Unit
from tactics.domain.errors import Refusal, unknown

Plan = Callable[[], None]
Picks = Annotated[list[int | TileField], Field(max_length=4)]
"""Units by id, and tiles."""

PICK_DESCRIPTIONS = {
    "enemy": "an enemy in sight",
    "ally": "another ally",
    "hurt": "a hurt ally",
    "afflicted": "an ally with a status to cleanse",
    "unit": "another unit",
    "tile": "a tile",
    "open": "an open tile in sight",
    "land": "empty land in sight",
    "line": "an open tile in the same row or column",
    "lane": "an open tile in the same row or column, with no ally or closed ground on the way",
}


class Action(Model):
    def plan(self, battle: Battle, side: Side) -> Plan:
        """Raises `Refusal`, or returns what carries the action out."""
        raise NotImplementedError


class Move(Action):
    """Walk to a tile by the cheapest route."""

    do: Literal["move"]
    unit: int
    to: TileField

    def plan(self, battle: Battle, side: Side) -> Plan:
        unit = unfinished_unit(battle, side, self.unit)
        path = checked_route(battle, unit, self.to)

        def move() -> None:
            walk(battle, unit, path)
            if unit.acted and unit.standing:
                finish(battle, unit)

        return move


class UseSkill(Action):
    """Use a skill of the bar. Without `set`, the first weapon set that suits it is taken in hand."""

    do: Literal["use_skill"]
    unit: int
    skill: str
    picks: Picks = Field(default_factory=list)
    set: int | None = None

    def plan(self, battle: Battle, side: Side) -> Plan:
        unit = unit_that_can_act(battle, side, self.unit)
        skill = skill_on_bar(unit, self.skill)
        refuse(why_unusable(battle, unit, skill))
        weapon_set = set_for(unit, as_cast(unit, skill), self.set)
        if weapon_set == unit.weapon_set:  # the usual case, which replay shouldn't pay `holding` for
            picks = checked_picks(battle, side, unit, skill, self.picks)
        else:
            with holding(unit, weapon_set):
                picks = checked_picks(battle, side, unit, skill, self.picks)
        return lambda: perform(prepare(battle, unit, skill, picks), weapon_set)


class UseAbility(Action):
    """Use the class ability, which doesn't end the hero's turn."""

    do: Literal["use_ability"]
    unit: int
    picks: Picks = Field(default_factory=list)

    def plan(self, battle: Battle, side: Side) -> Plan:
        unit = unit_that_can_act(battle, side, self.unit)
        if not (ability := unit.ability):
            raise Refusal("no_ability", f"The {unit} has no class ability.")
        refuse(why_unusable(battle, unit, ability))
        picks = checked_picks(battle, side, unit, ability, self.picks)
        return lambda: perform(prepare(battle, unit, ability, picks))


class Wait(Action):
    """Finish a hero's turn."""

    do: Literal["wait"]
    unit: int

    def plan(self, battle: Battle, side: Side) -> Plan:
        unit = unfinished_unit(battle, side, self.unit)
        return lambda: finish(battle, unit)


class Defend(Action):
    """Finish a hero's turn on guard, until its next."""

    do: Literal["defend"]
    unit: int

    def plan(self, battle: Battle, side: Side) -> Plan:
        unit = unit_that_can_act(battle, side, self.unit)

        def defend() -> None:
            unit.defending = True
            battle.emit("defended", unit=unit.id)
            finish(battle, unit)

        return defend


class Potion(Action):
    """Drink a potion, which finishes the hero's turn."""

    do: Literal["potion"]
    unit: int

    def plan(self, battle: Battle, side: Side) -> Plan:
        unit, healing = unit_that_can_act(battle, side, self.unit), battle.rules.healing
        if not unit.potions:
            raise Refusal("no_potions", f"The {unit} has no potions left.")
        if unit.hp == unit.max_hp:
            raise Refusal("full_hp", f"The {unit} is at full health.")

        def drink() -> None:
            unit.potions -= 1
            heal(battle, unit, unit, healing.potion + healing.potion_per_level * unit.level, "potion")
            finish(battle, unit)

        return drink


class Undo(Action):
    """Take back a hero's move."""

    do: Literal["undo"]
    unit: int

    def plan(self, battle: Battle, side: Side) -> Plan:
        unit = unfinished_unit(battle, side, self.unit)
        blocker = battle.at.get(unit.undo[0], unit) if unit.undo else unit
        if not (unit.undo and battle.sees(side, blocker)):
            raise Refusal("nothing_to_undo", f"The {unit} has no move that can be taken back.")
        tile, walked = unit.undo
        if blocker is not unit:
            raise Refusal("tile_taken", f"The {blocker} now stands on {written(tile)}.")

        def undo() -> None:
            origin = unit.tile
            battle.put(unit, tile)
            unit.moved, unit.walked, unit.undo = False, walked, None
            battle.emit("placed", unit=unit.id, origin=origin, to=tile, how="undo", by=unit.id)

        return undo


class EndTurn(Action):
    """End the side's turn."""

    do: Literal["end_turn"]

    def plan(self, battle: Battle, side: Side) -> Plan:
        return lambda: end_turn(battle)


class Decide(Action):
    """Answer the first waiting choice: `keep`, `replace` with the skill to `drop`, or an ascension's name."""

    do: Literal["decide"]
    choice: str
    drop: str | None = None

    def plan(self, battle: Battle, side: Side) -> Plan:
        if not battle.choices:
            raise Refusal("no_decision", "No choice is waiting.")
        waiting = battle.choices[0]
        hero = battle.everyone[waiting.unit]
        if waiting.skill:
            outcome = self._skill(battle, hero, battle.tables.skills[waiting.skill])
        elif waiting.spirit:
            outcome = self._spirit(battle, hero, waiting.spirit)
        else:
            outcome = self._ascension(battle, hero)

        def decide() -> None:
            del battle.choices[0]
            outcome()

        return decide

    def _skill(self, battle: Battle, hero: Unit, skill: Skill) -> Plan:
        if self.choice == "keep":
            return lambda: set_bar(battle, hero, hero.skills, hero.ultimate)
        if self.choice == "replace" and skill.ultimate:
            return lambda: set_bar(battle, hero, hero.skills, skill.name)
        if self.choice == "replace" and self.drop in hero.skills:
            skills = [skill.name if name == self.drop else name for name in hero.skills]
            return lambda: set_bar(battle, hero, skills, hero.ultimate)
        drop = "" if skill.ultimate else f" with one of {', '.join(hero.skills)} to drop"
        raise Refusal("bad_choice", f"The {hero} has learned {skill.name}. Choose keep, or replace{drop}.")

    def _spirit(self, battle: Battle, hero: Unit, spirit: Bond) -> Plan:
        if self.choice not in ("keep", "replace"):
            raise Refusal("bad_choice", f"The {hero} has a spirit already. Choose keep or replace.")
        return lambda: bond(battle, hero, spirit) if self.choice == "replace" else None

    def _ascension(self, battle: Battle, hero: Unit) -> Plan:
        ascensions = hero.hero_class.ascension_named
        if not (ascension := ascensions.get(self.choice)):
            raise Refusal("bad_choice", unknown(f"ascension of the {hero} named", self.choice, ascensions))

        def rise() -> None:
            ascend(battle, hero, ascension)
            learn(battle, hero, ascension.ultimate, urgent=True)

        return rise


def plan_action(battle: Battle, seat: str, action: Action) -> Plan:
    if battle.choices and type(action) is not Decide:
        raise Refusal("decide_first", "A choice is waiting, and must be answered first.")
    if seat != battle.go.name and not battle.choices:
        raise Refusal("not_your_turn", f"It is the turn of {battle.go.name}.")
    side = battle.side(seat)
    assert side
    carry_out = action.plan(battle, side)

    def play() -> None:
        carry_out()
        is_decided(battle)

    return play


def refuse(reason: Refusal | None) -> None:
    """Raises a copy, since an error that its own traceback holds is a cycle, which would keep the battle."""
    if reason:
        raise Refusal(reason.code, reason.message)


def own_unit(battle: Battle, side: Side, number: int) -> Unit:
    unit = battle.named(side, number)
    if not (unit and unit.side is side and unit.is_commanded):
        raise Refusal("no_such_hero", f"You have no hero with id {number} on the board.")
    return unit


def unfinished_unit(battle: Battle, side: Side, number: int) -> Unit:
    unit = own_unit(battle, side, number)
    if unit.is_spent:
        raise Refusal("finished", f"The {unit} can do no more this turn.")
    return unit


def unit_that_can_act(battle: Battle, side: Side, number: int) -> Unit:
    unit = unfinished_unit(battle, side, number)
    if unit.acted:
        raise Refusal("finished", f"The {unit} has acted, and may only walk or wait.")
    return unit


def checked_route(battle: Battle, unit: Unit, goal: Tile) -> list[Tile]:
    if not can_walk(unit):
        raise Refusal(
            "cannot_move", f"The {unit} {'has moved this turn' if unit.moved else 'is held in place'}."
        )
    if goal not in battle.board.tiles:
        raise Refusal("off_map", f"{written(goal)} is off the map.")
    if not (path := route(battle, unit, goal)):
        raise Refusal("too_far", f"The {unit} can't reach {written(goal)} this turn, or can't stop there.")
    return path


def skill_on_bar(unit: Unit, name: str) -> Skill:
    if name in unit.skills and unit.role != "clone":
        return unit.tables.skills[name]
    bar = {skill.name: skill for skill in unit.bar}
    if name not in bar:
        raise Refusal("no_such_skill", unknown(f"skill on the {unit}'s bar named", name, bar))
    return bar[name]


def checked_picks(
    battle: Battle, side: Side, unit: Unit, skill: Skill, given: Sequence[int | Tile], *, partly: bool = False
) -> list[Picked]:
    """Checks a skill's picks. An unseen unit gets the same refusal as one that doesn't exist."""
    aim = Aim(battle, unit, as_cast(unit, skill))
    wanted = aim.skill.aim
    if len(given) > len(wanted) or (len(given) < len(wanted) and not partly):
        needs = ", then ".join(PICK_DESCRIPTIONS[pick.pick] for pick in wanted) or "no picks"
        hint = " List them in picks: a unit as its id, a tile as [x, y]." if wanted else ""
        raise Refusal("bad_picks", f"{skill.name} takes {needs}.{hint}")
    picks: list[Picked] = []
    for value in given:
        picked = battle.named(side, value) if isinstance(value, int) else value
        if picked is None:
            raise Refusal("bad_target", f"There is no unit with id {value} in sight.")
        if not aim.allows(picks, picked):
            what = f"{picked} {value}" if isinstance(picked, Unit) else written(picked)
            raise Refusal("bad_target", f"{skill.name} can't take {what}: {_why_not(aim, picks, picked)}.")
        picks.append(picked)
    return picks


def _why_not(aim: Aim, earlier: Sequence[Picked], picked: Picked) -> str:
    """Why a pick isn't allowed, from what its side sees."""
    pick, is_unit = aim.skill.aim[len(earlier)], isinstance(picked, Unit)
    least, most = pick.range or aim.range
    if is_unit != (pick.pick in UNIT_PICKS):
        return f"it needs {PICK_DESCRIPTIONS[pick.pick]}, given as {'[x, y]' if is_unit else 'its id'}"
    if tile_of(picked) not in aim.battle.board.tiles:
        return "that is off the map"
    if not least <= (gap := distance(aim.origin(pick, earlier), tile_of(picked))) <= most:
        return f"the distance is {gap}, and must be {most if least == most else f'{least} to {most}'}"
    if picked in earlier:
        return "that is picked already"
    if aim.fits(earlier, picked):
        return f"the {aim.unit} is made to attack another"
    if isinstance(picked, Unit) and picked.side is not aim.unit.side and picked.has("hidden"):
        return "it is hidden"
    return f"it needs {PICK_DESCRIPTIONS[pick.pick]}" + (f", with room {pick.room} it" if pick.room else "")
