"""What a side can ask for: each action's form, what makes it legal, and what it does."""

from typing import Literal

from tactics.domain.base_model import Model
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal, quoted
from tactics.domain.sigil.assists import assist, offer_steps
from tactics.domain.sigil.board import Tile, distance, written
from tactics.domain.sigil.cards import KINDS, Aim, Play, casting, owner
from tactics.domain.sigil.combat import attack
from tactics.domain.sigil.moments import CardResolved
from tactics.domain.sigil.movement import landing, place, relocate
from tactics.domain.sigil.options import offered
from tactics.domain.sigil.rounds import deploy, end_turn
from tactics.domain.sigil.state import OTHER, Stance, State, Turn, Unit
from tactics.domain.sigil.tables import Card, HeroCard, TileField
from tactics.domain.sigil.teams import check_pick


class Action(Model):
    """An action of the side whose go it is."""

    def check(self, state: State) -> None:
        raise NotImplementedError

    def apply(self, state: State) -> None:
        raise NotImplementedError

    def written(self) -> Json:
        fields = {}
        for key, value in self.__dict__.items():
            if value is not None:
                fields[key] = [*value] if type(value) is tuple else value
        return fields


class Pick(Action):
    """Draft a hero."""

    do: Literal["pick"]
    hero: str

    def check(self, state: State) -> None:
        if state.round:
            raise Refusal("draft_over", "The teams are chosen already.")
        team, rivals = state.sides[state.go].team, state.sides[OTHER[state.go]].team
        check_pick(state.tables, roster(state), team, rivals, self.hero)

    def apply(self, state: State) -> None:
        state.sides[state.go].team.append(self.hero)
        state.emit("picked", side=state.go, hero=self.hero)
        order, picks = state.tables.rules.draft, sum(len(camp.team) for camp in state.sides.values())
        if picks < len(order):
            state.go = order[picks]
        else:
            deploy(state)


class Activate(Action):
    """Begin the turn of a unit that has had none this round."""

    do: Literal["activate"]
    unit: str

    def check(self, state: State) -> None:
        _past_draft(state)
        if state.turn:
            raise Refusal("turn_running", f"The turn of {state.turn.unit} must end first.")
        unit = _living(state, self.unit)
        if unit.side != state.go:
            raise Refusal("not_your_unit", f"{unit} is on the other side.")
        if unit.acted:
            raise Refusal("already_acted", f"{unit} has had its turn this round.")

    def apply(self, state: State) -> None:
        state.turn = Turn(state.units[self.unit])
        state.emit("activated", unit=self.unit)


class Move(Action):
    """Spend the move on walking to a tile."""

    do: Literal["move"]
    to: TileField

    def check(self, state: State) -> None:
        turn = _free_turn(state)
        if turn.move_spent:
            raise Refusal("move_spent", f"{turn.unit} has moved this turn.")
        _empty(state, self.to)
        if self.to not in state.walks(turn.unit):
            raise Refusal("out_of_reach", f"{turn.unit} can't walk to {written(self.to)} in one move.")

    def apply(self, state: State) -> None:
        turn = _turn(state)
        unit = turn.unit
        turn.move_spent, turn.before_move = True, Stance(unit.tile, unit.facing, unit.primed)
        relocate(state, unit, self.to, "move")


class Undo(Action):
    """Take back the move just made."""

    do: Literal["undo"]

    def check(self, state: State) -> None:
        turn = _free_turn(state)
        if not turn.before_move:
            raise Refusal(
                "nothing_to_undo", "Only a move can be undone, and only if nothing has followed it."
            )
        if turn.undos >= state.tables.rules.undos:
            raise Refusal("no_undos_left", f"A turn allows {state.tables.rules.undos} undos.")

    def apply(self, state: State) -> None:
        turn = _turn(state)
        assert turn.before_move
        tile, facing, turn.unit.primed = turn.before_move
        place(state, turn.unit, tile, facing)
        turn.move_spent, turn.before_move, turn.undos = False, None, turn.undos + 1
        state.emit("undid", unit=turn.unit.id, to=tile, facing=facing)


class Attack(Action):
    """Spend the action on a basic attack."""

    do: Literal["attack"]
    target: str

    def check(self, state: State) -> None:
        turn = _free_turn(state)
        _action_unspent(turn)
        _enemy_within(turn.unit, _living(state, self.target), turn.unit.hero.range)

    def apply(self, state: State) -> None:
        turn = _turn(state)
        turn.action_spent, turn.before_move = True, None
        attack(state, turn.unit, state.units[self.target])


class Cast(Action):
    """Play a card from the hand: at a unit (`target`), at a tile (`to`) or at neither, as its kind asks."""

    do: Literal["cast"]
    card: str
    target: str | None = None
    to: TileField | None = None

    def check(self, state: State) -> None:
        turn = _free_turn(state)
        if self.card not in state.sides[state.go].hand:
            raise Refusal("not_in_hand", f"There is no card {quoted(self.card)} in your hand.")
        card = state.tables.every_card[self.card]
        if isinstance(card, HeroCard):
            _action_unspent(turn)
            if state.options.dead_owner == "locked" and not owner(state, turn.unit, card):
                raise Refusal("owner_dead", f"{self.card} is locked, since your {card.hero} is dead.")
        elif state.options.sigil_cost == "turn" and (turn.move_spent or turn.action_spent):
            raise Refusal("sigil_needs_turn", "In this match a sigil takes both the move and the action.")
        self._check_aim(state, turn.unit, card)

    def _check_aim(self, state: State, caster: Unit, card: Card) -> None:
        aim = KINDS[card.kind].aim
        target = None if self.target is None else _living(state, self.target)
        match aim, target, self.to:
            case Aim.ENEMY | Aim.DASH_ENEMY, Unit() as enemy, None:
                _enemy_within(caster, enemy, casting(state, caster, card).reach)
                if aim is Aim.DASH_ENEMY and not landing(state, caster, enemy):
                    raise Refusal("no_landing", f"There is no free tile beside {enemy}.")
            case Aim.ALLY | Aim.OTHER_ALLY, Unit() as ally, None:
                if ally.side != caster.side or (aim is Aim.OTHER_ALLY and ally is caster):
                    raise Refusal("bad_target", f"{self.card} takes {aim.value}.")
            case Aim.TILE, None, tuple() as tile:
                _empty(state, tile)
                if distance(caster.tile, tile) > (reach := casting(state, caster, card).reach):
                    raise Refusal("out_of_reach", f"{written(tile)} is beyond this dash's reach of {reach}.")
            case Aim.AROUND, None, None:
                if not state.enemies_beside(caster.tile, caster.side):
                    raise Refusal("no_adjacent_enemy", f"{self.card} needs an enemy adjacent to {caster}.")
            case Aim.NOTHING, None, None:
                pass
            case _:
                raise Refusal("bad_aim", f"{self.card} takes {aim.value}.")

    def apply(self, state: State) -> None:
        turn, card = _turn(state), state.tables.every_card[self.card]
        caster = turn.unit
        state.sides[caster.side].hand.remove(self.card)
        turn.before_move = None
        if isinstance(card, HeroCard):
            turn.action_spent = True
        elif state.options.sigil_cost == "turn":
            turn.action_spent = turn.move_spent = True
        state.emit("cast", unit=caster.id, card=self.card, target=self.target, to=self.to)
        target = state.units[self.target or caster.id]
        play = Play(state, casting(state, caster, card), caster, card, target, self.to or caster.tile)
        for effect in KINDS[card.kind].effects:
            effect(play)
        state.announce(CardResolved(caster, card))
        if isinstance(card, HeroCard) and (helper := owner(state, caster, card)):
            assist(state, turn, helper, card.assist)


class Step(Action):
    """Take one of a pending assist's steps."""

    do: Literal["step"]
    to: TileField

    def check(self, state: State) -> None:
        stepper = _stepper(state)
        _empty(state, self.to)
        if distance(stepper.tile, self.to) > 1:
            raise Refusal("out_of_reach", f"{written(self.to)} is not adjacent to {stepper}.")

    def apply(self, state: State) -> None:
        turn, stepper = _turn(state), _stepper(state)
        relocate(state, stepper, self.to, "step")
        offer_steps(state, turn, stepper, turn.steps - 1)


class Stop(Action):
    """Give up a pending assist's remaining steps."""

    do: Literal["stop"]

    def check(self, state: State) -> None:
        _stepper(state)

    def apply(self, state: State) -> None:
        stepper = _stepper(state)
        offer_steps(state, _turn(state), stepper, 0)
        state.emit("stopped", unit=stepper.id)


class EndTurn(Action):
    """End the active unit's turn."""

    do: Literal["end_turn"]

    def check(self, state: State) -> None:
        _free_turn(state)

    def apply(self, state: State) -> None:
        end_turn(state, _turn(state))


ACTIONS = (Pick, Activate, Move, Undo, Attack, Cast, Step, Stop, EndTurn)


def roster(state: State) -> list[str]:
    return offered(state.tables, state.options)


def _past_draft(state: State) -> None:
    if not state.round:
        raise Refusal("drafting", "The draft is still on: pick a hero.")


def _turn(state: State) -> Turn:
    if not state.turn:
        _past_draft(state)
        raise Refusal("no_active_unit", "Activate a unit first.")
    return state.turn


def _free_turn(state: State) -> Turn:
    turn = _turn(state)
    if turn.stepper:
        raise Refusal("step_pending", f"{turn.stepper} must step or stop first.")
    return turn


def _stepper(state: State) -> Unit:
    if stepper := _turn(state).stepper:
        return stepper
    raise Refusal("no_step_pending", "No assist step is pending.")


def _action_unspent(turn: Turn) -> None:
    if turn.action_spent:
        raise Refusal("action_spent", f"{turn.unit} has used its action this turn.")


def _living(state: State, name: str) -> Unit:
    unit = state.units.get(name)
    if not unit:
        raise Refusal("unknown_unit", f"There is no unit {quoted(name)}. Units are named like a1 and b3.")
    if not unit.hp:
        raise Refusal("unit_dead", f"{unit} is dead.")
    return unit


def _empty(state: State, tile: Tile) -> None:
    if tile not in state.adjacent:
        raise Refusal("off_board", f"{written(tile)} is off the board.")
    if tile in state.occupant:
        raise Refusal("tile_taken", f"{state.occupant[tile]} stands on {written(tile)}.")


def _enemy_within(unit: Unit, target: Unit, reach: int) -> None:
    if target.side == unit.side:
        raise Refusal("bad_target", f"{target} is not an enemy.")
    if (away := distance(unit.tile, target.tile)) > reach:
        raise Refusal("out_of_range", f"{target} is {away} tiles from {unit}, and this reaches {reach}.")
