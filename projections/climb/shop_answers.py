"""The answers to the climb's questions `wares` and `combine`."""

from tactics.domain.battle.interface.descriptions import beside_what_is_worn
from tactics.domain.battle.mechanics.hero_stats import why_unwearable
from tactics.domain.battle.tables.gear import Item
from tactics.domain.canonical_json import Json
from tactics.domain.climb.run import Run
from tactics.domain.climb.shop import checked_pair, combined
from tactics.domain.errors import Refusal
from tactics.projections.battle.unit_view import item_json


def wares(run: Run) -> Json:
    lists = {"stock": run.floors[run.floor].stock or [], "bag": run.bag}
    wearers = {name: [_wearers(run, item) for item in items] for name, items in lists.items()}
    reasons = {name: [_unwearable(run, item) for item in items] for name, items in lists.items()}
    return wearers | {"unwearable": reasons}


def combination(run: Run, indexes: list[int]) -> Json:
    if not run.combining_key:
        raise Refusal("wrong_phase", "A combination is shown in the shop, from rules revision 2 on.")
    made = combined(run, *checked_pair(run, indexes))
    return {"item": item_json(made), "wearers": _wearers(run, made)}


def _wearers(run: Run, item: Item) -> list[Json]:
    return [
        {"hero": name, "unit": hero.id} | beside_what_is_worn(hero, item)
        for name, hero in run.roster.items()
        if not why_unwearable(hero, item)
    ]


def _unwearable(run: Run, item: Item) -> dict[str, str]:
    return {hero.name: refusal.message for hero in run.fighters if (refusal := why_unwearable(hero, item))}
