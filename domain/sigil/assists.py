"""What the owner of a hero card does when it is played."""

from tactics.domain.sigil.combat import deal, heal
from tactics.domain.sigil.state import State, Turn, Unit
from tactics.domain.sigil.tables import Assist


def assist(state: State, turn: Turn, owner: Unit, given: Assist) -> None:
    state.emit("assisted", unit=owner.id, assist=given.kind, amount=given.amount)
    match given.kind:
        case "step":
            offer_steps(state, turn, owner, given.amount)
        case "heal":
            heal(state, owner, given.amount, "assist")
        case "strike" | "drain":
            if enemies := state.enemies_beside(owner.tile, owner.side):
                deal(state, owner, min(enemies, key=lambda enemy: enemy.hp), given.amount, given.kind)
                if given.kind == "drain":
                    heal(state, owner, given.amount, "assist")


def offer_steps(state: State, turn: Turn, owner: Unit, steps: int) -> None:
    """Steps lapse when there is nowhere to take one."""
    turn.stepper, turn.steps = (owner, steps) if steps and state.empty_beside(owner.tile) else (None, 0)
