"""What a client may ask about a battle. Each is answered on a battle that was made from a view."""

from typing import ClassVar, Literal

from pydantic import Field

from tactics.domain.base_model import Model
from tactics.domain.battle.grid import Tile, distance, tile_order
from tactics.domain.battle.interface.actions import (
    PICK_DESCRIPTIONS,
    Picks,
    checked_picks,
    checked_route,
    skill_on_bar,
)
from tactics.domain.battle.interface.descriptions import (
    ascension_cards,
    beside_what_is_worn,
    ground_notes,
    skill_card,
)
from tactics.domain.battle.interface.forecast import forecast
from tactics.domain.battle.interface.forecast_simulation import Simulator
from tactics.domain.battle.interface.legal_actions import as_sent
from tactics.domain.battle.interface.memory_checkpoint import Checkpoint
from tactics.domain.battle.interface.position_model import TileField
from tactics.domain.battle.mechanics.aiming import UNIT_PICKS, Aim, skill_range
from tactics.domain.battle.mechanics.hero_stats import holding, slots, why_unwearable, wield
from tactics.domain.battle.mechanics.levels import last_level_gains, next_level_xp
from tactics.domain.battle.mechanics.skill_availability import (
    as_cast,
    cooldown,
    set_for,
    usable_sets,
    why_unusable,
)
from tactics.domain.battle.mechanics.skill_use import perform, prepare
from tactics.domain.battle.mechanics.walking import can_walk, reach, walk
from tactics.domain.battle.mechanics.weapons import weapon_sets
from tactics.domain.battle.moments import Use
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.units import Unit
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal


class Question(Model):
    """About one unit in sight, of either side."""

    changes_battle: ClassVar[bool] = False
    """If so, the battle that it is answered on is of no further use."""

    unit: int

    def answer(self, battle: Battle) -> Json:
        return self.about(battle, _seen(battle, self.unit))

    def about(self, battle: Battle, unit: Unit) -> Json:
        raise NotImplementedError


class Reach(Question):
    """Where the unit can still walk this turn."""

    ask: Literal["reach"]

    def about(self, battle: Battle, unit: Unit) -> Json:
        return {"tiles": as_sent(reach(battle, unit))}


class Route(Question):
    """The way that a move would take."""

    ask: Literal["route"]
    to: TileField

    def about(self, battle: Battle, unit: Unit) -> Json:
        return {"path": as_sent(checked_route(battle, unit, self.to))}


class Danger(Question):
    """Where the unit could walk with a fresh move."""

    ask: Literal["danger"]

    def about(self, battle: Battle, unit: Unit) -> Json:
        return {"tiles": as_sent(reach(battle, unit, fresh=True))}


class Red(Question):
    """What its ready attacks reach: from where it stands on its own go, or else from its danger zone."""

    ask: Literal["red"]

    def about(self, battle: Battle, unit: Unit) -> Json:
        commanded = unit.is_commanded and unit.side is battle.go
        if commanded and (unit.finished or unit.acted):
            return {"tiles": []}
        gaps: set[int] = set()
        for chosen, weapon_set in _ready(battle, unit):
            if (skill := as_cast(unit, chosen)).is_attack:
                with holding(unit, weapon_set):
                    least, most = skill_range(battle, unit, skill) if skill.aim else (1, skill.area)
                gaps.update(range(max(1, least), most + 1))
        zone = [unit.tile] if commanded else reach(battle, unit, fresh=True)
        battle.context.count_steps(len(battle.board.tiles) * len(zone))
        red = [tile for tile in battle.board.tiles if any(distance(tile, origin) in gaps for origin in zone)]
        return {"tiles": as_sent(red)}


class Tap(Question):
    """What tapping `target` would do: the skill, and the tile to walk to first. Null if there is no way."""

    changes_battle = True

    ask: Literal["tap"]
    target: int
    ultimates: bool = True
    """Whether the plan may spend an ultimate."""

    def about(self, battle: Battle, unit: Unit) -> Json:
        target, start = _seen(battle, self.target), unit.tile
        if unit.is_spent or unit.acted:
            return {"plan": None}
        skills = [
            (skill, weapon_set)
            for skill, weapon_set in _ready(battle, unit)
            if not skill.free
            and (self.ultimates or not skill.ultimate)
            and [pick.pick in UNIT_PICKS for pick in as_cast(unit, skill).aim] == [True]
        ]
        tiles = reach(battle, unit) if can_walk(unit) else [start]
        for tile in sorted(tiles, key=lambda tile: (distance(tile, start), tile_order(tile))):
            battle.put(unit, tile)
            for skill, weapon_set in skills:
                with holding(unit, weapon_set):
                    if Aim(battle, unit, as_cast(unit, skill)).allows([], target):
                        return {"plan": {"move": None if tile == start else list(tile), "skill": skill.name}}
        return {"plan": None}


class OfSkill(Question):
    changes_battle = True

    skill: str | None = None
    """The class ability, unless given."""
    picks: Picks = Field(default_factory=list)
    set: int | None = None
    at: TileField | None = None
    """As if the unit had first walked here."""

    def apply_premise(self, battle: Battle, unit: Unit) -> Skill:
        skill = skill_on_bar(unit, self.skill) if self.skill is not None else unit.ability
        if not skill:
            raise Refusal("no_ability", f"The {unit} has no class ability.")
        if skill.echoes and not unit.last_spell:
            raise Refusal("no_spell", f"{skill.name} needs an earlier spell to repeat.")
        if self.at and self.at != unit.tile:
            unit.walked += len(checked_route(battle, unit, self.at)) - 1
            unit.moved = True
            battle.put(unit, self.at)
        return skill


class NextPick(OfSkill):
    """What may be picked after `picks`. `next` is null once the skill is aimed."""

    ask: Literal["aim"]

    def about(self, battle: Battle, unit: Unit) -> Json:
        skill = self.apply_premise(battle, unit)
        cast, sets = as_cast(unit, skill), usable_sets(unit, as_cast(unit, skill))
        asked = self.set if self.set in sets or self.set not in weapon_sets(unit) else None
        wield(unit, set_for(unit, cast, asked))
        picks = checked_picks(battle, unit.side, unit, skill, self.picks, partly=True)
        if len(picks) == len(cast.aim):
            return {"next": None, "choices": [], "sets": sorted(sets)}
        usable = self.set is None or self.set in sets
        choices = Aim(battle, unit, cast).choices(picks) if usable else []
        return {
            "next": PICK_DESCRIPTIONS[cast.aim[len(picks)].pick],
            "choices": as_sent(choices),
            "sets": sorted(sets),
        }


class Forecast(OfSkill):
    """What a skill would do: each hit and its factors, the counterattack, and what each unit would lose."""

    changes_battle = False

    ask: Literal["forecast"]

    def about(self, battle: Battle, unit: Unit) -> Json:
        before, held = Checkpoint(battle), unit.weapon_set
        skill = self.apply_premise(battle, unit)
        wield(unit, weapon_set := set_for(unit, as_cast(unit, skill), self.set))
        picks = checked_picks(battle, unit.side, unit, skill, self.picks)
        if self.at or weapon_set != held:
            before.restore()
        targets = [picked for picked in picks if isinstance(picked, Unit)]
        path = checked_route(battle, unit, self.at) if self.at and self.at != unit.tile else None

        def act() -> Use | None:
            if path:
                walk(battle, unit, path)  # for real, since it may draw a blow
                if unit.is_spent or not all(each.standing for each in (unit, *targets)):
                    return None
            perform(use := prepare(battle, unit, skill, picks), weapon_set)
            return use

        simulator = Simulator(battle, before, unit, act)
        return {"set": weapon_set} | forecast(simulator, unit, next(iter(targets), None))


class Skills(Question):
    """Every skill that the unit knows, and its ability, and the ascensions of a hero's class."""

    ask: Literal["skills"]

    def about(self, battle: Battle, unit: Unit) -> Json:
        bar = unit.bar
        library = [
            battle.tables.skills[name] for name in unit.known if all(name != each.name for each in bar)
        ]
        return {
            "bar": [_skill(battle, unit, skill) for skill in bar],
            "library": [_skill(battle, unit, skill) for skill in library],
            "ability": unit.ability and _skill(battle, unit, unit.ability),
            "bar_size": battle.rules.levels.bar,
            "ascensions": ascension_cards(battle.tables, unit.hero_class) if unit.role == "hero" else [],
            "next_level_xp": next_level_xp(battle, unit),
            "last_level": last_level_gains(battle, unit),
        }


class GearSheet(Question):
    """Each item of the bag beside what the hero wears in its slot, and why it can't be worn, if so."""

    ask: Literal["gear"]

    def about(self, battle: Battle, unit: Unit) -> Json:
        if unit.role != "hero":
            raise Refusal("no_such_hero", f"The {unit} wears no gear.")
        sheet = []
        for index, item in enumerate(unit.side.bag):
            entry = {"item": index, "name": item.name} | beside_what_is_worn(unit, item)
            refusal = why_unwearable(unit, item)
            sheet.append(entry | {"unwearable": refusal and refusal.message})
        return {"items": sheet, "slots": slots(unit), "sets": list(weapon_sets(unit))}


class Footing(Question):
    """What the ground under the unit does for it."""

    ask: Literal["ground"]

    def about(self, battle: Battle, unit: Unit) -> Json:
        ground = battle.board.ground(unit.tile)
        return {"ground": ground.name, "notes": ground_notes(battle.tables, ground)}


def _seen(battle: Battle, number: int) -> Unit:
    if not (unit := battle.standing(number)):
        raise Refusal("no_such_unit", f"There is no unit with id {number} in sight.")
    return unit


def _ready(battle: Battle, unit: Unit) -> list[tuple[Skill, int]]:
    """Each ready skill of the bar, with the weapon set that it would be used with."""
    return [
        (skill, sets[0])
        for skill in unit.bar
        if not why_unusable(battle, unit, skill) and (sets := usable_sets(unit, as_cast(unit, skill)))
    ]


def _skill(battle: Battle, unit: Unit, skill: Skill) -> Json:
    span: Tile = skill_range(battle, unit, as_cast(unit, skill)) if skill.aim else (0, 0)
    refusal = why_unusable(battle, unit, skill)
    return skill_card(battle.tables, skill) | {
        "range": list(span),
        "ready_in": cooldown(unit, skill),
        "unready": refusal and refusal.message,
        "level": unit.skill_level(skill),
    }
