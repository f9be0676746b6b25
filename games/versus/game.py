"""Versus's `Game`, which ties its rules to its projections."""

from collections.abc import Mapping, Sequence
from functools import cache

from tactics.domain.battle.content.validation import CheckedTables
from tactics.domain.battle.generation.items import pick_one
from tactics.domain.battle.interface.actions import Action, Plan, plan_action
from tactics.domain.battle.interface.copying import copy_battle
from tactics.domain.battle.interface.descriptions import guide
from tactics.domain.battle.interface.position_model import check_playable, number_summons
from tactics.domain.battle.interface.questions import Question
from tactics.domain.battle.rule_mends import BATTLE_MENDS
from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Side
from tactics.domain.versus.sampling import FogSampler, Sighting, add_unseen_choice
from tactics.domain.versus.setup import begin_battle, check_team, draw_map, random_team, starting_gear
from tactics.domain.versus.state import SEATS, ChooseTeam, MemberModel, Position, State
from tactics.game import BadInput, Context, Json, Mend, Model, Refusal, Result, Revision, parse
from tactics.games.battle.game import (
    BATTLE_ACTIONS,
    BATTLE_QUESTIONS,
    BattleGame,
    Guide,
    Picker,
    battle_checksum_values,
)
from tactics.games.battle.scenario import Scenario, to_position
from tactics.projections.versus.sightings import sightings
from tactics.projections.versus.view import picker, position_view, witness

_SAMPLED_TEAMS = 6


class Versus(BattleGame[State]):
    seats = SEATS
    sides = SEATS
    watchers_see_secrets = True
    mends = (
        *BATTLE_MENDS,
        Mend(
            "mutual-wipe",
            2,
            "If both sides lose their last hero at once, the match is a draw, not Blue's win.",
        ),
        Mend("own-choices", 2, "In a scenario with a level cap, each side answers its own heroes' choices."),
    )
    action_models = (ChooseTeam, *BATTLE_ACTIONS)
    question_models = BATTLE_QUESTIONS
    position_model = saved_position_model = Position
    scenario_model = Scenario

    def __init__(self, tables: CheckedTables, options: Json, revision: Revision) -> None:
        super().__init__(tables, options, revision)
        self.gear_of = cache(lambda name: starting_gear(tables, name))

    def default_clock(self) -> int | None:
        return self.tables.versus.clock

    @classmethod
    def fact_models(cls) -> Sequence[type[Model]]:
        from tactics.games.versus.fact_models import FACTS

        return FACTS

    @classmethod
    def witnessed_fact_models(cls) -> Sequence[type[Model]]:
        from tactics.games.versus.fact_models import WITNESSED_FACTS

        return WITNESSED_FACTS

    @classmethod
    def answer_models(cls) -> Mapping[str, type[Model]]:
        from tactics.games.versus.answer_models import ANSWERS

        return ANSWERS

    @classmethod
    def from_scenario(cls, tables: CheckedTables, scenario: Scenario) -> tuple[Json, Json]:
        battle = to_position(tables, scenario, SEATS, tables.versus.sight)
        return {}, {"teams": dict.fromkeys(SEATS), "biome": None, "battle": battle}

    def start(self, context: Context) -> State:
        return State(context)

    def load(self, position: Json, context: Context) -> State:
        if not (given := parse(Position, position, "position").battle):
            raise BadInput("position: expected a battle.")
        battle = self.load_battle(context, given)
        check_playable(battle)
        number_summons(battle, given.aliases)
        return State(context, battle=battle)

    def resample(self, view: Json, context: Context) -> State:
        return self._sampled(view, None, context)

    def resample_with_log(self, view: Json, lines: Sequence[Json], context: Context) -> State:
        return self._sampled(view, sightings(lines, view["as"]), context)

    def _sampled(self, view: Json, seen_before: Mapping[int, Sighting] | None, context: Context) -> State:
        position, dice = view["position"], context.dice
        teams = {seat: team for seat, team in position["teams"].items() if team}
        if not (shown := position["battle"]):
            for seat in SEATS:
                if seat not in teams and seat not in view["to_act"]:
                    teams[seat] = random_team(self.tables, lambda sides: dice.whole(sides, "an unseen team"))
            return State(context, teams)
        battle = self.battle_from_view(shown)
        battle.context = context
        FogSampler(battle, self.gear_of, seen_before).fill(position["teams"], shown["seen"])
        for side in battle.sides:
            if side.name in view["to_act"] and side.name != self._mover(battle):
                add_unseen_choice(battle, side)
        return State(context, teams, position["biome"], battle)

    def copy_state(self, state: State, context: Context) -> State:
        return State(
            context, state.teams.copy(), state.biome, state.battle and copy_battle(state.battle, context)
        )

    def check(self, state: State, seat: str, action: Action | ChooseTeam) -> Plan:
        if type(action) is ChooseTeam:
            if seat in state.teams or state.battle:
                raise Refusal("team_chosen", "Your team is chosen already.")
            check_team(self.tables, action.team)
            return lambda: self._choose(state, seat, action.team)
        if not state.battle:
            raise _not_in_battle()
        assert isinstance(action, Action)
        if self.revision.mended("own-choices") and state.battle.choices and seat != self._mover(state.battle):
            raise Refusal("not_your_turn", "The other side has a choice to answer first.")
        return plan_action(state.battle, seat, action)

    def _choose(self, state: State, seat: str, team: list[MemberModel]) -> None:
        state.teams[seat] = [member.model_dump() for member in team]
        state.context.emit("team_chosen", side=seat)
        if len(state.teams) == len(SEATS):
            tables, dice = self.tables, state.context.dice
            state.biome = pick_one(dice.world("biome").whole, tables.terrain.biomes)
            sides = Side(SEATS[0], is_player=True), Side(SEATS[1], is_player=True)
            board = self.board(draw_map(tables, dice.world("ground")))
            begin_battle(state, Battle(tables, self.revision, board, state.context, sides), self.gear_of)

    def to_act(self, state: State) -> list[str]:
        if state.battle:
            return [self._mover(state.battle)]
        return [seat for seat in SEATS if seat not in state.teams]

    def in_setup(self, state: State) -> bool:
        return not state.battle

    def current_round(self, state: State) -> int | None:
        return state.battle.turn if state.battle else None

    def _mover(self, battle: Battle) -> str:
        """A counterattack can level a hero up, and so leave its side a choice in the other's turn."""
        if battle.choices and self.revision.mended("own-choices"):
            return battle.everyone[battle.choices[0].unit].side.name
        return battle.go.name

    def result(self, state: State) -> Result | None:
        if not (state.battle and (winner := state.battle.winner)):
            return None
        if winner.is_beaten and self.revision.mended("mutual-wipe"):
            return Result(None, "mutual_wipe")
        return Result(winner.name, "last_standing")

    def checksum_values(self, state: State) -> object:
        return battle_checksum_values(state.battle) if state.battle else sorted(state.teams)

    def view(self, state: State, seat: str) -> Json:
        return position_view(state, seat, over=False)

    def final_view(self, state: State, seat: str) -> Json:
        return position_view(state, seat, over=True)

    def witness(self, state: State, seat: str, fact: Json) -> Json | None:
        return witness(state, seat, fact)

    def legal_actions(self, position: Json, seat: str) -> list[Json]:
        if not position["battle"]:
            return [{"do": "choose_team", "team": self._sampled_team(turn)} for turn in range(_SAMPLED_TEAMS)]
        return self.battle_actions(position["battle"])

    def _sampled_team(self, turn: int) -> list[Json]:
        """Between them the samples field every ascension."""
        classes = list(self.tables.roster.values())
        chosen = [classes[(turn // 3 * 2 + place) % len(classes)] for place in range(self.tables.versus.team)]
        return [
            {"hero": each.name, "ascension": each.ascensions[turn % len(each.ascensions)].name}
            for each in chosen
        ]

    def answer(self, view: Json, question: Question | Guide | Picker) -> Json:
        if isinstance(question, Guide):
            return guide(self.tables)
        if isinstance(question, Picker):
            return picker(self.tables, self.gear_of, view["options"]["clock"])
        if not view["position"]["battle"]:
            raise _not_in_battle()
        return self.battle_answer(view["position"]["battle"], question)


def _not_in_battle() -> Refusal:
    return Refusal("not_in_battle", "The battle starts once both teams are chosen.")
