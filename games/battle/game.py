"""The base of the `Game` classes of Versus and the climb."""

from functools import lru_cache
from typing import Any, ClassVar, Literal, TypeVar
from weakref import WeakValueDictionary

from tactics.data import FOLDER
from tactics.domain.battle.board import Board
from tactics.domain.battle.content.validation import CheckedTables
from tactics.domain.battle.interface import actions, questions
from tactics.domain.battle.interface.actions import Plan
from tactics.domain.battle.interface.from_view import SpareUnits, battle_from_view
from tactics.domain.battle.interface.gear_actions import LOADOUT_ACTIONS
from tactics.domain.battle.interface.legal_actions import legal_actions
from tactics.domain.battle.interface.position_model import BattlePosition, load
from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Status
from tactics.game import BadInput, Context, Game, Json, Model, Revision
from tactics.games.battle.battle_pool import BattlePool

State = TypeVar("State")

BATTLE_ACTIONS: tuple[type[Model], ...] = (
    *(actions.Move, actions.UseSkill, actions.UseAbility, actions.Wait, actions.Defend, actions.Potion),
    *(actions.Undo, actions.EndTurn, actions.Decide, *LOADOUT_ACTIONS),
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


class BattleGame(Game[State, Any]):
    """Its `check` gives a `Plan`, which `apply` carries out."""

    sides: ClassVar[tuple[str, str]]
    data_folder = FOLDER / "crusader"
    tables_model = CheckedTables
    turn_end_facts = ("turn_ended",)
    checks_turn_order = starts_before_joining = returns_fresh_json = True
    text_fields_are_names = True

    tables: CheckedTables

    def __init__(self, tables: CheckedTables, options: Json, revision: Revision) -> None:
        super().__init__(tables, options, revision)
        self._boards = WeakValueDictionary[tuple[str, ...], Board]()
        self._battles = BattlePool(self.battle_from_view)
        # A bot's process holds no match, so the latest few boards are held here.
        self.board = lru_cache(maxsize=8)(self._board_in_use)

    def _board_in_use(self, rows: tuple[str, ...]) -> Board:
        """A board caches its movement costs, so a match's questions share the one that it is played on."""
        return self._boards.get(rows) or self._boards.setdefault(rows, Board(self.tables.rules, rows))

    def apply(self, state: State, seat: str, plan: Plan, context: Context) -> None:
        plan()

    def load_battle(self, context: Context, position: BattlePosition) -> Battle:
        if tuple(side.name for side in position.sides) != self.sides:
            raise BadInput(f"sides: expected {' and '.join(self.sides)}.")
        return load(
            self.tables, self.revision, self.board(tuple(position.map)), context, position, tuple(self.seats)
        )

    def battle_from_view(self, position: Json, spare: SpareUnits | None = None) -> Battle:
        """The visible part of a battle, which the caller is free to change."""
        board = self.board(tuple(position["map"]))
        return battle_from_view(self.tables, self.revision, board, position, tuple(self.seats), spare or {})

    def battle_actions(self, position: Json) -> list[Json]:
        battle = self._battles.take(position)
        listed = legal_actions(battle, battle.go)
        self._battles.give_back(position, battle)
        return listed

    def battle_answer(self, position: Json, question: questions.Question) -> Json:
        battle = self._battles.take(position)
        answer = question.answer(battle)
        if not question.changes_battle:
            self._battles.give_back(position, battle)
        return answer


def battle_checksum_values(battle: Battle) -> object:
    """The documented values that an event's `check` digests."""
    units = [
        (u.id, u.tile, u.hp, u.shield, u.finished, u.cooldowns, u.statuses and _counts(u.statuses))
        for u in battle.units
    ]
    return battle.turn, battle.go.name, units, len(battle.fields), len(battle.traps), len(battle.kegs)


def _counts(statuses: dict[str, Status]) -> dict[str, int]:
    return {name: status.count for name, status in statuses.items()}
