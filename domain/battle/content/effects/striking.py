"""Effect blocks that hit."""

from tactics.domain.battle.content.effects.leaps import picked_tile, set_down
from tactics.domain.battle.grid import distance, lane, onward, shifted
from tactics.domain.battle.mechanics import hits
from tactics.domain.battle.mechanics.aiming import pickable_foes, skill_range
from tactics.domain.battle.mechanics.effect_blocks import block
from tactics.domain.battle.moments import ALL_STRUCK, SHAPING, TARGETS_STRUCK, Use
from tactics.domain.battle.units import Unit, near


@block
def strike(use: Use, _: Unit) -> None:
    """Makes the skill's own hits, in this order: the targets, the area, any ring, then what it pierces."""
    user, target, skill = use.actor, use.target, use.skill
    foes = user.side.foe.units
    use.others = _drawn_targets(use)
    SHAPING(use)
    pierced = onward(user.tile, target.tile, skill.pierce) if skill.pierce else ()
    if target is not user:
        hits.strike(use, target, use.share)
        for _hit in range(use.hits - 1):
            hits.strike(use, target, use.share * use.later_share, sure=use.later_sure)
    for other in use.others:
        hits.strike(use, other)
    TARGETS_STRUCK(use)
    if use.area:
        for foe in near(foes, user.tile if skill.around_user else use.centre, use.area):
            if foe is not target and foe not in use.others:
                hits.strike(use, foe)
    if use.ring:
        for foe in [foe for foe in foes if distance(foe.tile, use.centre) == use.area + 1]:
            hits.strike(use, foe, use.ring)
    for tile in pierced:
        if (behind := use.battle.at.get(tile)) and behind.side is not user.side:
            hits.strike(use, behind)
    ALL_STRUCK(use)


def foes_in_reach(use: Use) -> list[Unit]:
    """The enemies, the target aside, that the skill's greatest reach could pick."""
    most = skill_range(use.battle, use.actor, use.skill)[1]
    foes = near(pickable_foes(use.battle, use.actor), use.actor.tile, most)
    return [foe for foe in foes if foe is not use.target]


def _drawn_targets(use: Use) -> list[Unit]:
    if use.skill.targets == 1:
        return []
    others = foes_in_reach(use)
    use.battle.context.dice.shuffle(others, "other targets")
    return others[: use.skill.targets - 1]


@block
def hit(use: Use, unit: Unit, *, sure: bool = False) -> None:
    """One hit of the skill."""
    hits.strike(use, unit, sure=sure)


@block
def trample(use: Use, user: Unit) -> None:
    """Rides to the tile picked, then hits each enemy passed."""
    passed = [use.battle.at[tile] for tile in lane(user.tile, picked_tile(use)) if tile in use.battle.at]
    set_down(use, user, picked_tile(use), "ride")
    for unit in passed:
        hits.strike(use, unit)


@block
def barge(use: Use, user: Unit) -> None:
    """Rides towards the tile picked, hitting each enemy and shoving it aside. Halts at one that stays."""
    battle = use.battle
    for tile in lane(user.tile, picked_tile(use)):
        if foe := battle.at.get(tile):
            hits.strike(use, foe)
            a, b = tile[0] - user.tile[0], tile[1] - user.tile[1]
            aside = [spot for way in ((-b, a), (b, -a)) if battle.is_open(foe, spot := shifted(tile, way))]
            if foe.standing and aside:
                set_down(use, foe, aside[0], "push")
        if tile in battle.at or not user.standing:
            return
        set_down(use, user, tile, "ride")
