"""The one model of a position. Scenarios and views both load through it."""

from typing import Annotated

from pydantic import Field

from tactics.domain.base_model import Model, parse
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, unknown
from tactics.domain.sigil.board import Direction, Tile, written
from tactics.domain.sigil.passives import subscribe_passives
from tactics.domain.sigil.rounds import add_unit
from tactics.domain.sigil.state import SIDES, Stance, State, Turn, Unit
from tactics.domain.sigil.tables import Amount, Positive, Side, TileField

UnitId = Annotated[str, Field(pattern=r"^[ab][1-9]$")]
MOST_CARDS = 1100
Cards = Annotated[list[str], Field(max_length=MOST_CARDS)]
STATS = ("max_hp", "atk", "move", "range", "init")


class UnitModel(Model):
    hero: str
    tile: TileField | None
    """Null once it is dead."""
    facing: Direction
    hp: Amount
    max_hp: Positive
    atk: Amount
    move: Amount
    range: Positive
    init: Amount
    primed: bool
    acted: bool


class CampModel(Model):
    team: list[str]
    hand: Cards | None
    """In the order drawn. Null where it can't be seen."""
    hand_size: int
    deck: Cards | None = None
    """From the top. Never in a view."""
    deck_size: int


class StanceModel(Model):
    tile: TileField
    facing: Direction
    primed: bool


class TurnModel(Model):
    unit: UnitId
    move_spent: bool = False
    action_spent: bool = False
    undos: Amount = 0
    before_move: StanceModel | None = None
    """Where an undo would put the unit."""
    stepper: UnitId | None = None
    """The owner whose assist steps are pending."""
    steps: Amount = 0


class Position(Model):
    rows: int
    columns: int
    round: Annotated[int, Field(ge=0)]
    """0 during the draft."""
    opener: Side | None
    go: Side
    turn: TurnModel | None
    units: dict[UnitId, UnitModel]
    a: CampModel
    b: CampModel


def load(state: State, position: Position) -> None:
    """Fills an empty state, refusing a position that the rules can't go on from."""
    state.round, state.opener, state.go = position.round, position.opener, position.go
    for side, given in zip(SIDES, (position.a, position.b), strict=True):
        camp = state.sides[side]
        camp.team, camp.hand, camp.deck = list(given.team), list(given.hand or []), list(given.deck or [])
        for card in (*camp.hand, *camp.deck):
            if card not in state.tables.every_card:
                raise BadInput(unknown("card", card, state.tables.every_card))
    for name, unit in sorted(position.units.items()):
        _load_unit(state, name, unit)
    subscribe_passives(state)
    if position.turn:
        state.turn = _load_turn(state, position.turn)


def missing_secrets(position: Json) -> str | None:
    """Names what a position lacks, if it was taken from a view."""
    given = parse(Position, position, "position")
    for side, camp in zip(SIDES, (given.a, given.b), strict=True):
        if camp.deck is None and camp.deck_size:
            return f"the deck of side {side}"
        if camp.hand is None and camp.hand_size:
            return f"the hand of side {side}"
    return None


def check_playable(state: State) -> None:
    """A match can be opened only on a position in which somebody can act."""
    if not 1 <= state.round <= state.options.round_limit:
        raise BadInput(f"round: expected 1 to {state.options.round_limit}, found {state.round}.")
    for side, camp in state.sides.items():
        if not camp.living:
            raise BadInput(f"Side {side} needs a living unit.")
    if not state.waiting(state.go):
        raise BadInput(f"It is the go of side {state.go}, but all its units have acted.")
    if (turn := state.turn) and turn.is_spent:
        raise BadInput("turn: with its move and action both spent, this turn would be over.")


def _load_unit(state: State, name: str, unit: UnitModel) -> None:
    if unit.hero not in state.tables.heroes:
        raise BadInput(f"{name}: {unknown('hero', unit.hero, state.tables.heroes)}")
    if unit.hp > unit.max_hp:
        raise BadInput(f"{name}: hp: expected at most its max_hp of {unit.max_hp}, found {unit.hp}.")
    if bool(unit.hp) != bool(unit.tile):
        raise BadInput(f"{name}: a living unit needs a tile, and a dead one has none.")
    if unit.tile:
        _check_empty(state, name, unit.tile)
    hero = state.tables.heroes[unit.hero]
    if changed := {stat: getattr(unit, stat) for stat in STATS if getattr(unit, stat) != getattr(hero, stat)}:
        hero = hero.model_copy(update=changed)
    side: Side = "a" if name[0] == "a" else "b"
    tile = unit.tile or (0, 0)
    add_unit(state, Unit(name, side, unit.hero, hero, tile, unit.facing, unit.hp, unit.primed, unit.acted))


def _load_turn(state: State, turn: TurnModel) -> Turn:
    own = {unit.id: unit for unit in state.sides[state.go].living}
    if turn.unit not in own or own[turn.unit].acted or (turn.stepper and turn.stepper not in own):
        raise BadInput(f"turn: expected a living unit of side {state.go} that has not acted.")
    if bool(turn.stepper) != bool(turn.steps):
        raise BadInput("turn: stepper and steps go together.")
    stance = None
    if before := turn.before_move:
        _check_empty(state, "turn.before_move", before.tile)
        stance = Stance(before.tile, before.facing, before.primed)
    stepper = own[turn.stepper] if turn.stepper else None
    return Turn(own[turn.unit], turn.move_spent, turn.action_spent, turn.undos, stance, stepper, turn.steps)


def _check_empty(state: State, key: str, tile: Tile) -> None:
    if not state.is_empty(tile):
        raise BadInput(f"{key}: {written(tile)} is taken or off the board.")
