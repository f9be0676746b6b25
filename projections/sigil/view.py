"""What a Sigil seat is told: the position, and each fact. Whatever isn't listed here is hidden."""

from tactics.domain.canonical_json import Json
from tactics.domain.sigil.state import SideState, State, Turn, Unit

_OPEN_TO_ALL = {
    "picked": ("side", "hero"),
    "deployed": ("unit", "hero", "to"),
    "shuffled": ("side", "cards"),
    "drew": ("side",),
    "round_began": ("round", "side"),
    "activated": ("unit",),
    "moved": ("unit", "origin", "to", "facing", "how"),
    "undid": ("unit", "to", "facing"),
    "primed": ("unit",),
    "attacked": ("unit", "target", "arc", "facing"),
    "cast": ("unit", "card", "target", "to"),
    "damaged": ("unit", "amount", "hp", "cause", "by"),
    "healed": ("unit", "amount", "hp", "cause"),
    "died": ("unit",),
    "resisted": ("unit", "how"),
    "blocked": ("unit", "how"),
    "assisted": ("unit", "assist", "amount"),
    "stopped": ("unit",),
    "turn_ended": ("unit",),
}


def witness(seat: str, fact: Json) -> Json | None:
    kind = fact["fact"]
    if kind not in _OPEN_TO_ALL:
        return None
    seen = {"fact": kind}
    for key in _OPEN_TO_ALL[kind]:
        seen[key] = fact[key]
    if kind == "drew" and fact["side"] == seat:
        seen["card"] = fact["card"]
    return seen


def position_view(state: State, hands: tuple[str, ...]) -> Json:
    """The position with only these sides' hands, and neither deck."""
    rules = state.tables.rules
    return {
        "rows": rules.rows,
        "columns": rules.columns,
        "round": state.round,
        "opener": state.opener,
        "go": state.go,
        "turn": state.turn and _turn(state.turn),
        "units": {unit.id: _unit(unit) for unit in state.units.values()},
        **{side: _camp(camp, side in hands) for side, camp in state.sides.items()},
    }


def _turn(turn: Turn) -> Json:
    stance = turn.before_move
    return {
        "unit": turn.unit.id,
        "move_spent": turn.move_spent,
        "action_spent": turn.action_spent,
        "undos": turn.undos,
        "before_move": stance
        and {"tile": list(stance.tile), "facing": stance.facing, "primed": stance.primed},
        "stepper": turn.stepper and turn.stepper.id,
        "steps": turn.steps,
    }


def _unit(unit: Unit) -> Json:
    hero = unit.hero
    return {
        "hero": unit.name,
        "tile": list(unit.tile) if unit.hp else None,
        "facing": unit.facing,
        "hp": unit.hp,
        "max_hp": hero.max_hp,
        "atk": hero.atk,
        "move": hero.move,
        "range": hero.range,
        "init": hero.init,
        "primed": unit.primed,
        "acted": unit.acted,
    }


def _camp(camp: SideState, with_hand: bool) -> Json:
    return {
        "team": list(camp.team),
        "hand": list(camp.hand) if with_hand else None,
        "hand_size": len(camp.hand),
        "deck_size": len(camp.deck),
    }
