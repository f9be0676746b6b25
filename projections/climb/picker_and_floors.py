"""The answers to the climb's questions `picker` and `floors`."""

from tactics.domain.battle.interface.descriptions import ascension_cards, hero_card, skill_card
from tactics.domain.battle.mechanics.hero_stats import why_unwearable
from tactics.domain.battle.mechanics.levels import next_level_xp
from tactics.domain.battle.units import Unit
from tactics.domain.canonical_json import Json
from tactics.domain.climb.floors import has_elite
from tactics.domain.climb.run import Run


def picker(run: Run) -> Json:
    heroes = [_card(run, hero) for hero in run.roster.values()]
    return {"slots": run.slots, "team": run.team, "heroes": heroes}


def _card(run: Run, hero: Unit) -> Json:
    lists = {"stock": run.floors[run.floor].stock or [], "bag": run.bag}
    later = [skill for skill in hero.hero_class.skills if skill.level > hero.level]
    coming = min(later, key=lambda skill: skill.level, default=None)
    return hero_card(hero) | {
        "next_level_xp": next_level_xp(run.battle, hero),
        "skills": [skill_card(run.tables, skill) for skill in hero.bar],
        "next_skill": coming and {"name": coming.name, "level": coming.level},
        "ascends_at": run.tables.rules.levels.ascended.level,
        "ascensions": ascension_cards(run.tables, hero.hero_class),
        "can_wear": {
            name: [index for index, item in enumerate(items) if not why_unwearable(hero, item)]
            for name, items in lists.items()
        },
    }


def floor_list(run: Run) -> Json:
    return {"floors": [_floor_row(run, floor) for floor in range(run.highest, 0, -1)]}


def _floor_row(run: Run, floor: int) -> Json:
    kinds, record = run.tower.kinds, run.floors.get(floor)
    return {
        "floor": floor,
        "biome": record and record.biome,
        "current": floor == run.floor,
        "highest": floor == run.highest,
        "cleared": bool(record and record.cleared),
        "boss": kinds.boss.has(floor),
        "elite": has_elite(run.tower, floor),
        "shop": kinds.shop.has(floor),
        "legendary_given": bool(record and record.legendary_given),
        "chests_left": record and len(set(record.chests) - set(record.opened)),
    }
