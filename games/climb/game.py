"""The climb's `Game`, which ties its rules to its projections."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from tactics.domain.battle.content.spirits import call_spirits
from tactics.domain.battle.content.validation import CheckedTables
from tactics.domain.battle.interface.actions import Action, Plan
from tactics.domain.battle.interface.descriptions import guide
from tactics.domain.battle.interface.from_view import unit_from_view
from tactics.domain.battle.interface.position_model import Level, check_playable
from tactics.domain.battle.interface.questions import Question
from tactics.domain.battle.mechanics.turns import is_decided
from tactics.domain.battle.rule_mends import BATTLE_MENDS
from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Unit
from tactics.domain.canonical_json import plain
from tactics.domain.climb.actions import RUN_ACTIONS, RunAction
from tactics.domain.climb.copying import copy_run
from tactics.domain.climb.legal_actions import actions_between_battles, check_has_run, plan, travels
from tactics.domain.climb.position_model import HIGHEST, UNBEGUN, ChestModel, Position, load
from tactics.domain.climb.progression import begin_run
from tactics.domain.climb.rewards import RunRewards
from tactics.domain.climb.run import PLAYER, SIDES, Run
from tactics.game import BadInput, Context, Json, Mend, Model, Refusal, Result, parse
from tactics.games.battle.game import (
    BATTLE_ACTIONS,
    BATTLE_QUESTIONS,
    BattleGame,
    Guide,
    Picker,
    battle_checksum_values,
)
from tactics.games.battle.scenario import Scenario, to_position
from tactics.projections.climb.growth import growth
from tactics.projections.climb.picker_and_floors import floor_list, picker
from tactics.projections.climb.shop_answers import combination, wares
from tactics.projections.climb.view import position_view, witness

_TRIES_A_FLOOR = 4


class Options(Model):
    floors: Level | None = None
    """The climb ends when this floor is won."""
    tries: Annotated[int, Field(ge=1)] | None = None
    """Or once this many battles are over."""
    practice: Annotated[int, Field(ge=1, le=HIGHEST)] | None = None
    """Just this floor's battle, with a plain team of about its level."""


class ClimbScenario(Scenario):
    chests: list[ChestModel] = Field(default_factory=list)
    spoils: bool = False
    """Whether kills and chests pay, and `floor` brings its reinforcements, as in a run."""


class Floors(Model):
    """Every floor reached, from the highest down."""

    ask: Literal["floors"]


class Growth(Model):
    """What each fighter's new levels have given it since this battle began."""

    ask: Literal["growth"]


class Wares(Model):
    """For each item of the shop's stock and of the bag, who can wear it and what it would change."""

    ask: Literal["wares"]


class Combination(Model):
    """Exactly what combining these two items of the bag would make."""

    ask: Literal["combine"]
    items: Annotated[list[int], Field(min_length=2, max_length=2)]


class Climb(BattleGame[Run]):
    seats = (PLAYER,)
    sides = SIDES
    mends = (
        *BATTLE_MENDS,
        Mend("held-gear", 2, "A new floor's level counts the best gear that the team holds, worn or not."),
        Mend("kept-placing", 2, "Choosing a team keeps the placing of the heroes who stay on it."),
        Mend("open-shop", 2, "The shop previews combining, changes gear, and is open until the battle."),
    )
    action_models = (*BATTLE_ACTIONS, *RUN_ACTIONS)
    question_models = (*BATTLE_QUESTIONS, Floors, Growth, Wares, Combination)
    position_model = saved_position_model = Position
    scenario_model = ClimbScenario
    options_model = Options

    options: Options

    def read_options(self, given: Json) -> Options:
        options = parse(Options, given, "Options")
        tries = options.tries or (options.floors and options.floors * _TRIES_A_FLOOR)
        return options.model_copy(update={"tries": tries})

    @classmethod
    def fact_models(cls) -> Sequence[type[Model]]:
        from tactics.games.climb.fact_models import FACTS

        return FACTS

    @classmethod
    def answer_models(cls) -> Mapping[str, type[Model]]:
        from tactics.games.climb.answer_models import ANSWERS

        return ANSWERS

    @classmethod
    def from_scenario(cls, tables: CheckedTables, scenario: ClimbScenario) -> tuple[Json, Json]:
        chests = [chest.model_dump(mode="json") for chest in scenario.chests]
        battle = to_position(tables, scenario, SIDES, None)
        spoils = scenario.spoils or bool(chests)
        return {}, UNBEGUN | {"phase": "battle", "battle": battle, "chests": chests, "spoils": spoils}

    def start(self, context: Context) -> Run:
        return Run(self.tables, self.revision, context, practice=self.options.practice is not None)

    def load(self, position: Json, context: Context) -> Run:
        given = parse(Position, position, "position")
        if not given.battle:
            raise BadInput("position: expected a battle.")
        run = self._loaded(given, self.load_battle(context, given.battle))
        if not (run.practice or run.seed):
            raise BadInput("position: a run can't go on without its seed.")
        if self.options.practice and not run.practice:
            raise BadInput("Options: practice builds a fight of its own, so it can't go on from a saved run.")
        if run.phase in ("won", "lost") or run.battle.choices:
            is_decided(run.battle)
        else:
            check_playable(run.battle)
        return run

    def resample(self, view: Json, context: Context) -> Run:
        """A view lacks only the run's seed, from which floors and stock are drawn."""
        position = view["position"]
        if run := position["run"]:
            position = position | {"run": run | {"seed": context.dice.world_seed.hex()}}
        return self.load(position, context)

    def copy_state(self, run: Run, context: Context) -> Run:
        return copy_run(run, context)

    def run_from_view(self, position: Json) -> Run:
        battle, run = self.battle_from_view(_battle_shown(position)), position["run"]
        bench = [unit_from_view(self.tables, battle.sides[0], hero) for hero in run["bench"]] if run else []
        rest = position | {"battle": None, "run": run and run | {"bench": []}}
        return self._loaded(parse(Position, rest, "position"), battle, bench)

    def _loaded(self, position: Position, battle: Battle, bench: Sequence[Unit] = ()) -> Run:
        run = Run(self.tables, self.revision, battle.context, practice=position.run is None)
        load(run, battle, position, bench)
        run.battle.run_hooks = RunRewards(run) if position.spoils else None
        return run

    def on_all_joined(self, run: Run, context: Context) -> None:
        if not run.is_begun:
            begin_run(run, self.board, self.options.practice)
        elif run.practice and run.battle.turn == 1:
            call_spirits(run.battle)

    def check(self, run: Run, seat: str, action: Action | RunAction) -> Plan:
        return plan(run, self.board, action)

    def to_act(self, run: Run) -> list[str]:
        return [PLAYER]

    def result(self, run: Run) -> Result | None:
        goal, tries = self.options.floors, self.options.tries
        if run.practice:
            return {"won": Result(PLAYER, "fight_won"), "lost": Result(None, "fight_lost")}.get(run.phase)
        if goal and run.highest > goal:
            return Result(PLAYER, "floor_won")
        return (
            Result(None, "out_of_tries") if tries and run.tries >= tries and run.phase != "battle" else None
        )

    def checksum_values(self, run: Run) -> object:
        if not run.is_begun:
            return None
        growth = [(hero.level, hero.xp) for hero in run.fighters]
        battle = battle_checksum_values(run.battle)
        values = (run.phase, run.floor, run.highest, run.gold, len(run.bag), growth, battle)
        return (*values, "shop") if run.may_reenter_shop else values  # never under revision 1

    def view(self, run: Run, seat: str) -> Json:
        position: Json = position_view(run) if run.is_begun else plain(UNBEGUN)
        return position

    def watcher_delay(self) -> int:
        return 0  # they are shown what the player is

    def saved_position(self, run: Run) -> Json | None:
        position = position_view(run)
        if position["run"]:
            position["run"]["seed"] = run.seed.hex()
        return position

    def witness(self, run: Run, seat: str, fact: Json) -> Json | None:
        return witness(run, fact)

    def legal_actions(self, position: Json, seat: str) -> list[Json]:
        run, battle = position["run"], _battle_shown(position)
        if position["phase"] == "battle":
            return self.battle_actions(battle) + (
                travels(run["highest"]) if run and not battle["choices"] else []
            )
        if run:  # no other floor bears on the list, and there may be thousands
            here = str(run["floor"])
            position = position | {"run": run | {"floors": {here: run["floors"][here]}}}
        return actions_between_battles(self.run_from_view(position), self.board)

    def answer(
        self, view: Json, question: Question | Guide | Picker | Floors | Growth | Wares | Combination
    ) -> Json:
        if isinstance(question, Guide):
            return guide(self.tables)
        if isinstance(question, Question):
            return self.battle_answer(_battle_shown(view["position"]), question)
        run = self.run_from_view(view["position"])
        check_has_run(run)
        if isinstance(question, Combination):
            return combination(run, question.items)
        if isinstance(question, Growth):
            return growth(run)
        if isinstance(question, Wares):
            return wares(run)
        return picker(run) if isinstance(question, Picker) else floor_list(run)


def _battle_shown(position: Json) -> Json:
    battle: Json | None = position["battle"]
    if not battle:
        raise Refusal("not_started", "The match starts once every seat has joined.")
    return battle
