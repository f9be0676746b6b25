"""A lone battle of heroes against monsters, as a game."""

from tactics.domain.battle.fog import Eyes
from tactics.domain.battle.legal import legal_actions
from tactics.domain.battle.position import BattlePosition
from tactics.domain.battle.referee import BATTLE_ACTIONS, BATTLE_QUESTIONS, BattleGame, checked, plan_action
from tactics.domain.battle.scenario import Sketch, stage
from tactics.domain.battle.spirits import call_spirits
from tactics.domain.game import Result
from tactics.domain.models import parse
from tactics.games import GAMES


class Practice(BattleGame):
    seats, sides = ("player",), ("player", "monsters")
    latest_revision = 1
    action_models, question_models = BATTLE_ACTIONS, BATTLE_QUESTIONS
    position_model, scenario_model = BattlePosition, Sketch

    def __init__(self, tables, options, revision):
        super().__init__(tables)
        self.options = {}

    default_clock = classmethod(lambda cls, tables: None)
    stage = classmethod(lambda cls, tables, scenario: ({}, stage(tables, scenario, cls.sides, None)))

    def start(self, scene, position):
        return self.load(scene, parse(BattlePosition, position, "position"))

    def begin(self, battle):
        call_spirits(battle)

    def check(self, battle, seat, action):
        return plan_action(battle, seat, action)

    def apply(self, battle, seat, plan):
        plan()

    def to_act(self, battle):
        return ["player"]

    def on_clock(self, battle):
        return None

    def result(self, battle):
        if battle.winner and not battle.choices:
            return Result("player", "won") if battle.winner.is_player else Result(None, "lost")
        return None

    def checked(self, battle):
        return checked(battle)

    def view(self, battle, seat, over):
        return {"battle": Eyes(battle, None).position()}

    def witness(self, battle, seat, fact):
        return Eyes(battle, None).witness(fact)

    def actions(self, position, seat):
        battle = self.imagine(position["battle"])
        return legal_actions(battle, battle.sides[0])

    def answer(self, view, question):
        return question.answer(self.imagine(view["position"]["battle"]))


def register(patch):
    patch.setitem(GAMES, "climb", lambda: GAMES["versus"]()._replace(rules=Practice))
