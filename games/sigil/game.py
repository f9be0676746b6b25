"""Sigil's `Game`, which ties its rules to its projections."""

from typing import ClassVar, Literal

from tactics.domain.base_model import Model, parse
from tactics.domain.canonical_json import Json
from tactics.domain.errors import Refusal
from tactics.domain.game import Context, Result
from tactics.domain.rules_revisions import Mend, Revision
from tactics.domain.sigil.actions import ACTIONS, Action, Activate, roster
from tactics.domain.sigil.combat import LastEnemyDied
from tactics.domain.sigil.forecast import forecast
from tactics.domain.sigil.legal_actions import legal_actions
from tactics.domain.sigil.options import read_options
from tactics.domain.sigil.position_model import Position, check_playable, load
from tactics.domain.sigil.rounds import deploy, end_turn
from tactics.domain.sigil.state import SIDES, State, Turn
from tactics.domain.sigil.tables import Tables
from tactics.domain.sigil.teams import mission_team
from tactics.games.sigil.scenario import Scenario, to_position
from tactics.projections.sigil.descriptions import compendium
from tactics.projections.sigil.view import position_view, witness


class Cards(Model):
    """Every card and hero, in numbers and in words, with the draft's terms and how to play."""

    ask: Literal["cards"]


class Forecast(Model):
    """What each legal attack or cast would do, and why a card can't be played or a hero picked."""

    ask: Literal["forecast"]
    unit: str | None = None
    """Answer as if this unit had been activated."""


class Sigil:
    seats: ClassVar[tuple[str, ...]] = SIDES
    mends: ClassVar[tuple[Mend, ...]] = ()
    data_folder: ClassVar[str] = "sigil"
    tables_model: ClassVar[type[Model]] = Tables
    action_models: ClassVar[tuple[type[Model], ...]] = ACTIONS
    question_models: ClassVar[tuple[type[Model], ...]] = (Cards, Forecast)
    position_model: ClassVar[type[Model]] = Position
    scenario_model: ClassVar[type[Model]] = Scenario

    def __init__(self, tables: Tables, options: Json, revision: Revision) -> None:
        self.tables = tables
        self.settings = read_options(tables, options)
        self.options = self.settings.model_dump(mode="json", exclude_none=True)

    @classmethod
    def default_clock(cls, tables: Tables) -> int | None:
        return None

    @classmethod
    def from_scenario(cls, tables: Tables, scenario: Scenario) -> tuple[Json, Json]:
        return to_position(tables, scenario)

    def start(self, context: Context, position: Json | None) -> State:
        options = self.settings
        state = State(self.tables, options, context)
        if position is not None:
            load(state, parse(Position, position, "position"))
            check_playable(state)
        elif options.mission and options.track and options.team:
            mission = self.tables.campaign.tracks[options.track].missions[options.mission - 1]
            state.sides["a"].team = list(options.team)
            state.sides["b"].team = mission_team(self.tables, mission)
        return state

    def state_from_view(self, position: Json) -> State:
        """Rebuilds the visible part of a state, so that the ordinary rules can answer questions."""
        state = State(self.tables, self.settings, Context.without_dice())
        load(state, parse(Position, position, "position"))
        return state

    def on_all_joined(self, state: State) -> None:
        if self.settings.mission and not state.round:
            deploy(state)

    def check(self, state: State, seat: str, action: Action) -> Action:
        if seat != state.go:
            raise Refusal("not_your_go", f"It is the go of side {state.go}.")
        action.check(state)
        return action

    def apply(self, state: State, seat: str, action: Action) -> None:
        try:
            action.apply(state)
        except LastEnemyDied:
            state.turn, state.result = None, Result(seat, "last_standing")
        if (turn := state.turn) and turn.move_spent and turn.action_spent and not turn.stepper:
            end_turn(state, turn)

    def to_act(self, state: State) -> list[str]:
        return [state.go]

    def on_clock(self, state: State) -> str | None:
        return state.go if state.round else None

    def result(self, state: State) -> Result | None:
        return state.result

    def checksum_values(self, state: State) -> object:
        turn, a, b = state.turn, state.sides["a"], state.sides["b"]
        return (
            state.round,
            state.go,
            turn and (turn.unit.id, turn.move_spent, turn.action_spent, turn.undos, turn.steps),
            [(u.id, u.tile, u.facing, u.hp, u.primed, u.acted) for u in a.living + b.living],
            (len(a.hand), len(a.deck), len(b.hand), len(b.deck)),
        )

    def saved_position(self, state: State) -> Json | None:
        return None

    def view(self, state: State, seat: str, over: bool) -> Json:
        return position_view(state, hands=SIDES if over else (seat,))

    def witness(self, state: State, seat: str, fact: Json) -> Json | None:
        return witness(seat, fact)

    def legal_actions(self, position: Json, seat: str) -> list[Json]:
        actions = legal_actions(self.state_from_view(position))
        return [action.model_dump(mode="json", exclude_none=True) for action in actions]

    def answer(self, view: Json, question: Cards | Forecast) -> Json:
        if isinstance(question, Cards):
            return compendium(self.tables, self.settings, roster(self.state_from_view(view["position"])))
        if view["as"] not in view["to_act"]:
            return {"choices": [], "barred": {}}
        return forecast(lambda: self._state_with_active(view["position"], question.unit))

    def _state_with_active(self, position: Json, unit: str | None) -> State:
        state = self.state_from_view(position)
        if unit is not None:
            Activate(do="activate", unit=unit).check(state)
            state.turn = Turn(state.units[unit])
        return state
