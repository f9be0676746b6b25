"""The course of a match: deployment, turns, rounds and the count-back."""

from tactics.domain.result import Result
from tactics.domain.sigil.passives import subscribe_passives
from tactics.domain.sigil.state import FORWARD, OTHER, SIDES, State, Turn, Unit
from tactics.domain.sigil.tables import Side


def add_unit(state: State, unit: Unit) -> None:
    """Units must be added in slot order."""
    state.units[unit.id] = unit
    if unit.hp:
        state.sides[unit.side].living.append(unit)
        state.occupant[unit.tile] = unit


def deploy(state: State) -> None:
    for side in SIDES:
        _deal_slots(state, side)
    subscribe_passives(state)
    for side in SIDES:
        _shuffle_deck(state, side)
        for _ in range(state.tables.rules.opening_hand):
            _draw(state, side)
    _open_round(state, SIDES[state.context.dice.whole(2, "the side that opens")])


def _deal_slots(state: State, side: Side) -> None:
    heroes, rules = state.tables.heroes, state.tables.rules
    undealt = {
        role: [name for name in state.sides[side].team if heroes[name].role == role] for role in rules.places
    }
    for role, names in undealt.items():
        state.context.dice.shuffle(names, f"the {role} slots of {side}")
    for number, slot in enumerate(rules.slots, 1):
        name = undealt[slot.role].pop(0)
        tile = slot.a if side == "a" else slot.b
        add_unit(
            state, Unit(f"{side}{number}", side, name, heroes[name], tile, FORWARD[side], heroes[name].max_hp)
        )
        state.emit("deployed", unit=f"{side}{number}", hero=name, to=tile)


def full_deck(state: State, side: Side) -> list[str]:
    """The cards with which a side's team begins, in order of name."""
    cards = state.tables.cards_of(state.sides[side].team, state.options.suite)
    return sorted([*cards, *state.tables.sigils])


def _shuffle_deck(state: State, side: Side) -> None:
    camp = state.sides[side]
    camp.deck = full_deck(state, side)
    state.context.dice.shuffle(camp.deck, f"the deck of {side}", stream=f"deck/{side}")
    state.emit("shuffled", side=side, cards=len(camp.deck))


def _draw(state: State, side: Side) -> None:
    camp = state.sides[side]
    if camp.deck:
        camp.hand.append(camp.deck.pop(0))
        state.emit("drew", side=side, card=camp.hand[-1])


def _open_round(state: State, opener: Side) -> None:
    state.round += 1
    state.opener = state.go = opener
    for unit in state.units.values():
        unit.acted = False
    state.emit("round_began", round=state.round, side=opener)


def end_turn(state: State, turn: Turn) -> None:
    side = turn.unit.side
    turn.unit.acted = True
    state.turn = None
    state.emit("turn_ended", unit=turn.unit.id)
    _draw(state, side)
    if state.options.draw == "both":
        _draw(state, OTHER[side])
    if state.waiting(OTHER[side]):
        state.go = OTHER[side]
    elif not state.waiting(side):
        _end_round(state)


def _end_round(state: State) -> None:
    if state.round < state.options.round_limit:
        _open_round(state, "b" if state.opener == "a" else "a")
        return
    a, b = ((len(camp.living), sum(unit.hp for unit in camp.living)) for camp in state.sides.values())
    state.result = Result(None if a == b else "a" if a > b else "b", "round_limit")
