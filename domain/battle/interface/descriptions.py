"""Descriptions of the rules, skills and classes, for a client to show."""

from tactics.domain.battle.mechanics.hero_stats import Stats, slots_for
from tactics.domain.battle.tables.all_tables import Tables
from tactics.domain.battle.tables.enums import Slot
from tactics.domain.battle.tables.field_types import ONCE, as_json
from tactics.domain.battle.tables.gear import Item
from tactics.domain.battle.tables.heroes import HeroClass
from tactics.domain.battle.tables.rules import Ground
from tactics.domain.battle.tables.skills import Effect, Skill, Trait
from tactics.domain.battle.units import Unit
from tactics.domain.canonical_json import Json

_WHOM = {
    "user": "the user",
    "target": "the target",
    "picked": "each unit picked",
    "struck": "the target",
    "all_struck": "each enemy hit",
    "allies": "allies {near}",
    "enemies": "enemies {near}",
    "patients": "the target",
}
_JUMPS = {"tile": "to the tile picked", "beside": "beside the target", "behind": "behind the target"}
_EFFECTS = {
    "give": "Gives {status} to {whom}.",
    "heal": "Heals {whom}.",
    "restore": "Heals {whom} by {share} of their max HP.",
    "mend": "Heals {whom} by {share} of their max HP.",
    "shield": "Gives {whom} a shield worth {share} of the user's max HP.",
    "cleanse": "Rids {whom} of harmful statuses.",
    "refresh": "Makes the skills of {whom} ready, except the user's own.",
    "push": "Pushes {whom} back by {tiles}.",
    "pull": "Pulls {whom} up to the user.",
    "fetch": "Brings {whom} beside the user.",
    "swap": "Trades places with {whom}.",
    "jump": "The user jumps {to}.",
    "retreat": "The user leaps {tiles} back.",
    "field": "Lays a {kind} field that reaches {radius}, for {life}.",
    "spend_move": "",
}
"""A skill with any other effect has a text of its own."""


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
        "lasting": sorted(
            name for name, trait in tables.traits.items() if trait.status and _counts_turns(trait)
        ),
        "sets": {
            name: {"two": dict(each.two), "three": dict(each.three)}
            for name, each in tables.gear.sets.items()
        },
        "powers": {name: trait.about for name, trait in sorted(tables.gear.traits.items()) if trait.about},
    }


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def title(name: str) -> str:
    """An id such as `oath_of_ruin`, as a player reads it. A skill's name stays as it is."""
    words = (word if word == "of" else word[:1].upper() + word[1:] for word in name.split("_"))
    return " ".join(words)


def describe(tables: Tables, skill: Skill) -> str:
    """A skill's own text if it has one, and otherwise its effects, and what its statuses do."""
    if skill.about:
        return skill.about
    sentences = [_effect(tables, skill, effect) for effect in skill.blocks]
    if gives := [_lasting(tables, *each) for each in sorted(skill.gives.items())]:
        sentences.append(f"Each hit gives {' and '.join(gives)}.")
    sentences += [tables.traits[keyword].about for keyword in sorted(skill.keywords)]
    statuses = {*skill.gives, *(effect.given["status"] for effect in skill.blocks if effect.do == "give")}
    sentences += [
        f"{title(name)}: {about}" for name in sorted(statuses) if (about := tables.traits[name].about)
    ]
    return " ".join(filter(None, sentences))


def _effect(tables: Tables, skill: Skill, effect: Effect) -> str:
    if effect.do == "strike":
        return _strike(skill)
    given, radius = effect.given, skill.area if effect.within is None else effect.within
    near = f"within {counted(radius, 'tile')}"
    whom = _WHOM[effect.on].format(near=near)
    if effect.on == "patients" and (radius or not skill.aim):
        whom = f"allies {near} of the target" if skill.aim else "every ally"
    words = given | {"whom": whom, "name": title(effect.do)}
    words |= {"share": percent(given["share"])} if "share" in given else {}
    words |= {key: counted(given[key], "tile") for key in ("tiles", "radius") if key in given}
    words |= {"life": counted(given["life"], "turn")} if "life" in given else {}
    words |= {"to": _JUMPS[given.get("to", "tile")]}
    if effect.do == "give":
        words["status"] = _lasting(tables, given["status"], given["turns"])
    return _EFFECTS.get(effect.do, "{name}, on {whom}.").format_map(words)


def _strike(skill: Skill) -> str:
    element = "" if skill.element in (None, "own") else f"{skill.element} "
    kind = f"{element}magic " if skill.type == "magic" else f"{skill.type} {element}"
    text = f"Deals {kind}damage" + " of the user's element" * (skill.element == "own")
    text += f", {skill.hits} times" * (skill.hits > 1)
    text += f", to up to {skill.targets} enemies" * (skill.targets > 1)
    if skill.area:
        centre = "the user" if skill.around_user or not skill.aim else "the target"
        text += f", and also to enemies within {counted(skill.area, 'tile')} of {centre}"
    return text + f", piercing {counted(skill.pierce, 'tile')} beyond" * bool(skill.pierce) + "."


def _lasting(tables: Tables, status: str, turns: int) -> str:
    return title(status) + f" for {counted(turns, 'turn')}" * _counts_turns(tables.traits[status])


def _counts_turns(status: Trait) -> bool:
    return status.timed or status.status == "bad"


def skill_card(tables: Tables, skill: Skill) -> Json:
    """What is true of a skill whoever has it. One that reaches as far as the weapon does has no range."""
    return {
        "name": skill.name,
        "about": describe(tables, skill),
        "type": skill.type,
        "ultimate": skill.ultimate,
        "range": list(skill.range) if skill.aim and not skill.by_weapon else [0, 0],
        "area": skill.area,
        "power": as_json(skill.power) if skill.is_attack or skill.type == "heal" else None,
        "cooldown": skill.cooldown,
        "once": skill.cooldown >= ONCE,
    }


def beside_what_is_worn(hero: Unit, item: Item) -> Json:
    """The item beside what is in its first slot, and a weapon also beside the hero's second."""
    first, *others = (_beside_slot(hero, item, slot) for slot in slots_for(hero, item))
    return first | {"second": others[0] if others else None}


def _beside_slot(hero: Unit, item: Item, slot: Slot) -> Json:
    worn = hero.gear.get(slot)
    change = {key: getattr(item, key) - getattr(worn, key, 0) for key in ("atk", "defense", "hp", "move")}
    return {"slot": slot, "worn": worn and worn.name, "change": change}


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
