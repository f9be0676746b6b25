"""What every game that is fought on a battle does in the same way."""

from functools import lru_cache
from typing import ClassVar, Literal

from tactics.domain.battle.board import Board
from tactics.domain.battle.content.validation import Tables
from tactics.domain.battle.interface import actions, gear_actions, questions
from tactics.domain.battle.interface.actions import Action, Decide, Plan
from tactics.domain.battle.interface.position import BattlePosition, load
from tactics.domain.battle.mechanics.turns import is_decided
from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Side
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, Refusal
from tactics.domain.game import Context
from tactics.domain.models import Model, parse
from tactics.domain.revisions import Revision

KIT_ACTIONS = (
    gear_actions.Equip,
    gear_actions.Unequip,
    gear_actions.Drop,
    gear_actions.SwitchSet,
    gear_actions.Bring,
)
BATTLE_ACTIONS: tuple[type[Model], ...] = (
    *(actions.Move, actions.UseSkill, actions.UseAbility, actions.Wait, actions.Defend, actions.Potion),
    *(actions.Undo, actions.EndTurn, actions.Decide, *KIT_ACTIONS),
)


class Guide(Model):
    """The kinds of ground, the element wheel, the weapon triangle and the statuses."""

    ask: Literal["guide"]


class Picker(Model):
    """What there is to choose a team from."""

    ask: Literal["picker"]


BATTLE_QUESTIONS: tuple[type[Model], ...] = (
    *(questions.Reach, questions.Route, questions.Danger, questions.Red, questions.Tap, questions.NextPick),
    *(questions.Forecast, questions.Skills, questions.GearSheet, questions.Footing, Guide, Picker),
)


class BattleGame:
    seats: ClassVar[tuple[str, ...]]
    sides: ClassVar[tuple[str, str]]
    data_folder: ClassVar[str] = "crusader"
    tables_model: ClassVar[type[Model]] = Tables

    def __init__(self, book: Tables, revision: Revision) -> None:
        self.book = book
        self.revision = revision
        # A board learns its costs as it is used, and every view of a match has the same one.
        self.board = lru_cache(maxsize=2)(lambda rows: Board(book.rules, rows))

    def load(self, context: Context, position: BattlePosition) -> Battle:
        if tuple(side.name for side in position.sides) != self.sides:
            raise BadInput(f"sides: expected {' and '.join(self.sides)}.")
        return load(self.book, self.revision, self.board(tuple(position.map)), context, position, self.seats)

    def imagine(self, position: Json) -> Battle:
        """The battle as far as a view shows it, for the ordinary rules to answer questions on."""
        return self.load(Context.without_dice(), parse(BattlePosition, position, "battle"))


def side_of(battle: Battle, seat: str) -> Side | None:
    """None for the watcher."""
    first, second = battle.sides
    return first if first.name == seat else second if second.name == seat else None


def plan_action(battle: Battle, seat: str, action: Action) -> Plan:
    if battle.choices and type(action) is not Decide:
        raise Refusal("decide_first", "A choice is waiting, and must be answered first.")
    if seat != battle.go.name and not battle.choices:
        raise Refusal("not_your_turn", f"It is the turn of {battle.go.name}.")
    side = side_of(battle, seat)
    assert side
    carry_out = action.plan(battle, side)

    def play() -> None:
        carry_out()
        is_decided(battle)

    return play


def check_playable(battle: Battle) -> None:
    if not battle.go.is_player:
        raise BadInput("go: expected a player's side.")
    for side in battle.sides:
        if side.is_beaten:
            raise BadInput(f"Side {side.name} needs a standing {'hero' if side.is_player else 'monster'}.")


def checked(battle: Battle) -> object:
    """The documented values that an event's `check` digests."""
    units = [
        (
            u.id,
            u.tile,
            u.hp,
            u.shield,
            u.finished,
            u.cooldowns,
            {name: each.count for name, each in u.statuses.items()} if u.statuses else u.statuses,
        )
        for u in battle.units
    ]
    return battle.turn, battle.go.name, units, len(battle.fields), len(battle.traps), len(battle.kegs)
