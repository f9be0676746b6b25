"""Versus as the core sees it."""

from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tactics.domain.battle.content.validation import Tables
from tactics.domain.battle.generation.items import any_of
from tactics.domain.battle.interface.actions import Action, Plan
from tactics.domain.battle.interface.fog import Fog
from tactics.domain.battle.interface.game import (
    BATTLE_ACTIONS,
    BATTLE_QUESTIONS,
    BattleGame,
    Guide,
    Picker,
    check_playable,
    checked,
    plan_action,
    side_of,
)
from tactics.domain.battle.interface.guide import ascension_cards, guide, hero_card
from tactics.domain.battle.interface.legal_actions import legal_actions
from tactics.domain.battle.interface.position import BattlePosition, number_summons
from tactics.domain.battle.interface.questions import Question
from tactics.domain.battle.interface.scenario import Sketch, stage
from tactics.domain.battle.mends import BATTLE_MENDS
from tactics.domain.battle.state import Battle
from tactics.domain.battle.units import Side
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, Refusal
from tactics.domain.game import WATCHER, Context, Result
from tactics.domain.models import Model, parse
from tactics.domain.revisions import Mend, Revision
from tactics.domain.versus.setup import Member, champion, check_team, draw_map, line_up, purple_set

SEATS = ("blue", "red")
_SAMPLED_TEAMS = 6


class MemberModel(Model):
    hero: str
    ascension: str


class ChooseTeam(Model):
    """Name the team, in the order that it lines up. The other side sees it only when the battle starts."""

    do: Literal["choose_team"]
    team: Annotated[list[MemberModel], Field(max_length=99)]


class Position(Model):
    teams: dict[str, list[MemberModel] | None]
    """Null until chosen, and for the other side until the battle starts."""
    biome: str | None
    battle: BattlePosition | None


@dataclass(slots=True)
class State:
    context: Context
    teams: dict[str, list[Json]] = field(default_factory=dict)
    """As views show them."""
    biome: str | None = None
    battle: Battle | None = None


class Versus(BattleGame):
    seats: ClassVar[tuple[str, ...]] = SEATS
    sides: ClassVar[tuple[str, str]] = SEATS
    mends: ClassVar[tuple[Mend, ...]] = (
        *BATTLE_MENDS,
        Mend(
            "mutual-wipe",
            2,
            "If both sides lose their last hero at once, the match is a draw, not Blue's win.",
        ),
        Mend("own-choices", 2, "In a scenario with a level cap, each side answers its own heroes' choices."),
    )
    action_models: ClassVar[tuple[type[Model], ...]] = (ChooseTeam, *BATTLE_ACTIONS)
    question_models: ClassVar[tuple[type[Model], ...]] = BATTLE_QUESTIONS
    position_model: ClassVar[type[Model]] = Position
    scenario_model: ClassVar[type[Model]] = Sketch

    def __init__(self, tables: Tables, options: Json, revision: Revision) -> None:
        super().__init__(tables, revision)
        self.options = parse(Model, options, "Options").model_dump()
        self._gear = cache(lambda name: purple_set(tables, name))

    @classmethod
    def default_clock(cls, tables: Tables) -> int | None:
        return tables.versus.clock

    @classmethod
    def from_scenario(cls, tables: Tables, scenario: Sketch) -> tuple[Json, Json]:
        battle = stage(tables, scenario, SEATS, tables.versus.sight)
        return {}, {"teams": dict.fromkeys(SEATS), "biome": None, "battle": battle}

    def start(self, context: Context, position: Json | None) -> State:
        if position is None:
            return State(context)
        if not (given := parse(Position, position, "position").battle):
            raise BadInput("position: expected a battle.")
        battle = self.load(context, given)
        check_playable(battle)
        number_summons(battle, given.aliases)
        return State(context, battle=battle)

    def on_all_joined(self, state: State) -> None:
        """Nothing happens until both teams are chosen."""

    def check(self, state: State, seat: str, action: Action | ChooseTeam) -> Plan:
        if type(action) is ChooseTeam:
            if seat in state.teams or state.battle:
                raise Refusal("team_chosen", "Your team is chosen already.")
            team = [Member(each.hero, each.ascension) for each in action.team]
            check_team(self.book, team)
            return lambda: self._choose(state, seat, team)
        if not state.battle:
            raise _not_in_battle()
        assert isinstance(action, Action)
        if self.revision.mended("own-choices") and state.battle.choices and seat != self._mover(state.battle):
            raise Refusal("not_your_turn", "The other side has a choice to answer first.")
        return plan_action(state.battle, seat, action)

    def apply(self, state: State, seat: str, plan: Plan) -> None:
        plan()

    def _choose(self, state: State, seat: str, team: list[Member]) -> None:
        state.teams[seat] = [member._asdict() for member in team]
        state.context.emit("team_chosen", side=seat)
        if len(state.teams) < len(SEATS):
            return
        book, dice = self.book, state.context.dice
        state.biome = any_of(dice.world("biome").whole, book.terrain.biomes)
        sides = Side(SEATS[0], is_player=True), Side(SEATS[1], is_player=True)
        board = self.board(draw_map(book, dice.world("ground")))
        battle = state.battle = Battle(book, self.revision, board, state.context, sides)
        battle.sight = book.versus.sight
        for side in sides:
            line_up(
                battle,
                side,
                [
                    champion(book, side, Member(**each), self._gear(each["hero"]))
                    for each in state.teams[side.name]
                ],
            )
        number_summons(battle)
        state.context.emit("battle_began", biome=state.biome, map=battle.board.rows)
        battle.emit("turn_began", side=battle.go.name, turn=battle.turn)

    def to_act(self, state: State) -> list[str]:
        return (
            [self._mover(state.battle)]
            if state.battle
            else [seat for seat in SEATS if seat not in state.teams]
        )

    def on_clock(self, state: State) -> str | None:
        return self._mover(state.battle) if state.battle else None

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
        return checked(state.battle) if state.battle else sorted(state.teams)

    def saved_position(self, state: State) -> Json | None:
        return None

    def view(self, state: State, seat: str, over: bool) -> Json:
        battle = state.battle
        open_teams = SEATS if battle or over or seat == WATCHER else (seat,)
        return {
            "teams": {each: state.teams.get(each) if each in open_teams else None for each in SEATS},
            "biome": state.biome,
            "battle": battle and Fog(battle, None if over else side_of(battle, seat)).position(),
        }

    def witness(self, state: State, seat: str, fact: Json) -> Json | None:
        if fact["fact"] in ("team_chosen", "battle_began"):
            return {key: fact[key] for key in ("fact", "side", "biome") if key in fact}
        return Fog(state.battle, side_of(state.battle, seat)).witness(fact) if state.battle else None

    def legal_actions(self, position: Json, seat: str) -> list[Json]:
        if not position["battle"]:
            return [{"do": "choose_team", "team": self._sampled_team(turn)} for turn in range(_SAMPLED_TEAMS)]
        battle = self.imagine(position["battle"])
        return legal_actions(battle, battle.go)

    def _sampled_team(self, turn: int) -> list[Json]:
        """Between them the samples field every ascension."""
        classes = list(self.book.roster.values())
        chosen = [classes[(turn // 3 * 2 + place) % len(classes)] for place in range(self.book.versus.team)]
        return [
            {"hero": each.name, "ascension": each.ascensions[turn % len(each.ascensions)].name}
            for each in chosen
        ]

    def answer(self, view: Json, question: Question | Guide | Picker) -> Json:
        if isinstance(question, Guide):
            return guide(self.book)
        if isinstance(question, Picker):
            return self._picker(view)
        if not view["position"]["battle"]:
            raise _not_in_battle()
        return question.answer(self.imagine(view["position"]["battle"]))

    def _picker(self, view: Json) -> Json:
        book, side = self.book, Side(SEATS[0], is_player=True)
        classes = []
        for name, hero_class in book.roster.items():
            heroes = [
                champion(book, side, Member(name, each.name), self._gear(name))
                for each in hero_class.ascensions
            ]
            cards = zip(map(hero_card, heroes), ascension_cards(book, hero_class), strict=True)
            classes.append({"class": name, "ascensions": [words | numbers for numbers, words in cards]})
        clock = view["options"]["clock"]
        return {
            "team_size": book.versus.team,
            "level": book.versus.level,
            "clock": clock,
            "classes": classes,
        }


def missing_secrets(position: Json) -> str | None:
    """What a position lacks, if it was taken from a seat's view."""
    battle = parse(Position, position, "position").battle
    return "what is in the fog" if battle and battle.seen else None


def _not_in_battle() -> Refusal:
    return Refusal("not_in_battle", "The battle starts once both teams are chosen.")
