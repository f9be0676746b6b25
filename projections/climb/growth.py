"""The answer to the climb's question `growth`."""

from dataclasses import replace

from tactics.domain.battle.mechanics.hero_stats import Stats, form, hero_stats
from tactics.domain.battle.units import Unit
from tactics.domain.canonical_json import Json
from tactics.domain.climb.run import Run


def growth(run: Run) -> Json:
    began = run.haul.before
    return {"heroes": [_since(hero, began.get(hero.name, (hero.level, 0))[0]) for hero in run.fighters]}


def _since(hero: Unit, level: int) -> Json:
    """Both levels are reckoned in today's gear, so that gear counts for nothing."""
    was_ascended = level >= hero.tables.rules.levels.ascended.level
    before = replace(hero, level=level, ascension=hero.ascension if was_ascended else None)
    changes = zip(Stats._fields, hero_stats(hero), hero_stats(before), strict=True)
    became = hero.hero_class.forms[form(hero) - 1] if form(hero) > form(before) else None
    if hero.ascension and not was_ascended:
        became = hero.ascension.name
    return {
        "hero": hero.name,
        "change": {"hp" if stat == "max_hp" else stat: now - then for stat, now, then in changes},
        "learned": [skill.name for skill in hero.hero_class.skills if level < skill.level <= hero.level],
        "became": became,
    }
