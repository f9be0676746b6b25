"""The start and end of a side's turn, and the outcome."""

from tactics.domain.battle.hooks import MomentData
from tactics.domain.battle.mechanics.health import fade, heal, resolve_death
from tactics.domain.battle.mechanics.hits import react
from tactics.domain.battle.mechanics.monster_ai import take_turn
from tactics.domain.battle.mechanics.skill_availability import shorten_cooldowns
from tactics.domain.battle.mechanics.statuses import give, wear_off
from tactics.domain.battle.moments import ACTION_END, ARRIVED, RESTING, TURN_END, TURN_START, Arrival
from tactics.domain.battle.state import Battle, Field
from tactics.domain.battle.units import Side, Unit, near


def end_turn(battle: Battle) -> None:
    """Plays on until a player has the go again, or the battle is decided."""
    while True:
        side = battle.go
        _end_steps(battle, side)
        if side.is_player:
            _let_act(battle, [unit for unit in side.units if unit.role in ("skeleton", "spirit")])
        if is_decided(battle):
            return
        battle.go = side.foe
        battle.turn += battle.go is battle.sides[0]
        if battle.run_hooks and not battle.go.is_player:
            battle.run_hooks.before_monsters_turn()
        _start_steps(battle, battle.go)
        if is_decided(battle) or battle.go.is_player:
            return
        _let_act(battle, list(battle.go.units))
        if battle.winner:
            return


def is_decided(battle: Battle) -> bool:
    """Called after every action and every monster's turn. If both sides fall at once, the first has won."""
    if not battle.winner and battle.units and ACTION_END.has_listeners(battle):
        ACTION_END(MomentData(battle, battle.units[0], battle.units[0]))
    for side in () if battle.winner else battle.sides:
        if side.foe.is_beaten:
            battle.winner = side
            break
    return battle.winner is not None


def _let_act(battle: Battle, units: list[Unit]) -> None:
    for unit in units:
        if not is_decided(battle):
            take_turn(battle, unit)
    is_decided(battle)


def _start_steps(battle: Battle, side: Side) -> None:
    battle.emit("turn_began", side=side.name, turn=battle.turn)
    _blow_kegs(battle, side.foe)
    units = list(side.units)
    for unit in units:
        shorten_cooldowns(unit)
        unit.moved = unit.acted = unit.defending = False
        unit.walked, unit.attacks, unit.turn_marks, unit.undo = 0, [], {}, None
        data = TURN_START(MomentData(battle, unit, unit))
        if unit.hp:
            if share := battle.board.ground(unit.tile).heals:
                heal(battle, unit, unit, unit.max_hp * share, "ground")
            RESTING(data)
        unit.finished = unit.role == "clone" or unit.has("stunned")
    for unit in units:
        if not unit.hp:
            resolve_death(battle, unit)


def _blow_kegs(battle: Battle, side: Side) -> None:
    for keg in [keg for keg in battle.kegs if keg.side is side]:
        battle.kegs.remove(keg)
        owner, skill = battle.standing(keg.owner), battle.tables.skills[keg.skill]
        battle.emit("keg_blew" if owner else "keg_fizzled", side=side.name, tile=keg.tile)
        if owner:
            # Its owner last, since the blast stops if the owner falls.
            for unit in sorted(near(battle.units, keg.tile, skill.area), key=lambda unit: unit is owner):
                react(battle, owner, unit, skill, "reaction")


def _end_steps(battle: Battle, side: Side) -> None:
    battle.emit("turn_ended", side=side.name)
    for unit in list(side.units):
        unit.undo = None
        if unit.standing and TURN_END.has_listeners(battle):
            TURN_END(MomentData(battle, unit, unit))
    traits, kinds = battle.tables.traits, battle.rules.fields
    for unit in list(side.units):
        for name in sorted(unit.statuses):
            if traits[name].timed and unit.standing:
                wear_off(battle, unit, name)
    for field in battle.fields:
        if field.side is not side and kinds[field.kind].on_enemy_turn:
            _afflict(battle, field)
    for field in [field for field in battle.fields if field.side is side]:
        if not kinds[field.kind].on_enemy_turn:
            _afflict(battle, field)
        field.life -= 1
        if field.life <= 0:
            battle.fields.remove(field)
            battle.emit("field_ended", side=side.name, tile=field.tile, field=field.kind)


def _afflict(battle: Battle, field: Field) -> None:
    for unit in field.side.foe.units:
        if field.covers(unit.tile):
            give(battle, battle.standing(field.owner), unit, battle.rules.fields[field.kind].gives)


@ARRIVED.always(order=100)
def hero_arrives(arrival: Arrival, unit: Unit) -> None:
    battle = arrival.battle
    if unit.role != "hero" or not unit.standing:
        return
    if battle.run_hooks:
        battle.run_hooks.on_arrival(unit)
    if unit.tile == battle.throne:
        battle.emit("seized", unit=unit.id)
        for foe in list(unit.side.foe.units):
            fade(battle, foe, "fled")
