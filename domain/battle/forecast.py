"""The forecast: the skill's real code, rehearsed on a throwaway battle in which no hit lands."""

from tactics.domain.battle.moments import Hit, Picked
from tactics.domain.battle.reckoning import critical, damage_at, factors, height
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.skills import Skill
from tactics.domain.battle.tables.words import as_json
from tactics.domain.battle.units import Unit
from tactics.domain.battle.using import no_counter, perform, prepare
from tactics.domain.canonical import Json


def forecast(battle: Battle, unit: Unit, skill: Skill, picks: list[Picked], weapon_set: int) -> Json:
    hits: list[Hit] = []
    battle.rehearsal = hits
    use = prepare(battle, unit, skill, picks)
    perform(use, weapon_set)
    own = [hit for hit in hits if hit.actor is unit]
    main = [hit for hit in own if (hit.meant_for or hit.target) is use.target]
    counter = next((hit for hit in hits if hit.how == "counter"), None)
    facts = battle.scene.facts
    return {
        "set": weapon_set,
        "hits": [_hit(hit) for hit in main],
        "others": [_hit(hit) for hit in own if all(hit is not each for each in main)],
        "heals": [
            {"unit": fact["unit"], "amount": fact["amount"]} for fact in facts if fact["fact"] == "healed"
        ],
        "revives": next(
            ({"unit": fact["unit"], "hp": fact["hp"]} for fact in facts if fact["fact"] == "revived"), None
        ),
        "counter": counter and _hit(counter),
        "no_counter": no_counter(use),
    }


def _hit(hit: Hit) -> Json:
    damage = [0 if hit.voided_by else damage_at(hit, roll) for roll in (0, 0.5, 1)]
    told: Json = {
        "target": hit.target.id,
        "instead_of": hit.meant_for and hit.meant_for.id,
        "hit_chance": as_json(hit.chance.value),
        "damage": damage,
        "voided_by": hit.voided_by,
        "height": height(hit),
    }
    if hit.fixed:
        return told | {"matchup": 1, "crit_chance": 0, "crit": None, "factors": {}}
    crits = hit.crit_chance.value > 0
    return told | {
        "matchup": as_json(hit.matchup.value),
        "crit_chance": as_json(min(100, hit.crit_chance.value)),
        "crit": [critical(hit, damage[0]), critical(hit, damage[2])] if crits else None,
        "factors": factors(hit),
    }
