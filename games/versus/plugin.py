"""Versus's entry point, which adds words, pictures, a bot and tools to its rules."""

from tactics.domain.versus.state import missing_secrets
from tactics.game import DebugTools, Encoding, Json, Pcg32
from tactics.games.versus.game import Versus
from tactics.games.versus.greedy_bot import greedy
from tactics.projections.battle.story import NARRATOR
from tactics.projections.versus.audit_visibility import describe_sight, find_blind_aim
from tactics.projections.versus.drawing import draw
from tactics.web import WEB_ROOT


class VersusPlugin(Versus):
    """Eight against eight, under fog and the clock."""

    narrator = NARRATOR
    web_folder = WEB_ROOT / "games/versus"
    static_questions = ("guide",)
    shared_web_folders = ("battle",)
    simultaneous_actions = ("choose_team",)
    draw = staticmethod(draw)
    describe_sight = staticmethod(describe_sight)
    find_blind_aim = staticmethod(find_blind_aim)
    missing_secrets = staticmethod(missing_secrets)

    def greedy_action(self, view: Json, dice: Pcg32) -> Json:
        return greedy(self, view, dice)

    def encoding(self) -> Encoding:
        from tactics.games.versus.encoding import VersusEncoding

        return VersusEncoding(self.tables)

    def search_action(self, view: Json, dice: Pcg32) -> Json:
        from tactics.games.versus.search_bot import search

        return search(self, view, dice)

    @staticmethod
    def debug_tools() -> DebugTools:
        from tactics.games.battle.debug_tools import BATTLE_TOOLS
        from tactics.games.battle.to_scenario import versus_to_scenario
        from tactics.games.versus.search_bot import with_any_team
        from tactics.projections.battle.balance_lineups import versus_lineups

        return BATTLE_TOOLS._replace(
            to_scenario=versus_to_scenario, lineups=versus_lineups, balance_search_bot=with_any_team
        )
