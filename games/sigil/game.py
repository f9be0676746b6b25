"""Sigil's `Game`, which ties its rules to its projections."""

from collections.abc import Mapping, Sequence
from typing import Literal

from tactics.data import FOLDER
from tactics.domain.sigil.actions import ACTIONS, Action, Activate, roster
from tactics.domain.sigil.combat import LastEnemyDied
from tactics.domain.sigil.forecast import forecast
from tactics.domain.sigil.legal_actions import legal_actions
from tactics.domain.sigil.options import Options, read_options
from tactics.domain.sigil.position_model import Position, check_playable, load, restore
from tactics.domain.sigil.rounds import deploy, end_turn
from tactics.domain.sigil.state import SIDES, State, Turn
from tactics.domain.sigil.tables import Tables
from tactics.domain.sigil.teams import mission_team
from tactics.domain.sigil.unseen_cards import cards_cast, deal_unseen
from tactics.game import Context, Game, Json, Model, Refusal, Result, parse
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


class Sigil(Game[State, Action]):
    seats = SIDES
    options_model = Options
    data_folder = FOLDER / "sigil"
    tables_model = Tables
    action_models = ACTIONS
    question_models = (Cards, Forecast)
    position_model = saved_position_model = Position
    scenario_model = Scenario
    turn_end_facts = ("turn_ended",)
    checks_turn_order = starts_before_joining = returns_fresh_json = True
    # A card is played face up, and two different ones can leave the same view. No draw is exempt.
    revealing_facts = (
        *("cast.card", "cast.target", "cast.to"),
        *("attacked", "damaged", "died", "healed", "moved", "primed", "resisted", "blocked", "assisted"),
    )

    tables: Tables
    options: Options

    def read_options(self, given: Json) -> Options:
        return read_options(self.tables, given)

    def write_options(self) -> Json:
        return self.options.model_dump(mode="json", exclude_none=True)

    @classmethod
    def fact_models(cls) -> Sequence[type[Model]]:
        from tactics.games.sigil.fact_models import FACTS

        return FACTS

    @classmethod
    def witnessed_fact_models(cls) -> Sequence[type[Model]]:
        from tactics.games.sigil.fact_models import WITNESSED_FACTS

        return WITNESSED_FACTS

    @classmethod
    def answer_models(cls) -> Mapping[str, type[Model]]:
        from tactics.games.sigil.answer_models import ANSWERS

        return ANSWERS

    @classmethod
    def from_scenario(cls, tables: Tables, scenario: Scenario) -> tuple[Json, Json]:
        return to_position(tables, scenario)

    def start(self, context: Context) -> State:
        options = self.options
        state = State(self.tables, options, context)
        if options.mission and options.track and options.team:
            mission = self.tables.campaign.tracks[options.track].missions[options.mission - 1]
            state.sides["a"].team = list(options.team)
            state.sides["b"].team = mission_team(self.tables, mission)
        return state

    def load(self, position: Json, context: Context) -> State:
        state = State(self.tables, self.options, context)
        load(state, parse(Position, position, "position"))
        check_playable(state)
        return state

    def state_from_view(self, position: Json) -> State:
        """Rebuilds the visible part of a state, so that the ordinary rules can answer questions."""
        state = State(self.tables, self.options, Context.without_dice())
        restore(state, position)
        return state

    def resample(self, view: Json, context: Context) -> State:
        return self.resample_with_log(view, (), context)

    def resample_with_log(self, view: Json, lines: Sequence[Json], context: Context) -> State:
        state, position = (
            State(self.tables, self.options, context),
            parse(Position, view["position"], "position"),
        )
        load(state, position)
        facts = [fact for line in lines for fact in line.get("facts", ())]
        for side, camp in zip(SIDES, (position.a, position.b), strict=True):
            deal_unseen(state, side, camp.hand_size, camp.deck_size, cards_cast(facts, side))
        return state

    def copy_state(self, state: State, context: Context) -> State:
        return state.copy(context)

    def on_all_joined(self, state: State, context: Context) -> None:
        if self.options.mission and not state.round:
            deploy(state)

    def check(self, state: State, seat: str, action: Action) -> None:
        if seat != state.go:
            raise Refusal("not_your_go", f"It is Player {state.go.upper()}'s go.")
        action.check(state)

    def apply(self, state: State, seat: str, action: Action, context: Context) -> None:
        try:
            action.apply(state)
        except LastEnemyDied:
            state.turn, state.result = None, Result(seat, "last_standing")
        if (turn := state.turn) and turn.is_spent:
            end_turn(state, turn)

    def to_act(self, state: State) -> list[str]:
        return [state.go]

    def in_setup(self, state: State) -> bool:
        return not state.round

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

    def view(self, state: State, seat: str) -> Json:
        return position_view(state, hands=(seat,))

    def watcher_delay(self) -> int:
        return 0  # they are shown neither hand

    def final_view(self, state: State, seat: str) -> Json:
        return position_view(state, hands=SIDES)

    def witness(self, state: State, seat: str, fact: Json) -> Json | None:
        return witness(seat, fact)

    def legal_actions(self, position: Json, seat: str) -> list[Json]:
        return self.legal_actions_in(self.state_from_view(position), seat)

    def legal_actions_in(self, state: State, seat: str) -> list[Json]:
        return [action.written() for action in legal_actions(state)]

    def answer(self, view: Json, question: Cards | Forecast) -> Json:
        if isinstance(question, Cards):
            return compendium(self.tables, self.options, roster(self.state_from_view(view["position"])))
        if view["as"] not in view["to_act"]:
            return {"choices": [], "barred": {}}
        return forecast(lambda: self._state_with_active(view["position"], question.unit))

    def _state_with_active(self, position: Json, unit: str | None) -> State:
        state = self.state_from_view(position)
        if unit is not None:
            Activate(do="activate", unit=unit).check(state)
            state.turn = Turn(state.units[unit])
        return state
