"""The one model of a position. Scenarios and views both load through it."""

from operator import attrgetter, itemgetter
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
_stats_given, _stats_of = itemgetter(*STATS), attrgetter(*STATS)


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
    for camp in position.a, position.b:
        for card in (*(camp.hand or ()), *(camp.deck or ())):
            if card not in state.tables.every_card:
                raise BadInput(unknown("card", card, state.tables.every_card))
    free = set(state.adjacent)
    for name, unit in sorted(position.units.items()):
        _check_unit(state, name, unit)
        if unit.tile:
            _check_free(free, name, unit.tile)
            free.remove(unit.tile)
    if position.turn:
        _check_turn(position, position.turn, free)
    restore(state, position.model_dump())


def restore(state: State, position: Json) -> None:
    """Fills an empty state from a position that is known to be sound, such as one that `view` gave."""
    state.round, state.opener, state.go = position["round"], position["opener"], position["go"]
    for side, camp in state.sides.items():
        given = position[side]
        camp.team, camp.hand = list(given["team"]), list(given["hand"] or ())
        camp.deck = list(given.get("deck") or ())
    for name in sorted(position["units"]):
        add_unit(state, _unit(state, name, position["units"][name]))
    subscribe_passives(state)
    state.turn = position["turn"] and _turn(state, position["turn"])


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


def _check_unit(state: State, name: str, unit: UnitModel) -> None:
    if unit.hero not in state.tables.heroes:
        raise BadInput(f"{name}: {unknown('hero', unit.hero, state.tables.heroes)}")
    if unit.hp > unit.max_hp:
        raise BadInput(f"{name}: hp: expected at most its max_hp of {unit.max_hp}, found {unit.hp}.")
    if bool(unit.hp) != bool(unit.tile):
        raise BadInput(f"{name}: a living unit needs a tile, and a dead one has none.")


def _check_turn(position: Position, turn: TurnModel, free: set[Tile]) -> None:
    own = {name: unit for name, unit in position.units.items() if name[0] == position.go and unit.hp}
    if turn.unit not in own or own[turn.unit].acted or (turn.stepper and turn.stepper not in own):
        raise BadInput(f"turn: expected a living unit of side {position.go} that has not acted.")
    if bool(turn.stepper) != bool(turn.steps):
        raise BadInput("turn: stepper and steps go together.")
    if turn.before_move:
        _check_free(free, "turn.before_move", turn.before_move.tile)


def _check_free(free: set[Tile], key: str, tile: Tile) -> None:
    if tile not in free:
        raise BadInput(f"{key}: {written(tile)} is taken or off the board.")


def _unit(state: State, name: str, unit: Json) -> Unit:
    hero = state.tables.heroes[unit["hero"]]
    if (stats := _stats_given(unit)) != _stats_of(hero):
        hero = hero.model_copy(update=dict(zip(STATS, stats, strict=True)))
    side: Side = "a" if name[0] == "a" else "b"
    row, column = unit["tile"] or (0, 0)
    tile = row, column
    return Unit(
        name, side, unit["hero"], hero, tile, unit["facing"], unit["hp"], unit["primed"], unit["acted"]
    )


def _turn(state: State, turn: Json) -> Turn:
    unit, stepper = state.units[turn["unit"]], state.units.get(turn["stepper"])
    before = turn["before_move"]
    stance = before and Stance(tuple(before["tile"]), before["facing"], before["primed"])
    return Turn(unit, turn["move_spent"], turn["action_spent"], turn["undos"], stance, stepper, turn["steps"])
