"""Descriptions of the rules, skills and classes, for a client to show."""

from tactics.domain.battle.mechanics.hero_stats import Stats
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.field_types import as_json
from tactics.domain.battle.tables.heroes import HeroClass
from tactics.domain.battle.tables.rules import Ground
from tactics.domain.battle.tables.skills import Effect, Skill
from tactics.domain.battle.units import Unit
from tactics.domain.canonical_json import Json


def percent(share: float) -> str:
    return f"{round(share * 100, 1):g}%"


def ground_notes(tables: Tables, ground: Ground) -> list[str]:
    """What standing there does. Plain ground says nothing."""
    notes = [f"Takes {percent(1 - ground.taken)} less damage here."] * (ground.taken < 1)
    notes += [f"Heals {percent(ground.heals)} of max HP each turn."] * (ground.heals > 0)
    if ground.height > 0:
        harder, surer = percent(tables.rules.damage.high_ground - 1), tables.rules.hitting.height
        notes.append(f"High ground: hits lower ground {harder} harder, with {surer} more hit chance.")
    return notes


def guide(tables: Tables) -> Json:
    rules = tables.rules
    return {
        "ground": [
            {
                "letter": letter,
                "name": ground.name,
                "cost": ground.cost and as_json(ground.cost / 2),
                "notes": ground_notes(tables, ground),
            }
            for letter, ground in sorted(rules.grounds.items())
        ],
        "wheel": [{"element": one, "beats": other} for one, other in sorted(rules.wheel.items())],
        "triangle": [
            {"weapon": one, "beats": each.beats} for one, each in sorted(rules.weapons.items()) if each.beats
        ],
        "winning": as_json(rules.damage.winning),
        "losing": as_json(rules.damage.losing),
        "statuses": {name: trait.about for name, trait in sorted(tables.traits.items()) if trait.status},
        "harmful": sorted(name for name, trait in tables.traits.items() if trait.status == "bad"),
        "powers": {name: trait.about for name, trait in sorted(tables.gear.traits.items()) if trait.about},
    }


def describe(tables: Tables, skill: Skill) -> str:
    """A skill's own text if it has one, and otherwise its shape, its effects and what its statuses do."""
    if skill.about:
        return skill.about
    parts = [" ".join(filter(None, [skill.element, skill.type]))]
    parts += [f"{key} {value}" for key in ("area", "pierce") if (value := getattr(skill, key))]
    parts += [f"{value} {key}" for key in ("hits", "targets") if (value := getattr(skill, key)) > 1]
    parts += [f"{status} {count}" for status, count in sorted(skill.gives.items())]
    parts += [_effect(effect) for effect in skill.blocks if effect.do not in ("strike", skill.type)]
    notes = [tables.traits[keyword].about for keyword in sorted(skill.keywords)]
    statuses = {*skill.gives, *(effect.given["status"] for effect in skill.blocks if effect.do == "give")}
    notes += [
        f"{name.replace('_', ' ').capitalize()}: {about}"
        for name in sorted(statuses)
        if (about := tables.traits[name].about)
    ]
    return " ".join([", ".join(parts).replace("_", " ").capitalize() + ".", *filter(None, notes)])


def _effect(effect: Effect) -> str:
    given = effect.given
    if effect.do == "give":
        return f"{given['status']} {given['turns']} on {effect.on}"
    return " ".join([effect.do, *(str(given[key]) for key in ("kind", "to", "tiles") if key in given)])


def hero_card(hero: Unit) -> Json:
    """A hero's numbers, what it can use, and its ability."""
    ability, hero_class = hero.ability, hero.hero_class
    assert ability
    return {
        "class": hero.name,
        "level": hero.level,
        **{stat: getattr(hero, stat) for stat in Stats._fields},
        "weapons": list(dict.fromkeys(arm.weapon for arm in hero_class.arms)),
        "armor": list(hero_class.armor),
        "ability": {"name": ability.name, "about": ability.about, "cooldown": ability.cooldown},
    }


def ascension_cards(tables: Tables, hero_class: HeroClass) -> list[Json]:
    return [
        {
            "name": each.name,
            "element": each.element,
            "about": each.about,
            "ultimate": {"name": each.ultimate.name, "about": describe(tables, each.ultimate)},
            "ability": {"name": each.ability.name, "about": each.ability.about},
        }
        for each in hero_class.ascensions
    ]
