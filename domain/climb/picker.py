"""The roster, as the team picker and the shop show it."""

from tactics.domain.battle.interface.guide import ascension_cards, hero_card
from tactics.domain.battle.mechanics.hero_stats import unwearable
from tactics.domain.battle.units import Unit
from tactics.domain.canonical_json import Json
from tactics.domain.climb.run import Run


def picker(run: Run) -> Json:
    heroes = [_card(run, hero) for hero in run.roster.values()]
    return {"slots": run.slots, "team": run.team, "heroes": heroes}


def _card(run: Run, hero: Unit) -> Json:
    shelves = {"stock": run.floors[run.floor].stock or [], "bag": run.bag}
    return hero_card(hero) | {
        "ascensions": ascension_cards(run.book, hero.hero_class),
        "can_wear": {
            shelf: [index for index, item in enumerate(items) if not unwearable(hero, item)]
            for shelf, items in shelves.items()
        },
    }
