"""The powers of the class legendaries, and each class's set of four, in roster order."""

from tactics.domain.battle import moments
from tactics.domain.battle.content.traits import reusable_handlers
from tactics.domain.battle.grid import distance, rounded
from tactics.domain.battle.mechanics import hits
from tactics.domain.battle.mechanics.health import heal, raise_shield, resolve_death, wound
from tactics.domain.battle.mechanics.skill_availability import shorten_cooldowns
from tactics.domain.battle.mechanics.statuses import end, give, statuses_among
from tactics.domain.battle.moments import (
    Afflicted,
    Afflicting,
    Attack,
    Death,
    GoingOn,
    Hit,
    Mended,
    Reaching,
    Taken,
    Use,
)
from tactics.domain.battle.units import Unit, near


@moments.ATTACK.actor("battle_rhythm", Attack.LEGENDARY)
def battle_rhythm(hit: Hit, hero: Unit, *, per_hit: float, most: int) -> None:
    hit.times(1 + per_hit * min(most, hero.turn_marks.get("battle_rhythm", 0)), Attack.LEGENDARY)


@moments.LANDED.actor("battle_rhythm", order=1)
def battle_rhythm_counts(hit: Hit, hero: Unit) -> None:
    hero.turn_marks["battle_rhythm"] = hero.turn_marks.get("battle_rhythm", 0) + 1


@moments.TAKEN.target("unbowed", Taken.LEGENDARY)
def unbowed(hit: Hit, hero: Unit, *, below: float, taken: float) -> None:
    if hero.is_below(below):
        hit.times(taken, Taken.LEGENDARY)


moments.KILLED.actor("warrior_set")(reusable_handlers.ready_ability)


@moments.TAKEN.anyone("bulwark_aura", Taken.LEGENDARY + 1)
def bulwark_aura(hit: Hit, hero: Unit, *, taken: float) -> None:
    if hero is not hit.target and hero.is_ally_near(hit.target, 1):
        hit.times(taken, Taken.LEGENDARY)


@moments.LANDED.target("retaliate", order=2)
def retaliate(hit: Hit, hero: Unit, *, chance: float, stun: int) -> None:
    if hero.standing and hit.hostile and hit.battle.chance(chance, "retaliate"):
        # One more during the attacker's own turn, whose end would take the stun off again.
        give(hit.battle, hero, hit.actor, {"stun": stun + (hit.battle.go is hit.actor.side)})


@moments.ATTACK.actor("tank_set", Attack.LEGENDARY + 4)
def tank_set(hit: Hit, _: Unit, *, attack: float) -> None:
    if hit.how == "counter":
        hit.times(attack, Attack.LEGENDARY)


@moments.LANDED.actor("arcane_echo", order=4)
def arcane_echo(hit: Hit, hero: Unit, *, chance: float) -> None:
    may = hit.magic and hit.how != "echo" and hit.target.standing
    if may and hit.use and hit.battle.chance(chance, "arcane echo"):
        hits.strike(hit.use, hit.target, how="echo")


@moments.SHAPING.actor("mage_set")
def mage_set(use: Use, _: Unit, *, area: int) -> None:
    if use.area and use.skill.type == "magic":
        use.area += area


@moments.MENDED.actor("sanctuary", order=2)
def sanctuary(mended: Mended, hero: Unit, *, share: float) -> None:
    raise_shield(mended.battle, hero, mended.target, rounded(mended.target.max_hp * share), mended.source)


@moments.FALLING.anyone("lifeline")
def lifeline(death: Death, hero: Unit) -> None:
    ally = death.target
    if ally.side is hero.side and not ally.hp and "lifeline" not in hero.marks:
        hero.marks["lifeline"] = ally.hp = 1
        death.battle.emit("spared", unit=ally.id, by=hero.id)


@moments.MENDED.actor("healer_set", order=3)
def healer_set(mended: Mended, _: Unit, *, cleanses: int) -> None:
    end(
        mended.battle,
        mended.target,
        statuses_among(mended.target, mended.battle.tables.statuses.cleansable)[:cleanses],
    )


@moments.REACHING.actor("eagle_eye")
def eagle_eye(reaching: Reaching, _: Unit, *, reach: int) -> None:
    if reaching.most > 1:
        reaching.most += reach


@moments.GIVING.actor("pinning_shot", order=7)
def pinning_shot(hit: Hit, _: Unit, *, chance: float, snare: int) -> None:
    if hit.battle.chance(chance, "pinning shot"):
        hit.give("snare", snare)


@moments.ATTACK.actor("ranger_set", Attack.LEGENDARY + 3)
def ranger_set(hit: Hit, _: Unit, *, tiles: int, attack: float) -> None:
    if hit.distance >= tiles:
        hit.times(attack, Attack.LEGENDARY)


@moments.ATTACK.actor("ambush", Attack.LEGENDARY + 2)
def ambush(hit: Hit, _: Unit, *, attack: float) -> None:
    if hit.target.hp == hit.target.max_hp:
        hit.times(attack, Attack.LEGENDARY)


@moments.KILLED.actor("shadowstep")
def shadowstep(death: Death, hero: Unit) -> None:
    give(death.battle, hero, hero, {"shadowed": 1})


moments.TURN_START.actor("shadowed", order=9)(reusable_handlers.end_status)


@moments.CRIT_CHANCE.actor("assassin_set", order=8)
def assassin_set(hit: Hit, hero: Unit) -> None:
    if not (hit.strikes_back or "assassin_set" in hero.marks):
        hit.becomes(100)


@moments.LANDED.actor("assassin_set")
def assassin_set_spent(hit: Hit, hero: Unit) -> None:
    if not (hit.strikes_back or hit.fixed):
        hero.marks["assassin_set"] = 1


@moments.GOING_ON.actor("quick_hands", GoingOn.ATTACK + 1)
def quick_hands(use: Use, hero: Unit) -> None:
    if use.skill.is_attack and len(hero.attacks) == 1:
        use.finishes = False


@moments.LANDED.actor("ricochet", order=3)
def ricochet(hit: Hit, hero: Unit, *, radius: int, share: float) -> None:
    struck = hit.target.tile
    foes = [foe for foe in near(hero.side.foe.units, struck, radius) if foe is not hit.target]
    if foes and not hit.fixed:
        foe = min(foes, key=lambda foe: distance(foe.tile, struck))
        wound(hit.battle, hero, foe, max(1, rounded(hit.damage * share)), hit.source)
        resolve_death(hit.battle, foe, hero, hit)


@moments.LANDED.actor("gunslinger_set")
def gunslinger_set(hit: Hit, hero: Unit, *, turns: int) -> None:
    if hit.crit and (hero.cooldowns or hero.ability_cooldown):
        shorten_cooldowns(hero, turns)
        hit.battle.emit("cooldowns_changed", unit=hero.id, cause=hit.source, by=hero.id)


moments.ADDING.actor("dragonblood", order=3)(reusable_handlers.add_fire)


@moments.GIVING.actor("dragonblood", order=6)
def dragonblood_burns(hit: Hit, _: Unit, *, burn: int) -> None:
    hit.give("burn", burn)


@moments.SHAPING.actor("dragon_knight_set")
def dragon_knight_set(use: Use, _: Unit, *, area: int) -> None:
    if "breath_or_dive" in use.skill.keywords:
        use.area += area


@moments.AFFLICTING.actor("hex_mastery", order=3)
def hex_mastery(afflicting: Afflicting, hero: Unit, *, longer: int) -> None:
    if afflicting.hostile and afflicting.target is not hero and not afflicting.copied:
        afflicting.status.count += longer


@moments.AFFLICTED.actor("soul_siphon")
def soul_siphon(afflicted: Afflicted, hero: Unit, *, heals: float) -> None:
    heal(afflicted.battle, hero, hero, heals * hero.max_hp * len(afflicted.landed), afflicted.source)


@moments.AFFLICTED.actor("witch_set")
def witch_set(afflicted: Afflicted, hero: Unit) -> None:
    target = afflicted.target
    for foe in near(target.side.units, target.tile, 1):
        if foe is not target:
            give(afflicted.battle, hero, foe, afflicted.landed, copied=True)
            return


@moments.ATTACK.actor("long_charge", Attack.LEGENDARY + 1)
def long_charge(hit: Hit, hero: Unit, *, per_tile: int, most: int) -> None:
    hit.times(1 + min(most, per_tile * hit.battle.tiles_walked(hero)) / 100, Attack.LEGENDARY)


@moments.VOIDING.target("knight_set", order=2)
def knight_set(hit: Hit, hero: Unit) -> None:
    if hit.hostile and not (hit.voided_by or "knight_set" in hero.marks):
        hit.voided_by = hit.source
